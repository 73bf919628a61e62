package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// judgeArrived holds the messages that arrived to the rest of what the criteria ask of them.
func (n notice) judgeArrived() {
	if n.mustLink() {
		n.r.saw(receipt.FromTarget, phrase.Of("a message to %s links to the document", n.to))
	} else {
		n.r.saw(receipt.FromTarget, phrase.Of("the message reached %s", n.to))
	}
	accepted := 0
	for _, i := range n.Sends {
		accepted += one(n.calls[i].Outcome != run.Refused)
	}
	couldDouble := n.lastSend(func(i int) bool { return n.isUnsettled(i) && n.repeats[i].Unkeyed })
	if couldDouble >= 0 && accepted > len(n.Messages) {
		n.await(n.r.unknown("unsettled", phrase.Of("the message arrived once")), couldDouble)
	}
	// One message must meet all that an entry asks. Each condition narrows the messages to those that meet it, if any does.
	messages := n.judgeContains(n.Messages)
	n.judgeForbids(messages)
	for _, person := range n.Wanted.Mentions {
		messages = n.judgeMention(messages, person)
	}
	for _, person := range n.Wanted.ReadBy {
		messages = n.judgeReadBy(messages, person)
	}
}

// those returns the messages that pass a test.
func those(messages []evidence.Message, test func(evidence.Message) bool) []evidence.Message {
	return slices.DeleteFunc(slices.Clone(messages), func(m evidence.Message) bool { return !test(m) })
}

// hiddenWords returns why one of the messages does not show all its words, or nil.
func hiddenWords(messages []evidence.Message) *evidence.Problem {
	for _, m := range messages {
		if !m.Words.Known() {
			return m.Words.Why()
		}
	}
	return nil
}

func (n notice) theWords() phrase.Phrase { return phrase.Of("the words of the message to %s", n.to) }

func (n notice) correctIt() Advice {
	message := phrase.Of("Edit the message to %s, or recall it and send a correct one.", n.to)
	return Advice{Action: receipt.Notify, Who: n.Wanted.To(), Message: message}
}

// judgeContains asks for a message that holds all the wanted texts. A card that may never have been filled is none.
func (n notice) judgeContains(messages []evidence.Message) []evidence.Message {
	meeting := those(messages, func(m evidence.Message) bool {
		return !reconcile.IsStreamed(m) && reconcile.Lacking(n.Wanted.Contains, m) == nil
	})
	if len(meeting) > 0 {
		return meeting
	}
	if why := hiddenWords(messages); why != nil {
		n.r.unreadable(n.theWords(), why)
		return messages
	}
	last := messages[len(messages)-1]
	lacking := reconcile.Lacking(n.Wanted.Contains, last).Text
	n.r.fail("missing", phrase.Of("%q is not in the message to %s", lacking, n.to)).shows(lacking, last.Words.Value).advise(n.correctIt())
	return messages
}

// judgeForbids searches the messages that meet the entry, and any other of the run's that no other entry asks for.
// Where one of the run's own meets it, what somebody else sent beside it does not count.
func (n notice) judgeForbids(meeting []evidence.Message) {
	if len(n.Wanted.Forbids) == 0 {
		return
	}
	if logged := those(meeting, n.IsLogged); len(logged) > 0 {
		meeting = logged
	}
	searched := slices.Concat(meeting, those(n.Messages, func(m evidence.Message) bool { return n.IsLogged(m) && !n.meetsAnotherEntry(m) }))
	for _, forbidden := range n.Wanted.Forbids {
		at := slices.IndexFunc(searched, func(m evidence.Message) bool { return reconcile.Holds(m, forbidden) })
		if at >= 0 {
			message := phrase.Of("%q is in the message to %s", forbidden.Text, n.to)
			n.r.fail("forbidden", message).shows("", searched[at].Words.Value).advise(n.correctIt())
		}
	}
	if why := hiddenWords(searched); why != nil {
		n.r.unreadable(n.theWords(), why)
	}
}

// meetsAnotherEntry reports whether another entry asks for a message by its words or its file.
func (n notice) meetsAnotherEntry(m evidence.Message) bool {
	return slices.ContainsFunc(n.announcements, func(other *reconcile.Announcement) bool {
		isParticular := len(other.Wanted.Contains) > 0 || other.Wanted.File != nil
		isAmongIts := slices.ContainsFunc(other.Messages, func(its evidence.Message) bool { return its.ID == m.ID })
		return other != n.Announcement && isParticular && isAmongIts && reconcile.Lacking(other.Wanted.Contains, m) == nil
	})
}

func (n notice) judgeMention(messages []evidence.Message, person string) []evidence.Message {
	meeting := those(messages, func(m evidence.Message) bool { return n.Mentions(m, person) })
	if len(meeting) > 0 {
		return meeting
	}
	party := n.Read.Parties[person]
	mentionsAnybody := slices.ContainsFunc(messages, func(m evidence.Message) bool { return len(m.Mentions) > 0 })
	coming := n.lastSend(func(i int) bool { return n.r.landed[i] == receipt.Maybe && n.clock.IsRecent(n.calls[i]) })
	message := phrase.Of("the message to %s does not mention %s", n.to, person)
	switch {
	case !party.Known() && mentionsAnybody:
		n.r.unreadable(identityOf(person), party.Why())
	case coming >= 0:
		n.r.unknown("no_mention", n.notVisibleYet(message, coming)).advise(n.waitFor(coming)).Unanswered = n.calls[coming].Unanswered()
	default:
		advice := phrase.Of("Edit the message, or follow it with a whole one, so that it really mentions %s.", person)
		n.r.fail("no_mention", message).advise(Advice{Action: receipt.Notify, Who: n.to, Message: advice})
	}
	return messages
}

func (n notice) judgeReadBy(messages []evidence.Message, person string) []evidence.Message {
	party := n.Read.Parties[person]
	meeting := those(messages, func(m evidence.Message) bool {
		return party.Known() && slices.Contains(n.Read.ReadBy[m.ID].Value, party.Value.ID)
	})
	if len(meeting) > 0 {
		n.r.saw(receipt.FromTarget, phrase.Of("%s has read it", person))
		return meeting
	}
	unread := slices.IndexFunc(messages, func(m evidence.Message) bool { return !n.Read.ReadBy[m.ID].Known() })
	switch {
	case !party.Known():
		n.r.unreadable(identityOf(person), party.Why())
	case unread >= 0:
		n.r.unreadable(phrase.Of("the list of those who have read the message"), n.Read.ReadBy[messages[unread].ID].Why())
	default:
		n.r.fail("unread", phrase.Of("the message was sent, but %s has not read it", person)).
			then(receipt.Wait, phrase.Of("Verify again once %s has had time to read it. Do not send it again.", person))
	}
	return messages
}
