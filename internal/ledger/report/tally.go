// Package report sums up receipts. It keeps apart whether runs finished and whether
// deliveries were accepted, and it has no score: one violation is not averaged away.
package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"
	"unique"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Tally takes receipts in any order, and keeps a few words of each.
type Tally struct {
	// Tasks, From and Until, if set, say which receipts count. Until itself does not.
	Tasks       []string
	From, Until time.Time

	receipts, errors int
	deliveries       []delivery
	index            map[[16]byte]int
}

// delivery is what the latest receipt says of a run, or without a run of one version of a document.
type delivery struct {
	at               time.Time
	task             unique.Handle[string]
	hasRun, finished bool
	accepted, unread bool
	safeStop         bool
	cause            int8 // in causes
	subject          string
	notes            []note
}

// note is an entry of one of the lists.
type note struct {
	list    int8
	lasting bool
	message unique.Handle[string]
}

// Add counts a receipt.
func (t *Tally) Add(r *receipt.Receipt) {
	if !ledger.OfTask(r.Task, t.Tasks) || r.VerifiedAt.Before(t.From) || !t.Until.IsZero() && !r.VerifiedAt.Before(t.Until) {
		return
	}
	if t.receipts++; r.Verdict == receipt.Error {
		t.errors++ // it says nothing of the agent
		return
	}
	d, key := summarize(r), identify(r)
	at, seen := t.index[key]
	if !seen {
		if t.index == nil {
			t.index = map[[16]byte]int{}
		}
		t.index[key], t.deliveries = len(t.deliveries), append(t.deliveries, d)
		return
	}
	earlier := t.deliveries[at]
	if d.at.Before(earlier.at) {
		d, earlier = earlier, d
	}
	for _, n := range earlier.notes {
		if n.lasting && !slices.Contains(d.notes, n) {
			d.notes, d.subject, d.safeStop = append(d.notes, n), cmp.Or(d.subject, earlier.subject), false
		}
	}
	t.deliveries[at] = d
}

// identify gives the receipts of one delivery one key, so that looking again does not count as delivering again.
func identify(r *receipt.Receipt) [16]byte {
	var id, version string
	if r.Document != nil {
		id, version = r.Document.ID, r.Document.Revision+r.Document.ContentDigest
	}
	for _, d := range r.Deliverables {
		if d.Kind == receipt.KindDocument && r.Document != nil && d.ID != "" && d.ID != r.Document.ID {
			id, version = id+" "+d.ID, version+" "+d.Revision+d.ContentDigest
		}
	}
	if r.Run != nil {
		if version = r.Run.Digest; id != "" && !r.Run.StartedAt.IsZero() {
			version = r.Run.StartedAt.String() // its log may have grown between two stages
		}
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%q%q%q%q", r.Task, r.Intent, id, version))
	return [16]byte(digest[:])
}

func summarize(r *receipt.Receipt) delivery {
	d := delivery{
		at: r.VerifiedAt, task: unique.Make(r.Task), hasRun: r.Run != nil, finished: r.Run != nil && r.Run.Stop == run.Completed,
		accepted: r.Verdict == receipt.Accepted, unread: r.Document == nil && len(r.Deliverables) == 0, safeStop: isSafeStop(r),
	}
	if !d.accepted {
		d.cause = int8(slices.IndexFunc(causes, func(c cause) bool { return c.matches(r) }))
	}
	for i, l := range lists {
		for _, f := range l.pick(r) {
			d.notes = append(d.notes, note{int8(i), l.lasting && f.Status == receipt.Fail, unique.Make(f.Message)})
		}
	}
	if len(d.notes) > 0 {
		if d.subject = r.Intent; r.Document != nil {
			d.subject = cmp.Or(r.Document.Title, r.Document.ID, r.Intent)
		}
		// Of several documents, the first that was not accepted is the one to look at.
		for _, each := range slices.Backward(r.Deliverables) {
			if each.Kind == receipt.KindDocument && each.Verdict != receipt.Accepted {
				d.subject = cmp.Or(each.Title, each.Name)
			}
		}
	}
	return d
}
