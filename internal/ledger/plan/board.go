package plan

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// documentsAtOnce is enough to reach the rate limit on reading bodies.
const documentsAtOnce = 8

// Board is a plan together with its ledger. Every plan command is one of its methods.
//
// It holds no state of its own. Each method reads the history anew, and also the submitted documents
// where they matter, so an item that was accepted an hour ago may be stale now.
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
	s.histories = historiesOf(s.History)
	s.Revision = len(slices.Compact(append(s.revisions(), b.Digest)))
	return s, nil
}

func (b Board) readDrift(ctx context.Context) (map[string]ledger.Look, error) {
	watches, err := b.Ledger.Watches(ctx)
	if err != nil {
		return nil, err
	}
	drift := map[string]ledger.Look{}
	for _, w := range watches {
		if w.Last.Verdict == receipt.Rejected || w.Last.Verdict == receipt.Blocked {
			drift[w.Document.ID] = w.Last
		}
	}
	return drift, nil
}

// readDocuments fills in how the documents of some items stand now. It leaves out submissions that did not pass.
func (b Board) readDocuments(ctx context.Context, s *Status, items ...*Item) error {
	s.current = map[string]evidence.Fact[ledger.Reading]{}
	var mu sync.Mutex
	var reads errgroup.Group
	reads.SetLimit(documentsAtOnce)
	for _, item := range items {
		latest := s.histories[item.ID].latest
		if latest == nil || latest.Submission.Verdict != receipt.Accepted {
			continue
		}
		for _, submitted := range latest.Submission.Documents() {
			reads.Go(func() error {
				reading, err := b.readDocument(ctx, submitted.Document, latest.Submission.AllowHosts)
				mu.Lock()
				defer mu.Unlock()
				s.current[submitted.Document.ID] = reading
				return err
			})
		}
	}
	return reads.Wait()
}

// readDocument returns an error only for a fault in the set-up.
func (b Board) readDocument(ctx context.Context, d ledger.Document, allowHosts []string) (evidence.Fact[ledger.Reading], error) {
	request := d.Request()
	request.AllowHosts, request.Timeout = allowHosts, b.Timeout
	result, err := b.Verifier.Read(ctx, request)
	if err != nil {
		return evidence.Fact[ledger.Reading]{}, err
	}
	content := result.Outcome.Documents[0].Read.Content
	return evidence.Fact[ledger.Reading]{State: content.State, Value: ledger.ReadingOf(result, 0), Problem: content.Problem}, nil
}

// eventsToRecord dates an event. If the ledger has not seen this revision of the plan, it puts the plan itself first.
func (b Board) eventsToRecord(s *Status, event ledger.Event) []ledger.Event {
	event.Plan = b.Name
	event.At = time.Now().UTC().Truncate(time.Second)
	recorded := s.revisions()
	if len(recorded) > 0 && recorded[len(recorded)-1] == b.Digest {
		return []ledger.Event{event}
	}
	revision := ledger.Event{Plan: event.Plan, At: event.At, Revision: &ledger.Revision{Digest: b.Digest, Source: b.source}}
	return []ledger.Event{revision, event}
}
