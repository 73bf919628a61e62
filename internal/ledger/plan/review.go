package plan

import (
	"context"
	"fmt"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
)

// Decision is a reviewer's word on one submission.
type Decision struct {
	By string
	// Submission is the number of the submission that the reviewer saw.
	Submission int
	Accept     bool
	Note       string
}

// Review records a decision. Only the latest submission can be reviewed, and only one that still holds can be accepted.
func (b Board) Review(ctx context.Context, item *Item, d Decision) error {
	s, err := b.readHistory(ctx)
	if err != nil {
		return err
	}
	h := s.histories[item.ID]
	if err := checkReview(item, h, d); err != nil {
		return err
	}
	if d.Accept {
		if err := b.readDocuments(ctx, s, item); err != nil {
			return err
		}
		if state, why := s.stateOfSubmission(item); state != Accepted {
			return fmt.Errorf("%q cannot be accepted, as it is %s: %s", item.ID, state, why)
		}
	}
	reviewed := h.latest.Submission
	review := &ledger.Review{
		Submission:     h.number,
		Accepted:       d.Accept,
		Note:           d.Note,
		CriteriaDigest: reviewed.CriteriaDigest,
		Revision:       reviewed.Reading.Revision,
		ContentDigest:  reviewed.Reading.Digest,
	}
	return b.Ledger.AddEvents(ctx, b.eventsToRecord(s, ledger.Event{Item: item.ID, By: d.By, Review: review})...)
}

// checkReview refuses a decision on anything but the latest submission, or by somebody who may not make it.
func checkReview(item *Item, h itemHistory, d Decision) error {
	switch {
	case h.latest == nil:
		return fmt.Errorf("%q has no submission to review", item.ID)
	case d.Submission != h.number:
		const remedy = "look at it with acceptcheck plan status, and review that one"
		return fmt.Errorf("the latest submission of %q is %d, not %d; %s", item.ID, h.number, d.Submission, remedy)
	case isSamePerson(d.By, h.latest.By):
		return fmt.Errorf("%s made submission %d, and cannot review their own work", h.latest.By, h.number)
	case !item.mayBeReviewedBy(d.By):
		return fmt.Errorf("the plan names %s as the reviewer of %q, not %s", item.Reviewer, item.ID, d.By)
	}
	return nil
}

// Block records what input an item awaits, or that the wait is over.
func (b Board) Block(ctx context.Context, item *Item, by string, block ledger.Block) error {
	s, err := b.readHistory(ctx)
	if err != nil {
		return err
	}
	if block.Awaiting == "" && len(s.histories[item.ID].awaited) == 0 {
		return fmt.Errorf("%q awaits no input, so there is nothing to resolve", item.ID)
	}
	return b.Ledger.AddEvents(ctx, b.eventsToRecord(s, ledger.Event{Item: item.ID, By: by, Block: &block})...)
}
