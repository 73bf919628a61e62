package plan

import (
	"context"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Board is a plan together with its ledger. Every plan command is one of its methods.
//
// It holds no state of its own. Each method reads the history anew, and also what was submitted
// where that matters, so an item that was accepted an hour ago may be stale now.
type Board struct {
	*Plan
	// Ledger is nil while nothing is recorded. Only [Board.Status] and [Board.Audit] can succeed then.
	Ledger   *ledger.Ledger
	Verifier *verify.Verifier
	// Timeout bounds the read of one document.
	Timeout time.Duration
}

// readHistory returns a status that has the ledger's part filled in, and no items yet.
func (b Board) readHistory(ctx context.Context) (*Status, error) {
	s := &Status{Plan: b.Name, Digest: b.Digest, History: []ledger.Event{}}
	if b.Ledger != nil {
		events, err := b.Ledger.Events(ctx, b.Name)
		if err != nil {
			return nil, err
		}
		s.History = append(s.History, events...)
		s.drift, err = b.readDrift(ctx)
		if err != nil {
			return nil, err
		}
	}
	s.histories = historiesOf(b.Name, s.History)
	s.Revision = len(slices.Compact(append(s.revisions(), b.Digest)))
	return s, nil
}

func (b Board) readDrift(ctx context.Context) (map[string][]ledger.Watch, error) {
	watches, err := b.Ledger.Watches(ctx)
	if err != nil {
		return nil, err
	}
	drift := map[string][]ledger.Watch{}
	for _, w := range watches {
		isAtFault := w.Last.Verdict == receipt.Rejected || w.Last.Verdict == receipt.Blocked
		if isAtFault && !w.Document.IsRecords() { // records are read anew each time
			drift[w.Document.ID] = append(drift[w.Document.ID], w)
		}
	}
	return drift, nil
}

// newEvent returns an event that happens now. The caller says what it is.
func (b Board) newEvent(item *Item, by string) ledger.Event {
	return ledger.Event{Plan: b.Name, Item: item.ID, By: by, At: time.Now().UTC().Truncate(time.Second)}
}

// eventsToRecord puts the plan itself before an event, if the ledger has not seen this revision of it.
func (b Board) eventsToRecord(s *Status, event ledger.Event) []ledger.Event {
	recorded := s.revisions()
	if len(recorded) > 0 && recorded[len(recorded)-1] == b.Digest {
		return []ledger.Event{event}
	}
	revision := ledger.Event{Plan: event.Plan, At: event.At, Revision: &ledger.Revision{Digest: b.Digest, Source: b.source}}
	return []ledger.Event{revision, event}
}
