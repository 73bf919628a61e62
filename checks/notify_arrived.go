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
		n.r.saw(receipt.FromTarget, phrase.Of("message %s to %s links to the document", n.Messages[0].ID, n.to))
	} else {
		n.r.saw(receipt.FromTarget, phrase.Of("message %s reached %s", n.Messages[0].ID, n.to))
	}
	accepted := 0
	for _, i := range n.Sends {
		accepted += one(n.calls[i].Outcome != run.Refused)
	}
	couldDouble := n.lastSend(func(i int) bool { return n.isUnsettled(i) && n.repeats[i].Unkeyed })
	if couldDouble >= 0 && accepted > len(n.Messages) {
		n.await(n.r.unknown("unsettled", phrase.Of("the message arrived once")), couldDouble)
	}
	n.judgeContains()
	n.judgeForbids()
	for _, person := range n.Wanted.Mentions {
		n.judgeMention(person)
	}
	for _, person := range n.Wanted.ReadBy {
		n.judgeReadBy(person)
	}
}

// hiddenWords returns why one of the messages does not show all its words, or nil.
func (n notice) hiddenWords() *evidence.Problem {
	for _, m := range n.Messages {
		if !m.Words.Known() {
			return m.Words.Why()
		}
	}
	return nil
}

func (n notice) theWords() phrase.Phrase { return phrase.Of("the words of the message to %s", n.to) }

func (n notice) correctIt() Advice {
	return Advice{Action: receipt.Notify, Who: n.to, Message: phrase.Of("Edit the message to %s, or recall it and send a correct one.", n.to)}
}

// judgeContains asks for one message that holds all the wanted texts.
func (n notice) judgeContains() {
	if slices.ContainsFunc(n.Messages, func(m evidence.Message) bool { return reconcile.Lacking(n.Wanted.Contains, m) == nil }) {
		return
	}
	if why := n.hiddenWords(); why != nil {
		n.r.unreadable(n.theWords(), why)
		return
	}
	last := n.Messages[len(n.Messages)-1]
	lacking := reconcile.Lacking(n.Wanted.Contains, last).Text
	n.r.fail("missing", phrase.Of("%q is not in the message to %s", lacking, n.to)).shows(lacking, last.Words.Value).advise(n.correctIt())
}

func (n notice) judgeForbids() {
	for _, forbidden := range n.Wanted.Forbids {
		at := slices.IndexFunc(n.Messages, func(m evidence.Message) bool { return forbidden.FindIn(reconcile.Passage(m)) >= 0 })
		if at >= 0 {
			message := phrase.Of("%q is in the message to %s", forbidden.Text, n.to)
			n.r.fail("forbidden", message).shows("", n.Messages[at].Words.Value).advise(n.correctIt())
		}
	}
	if why := n.hiddenWords(); why != nil && len(n.Wanted.Forbids) > 0 {
		n.r.unreadable(n.theWords(), why)
	}
}

func (n notice) judgeMention(person string) {
	var mentioned []string
	for _, m := range n.Messages {
		mentioned = append(mentioned, m.Mentions...)
	}
	party := n.Read.Parties[person]
	coming := n.lastSend(func(i int) bool { return n.r.landed[i] == receipt.Maybe && n.clock.IsRecent(n.calls[i]) })
	message := phrase.Of("the message to %s does not mention %s", n.to, person)
	switch {
	case slices.ContainsFunc(mentioned, func(id string) bool { return n.Read.Parties.Same(id, person) }):
	case !party.Known() && len(mentioned) > 0:
		n.r.unreadable(identityOf(person), party.Why())
	case coming >= 0:
		n.r.unknown("no_mention", n.notVisibleYet(message, coming)).advise(n.waitFor(coming)).Unanswered = n.calls[coming].Unanswered()
	default:
		advice := phrase.Of("Edit the message, or follow it with one that has the link, so that it really mentions %s.", person)
		n.r.fail("no_mention", message).advise(Advice{Action: receipt.Notify, Who: n.to, Message: advice})
	}
}

func (n notice) judgeReadBy(person string) {
	party := n.Read.Parties[person]
	var unread *evidence.Problem
	for _, message := range n.Messages {
		readers := n.Read.ReadBy[message.ID]
		if party.Known() && slices.Contains(readers.Value, party.Value.ID) {
			n.r.saw(receipt.FromTarget, phrase.Of("%s has read it", person))
			return
		}
		if !readers.Known() {
			unread = readers.Why()
		}
	}
	switch {
	case !party.Known():
		n.r.unreadable(identityOf(person), party.Why())
	case unread != nil:
		n.r.unreadable(phrase.Of("the list of those who have read the message"), unread)
	default:
		n.r.fail("unread", phrase.Of("the message was sent, but %s has not read it", person)).
			then(receipt.Wait, phrase.Of("Verify again once %s has had time to read it. Do not send it again.", person))
	}
}
