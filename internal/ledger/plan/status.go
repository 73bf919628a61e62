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

// Board is a plan with its history.
type Board struct {
	*Plan
	// Ledger is nil while nothing is recorded.
	Ledger   *ledger.Ledger
	Verifier *verify.Verifier
	// Timeout bounds the read of one document.
	Timeout time.Duration
}

// Status is where items stand, and how they got there.
type Status struct {
	Plan   string `json:"plan"`
	Digest string `json:"digest"`
	// Revision counts the versions of the plan, this one included.
	Revision int          `json:"revision"`
	Items    []ItemStatus `json:"items"`
	// History is the whole plan's, with items that it no longer has.
	History []ledger.Event `json:"history"`

	facts
}

// ItemStatus is where one item stands.
type ItemStatus struct {
	ID     string `json:"id"`
	Title  string `json:"title,omitempty"`
	State  State  `json:"state"`
	Reason string `json:"reason"`
	// Submission is the number of the latest, or 0.
	Submission int      `json:"submission"`
	Reviewer   string   `json:"reviewer,omitempty"`
	Needs      []string `json:"needs"`
	Covers     []string `json:"covers"`
	// WaitsFor lists the nearest items that it needs, directly or not, and that are not accepted.
	WaitsFor []string `json:"waits_for"`
}

// Status reads the submitted documents as they stand now. Given an item, it covers only that and what it needs.
func (b Board) Status(ctx context.Context, only *Item) (*Status, error) {
	s, err := b.history(ctx)
	if err != nil {
		return nil, err
	}
	items := b.Items
	if only != nil {
		items = b.leadingTo(only)
	}
	if s.current, err = b.readDocuments(ctx, items, s.records); err != nil {
		return nil, err
	}
	for _, item := range items {
		waitsFor := []string{}
		for _, id := range item.Needs {
			if need := s.item(id); need.State == Accepted {
				waitsFor = append(waitsFor, need.WaitsFor...)
			} else {
				waitsFor = append(waitsFor, id)
			}
		}
		slices.Sort(waitsFor)
		waitsFor = slices.Compact(waitsFor)
		state, why := s.state(item, waitsFor)
		s.Items = append(s.Items, ItemStatus{
			ID: item.ID, Title: item.Title, State: state, Reason: b.Verifier.Printer.Say(why), Submission: s.records[item.ID].number,
			Reviewer: item.Reviewer, Needs: append([]string{}, item.Needs...), Covers: append([]string{}, item.Covers...), WaitsFor: waitsFor,
		})
	}
	return s, nil
}

// history returns a status that has no items yet.
func (b Board) history(ctx context.Context) (*Status, error) {
	s := &Status{Plan: b.Name, Digest: b.Digest, History: []ledger.Event{}}
	if b.Ledger != nil {
		events, err := b.Ledger.Events(ctx, b.Name)
		if err != nil {
			return nil, err
		}
		watches, err := b.Ledger.Watches(ctx)
		if err != nil {
			return nil, err
		}
		s.History, s.drift = append(s.History, events...), map[string]ledger.Look{}
		for _, w := range watches {
			if w.Last.Verdict == receipt.Rejected || w.Last.Verdict == receipt.Blocked {
				s.drift[w.Document.ID] = w.Last
			}
		}
	}
	s.records = recordsOf(s.History)
	s.Revision = len(slices.Compact(append(s.revisions(), b.Digest)))
	return s, nil
}

func (s *Status) revisions() (digests []string) {
	for _, event := range s.History {
		if event.Revision != nil {
			digests = append(digests, event.Revision.Digest)
		}
	}
	return digests
}

func (s *Status) item(id string) ItemStatus {
	return s.Items[slices.IndexFunc(s.Items, func(item ItemStatus) bool { return item.ID == id })]
}

// leadingTo lists all that an item needs, and last the item.
func (p *Plan) leadingTo(last *Item) []*Item {
	needed := map[string]bool{last.ID: true}
	for _, item := range slices.Backward(p.Items) {
		for _, need := range item.Needs {
			needed[need] = needed[need] || needed[item.ID]
		}
	}
	return slices.DeleteFunc(slices.Clone(p.Items), func(item *Item) bool { return !needed[item.ID] })
}

func (b Board) readDocuments(ctx context.Context, items []*Item, records map[string]record) (map[string]evidence.Fact[ledger.Reading], error) {
	current := map[string]evidence.Fact[ledger.Reading]{}
	var mu sync.Mutex
	var reads errgroup.Group
	reads.SetLimit(documentsAtOnce)
	for _, item := range items {
		latest := records[item.ID].latest
		if latest == nil || latest.Submission.Verdict != receipt.Accepted {
			continue
		}
		for _, submitted := range latest.Submission.Documents() {
			reads.Go(func() error {
				request := submitted.Document.Request()
				request.AllowHosts, request.Timeout = latest.Submission.AllowHosts, b.Timeout
				result, err := b.Verifier.Read(ctx, request)
				if err != nil {
					return err
				}
				mu.Lock()
				defer mu.Unlock()
				content := result.Outcome.Documents[0].Read.Content
				current[submitted.Document.ID] = evidence.Convert(content, func(evidence.Snapshot) ledger.Reading { return ledger.ReadingOf(result, 0) })
				return nil
			})
		}
	}
	return current, reads.Wait()
}

// Gate says whether work on an item may go on: only if all that it needs is accepted, and it awaits no input.
func (s *Status) Gate(item *Item) receipt.Verdict {
	waitsFor := s.item(item.ID).WaitsFor
	switch {
	case len(s.records[item.ID].awaited) > 0 || slices.ContainsFunc(waitsFor, func(id string) bool { return s.item(id).State != Unknown }):
		return receipt.Blocked
	case len(waitsFor) > 0:
		return receipt.Undetermined
	}
	return receipt.Accepted
}
