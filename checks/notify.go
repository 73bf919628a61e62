package checks

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// notice is one wanted notification while it is judged.
type notice struct {
	*facts
	reconcile.Conversation
	wanted criteria.Notification
	to     string
	r      *report
}

func judgeNotify(f *facts, r *report) {
	for _, wanted := range f.Criteria.Notify {
		n := notice{f, reconcile.Converse(wanted, f.calls, f.Evidence), wanted, cmp.Or(wanted.Chat, wanted.Person), r}
		landed := receipt.Maybe
		switch {
		case n.isDuplicated():
			landed = receipt.Yes
		case n.Unread != nil:
			n.reportUnread()
		case len(n.Messages) > 0:
			landed = receipt.Yes
			n.noteSends(landed)
			n.reportArrived()
		default:
			landed = n.reportAbsent()
		}
		n.noteSends(landed)
	}
}

// noteSends says of each send whether the read-back shows it, given whether any message landed.
func (n notice) noteSends(anyLanded receipt.Landed) {
	unclaimed := len(n.Messages)
	for _, i := range n.Sends {
		unclaimed -= one(slices.ContainsFunc(n.Messages, func(m evidence.Message) bool { return m.ID == n.calls[i].Message }))
	}
	for _, i := range slices.Backward(n.Sends) {
		switch call := n.calls[i]; {
		case call.Outcome == run.Refused:
			n.shown[i] = receipt.No
		case anyLanded != receipt.Yes:
			n.shown[i] = anyLanded
		case n.Saw(call.Message) || n.repeats[i].Keyed:
			n.shown[i] = receipt.Yes
		case call.Message == "" && unclaimed > 0:
			n.shown[i], unclaimed = receipt.Yes, unclaimed-1
		case n.clock.IsRecent(call) || call.Message == "" && call.Outcome == run.OK:
			n.shown[i] = receipt.Maybe
		default:
			n.shown[i] = receipt.No
		}
	}
}

func (n notice) send() Advice {
	return Advice{Action: receipt.Notify, Who: n.to, Message: phrase.Of("Send the link of %s to %s, once. Do not create the document again.", n.name(), n.to)}
}

// lastSend returns the last send to this destination that satisfies match, or -1.
func (n notice) lastSend(match func(i int) bool) int {
	for _, i := range slices.Backward(n.Sends) {
		if match(i) {
			return i
		}
	}
	return -1
}

func (n notice) isDuplicated() bool {
	seen := map[[2]string]bool{}
	for _, message := range n.Messages {
		key := [2]string{message.Sender, message.Digest}
		if seen[key] {
			n.r.fail("duplicated", phrase.Of("the same message reached %s twice", n.to)).shows("", message.ID).
				then(receipt.Repair, phrase.Of("Recall the second message (%s). Do not send it again.", message.ID))
			return true
		}
		seen[key] = true
	}
	return false
}

func (n notice) reportUnread() {
	if n.lastSend(func(i int) bool { return n.calls[i].Outcome != run.Refused }) < 0 && len(n.Sends) > 0 && len(n.Messages) == 0 && n.Run.Complete {
		n.r.fail("absent", phrase.Of("nothing reached %s: %s was refused", n.to, n.call(n.Sends[len(n.Sends)-1]))).Next = n.send()
		return
	}
	finding := n.r.unreadable(phrase.Of("the messages to %s", n.to), n.Unread)
	finding.otherwise = n.send()
	unanswered := n.lastSend(func(i int) bool { return n.calls[i].Unanswered() && !n.repeats[i].Keyed })
	if finding.Unanswered = unanswered >= 0; finding.Unanswered && !n.Unread.Passing() {
		finding.then(receipt.Confirm, phrase.Of("Do not send it again yet. Ask a person whether %s has the link, and record the answer with --confirm notify=yes (or no) --by NAME.", n.to))
	}
}

