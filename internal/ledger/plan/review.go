package plan

import (
	"context"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt/signing"
)

// Decision is a reviewer's word on one submission.
type Decision struct {
	By string
	// Submission is the number of the submission that the reviewer saw.
	Submission int
	Accept     bool
	Note       string
	// Key signs the decision, unless it is nil.
	Key *signing.Key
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
		if err := b.readDeliverables(ctx, s, item); err != nil {
			return err
		}
		if state, why := s.stateOfSubmission(item); state != Accepted {
			return phrase.Errorf("%q cannot be accepted, as it is %s: %s", item.ID, state, why)
		}
	}
	event, err := b.reviewEvent(item, h, d)
	if err != nil {
		return err
	}
	return b.Ledger.AddEvents(ctx, b.eventsToRecord(s, event)...)
}

// reviewEvent returns the event that records a decision, signed if that has a key.
func (b Board) reviewEvent(item *Item, h itemHistory, d Decision) (event ledger.Event, err error) {
	reviewed := h.latest.Submission
	event = b.newEvent(item, b.storable(d.By))
	event.Review = &ledger.Review{
		Submission:     h.number,
		Accepted:       d.Accept,
		Note:           b.storable(d.Note),
		CriteriaDigest: reviewed.CriteriaDigest,
		Revision:       reviewed.Reading.Revision,
		ContentDigest:  reviewed.Reading.Digest,
	}
	if d.Key == nil {
		return event, nil
	}
	statement := review{Event: &event, plan: b.Name, history: h.digest}.statement()
	event.Review.Signature, err = d.Key.Sign(signing.Reviews, statement)
	if err != nil {
		return event, phrase.Errorf("the review could not be signed, and was not recorded: %s", err)
	}
	return event, nil
}

// storable returns a text that the ledger gives back unchanged, whichever secrets its reader has. Only such a text can be signed.
func (b Board) storable(text string) string {
	return b.Verifier.Printer.Hide(strings.ToValidUTF8(text, "\uFFFD"))
}

// checkReview refuses a decision on anything but the latest submission, or by somebody who may not make it.
func checkReview(item *Item, h itemHistory, d Decision) error {
	switch {
	case h.latest == nil:
		return phrase.Errorf("%q has no submission to review", item.ID)
	case d.Submission != h.number:
		remedy := phrase.Of("look at it with acceptcheck plan status, and review that one")
		return phrase.Errorf("the latest submission of %q is %d, not %d; %s", item.ID, h.number, d.Submission, remedy)
	case isSamePerson(d.By, h.latest.By):
		return phrase.Errorf("%s made submission %d, and cannot review their own work", h.latest.By, h.number)
	case !item.Reviewer.allows(d.By):
		return phrase.Errorf("the plan names %s as the reviewer of %q, not %s", item.Reviewer.Name, item.ID, d.By)
	}
	return checkKey(item, d.Key)
}

// checkKey refuses a review that would not count, because the plan asks for another key.
func checkKey(item *Item, key *signing.Key) error {
	name, wanted := item.Reviewer.Name, item.Reviewer.Key
	switch {
	case wanted == nil:
		return nil
	case key == nil:
		return phrase.Errorf("a review of %q counts only if %s signs it; give the key %s with --sign", item.ID, name, wanted.Fingerprint())
	case !key.Public.Equal(wanted):
		return phrase.Errorf("the plan gives the key %s for %s, but --sign gave %s", wanted.Fingerprint(), name, key.Public.Fingerprint())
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
		return phrase.Errorf("%q awaits no input, so there is nothing to resolve", item.ID)
	}
	event := b.newEvent(item, by)
	event.Block = &block
	return b.Ledger.AddEvents(ctx, b.eventsToRecord(s, event)...)
}
