package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// asksForMessages is also true where --skip leaves out the sends of the log, so that the receipt says so.
func asksForMessages(t *task) bool {
	isSend := func(call run.Call) bool { return call.Effect == run.Notify }
	return len(t.Criteria.Notify) > 0 || t.skips("notify") && slices.ContainsFunc(t.calls, isSend)
}

// notice is one message that the criteria ask for, while it is judged.
type notice struct {
	*task
	*reconcile.Announcement
	r *report
	// to is what people call its destination.
	to string
}

func judgeNotify(t *task, r *report) {
	linkable := t.chats.Linkable()
	isRead := func(target *reconcile.Target) bool { return t.deliverables.Evidence(target).Content.Known() }
	if len(linkable) > 0 && !slices.ContainsFunc(linkable, isRead) {
		r.abstain(phrase.Of("the document was not read"))
		return
	}
	for _, a := range t.announcements {
		first := len(r.findings)
		notice{task: t, Announcement: a, r: r, to: t.nameOf(a.Wanted.To())}.judge()
		for _, finding := range r.findings[first:] {
			finding.about(t.nameOfAnnouncement(a))
		}
	}
}

func (n notice) judge() {
	switch {
	case n.reportDuplicate():
		n.noteSends(receipt.Yes)
	case n.Unread != nil:
		n.noteSends(receipt.Maybe)
		n.reportUnread()
	case len(n.Messages) > 0:
		n.noteSends(receipt.Yes)
		n.judgeArrived()
	default:
		n.noteSends(n.reportAbsent())
	}
}

// noteSends says of each send whether the read-back shows it, given whether any message landed.
func (n notice) noteSends(anyLanded receipt.Landed) {
	unclaimed := len(n.Messages)
	for _, i := range n.Sends {
		unclaimed -= one(slices.ContainsFunc(n.Messages, func(m evidence.Message) bool { return m.ID == n.calls[i].Message }))
	}
	for _, i := range slices.Backward(n.Sends) {
		call, landed := n.calls[i], receipt.No
		switch {
		case call.Outcome == run.Refused:
		case anyLanded != receipt.Yes:
			landed = anyLanded
		case n.Saw(call.Message) || n.repeats[i].Keyed:
			landed = receipt.Yes
		case call.Message == "" && unclaimed > 0:
			landed = receipt.Yes
			unclaimed--
		case n.clock.IsRecent(call), call.Message == "" && call.Outcome == run.OK:
			landed = receipt.Maybe
		}
		n.r.noteLanded(i, landed)
	}
}

// mustLink reports whether the message is told from others by its link to a document.
func (n notice) mustLink() bool { return len(n.chats.Linkable()) > 0 && n.Wanted.File == nil }

func (n notice) send() Advice {
	advice := Advice{Action: receipt.Notify, Who: n.Wanted.To(), Message: phrase.Of("Send the message to %s, once.", n.to)}
	if n.mustLink() {
		advice.Document = n.chats.Linkable()[0].ID
		advice.Message = phrase.Of("Send the link of %s to %s, once. Do not create the document again.", n.labelOf(n.chats.Linkable()[0]), n.to)
	}
	return advice
}

// lastSend returns the last send to this destination that passes a test, or -1.
func (n notice) lastSend(test func(i int) bool) int {
	for _, i := range slices.Backward(n.Sends) {
		if test(i) {
			return i
		}
	}
	return -1
}

func recallTheSecond(id string) Advice {
	return Advice{Action: receipt.Repair, Message: phrase.Of("Recall the second message (%s). Do not send it again.", id)}
}

// reportDuplicate reports the same message twice from one sender, and whether there was such a pair.
func (n notice) reportDuplicate() bool {
	// With neither a run nor a document, the same words twice in a day may be two deliveries.
	if n.Twin.ID == "" || n.Run == nil && !n.mustLink() {
		return false
	}
	n.r.fail("duplicated", phrase.Of("the same message reached %s twice", n.to)).shows("", n.Twin.ID).advise(recallTheSecond(n.Twin.ID))
	return true
}

func (n notice) reportUnread() {
	allRefused := len(n.Sends) > 0 && n.lastSend(func(i int) bool { return n.calls[i].Outcome != run.Refused }) < 0
	if allRefused && len(n.Messages) == 0 && n.Run.Complete {
		n.r.fail("absent", phrase.Of("nothing reached %s: %s was refused", n.to, n.call(n.Sends[len(n.Sends)-1]))).advise(n.send())
		return
	}
	finding := n.r.unreadable(phrase.Of("the messages to %s", n.to), n.Unread).orElse(n.send())
	finding.Unanswered = n.lastSend(func(i int) bool { return n.calls[i].Unanswered() && !n.repeats[i].Keyed }) >= 0
	if finding.Unanswered && !n.Unread.Passing() {
		finding.then(receipt.Confirm, phrase.Sentences(phrase.Of("Do not send it again yet."),
			phrase.Of("Ask a person whether %s has it, and record the answer with --confirm notify=yes (or no) --by NAME.", n.to)))
	}
}

func (n notice) noneArrived() phrase.Phrase {
	switch {
	case n.Wanted.File != nil:
		return phrase.Of("no message to %s carries the file %q", n.to, n.Wanted.File.Text)
	case n.mustLink():
		return phrase.Of("no message to %s links to the document", n.to)
	}
	return phrase.Of("no such message reached %s", n.to)
}

// reportAbsent says why there is no message, and returns whether one may yet land.
func (n notice) reportAbsent() receipt.Landed {
	if unsettled := n.unsettledSend(); unsettled >= 0 {
		n.await(n.r.unknown("absent", n.noneArrived()), unsettled).orElse(n.send())
		return receipt.Maybe
	}
	// A message that is there, but recalled or without the link, is not still on its way.
	onItsWay := n.lastSend(func(i int) bool {
		call := n.calls[i]
		return call.Outcome == run.OK && n.clock.IsRecent(call) && !n.Saw(call.Message)
	})
	if onItsWay >= 0 {
		n.r.unknown("unsettled", n.notVisibleYet(n.noneArrived(), onItsWay)).advise(n.waitFor(onItsWay)).orElse(n.send())
		return receipt.Maybe
	}
	if n.Run != nil && n.Run.Complete && len(n.Sends) == 0 && !n.sentAstray() {
		n.r.notRun("absent", phrase.Of("the run sent no message to %s", n.to)).advise(n.send())
		return receipt.No
	}
	finding := n.r.fail("absent", n.noneArrived()).advise(n.send())
	if running := n.lastSend(func(i int) bool { return n.calls[i].Running }); running >= 0 {
		finding.advise(n.askIfEnded(running))
	}
	return receipt.No
}

func (t *task) notVisibleYet(message phrase.Phrase, call int) phrase.Phrase {
	return phrase.Of("%s, but that of %s may not be visible yet", message, t.call(call))
}

// unsettledSend returns a call that may still send the message, or -1. With no send in the log, that may be a script that ran last.
func (n notice) unsettledSend() int {
	last := len(n.calls) - 1
	if len(n.Sends) == 0 && last >= 0 && n.calls[last].Effect == "" && n.isUnsettled(last) {
		return last
	}
	return n.lastSend(n.isUnsettled)
}

// sentAstray reports whether the run sent a message to somewhere that the criteria do not name.
func (n notice) sentAstray() bool {
	expected := 0
	for _, a := range n.announcements {
		expected += len(a.Sends)
	}
	return n.Run.Count(func(call run.Call) bool { return call.Effect == run.Notify }) > expected
}
