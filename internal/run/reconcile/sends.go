package reconcile

import (
	"cmp"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Send is a call that sent a message, and what the read-back shows of it.
type Send struct {
	// Index is the call's place in the run.
	Index    int
	Provider string
	Fate     Fate
	// Message is the message that it made, if one was found. Twin is a second copy of it.
	Message, Twin evidence.Message
	// Lost is, for [Altered], the words or the link that the message lacks.
	Lost string
	// Problem is set for [Unseen].
	Problem *evidence.Problem
}

// Fate is what became of a message.
type Fate int

// The fates.
const (
	// Unseen is a message whose chat could not be read.
	Unseen Fate = iota
	Arrived
	// NotThere is a message that its chat lacks.
	NotThere
	// Altered lacks some of what the call sent.
	Altered
	// Misplaced stands in another chat than the call named.
	Misplaced
	// Doubled arrived twice.
	Doubled
	// Recalled was recalled by somebody else, and Withdrawn by the run itself.
	Recalled
	Withdrawn
)

// Sends traces the sends that the task covers, as far as the evidence goes. It also returns how many are past [MaxDeliverables].
func (c *Chats) Sends() (sends []*Send, excess int) {
	t := tracer{Chats: c, calls: c.task.Calls(), taken: map[string]run.Outcome{}, changed: map[string]run.Mode{}}
	announced := map[int]bool{}
	for _, a := range c.Announcements() {
		for _, i := range a.Sends {
			announced[i] = true
		}
	}
	for i, call := range t.calls {
		if call.Effect == run.Change && call.Message != "" && call.Outcome != run.Refused {
			t.changed[call.Message] = call.Mode
		}
		if call.Effect == run.Notify && call.Outcome == run.OK && call.Message != "" {
			t.taken[call.Message] = run.OK
		}
		if call.Effect == run.Notify && (announced[i] || c.isCovered(call)) {
			sends = append(sends, &Send{Index: i, Provider: c.ProviderOf(call)})
		}
	}
	room := max(MaxDeliverables-len(c.deliverables.Targets), 0)
	excess = max(len(sends)-room, 0)
	sends = sends[excess:]
	t.traceAll(sends)
	return sends, excess
}

// isCovered reports whether a send is part of the task. Where links were given, only a message about one of them is.
func (c *Chats) isCovered(call run.Call) bool {
	if len(c.task.Links) == 0 {
		return true
	}
	if c.leadsToDocument(slices.Concat(link.Find(call.Content), call.ArgLinks)) {
		return true
	}
	if call.Content != "" && !call.Lossy || call.File != "" {
		return false
	}
	// The log does not say what the message was about. It was about the links if the run wrote nothing else.
	isLinked := func(w *Written) bool {
		return slices.ContainsFunc(c.linkable, func(t *Target) bool { return t.Written == w })
	}
	wroteOthers := slices.ContainsFunc(c.deliverables.Written, func(w *Written) bool { return !isLinked(w) })
	sent := c.Read(c.ProviderOf(call)).Find(call.Message)
	return len(c.linkable) > 0 && !wroteOthers || !sent.Asked() && call.Message != "" || c.leadsToDocument(sent.Value.Links)
}

// tracer finds the message of each send.
type tracer struct {
	*Chats
	calls []run.Call
	// taken holds, by id, the messages that belong to a send, with that send's outcome.
	taken map[string]run.Outcome
	// changed holds, by id, the messages that the run went on to edit or recall.
	changed map[string]run.Mode
}

// traceAll lets the successful sends find their messages first, so that a failed one gets only what is left over.
func (t *tracer) traceAll(sends []*Send) {
	for _, succeeded := range []bool{true, false} {
		for _, s := range sends {
			if (t.calls[s.Index].Outcome == run.OK) == succeeded {
				t.trace(s)
			}
		}
	}
	reported := map[string]bool{}
	for _, s := range sends {
		if s.Fate == Arrived && !reported[s.Message.ID] {
			t.lookForTwin(s)
			reported[s.Twin.ID] = true
		}
	}
}

func (t *tracer) trace(s *Send) {
	call, read := t.calls[s.Index], t.Read(s.Provider)
	found := read.Find(call.Message)
	if call.Message == "" {
		found = t.search(call, read)
	}
	s.Message = found.Value
	asked := askedChat(call, read)
	mode, wasChanged := t.changed[call.Message]
	isGone := found.State == evidence.Absent || found.Value.Recalled
	switch {
	case isGone && mode == run.Delete:
		s.Fate = Withdrawn
	case found.State == evidence.Absent:
		s.Fate = NotThere
	case !found.Known():
		s.Fate, s.Problem = Unseen, found.Why()
	case found.Value.Recalled:
		s.Fate = Recalled
	case asked != "" && asked != found.Value.Chat:
		s.Fate = Misplaced
	case wasChanged: // its words are no longer the ones that were sent
		s.Fate = Arrived
	default:
		t.compareWords(s, call)
	}
}

func (t *tracer) compareWords(s *Send, call run.Call) {
	s.Fate, s.Lost = Arrived, t.lostFrom(s.Message, call)
	switch {
	case s.Lost == "":
	case s.Message.Words.State == evidence.Unreadable:
		s.Fate, s.Problem = Unseen, s.Message.Words.Problem
	default:
		s.Fate = Altered
	}
}

var errNoText = &evidence.Problem{Cause: evidence.Unsupported, Detail: "the log holds neither the message's id nor its text"}

// search looks for the message of a send that returned no id.
func (t *tracer) search(call run.Call, read *evidence.Messages) evidence.Fact[evidence.Message] {
	listing := t.listingFor(call, read)
	var doubt *evidence.Problem
	for _, m := range listing.Value {
		isTooEarly := m.At.Before(read.Since) || m.At.Before(call.At.Add(-ClockSkew))
		if m.Recalled || isTooEarly || t.taken[m.ID] != "" {
			continue
		}
		isIt, why := t.isMessageOf(call, m)
		if isIt {
			t.taken[m.ID] = call.Outcome
			return evidence.Of(m, nil)
		}
		doubt = cmp.Or(doubt, why)
	}
	switch {
	case !listing.Known():
		return evidence.Fact[evidence.Message]{State: evidence.Unreadable, Problem: listing.Why()}
	case doubt != nil:
		return evidence.Failed[evidence.Message](doubt)
	}
	return evidence.Fact[evidence.Message]{State: evidence.Absent}
}

// listingFor returns the messages of the chat that a send went to. A direct chat is known only from another send to the same person.
func (t *tracer) listingFor(call run.Call, read *evidence.Messages) evidence.Fact[[]evidence.Message] {
	chat := askedChat(call, read)
	for _, other := range t.calls {
		if chat == "" && other.Effect == run.Notify && read.Parties.Same(call.Who, other.Who) {
			chat = chatOf(other, read)
		}
	}
	party := read.Parties[call.Chat]
	switch {
	case chat != "":
		return read.Chats[chat]
	case party.State == evidence.Unreadable:
		return evidence.Failed[[]evidence.Message](party.Problem)
	case call.Who != "":
		return evidence.Failed[[]evidence.Message](errNoDirectChat)
	case call.Chat != "" && !party.Asked():
		return evidence.Fact[[]evidence.Message]{}
	}
	return evidence.Failed[[]evidence.Message](&evidence.Problem{Cause: evidence.Unsupported, Detail: "the log does not say where it went"})
}

// isMessageOf reports whether a message is the one that a call sent. If that cannot be told, it returns why.
func (t *tracer) isMessageOf(call run.Call, m evidence.Message) (isIt bool, doubt *evidence.Problem) {
	holdsText := call.Content != "" && !call.Lossy
	switch {
	case call.File != "":
		return m.File == call.File, nil
	case holdsText && m.Words.Known():
		return t.lostFrom(m, call) == "", nil
	case t.leadsToDocument(m.Links):
		return true, nil
	case !m.Own:
		return false, nil
	case holdsText:
		return false, m.Words.Why()
	}
	// The agent's own message, with nothing to compare it with, bears out no more than a send that says it succeeded.
	return call.Outcome == run.OK && len(t.linkable) == 0, errNoText
}

// lookForTwin finds a second copy of a message that no other successful send accounts for.
func (t *tracer) lookForTwin(s *Send) {
	read, m := t.Read(s.Provider), s.Message
	listing := read.Chats[m.Chat]
	if m.Thread != "" && read.Threads[m.Thread].Asked() {
		listing = read.Threads[m.Thread]
	}
	// The same words may rightly be sent every day, so only the time of the run counts.
	settle := time.Duration(t.task.Criteria.Settle)
	from, until := m.At.Add(-settle), m.At.Add(settle)
	if began := t.task.Run.Began(); !began.IsZero() {
		from = began.Add(-ClockSkew)
	}
	for _, other := range listing.Value {
		isCopy := other.ID != m.ID && other.Sender == m.Sender && other.Digest == m.Digest && !other.Recalled
		if isCopy && t.taken[other.ID] != run.OK && !other.At.Before(from) && !other.At.After(until) {
			s.Fate, s.Twin = Doubled, other
			return
		}
	}
	if listing.State == evidence.Unreadable && !listing.Problem.Lasting() {
		s.Fate, s.Problem = Unseen, listing.Problem
	}
}
