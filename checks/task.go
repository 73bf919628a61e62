package checks

import (
	"slices"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// task is the subject of the checks that look at a whole delivery. It holds the input,
// the evidence, and what several checks would otherwise each work out.
type task struct {
	Input
	*evidence.Evidence
	deliverables *reconcile.Deliverables
	documents    []*delivered
	tables       []*table

	// calls is empty without a run. numbers holds each call's number as `acceptcheck trace` shows it.
	calls   []run.Call
	numbers []int
	clock   reconcile.Clock
	repeats reconcile.Repeats
	// remedies returns what the later calls make of each action that failed.
	remedies func() map[int]reconcile.Remedy

	chats         *reconcile.Chats
	announcements []*reconcile.Announcement
	sends         []*reconcile.Send
	// excessSends counts the sends that were too many to read back.
	excessSends int
	// names holds what people and chats are called, by their ids. [task.nameOf] fills it.
	names map[string]string
}

func newTask(in Input, deliverables *reconcile.Deliverables, e *evidence.Evidence) *task {
	t := &task{Input: in, Evidence: e, deliverables: deliverables, calls: in.Calls(), clock: in.ClockAt(e.Now)}
	t.repeats = reconcile.FindRepeats(t.calls, e.Parse)
	t.remedies = sync.OnceValue(func() map[int]reconcile.Remedy { return t.chats.Remedies(t.repeats) })
	number := 0
	for _, call := range t.calls {
		if !call.Inner {
			number++
		}
		t.numbers = append(t.numbers, number)
	}
	for _, target := range deliverables.Targets {
		t.documents = append(t.documents, newDelivered(t, target))
	}
	for _, each := range deliverables.Tables {
		t.tables = append(t.tables, newTable(t, each))
	}
	t.chats = reconcile.NewChats(in.Task, deliverables)
	if in.Runs("notify") {
		t.announcements = t.chats.Announcements()
		t.sends, t.excessSends = t.chats.Sends()
	}
	return t
}

func hasRun(t *task) bool { return t.Run != nil }

// hasGap reports whether the log is damaged, and so cannot show that nothing else was written or done.
func (t *task) hasGap() bool { return t.Run != nil && len(t.Run.Gaps) > 0 }

// lacksADocument reports whether a document was asked for, or attempted, that nothing names.
func (t *task) lacksADocument() bool {
	return slices.ContainsFunc(t.documents, func(d *delivered) bool { return d.Origin == reconcile.Missing })
}

// isUnsettled reports whether call i got no answer and may still take effect.
func (t *task) isUnsettled(i int) bool {
	return t.calls[i].Unanswered() && t.clock.IsRecent(t.calls[i]) && !t.repeats[i].Keyed
}

// isMadeGood reports whether the log alone shows that a later call has taken the place of call i.
// An unanswered call may have had its effect too, which matters unless doing it twice is the same as once.
func (t *task) isMadeGood(i int) bool {
	remedy := t.remedies()[i]
	return remedy.Settled || remedy.Match == reconcile.Same && t.calls[i].Outcome == run.Refused
}

// lastCall returns the index of the last call that passes a test, or -1.
func (t *task) lastCall(test func(run.Call) bool) int {
	for i, call := range slices.Backward(t.calls) {
		if test(call) {
			return i
		}
	}
	return -1
}

// call names a call as `acceptcheck trace` numbers it.
func (t *task) call(i int) phrase.Phrase {
	return phrase.Of("call %d (%s)", t.numbers[i], shortName(t.calls[i].Name()))
}

// await makes a finding unknown until an unanswered call has had its time.
func (t *task) await(finding *Finding, call int) *Finding {
	if finding.Status == receipt.Fail {
		finding.ifNo = finding.Next
	}
	finding.Status, finding.Unanswered = receipt.Unknown, true
	finding.Message = phrase.Of("%s, but %s got no answer and may still take effect", finding.Message, t.call(call))
	return finding.advise(t.waitFor(call))
}

func (t *task) waitFor(call int) Advice {
	settles := phrase.Second(t.clock.SettlesAt(t.calls[call]).In(t.Criteria.ShownZone()))
	message := phrase.Of("Do not repeat %s. Verify again after %s, or now with --wait.", t.call(call), settles)
	return Advice{Action: receipt.Wait, Message: message}
}

// askIfEnded is the advice for a call that was still running when its time to settle was over.
func (t *task) askIfEnded(call int) Advice {
	message := phrase.Of("Ask a person whether %s has ended. It was still running, so repeating it could make it take effect twice.",
		t.call(call))
	return Advice{Action: receipt.Confirm, Message: message}
}