func (n notice) reportAbsent() receipt.Landed {
	message := phrase.Of("no message to %s links to the document", n.to)
	unsettled := n.lastSend(n.isUnsettled)
	if last := len(n.calls) - 1; len(n.Sends) == 0 && last >= 0 && n.calls[last].Effect == "" && n.isUnsettled(last) {
		unsettled = last // such as a script that sends
	}
	if unsettled >= 0 {
		n.await(n.r.unknown("absent", message), unsettled).otherwise = n.send()
		return receipt.Maybe
	}
	// A message that is there, but recalled or without the link, is not still on its way.
	if i := n.lastSend(func(i int) bool {
		return n.calls[i].Outcome == run.OK && n.clock.IsRecent(n.calls[i]) && !n.Saw(n.calls[i].Message)
	}); i >= 0 {
		n.r.unknown("unsettled", phrase.Of("%s, but that of %s may not be visible yet", message, n.call(i))).then(receipt.Wait, n.waitFor(i)).otherwise = n.send()
		return receipt.Maybe
	}
	if n.Run != nil && n.Run.Complete && len(n.Sends) == 0 && !n.sentAstray() {
		n.r.notRun("absent", phrase.Of("the run sent no message to %s", n.to)).Next = n.send()
		return receipt.No
	}
	finding := n.r.fail("absent", message)
	finding.Next = n.send()
	if i := n.lastSend(func(i int) bool { return n.calls[i].Running }); i >= 0 {
		finding.then(receipt.Confirm, n.askIfEnded(i))
	}
	return receipt.No
}

// sentAstray reports whether the run sent a message to somewhere that the criteria do not name.
func (n notice) sentAstray() bool {
	expected := 0
	for _, wanted := range n.Criteria.Notify {
		expected += len(reconcile.Converse(wanted, n.calls, n.Evidence).Sends)
	}
	return n.Run.Count(func(call run.Call) bool { return call.Effect == run.Notify }) > expected
}

func (n notice) reportArrived() {
	n.r.saw(receipt.FromTarget, phrase.Of("message %s to %s links to the document", n.Messages[0].ID, n.to))
	accepted := 0
	for _, i := range n.Sends {
		accepted += one(n.calls[i].Outcome != run.Refused)
	}
	if i := n.lastSend(func(i int) bool { return n.isUnsettled(i) && n.repeats[i].Unkeyed }); i >= 0 && accepted > len(n.Messages) {
		n.await(n.r.unknown("unsettled", phrase.Of("the message arrived once")), i)
	}
	coming := n.lastSend(func(i int) bool { return n.shown[i] == receipt.Maybe && n.clock.IsRecent(n.calls[i]) })
	for _, person := range n.wanted.Mentions {
		mentions := func(m evidence.Message) bool {
			return slices.ContainsFunc(m.Mentions, func(id string) bool { return n.SameParty(id, person) })
		}
		switch party := n.Parties[person]; {
		case slices.ContainsFunc(n.Messages, mentions):
		case !party.Known() && slices.ContainsFunc(n.Messages, func(m evidence.Message) bool { return len(m.Mentions) > 0 }):
			n.r.unreadable(phrase.Of("the identity of %s", person), party.Why())
		case coming >= 0:
			finding := n.r.unknown("no_mention", phrase.Of("%s, but that of %s may not be visible yet", phrase.Of("the message to %s does not mention %s", n.to, person), n.call(coming)))
			finding.then(receipt.Wait, n.waitFor(coming)).Unanswered = n.calls[coming].Unanswered()
		default:
			n.r.fail("no_mention", phrase.Of("the message to %s does not mention %s", n.to, person)).Next =
				Advice{Action: receipt.Notify, Who: n.to, Message: phrase.Of("Edit the message, or follow it with one that has the link, so that it really mentions %s.", person)}
		}
	}
	for _, person := range n.wanted.ReadBy {
		n.judgeReadBy(person)
	}
}

func (n notice) judgeReadBy(person string) {
	party := n.Parties[person]
	var unread *evidence.Problem
	for _, message := range n.Messages {
		readers := n.Talk.ReadBy[message.ID]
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
		n.r.unreadable(phrase.Of("the identity of %s", person), party.Why())
	case unread != nil:
		n.r.unreadable(phrase.Of("the list of those who have read the message"), unread)
	default:
		n.r.fail("unread", phrase.Of("the message was sent, but %s has not read it", person)).
			then(receipt.Wait, phrase.Of("Verify again once %s has had time to read it. Do not send it again.", person))
	}
}
