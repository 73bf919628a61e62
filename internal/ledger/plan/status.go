package plan

import (
	"context"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// Status is where items stand, and how they got there.
type Status struct {
	Plan   string `json:"plan"`
	Digest string `json:"digest"`
	// Revision counts the versions of the plan, this one included.
	Revision int          `json:"revision"`
	Items    []ItemStatus `json:"items"`
	// History holds all of the plan's events, even those of items that it no longer has.
	History []ledger.Event `json:"history"`

	situation
}

// ItemStatus is where one item stands.
type ItemStatus struct {
	ID     string `json:"id"`
	Title  string `json:"title,omitempty"`
	State  State  `json:"state"`
	Reason string `json:"reason"`
	// Submission is the number of the latest, or 0.
	Submission int    `json:"submission"`
	Reviewer   string `json:"reviewer,omitempty"`
	// Review is the last review of the latest submission, or nil.
	Review *ReviewStatus `json:"review,omitempty"`
	// Limits holds what the latest submission is known not to cover.
	Limits []string `json:"limits,omitempty"`
	// Edited says that one of its documents has had ordinary edits since that submission.
	Edited bool     `json:"edited,omitempty"`
	Needs  []string `json:"needs"`
	Covers []string `json:"covers"`
	// WaitsFor lists the nearest items that it needs, directly or not, and that are not accepted.
	WaitsFor []string `json:"waits_for"`
}

// Status reads what was submitted, as it stands now. Given an item, it covers only that and what it needs.
func (b Board) Status(ctx context.Context, only *Item) (*Status, error) {
	s, err := b.readHistory(ctx)
	if err != nil {
		return nil, err
	}
	items := b.Items
	if only != nil {
		items = b.leadingTo(only)
	}
	if err := b.readDeliverables(ctx, s, items...); err != nil {
		return nil, err
	}
	for _, item := range items {
		waitsFor := s.waitsFor(item)
		state, why := s.stateOf(item, waitsFor)
		h := s.histories[item.ID]
		s.Items = append(s.Items, ItemStatus{
			ID:         item.ID,
			Title:      item.Title,
			State:      state,
			Reason:     b.Verifier.Printer.Say(why),
			Submission: h.number,
			Reviewer:   item.Reviewer.Name,
			Review:     h.reviewStatus(item),
			Limits:     h.limits(),
			Edited:     slices.ContainsFunc(s.standings[item.ID], func(d standing) bool { return d.isEdited }),
			Needs:      append([]string{}, item.Needs...), // in JSON an empty list, and never null
			Covers:     append([]string{}, item.Covers...),
			WaitsFor:   waitsFor,
		})
	}
	return s, nil
}

// waitsFor works out an item's [ItemStatus.WaitsFor]. The items that it needs must be in the status already.
func (s *Status) waitsFor(item *Item) []string {
	ids := []string{}
	for _, id := range item.Needs {
		need := s.Item(id)
		if need.State == Accepted {
			ids = append(ids, need.WaitsFor...)
		} else {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// revisions lists the digests of the plan's recorded versions, oldest first.
func (s *Status) revisions() (digests []string) {
	for _, event := range s.History {
		if event.Revision != nil {
			digests = append(digests, event.Revision.Digest)
		}
	}
	return digests
}

// Item returns where an item stands. It must be one that the status covers.
func (s *Status) Item(id string) ItemStatus {
	return s.Items[slices.IndexFunc(s.Items, func(item ItemStatus) bool { return item.ID == id })]
}

// Gate says whether work on an item may go on: only if all that it needs is accepted, and it awaits no input.
func (s *Status) Gate(item *Item) receipt.Verdict {
	if len(s.histories[item.ID].awaited) > 0 {
		return receipt.Blocked
	}
	verdict := receipt.Accepted
	for _, id := range s.Item(item.ID).WaitsFor {
		if s.Item(id).State != Unknown {
			return receipt.Blocked
		}
		verdict = receipt.Undetermined
	}
	return verdict
}

// explainGate says why an item's gate is shut, or that it is open.
func (s *Status) explainGate(item *Item) phrase.Phrase {
	if awaited := s.histories[item.ID].awaited; len(awaited) > 0 {
		inputs := strings.Join(awaited, "; ")
		return phrase.Of("%s must wait for input (%s). When that has come, record it with plan block --resolved.", item.ID, inputs)
	}
	var obstacles []phrase.Phrase
	for _, id := range s.Item(item.ID).WaitsFor {
		obstacles = append(obstacles, phrase.Of("%s (%s)", id, appearances[s.Item(id).State].name))
	}
	if len(obstacles) > 0 {
		return phrase.Of("%s must wait for %s.", item.ID, phrase.List(obstacles...))
	}
	return phrase.Of("All that %s needs is accepted.", item.ID)
}
