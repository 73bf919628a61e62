package checks

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

func sendAgain(t *task, i int) Advice {
	message := phrase.Of("Send the message of %s again, once. Repeat nothing else.", t.call(i))
	advice := Advice{Action: receipt.Notify, Who: destination(t.calls[i]), Message: message}
	links := slices.Concat(link.Find(t.calls[i].Content), t.calls[i].ArgLinks)
	if at := slices.IndexFunc(t.documents, func(d *delivered) bool { return slices.ContainsFunc(links, d.isNamedBy) }); at >= 0 {
		advice.Document = t.documents[at].ID
	}
	return advice
}

// judgeSend holds a logged send to the message that was read back.
func (a *account) judgeSend(s *reconcile.Send) {
	if finding := a.findFaultInSend(s); finding != nil {
		finding.Stage = Delivery
		if a.calls[s.Index].Platform != run.UnknownPlatform {
			finding.about(a.nameOfSend(s))
		}
	}
}

func (a *account) findFaultInSend(s *reconcile.Send) *Finding {
	i, call, message := s.Index, a.calls[s.Index], s.Message
	if message.ID != "" && !message.Recalled {
		a.r.noteLanded(i, receipt.Yes)
	}
	switch s.Fate {
	case reconcile.Arrived, reconcile.Withdrawn:
		a.confirm(i)
		return nil
	case reconcile.Unseen:
		return a.judgeByLog(i, s.Problem)
	case reconcile.Doubled:
		return a.r.fail("duplicated", phrase.Of("the message of %s arrived twice", a.call(i))).
			shows("", s.Twin.ID).advise(recallTheSecond(s.Twin.ID))
	case reconcile.Misplaced:
		a.r.noteLanded(i, receipt.No)
		to := destination(call)
		advice := phrase.Of("Recall %s, and send it to %s.", message.ID, a.nameOf(to))
		return a.r.fail("changed", phrase.Of("the message of %s landed in another chat", a.call(i))).
			shows(a.nameOf(to), a.nameOf(message.Chat)).advise(Advice{Action: receipt.Notify, Who: to, Message: advice})
	case reconcile.OutsideThread:
		advice := phrase.Of("Recall %s, and send it in the thread of %s.", message.ID, call.ReplyTo)
		return a.r.fail("changed", phrase.Of("the reply of %s landed outside its thread", a.call(i))).
			advise(Advice{Action: receipt.Notify, Who: destination(call), Message: advice})
	case reconcile.Altered:
		advice := phrase.Of("Edit the message %s, or recall it and send it whole.", message.ID)
		return a.r.fail("changed", phrase.Of("the message of %s lacks some of what was sent", a.call(i))).
			shows(s.Lost, strings.Join(append([]string{message.Words.Value}, message.Links...), " ")).
			advise(Advice{Action: receipt.Notify, Who: destination(call), Message: advice})
	case reconcile.Recalled:
		a.r.noteLanded(i, receipt.No)
		return a.r.fail("absent", phrase.Of("the message of %s was recalled", a.call(i))).advise(sendAgain(a.task, i))
	}
	if call.Outcome != run.OK {
		return a.judgeNotThere(i)
	}
	absent := phrase.Of("%s was answered with success, but there is no such message", a.call(i))
	if a.clock.IsRecent(call) {
		return a.r.unknown("unsettled", phrase.Of("the message of %s is not visible yet", a.call(i))).
			advise(a.waitFor(i)).orElse(sendAgain(a.task, i))
	}
	a.r.noteLanded(i, receipt.No)
	return a.r.fail("absent", absent).advise(sendAgain(a.task, i))
}

func (a *account) judgeRecall(i int) {
	call := a.calls[i]
	found := a.chats.Read(a.chats.ProviderOf(call)).Find(call.Message)
	switch {
	case found.State == evidence.Absent || found.Value.Recalled:
		a.confirm(i)
	case found.Known() && call.Outcome == run.OK:
		a.r.noteLanded(i, receipt.No)
		finding := a.r.fail("changed", phrase.Of("%s recalled %s, but it is still there", a.call(i), call.Message))
		finding.then(receipt.Repair, mendTheAgent).Stage = Delivery
	case found.Known():
		a.judgeNotThere(i)
	case found.Asked():
		a.judgeByLog(i, found.Why())
	default:
		a.judgeByLog(i, nil)
	}
}

func editsMessage(call run.Call) bool {
	return call.Effect == run.Change && call.Message != "" && !call.Deletes()
}

func (t *task) lastChangesOfMessages() map[string]int {
	last := map[string]int{}
	for i, call := range t.calls {
		if call.Effect == run.Change && call.Message != "" && call.Outcome != run.Refused {
			last[call.Message] = i
		}
	}
	return last
}

// judgeEdit holds the last edit of a message to the words that were read back. An earlier one has left nothing to see.
func (a *account) judgeEdit(i int) {
	call := a.calls[i]
	isOvertaken := i < a.lastChange[call.Message]
	if isOvertaken && !a.isUnsettled(i) {
		return
	}
	if a.skips("notify") || isOvertaken {
		a.judgeByLog(i, nil)
		return
	}
	edit := a.chats.TraceEdit(i)
	switch {
	case edit.Fate == reconcile.Arrived:
		a.confirm(i)
	case edit.Fate == reconcile.Unseen:
		a.judgeByLog(i, edit.Problem)
	case call.Outcome != run.OK:
		a.judgeNotThere(i)
	default:
		a.r.noteLanded(i, receipt.No)
		advice := phrase.Of("Edit the message %s, or recall it and send it whole.", call.Message)
		a.failDelivery("changed", phrase.Of("%s edited %s, but the new words are not there", a.call(i), call.Message)).
			about(call.Message).shows(edit.Lost, edit.Message.Words.Value).then(receipt.Notify, advice)
	}
}
