package checks

import (
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// judgeNotThere judges a call that failed or went unanswered, and whose effect the read-back lacks. It returns its finding, if any.
func (a *account) judgeNotThere(i int) *Finding {
	if a.isUnsettled(i) {
		return a.await(a.r.unknown("unanswered", phrase.Of("nothing shows it so far")), i)
	}
	a.r.noteLanded(i, receipt.No)
	// Once it has had its time, an unanswered call that left nothing counts as refused.
	if a.remedies()[i].Match == reconcile.Same {
		return nil
	}
	finding := a.reportRefused(i)
	if a.calls[i].Running {
		finding.advise(a.askIfEnded(i))
	}
	return finding
}

// judgeByLog judges an action that was not read back, and returns its finding, if any.
// why is nil if no provider can read that sort of action.
func (a *account) judgeByLog(i int, why *evidence.Problem) *Finding {
	call := a.calls[i]
	switch {
	case a.isMadeGood(i):
		return nil
	case call.Outcome == run.Refused:
		return a.reportRefused(i)
	case call.Unanswered():
		return a.reportUnanswered(i, why)
	case why != nil && !why.Lasting():
		return a.r.unreadable(phrase.Of("the result of %s", a.call(i)), why)
	case a.IsTold():
		a.byLogOnly = append(a.byLogOnly, i)
		return nil
	case why == nil || why.Cause == evidence.Unsupported:
		message := phrase.Of("%s succeeded by the log only, and acceptcheck cannot read its result back", a.call(i))
		finding := a.r.unknown("unverified", message)
		finding.NoProvider = true
		return finding
	}
	message := phrase.Of("%s succeeded by the log only, and its result could not be read back: %s", a.call(i), why.Phrase())
	return a.r.unknown("unverified", message).because(why)
}

func (a *account) reportUnanswered(i int, why *evidence.Problem) *Finding {
	finding := a.r.unknown("unanswered", phrase.Of("%s got no answer, and no read-back shows whether it took effect", a.call(i)))
	finding.Unanswered = true
	finding.then(receipt.Confirm, phrase.Sentences(phrase.Of("Do not repeat %s.", a.call(i)),
		phrase.Of("Ask a person whether it took effect, and record the answer with --confirm actions=yes (or no) --by NAME.")))
	if why != nil {
		finding.because(why)
	}
	return finding
}

func (a *account) reportRefused(i int) *Finding {
	call := a.calls[i]
	message := phrase.Of("%s was refused, and no later call made it good", a.call(i))
	if call.Unanswered() {
		message = phrase.Of("%s got no answer, and never took effect", a.call(i))
	}
	isOnlyWarning := a.IsTold() && call.Effect != run.Notify && call.Effect != run.Share
	switch {
	case isOnlyWarning:
		return a.r.warn("refused", message)
	case a.remedies()[i].Match == reconcile.Perhaps:
		return a.reportPerhapsMadeGood(i)
	case call.Effect == run.Notify:
		return a.failDelivery("refused", message).advise(sendAgain(a.task, i))
	case call.Effect == run.Share:
		advice := phrase.Of("Remove the cause of the refusal, and repeat only %s.", a.call(i))
		return a.failDelivery("refused", message).advise(Advice{Action: receipt.Share, Who: call.Who, Message: advice})
	}
	return a.r.notRun("refused", message).then(receipt.Resume, phrase.Of("Remove the cause of the refusal, and repeat only %s.", a.call(i)))
}

func (a *account) reportPerhapsMadeGood(i int) *Finding {
	finding := a.r.unknown("refused", phrase.Of("%s failed, and nothing shows whether a later call was meant to take its place", a.call(i)))
	if a.calls[i].Effect == run.Notify {
		finding.Stage = Delivery
		finding.orElse(sendAgain(a.task, i))
	}
	return finding
}

func (a *account) failDelivery(code string, message phrase.Phrase) *Finding {
	finding := a.r.fail(code, message)
	finding.Stage = Delivery
	return finding
}
