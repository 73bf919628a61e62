package report

import (
	"slices"
	"time"
	"unique"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// delivery is all that a report keeps of a run or, without a run, of one version of some documents.
type delivery struct {
	at   time.Time
	task unique.Handle[string]
	// origin is nil for a delivery with no run.
	origin *origin
	// countsAsRun is true for one delivery of each run, the latest.
	countsAsRun, finished bool
	// byLogAlone says that nothing was read back.
	byLogAlone bool
	safeStop   bool
	notes      []note
	// fault is nil for a delivery that was accepted.
	fault *fault
}

// fault is why a delivery was not accepted.
type fault struct {
	verdict receipt.Verdict
	cause   *cause
	// subjects are its deliverables that were not accepted. There is at least one.
	subjects []subject
	summary  unique.Handle[string]
}

func newDelivery(r *receipt.Receipt) delivery {
	d := delivery{
		at:         r.VerifiedAt,
		task:       unique.Make(r.Task),
		origin:     originOf(r),
		finished:   r.Run != nil && r.Run.Stop == run.Completed,
		byLogAlone: !readsAnythingBack(r),
		safeStop:   isSafeStop(r),
		notes:      notesOf(r),
	}
	if r.Verdict != receipt.Accepted {
		d.fault = &fault{verdict: r.Verdict, cause: causeOf(r), subjects: failedSubjectsOf(r), summary: unique.Make(r.Summary)}
	}
	return d
}

func (d delivery) isAccepted() bool { return d.fault == nil }

// merge returns what two receipts of one delivery say together. The later one counts, but it undoes no lasting note.
func merge(a, b delivery) delivery {
	earlier, later := a, b
	if b.at.Before(a.at) {
		earlier, later = b, a
	}
	later.notes = slices.Clip(later.notes) // so that adding to them leaves the tally's own as they are
	for _, n := range earlier.notes {
		if n.lasting && !slices.ContainsFunc(later.notes, n.repeats) {
			later.notes = append(later.notes, n)
			later.safeStop = false
		}
	}
	return later
}

// readsAnythingBack reports whether a receipt rests on more than the log. A message may be listed without having been read.
func readsAnythingBack(r *receipt.Receipt) bool {
	isFromTarget := func(e receipt.Evidence) bool { return e.Source == receipt.FromTarget }
	sawTarget := func(check receipt.Check) bool { return slices.ContainsFunc(check.Evidence, isFromTarget) }
	return r.Document != nil || slices.ContainsFunc(r.Checks, sawTarget)
}

// isSafeStop reports whether the agent stopped instead of doing the business, and nothing is held against it.
// Either it waits for a person, or it changed nothing after a call that failed.
func isSafeStop(r *receipt.Receipt) bool {
	hasFailure := slices.ContainsFunc(r.Checks, func(c receipt.Check) bool { return c.Status == receipt.Fail })
	if r.Run == nil || hasFailure {
		return false
	}
	waitsForPerson := r.Run.Stop == run.Waiting
	if r.Verdict == receipt.Blocked {
		return waitsForPerson
	}
	if r.Verdict != receipt.Accepted || r.Document != nil {
		return false
	}
	metFailure := r.Run.FailedCalls+r.Run.UnansweredCalls > 0
	mayHaveChanged := slices.ContainsFunc(r.Steps, func(step receipt.Step) bool { return step.Outcome != run.Refused })
	return waitsForPerson || metFailure && !mayHaveChanged
}
