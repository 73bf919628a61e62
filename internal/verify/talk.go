package verify

import (
	"context"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

const (
	// longestHistory is how far back a chat is read when no run says when to start.
	longestHistory = 7 * 24 * time.Hour
	// clockSkew allows for an agent's clock that is a little ahead of the service's.
	clockSkew = 10 * time.Second
)

func (r *round) notifications() []criteria.Notification {
	if !r.Runs("notify") {
		return nil
	}
	return r.Criteria.Notify
}

// earlyTalkReads lists the chats for which nothing has to be looked up first.
func (r *round) earlyTalkReads(ctx context.Context) []func() {
	if r.Run.Began().IsZero() || len(r.notifications()) == 0 {
		return nil
	}
	r.e.Talk.Since = r.Run.Began().Add(-clockSkew)
	var chats []string
	for _, wanted := range r.notifications() {
		if evidence.KindOfID(wanted.Chat) == evidence.ToChat {
			chats = append(chats, wanted.Chat)
		}
	}
	return []func(){func() { r.readChats(ctx, chats) }}
}

func (r *round) readChats(ctx context.Context, chats []string) {
	readEach(&r.e.Talk.Chats, chats, func(chat string) ([]evidence.Message, error) { return r.feishu.History(ctx, chat, r.e.Talk.Since) })
}

// readTalk follows each notification as far as it leads: its chat, the messages that the log names, their threads and their readers.
func (r *round) readTalk(ctx context.Context) {
	e, talk := r.e, &r.e.Talk
	if len(r.notifications()) == 0 {
		return
	}
	if talk.Since.IsZero() {
		talk.Since = slices.MaxFunc([]time.Time{e.Meta.Value.Created, e.Now.Add(-longestHistory)}, time.Time.Compare)
	}
	collect := func(pick func(criteria.Notification, reconcile.Conversation) []string) (all []string) {
		for _, wanted := range r.notifications() {
			all = append(all, pick(wanted, reconcile.Converse(wanted, r.calls(), e))...)
		}
		return all
	}
	chats := func(_ criteria.Notification, c reconcile.Conversation) []string { return c.Chats }
	hasDirect := slices.ContainsFunc(r.notifications(), func(n criteria.Notification) bool { return n.Person != "" })
	sends := slices.DeleteFunc(slices.Clone(r.calls()), func(call run.Call) bool { return call.Effect != run.Notify })
	sends = sends[max(len(sends)-maxLookups, 0):]

	r.readChats(ctx, collect(chats))
	var unseen, sentTo, threads []string
	listed := map[string]bool{}
	for _, history := range talk.Chats {
		for _, message := range history.Value {
			listed[message.ID] = true
		}
	}
	for _, call := range sends {
		if !listed[call.Message] {
			unseen = append(unseen, call.Message)
		}
	}
	readEach(&talk.Sent, unseen, func(id string) (evidence.Message, error) { return r.feishu.Message(ctx, id) })

	for _, call := range sends {
		threads = append(threads, talk.Sent[call.Message].Value.Thread)
		if hasDirect {
			sentTo = append(sentTo, reconcile.ChatOf(call, e))
		}
	}
	atOnce(
		func() {
			readEach(&talk.Threads, threads, func(id string) ([]evidence.Message, error) { return r.feishu.Thread(ctx, id) })
		},
		func() {
			readEach(&e.Sharing.Rosters, sentTo, func(id string) ([]evidence.Grant, error) { return r.feishu.Roster(ctx, evidence.ToChat, id) })
		})
	r.readChats(ctx, collect(chats))

	if slices.ContainsFunc(collect(func(_ criteria.Notification, c reconcile.Conversation) []string { return c.Links }), r.mayBeTargetsPage) {
		r.readNode(ctx)
	}
	readEach(&talk.ReadBy, collect(func(wanted criteria.Notification, c reconcile.Conversation) (ids []string) {
		for _, message := range c.Messages {
			if len(wanted.ReadBy) > 0 {
				ids = append(ids, message.ID)
			}
		}
		return ids
	}), func(id string) ([]string, error) { return r.feishu.ReadBy(ctx, id) })
}
