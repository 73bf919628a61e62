package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// itemHistory is what the ledger's events say of one item. The zero value is that of an item with no events.
type itemHistory struct {
	// latest is the last submission, or nil. number is its number, from 1.
	latest *ledger.Event
	number int
	// review is the last review of the latest submission, or nil.
	review *review
	// changesRequested says that a reviewer asked for changes to some submission, and has accepted none since.
	changesRequested bool
	// limitedSubmission is the number of the last submission that passed with a known limit, or 0 if a review has accepted one since.
	limitedSubmission int
	// awaited lists the inputs that have not come, oldest first.
	awaited []string
	// digest covers all its submissions and reviews, in their order.
	digest string
}

// historiesOf sorts a plan's events by item.
func historiesOf(plan string, events []ledger.Event) map[string]itemHistory {
	histories := map[string]itemHistory{}
	for i, event := range events {
		h := histories[event.Item]
		h.add(plan, &events[i])
		histories[event.Item] = h
	}
	return histories
}

func (h *itemHistory) add(plan string, event *ledger.Event) {
	switch {
	case event.Submission != nil:
		h.latest, h.review = event, nil
		h.number++
		if event.Submission.Verdict == receipt.Accepted && slices.Contains(event.Submission.Waived, limitFlag) {
			h.limitedSubmission = h.number
		}
		h.extendDigest(event)
	case event.Review != nil:
		h.addReview(&review{Event: event, plan: plan, history: h.digest})
		h.extendDigest(event)
	case event.Block != nil:
		h.addBlock(event.Block)
	}
}

func (h *itemHistory) extendDigest(event *ledger.Event) {
	h.digest = digestOf([]byte(h.digest + event.Digest))
}

func (h *itemHistory) addReview(r *review) {
	if r.Review.Submission == h.number {
		h.review = r
		h.changesRequested = !r.Review.Accepted
		if r.Review.Accepted {
			h.limitedSubmission = 0
		}
		return
	}
	// Another submission came in while this review was being made. It accepts nothing, but its objection stands.
	if !r.Review.Accepted {
		h.changesRequested = true
	}
}

// addBlock starts a wait, or ends the one that began last.
func (h *itemHistory) addBlock(block *ledger.Block) {
	switch {
	case block.Awaiting != "":
		h.awaited = append(h.awaited, block.Awaiting)
	case len(h.awaited) > 0:
		h.awaited = h.awaited[:len(h.awaited)-1]
	}
}

func (h itemHistory) limits() []string {
	if h.latest == nil {
		return nil
	}
	return h.latest.Submission.Limits
}

// delivered identifies what the latest submission delivered, for the items that build on it.
// That is the text of its documents, or else its run. With neither, or with records, each submission counts as new work.
func (h itemHistory) delivered() string {
	if h.latest == nil {
		return ""
	}
	submission := h.latest.Submission
	isRecords := func(d receipt.Deliverable) bool { return d.Kind == receipt.KindRecords }
	if slices.ContainsFunc(submission.Others, isRecords) { // rows have no digest
		return submission.ID
	}
	var digests strings.Builder
	for _, d := range submission.Documents() {
		digests.WriteString(d.Reading.Digest)
	}
	return cmp.Or(digests.String(), submission.RunDigest, submission.ID)
}
