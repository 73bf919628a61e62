package report

import (
	"crypto/sha256"
	"fmt"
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
	// cause is nil for a delivery that was accepted.
	cause            *cause
	hasRun, finished bool
	// byLogAlone says that nothing was read back.
	byLogAlone bool
	safeStop   bool
	notes      []note
}

func newDelivery(r *receipt.Receipt) delivery {
	d := delivery{
		at:         r.VerifiedAt,
		task:       unique.Make(r.Task),
		hasRun:     r.Run != nil,
		finished:   r.Run != nil && r.Run.Stop == run.Completed,
		byLogAlone: !readsAnythingBack(r),
		safeStop:   isSafeStop(r),
		notes:      notesOf(r),
	}
	if r.Verdict != receipt.Accepted {
		d.cause = causeOf(r)
	}
	return d
}

func (d delivery) isAccepted() bool { return d.cause == nil }

// merge returns what two receipts of one delivery say together. The later one counts, but it undoes no lasting note.
func merge(a, b delivery) delivery {
	earlier, later := a, b
	if b.at.Before(a.at) {
		earlier, later = b, a
	}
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

// deliveryKey is equal for the receipts of one delivery, so that verifying again does not count as delivering again.
type deliveryKey [16]byte

func keyOf(r *receipt.Receipt) deliveryKey {
	var documents, versions []string
	for _, d := range r.Documents() {
		if d.ID != "" {
			documents = append(documents, d.ID)
			versions = append(versions, d.ID+" "+d.Revision+" "+d.ContentDigest)
		}
	}
	switch {
	case r.Run != nil && len(documents) > 0 && !r.Run.StartedAt.IsZero():
		versions = []string{r.Run.StartedAt.String()} // the log may have grown between two verifications
	case r.Run != nil:
		versions = []string{r.Run.Digest}
	case len(documents) == 0:
		for _, message := range r.Deliverables {
			versions = append(versions, message.ID)
		}
	}
	// The order in which links were given makes no other delivery.
	slices.Sort(documents)
	slices.Sort(versions)
	digest := sha256.Sum256(fmt.Appendf(nil, "%q%q%q%q", r.Task, r.Intent, documents, versions))
	return deliveryKey(digest[:])
}
