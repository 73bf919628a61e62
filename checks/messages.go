package checks

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// nameOfSend is what a receipt calls the message of a send: its id, or else the call.
func (t *task) nameOfSend(s *reconcile.Send) string {
	return cmp.Or(s.Message.ID, t.calls[s.Index].Message, fmt.Sprintf("call %d", t.numbers[s.Index]))
}

// nameOfAnnouncement is what a receipt calls a message that the criteria ask for: the one that arrived, or else its last send.
func (t *task) nameOfAnnouncement(a *reconcile.Announcement) string {
	if len(a.Messages) > 0 {
		return a.Messages[0].ID
	}
	for _, s := range slices.Backward(t.sends) {
		if slices.Contains(a.Sends, s.Index) {
			return t.nameOfSend(s)
		}
	}
	return a.Wanted.To()
}

// messageOutcomes lists the messages that are deliverables. One that the run recalled, or sent anew, is not.
func (t *task) messageOutcomes() (all []MessageOutcome) {
	listed := map[string]bool{}
	add := func(m MessageOutcome) {
		if !listed[m.Name] {
			m.ToName = t.nameOf(m.To)
			all, listed[m.Name] = append(all, m), true
		}
	}
	for _, s := range t.sends {
		call := t.calls[s.Index]
		if s.Fate != reconcile.Withdrawn && !t.wasSentAnew(s) && call.Platform != run.UnknownPlatform {
			id, isRead := cmp.Or(s.Message.ID, call.Message), s.Message.ID != "" && s.Fate != reconcile.Unseen
			add(MessageOutcome{Name: t.nameOfSend(s), Provider: s.Provider, ID: id, To: destination(call), IsRead: isRead})
		}
	}
	for _, a := range t.announcements {
		m := MessageOutcome{Name: t.nameOfAnnouncement(a), Provider: a.Provider, To: a.Wanted.To(), IsRead: len(a.Messages) > 0}
		if m.IsRead {
			m.ID = m.Name
		}
		add(m)
	}
	return all
}

// wasSentAnew reports whether a send left no message, and a later one has taken its place.
func (t *task) wasSentAnew(s *reconcile.Send) bool {
	if s.Fate == reconcile.NotThere {
		return t.remedies()[s.Index].Match == reconcile.Same
	}
	return s.Message.ID == "" && t.isMadeGood(s.Index)
}

// destination returns the person or the chat that a send names, or "".
func destination(call run.Call) string { return cmp.Or(call.Who, call.Chat) }

func (t *task) messagesLookedAt() map[string]bool {
	ids := map[string]bool{}
	for _, s := range t.sends {
		ids[s.Message.ID] = true
	}
	for _, call := range t.calls {
		if editsMessage(call) {
			ids[call.Message] = true
		}
	}
	for _, a := range t.announcements {
		for _, m := range a.Messages {
			ids[m.ID] = true
		}
	}
	return ids
}
