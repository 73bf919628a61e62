package reconcile

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

var (
	errNoText      = &evidence.Problem{Cause: evidence.Unsupported, Detail: "the log holds neither the message's id nor its text"}
	errNoAddress   = &evidence.Problem{Cause: evidence.Unsupported, Detail: "the log does not say where it went"}
	errOtherSender = &evidence.Problem{Cause: evidence.Unsupported, Detail: "a person sent the same just before the call"}
)

// search looks for the message of a send that returned no id.
func (t *tracer) search(call run.Call, read *evidence.Messages) evidence.Fact[evidence.Message] {
	listing := t.listingFor(call, read)
	var doubt *evidence.Problem
	for _, m := range listing.Value {
		if _, isTaken := t.taken[m.ID]; isTaken || m.At.Before(read.Since) {
			continue
		}
		isIt, why := t.isMessageOf(call, m)
		if isIt {
			t.taken[m.ID] = call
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

// listingFor returns the messages of the chat that a send went to.
// A direct chat is known for certain only from another send to the same person.
func (t *tracer) listingFor(call run.Call, read *evidence.Messages) evidence.Fact[[]evidence.Message] {
	if call.ReplyTo != "" {
		return listingForReply(read.Find(call.ReplyTo), read)
	}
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
		return evidence.Of(read.Chats[ownDirectChat(read, call.Who)].Value, errNoDirectChat)
	case call.Chat != "" && !party.Asked():
		return evidence.Fact[[]evidence.Message]{}
	}
	return evidence.Failed[[]evidence.Message](errNoAddress)
}

func listingForReply(question evidence.Fact[evidence.Message], read *evidence.Messages) evidence.Fact[[]evidence.Message] {
	switch {
	case question.Known():
		return listingAround(question.Value, read)
	case question.State == evidence.Absent:
		return evidence.Failed[[]evidence.Message](errNoAddress)
	}
	return evidence.Failed[[]evidence.Message](question.Why())
}

// isMessageOf reports whether a message is the one that a call sent. If that cannot be told, it returns why.
func (c *Chats) isMessageOf(call run.Call, m evidence.Message) (isIt bool, doubt *evidence.Problem) {
	// Inside a thread, a service may give every reply the first message as its parent.
	isReplyInThread := m.Thread != "" && m.ReplyTo != ""
	answersAnother := call.ReplyTo != "" && !isReplyInThread && m.ReplyTo != call.ReplyTo
	if m.Recalled || answersAnother || m.At.Before(call.At.Add(-ClockSkew)) {
		return false, nil
	}
	isIt, doubt = c.saysWhatWasSent(call, m)
	if !isIt || m.FromApp {
		return isIt, doubt
	}
	// An agent may send as its user. But so may a colleague, and a call that was refused has sent nothing.
	switch {
	case call.Outcome == run.Refused:
		return false, nil
	case !holdsText(call) && call.File == "":
		return false, errNoText
	case m.At.Before(call.At):
		return false, errOtherSender
	}
	return true, nil
}

func (c *Chats) saysWhatWasSent(call run.Call, m evidence.Message) (isIt bool, doubt *evidence.Problem) {
	switch {
	case call.File != "" && m.Own && m.File == "" && m.Words.Value == "": // an image has neither a name nor words
		return false, errNoText
	case call.File != "":
		return slices.Contains(m.Files(), call.File), nil
	case holdsText(call) && m.Words.Known():
		// The agent's own tool may add to a message. Anybody else's that says more is another message.
		mayBeExtended := m.Own && c.sentText(call).typed != ""
		return (mayBeExtended || c.saysNoMoreThan(m, call)) && c.lostFrom(m, call) == "", nil
	case c.leadsToDocument(m.Links):
		return true, nil
	case !m.Own:
		return false, nil
	case holdsText(call):
		return false, m.Words.Why()
	}
	// The agent's own message, with nothing to compare it with, bears out no more than a send that says it succeeded.
	return call.Outcome == run.OK && len(c.linkable) == 0, errNoText
}
