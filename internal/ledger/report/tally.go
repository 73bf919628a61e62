// Package report sums up receipts. It keeps apart whether runs finished and whether
// deliveries were accepted, and it has no score: one violation is not averaged away.
package report

import (
	"time"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// Tally collects receipts for a [Report]. They may come in any order. The zero value counts them all.
//
// It keeps only a few words of each delivery, so that very many receipts take little memory.
type Tally struct {
	// Tasks, if any, are those whose receipts count.
	Tasks []string
	// From and Until, if set, bound the times of the receipts that count. Until itself is outside.
	From, Until time.Time

	receipts, errors, replays int
	// deliveries are in the order in which they were first seen. index holds their positions.
	deliveries []delivery
	index      map[key]int
	// titles holds a title that some receipt gave, by id. A document that could not be read has none in its own.
	titles titles
}

// Add counts a receipt.
func (t *Tally) Add(r *receipt.Receipt) {
	t.noteTitles(r)
	if !t.covers(r) {
		return
	}
	t.receipts++
	switch {
	case r.Verdict == receipt.Error:
		t.errors++ // it says nothing of the agent
	case r.Replayed:
		t.replays++ // it must not take the place of the receipt that was read from the service
	default:
		t.addDelivery(deliveryKey(r), newDelivery(r))
	}
}

func (t *Tally) noteTitles(r *receipt.Receipt) {
	if t.titles == nil {
		t.titles = titles{}
	}
	for _, d := range deliverablesOf(r) {
		if d.ID != "" && d.Title != "" {
			t.titles[d.ID] = d.Title
		}
	}
}

func (t *Tally) covers(r *receipt.Receipt) bool {
	isTooEarly := r.VerifiedAt.Before(t.From)
	isTooLate := !t.Until.IsZero() && !r.VerifiedAt.Before(t.Until)
	return !isTooEarly && !isTooLate && ledger.OfTask(r.Task, t.Tasks)
}

func (t *Tally) addDelivery(k key, d delivery) {
	if at, isKnown := t.index[k]; isKnown {
		t.deliveries[at] = merge(t.deliveries[at], d)
		return
	}
	if t.index == nil {
		t.index = map[key]int{}
	}
	t.index[k] = len(t.deliveries)
	t.deliveries = append(t.deliveries, d)
}
