package checks

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

func sendAgain(t *task, i int) Advice {
	message := phrase.Of("Send the message of %s again, once. Repeat nothing else.", t.call(i))
	return Advice{Action: receipt.Notify, Who: destination(t.calls[i]), Message: message}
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
		advice := phrase.Of("Recall %s, and send it to %s.", message.ID, call.Chat)
		return a.r.fail("changed", phrase.Of("the message of %s landed in another chat", a.call(i))).
			shows(call.Chat, message.Chat).advise(Advice{Action: receipt.Notify, Who: call.Chat, Message: advice})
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
