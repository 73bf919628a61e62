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
			all, listed[m.Name] = append(all, m), true
		}
	}
	for _, s := range t.sends {
		call := t.calls[s.Index]
		wasSentAnew := t.madeGood()[s.Index] && s.Message.ID == ""
		if s.Fate != reconcile.Withdrawn && !wasSentAnew && call.Platform != run.UnknownPlatform {
			id := cmp.Or(s.Message.ID, call.Message)
			add(MessageOutcome{Name: t.nameOfSend(s), Provider: s.Provider, ID: id, To: destination(call), IsRead: s.Message.ID != ""})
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

// destination returns the person or the chat that a send names, or "".
func destination(call run.Call) string { return cmp.Or(call.Who, call.Chat) }

func (t *task) messagesLookedAt() map[string]bool {
	ids := map[string]bool{}
	for _, s := range t.sends {
		ids[s.Message.ID] = true
	}
	for _, a := range t.announcements {
		for _, m := range a.Messages {
			ids[m.ID] = true
		}
	}
	return ids
}
