package verify

import (
	"context"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
	"github.com/acceptcheck/acceptcheck/providers"
)

// How far back a chat is listed when the log does not say when the run began.
const (
	// historyWithDocument also ends where the document was created.
	historyWithDocument    = 7 * 24 * time.Hour
	historyWithoutDocument = 24 * time.Hour
)

// historyAfterRun is how long after a run's last call has settled its chats are still listed, if only the log names them.
const historyAfterRun = time.Hour

func (r *round) planMessages(deliverables *reconcile.Deliverables, chats *reconcile.Chats) {
	since, isKnown := r.startOfHistory(deliverables, chats)
	if !isKnown {
		return
	}
	for provider, want := range r.wantedMessages(chats) {
		earlier, wasRead := r.messageWants[provider]
		if wasRead && isSubset(want.Chats, earlier.Chats) && isSubset(want.Sent, earlier.Sent) {
			continue
		}
		want.Since, want.Until = since, r.endOfHistory()
		r.messageWants[provider] = *want
		r.planChats(provider, *want)
	}
	for _, a := range chats.Announcements() {
		r.planReplies(a)
		if len(a.Wanted.ReadBy) > 0 {
			r.planReaders(a)
		}
	}
}

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(item string) bool { return !slices.Contains(all, item) })
}

// startOfHistory returns the time from which messages count. It may not be known until the documents have been read.
func (r *round) startOfHistory(deliverables *reconcile.Deliverables, chats *reconcile.Chats) (since time.Time, isKnown bool) {
	if began := r.Run.Began(); !began.IsZero() {
		return began.Add(-reconcile.ClockSkew), true
	}
	if len(chats.Linkable()) == 0 {
		return r.e.Now.Add(-historyWithoutDocument), true
	}
	var created []time.Time
	for _, t := range chats.Linkable() {
		read := deliverables.Evidence(t)
		if t.Origin != reconcile.Missing && !read.Content.Asked() {
			return since, false
		}
		created = append(created, read.Meta.Value.Created)
	}
	earliest, limit := slices.MinFunc(created, time.Time.Compare), r.e.Now.Add(-historyWithDocument)
	if earliest.Before(limit) {
		return limit, true
	}
	return earliest, true
}

// endOfHistory spares an old log the listing of all that was said since. The zero time is now.
func (r *round) endOfHistory() time.Time {
	ended := r.Run.Ended()
	until := ended.Add(time.Duration(r.Criteria.Settle) + historyAfterRun)
	if ended.IsZero() || len(r.Criteria.Notify) > 0 || until.After(r.e.Now) {
		return time.Time{}
	}
	return until
}

// wantedMessages returns, by provider, what the criteria and the run's sends need to have read.
func (r *round) wantedMessages(chats *reconcile.Chats) map[string]*providers.MessageWant {
	wants := map[string]*providers.MessageWant{}
	wantOf := func(provider string) *providers.MessageWant {
		if wants[provider] == nil {
			wants[provider] = &providers.MessageWant{Addresses: map[string]providers.Address{}}
		}
		return wants[provider]
	}
	for _, wanted := range r.Criteria.Notify {
		want := wantOf(chats.ProviderFor(&wanted))
		want.Chats = append(want.Chats, wanted.Chat)
		want.People = slices.Concat(want.People, []string{wanted.Person}, wanted.Mentions, wanted.ReadBy)
		want.Recipients = append(want.Recipients, wanted.Person)
		want.Direct = want.Direct || wanted.Person != ""
	}
	sends, _ := chats.Sends()
	for _, s := range sends {
		addCall(wantOf(s.Provider), r.Run.Calls[s.Index])
	}
	for _, call := range r.Calls() {
		if call.Effect == run.Change && call.Message != "" && len(r.Links) == 0 { // an edit or a recall
			addCall(wantOf(chats.ProviderOf(call)), call)
		}
	}
	for _, want := range wants {
		want.Chats, want.Sent, want.People = distinct(want.Chats), distinct(want.Sent), distinct(want.People)
		want.Recipients = distinct(want.Recipients)
	}
	return wants
}

// addCall adds what is needed to find the message that a call sent, edited or recalled.
func addCall(want *providers.MessageWant, call run.Call) {
	want.Chats = append(want.Chats, call.Chat)
	want.People, want.Recipients = append(want.People, call.Who), append(want.Recipients, call.Who)
	id, address := call.Message, providers.Address{Chat: call.Chat, Person: call.Who, ReplyTo: call.ReplyTo}
	// A reply that returned no id is looked for beside the message that it answers.
	if call.Message == "" && call.ReplyTo != "" {
		id, address.ReplyTo = call.ReplyTo, ""
		want.RepliedTo = append(want.RepliedTo, id)
	}
	want.Sent = append(want.Sent, id)
	if _, isKnown := want.Addresses[id]; !isKnown { // the send comes first, and says more than a later edit
		want.Addresses[id] = address
	}
}

// distinct returns each name once, without the empty one.
func distinct(names []string) []string {
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

func (r *round) planChats(provider string, want providers.MessageWant) {
	r.reads = append(r.reads, func(ctx context.Context) {
		var read *evidence.Messages
		messenger, err := providers.Find[providers.Messenger](r.session, provider)
		if err != nil {
			read = unreadMessages(want, err)
		} else {
			read = messenger.Messages(ctx, want)
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.e.Messages == nil {
			r.e.Messages = map[string]*evidence.Messages{}
		}
		r.e.Messages[provider] = read
	})
}

// unreadMessages is what is known of a platform that no provider reads.
func unreadMessages(want providers.MessageWant, why error) *evidence.Messages {
	m := &evidence.Messages{Since: want.Since, Parties: evidence.Parties{}, Sent: map[string]evidence.Fact[evidence.Message]{}}
	for _, name := range slices.Concat(want.Chats, want.People) {
		m.Parties[name] = evidence.Failed[evidence.Party](why)
	}
	for _, id := range want.Sent {
		m.Sent[id] = evidence.Failed[evidence.Message](why)
	}
	return m
}

// planReplies plans the search of a chat's threads, on a platform whose listings leave them out.
func (r *round) planReplies(a *reconcile.Announcement) {
	lister, err := providers.Find[providers.ReplyLister](r.session, a.Provider)
	if err != nil {
		return
	}
	for _, chat := range a.ChatsToSearch() {
		planFact(r, &a.Read.Replies, chat, func(ctx context.Context) evidence.Fact[[]evidence.Message] {
			return evidence.Of(lister.Replies(ctx, chat, a.Read.Since))
		})
	}
}

func (r *round) planReaders(a *reconcile.Announcement) {
	for _, message := range a.Messages {
		planFact(r, &a.Read.ReadBy, message.ID, func(ctx context.Context) evidence.Fact[[]string] {
			tracker, err := providers.Find[providers.ReadTracker](r.session, a.Provider)
			if err != nil {
				return evidence.Failed[[]string](err)
			}
			return evidence.Of(tracker.ReadBy(ctx, message.ID))
		})
	}
}
