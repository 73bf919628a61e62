package plan

import (
	"cmp"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
)

// itemHistory is what the ledger's events say of one item. The zero value is that of an item with no events.
type itemHistory struct {
	// latest is the last submission, or nil. number is its number, from 1.
	latest *ledger.Event
	number int
	// review is the last review of the latest submission, or nil.
	review *ledger.Event
	// changesRequested says that a reviewer asked for changes to some submission, and has accepted none since.
	changesRequested bool
	// awaited lists the inputs that have not come, oldest first.
	awaited []string
}

// historiesOf sorts a plan's events by item.
func historiesOf(events []ledger.Event) map[string]itemHistory {
	histories := map[string]itemHistory{}
	for i, event := range events {
		h := histories[event.Item]
		h.add(&events[i])
		histories[event.Item] = h
	}
	return histories
}

func (h *itemHistory) add(event *ledger.Event) {
	switch {
	case event.Submission != nil:
		h.latest, h.review = event, nil
		h.number++
	case event.Review != nil:
		h.addReview(event)
	case event.Block != nil:
		h.addBlock(event.Block)
	}
}

func (h *itemHistory) addReview(event *ledger.Event) {
	if event.Review.Submission == h.number {
		h.review = event
		h.changesRequested = !event.Review.Accepted
		return
	}
	// Another submission came in while this review was being made. It accepts nothing, but its objection stands.
	if !event.Review.Accepted {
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

// delivered identifies what the latest submission delivered: the text of its documents, or else its run.
func (h itemHistory) delivered() string {
	if h.latest == nil {
		return ""
	}
	var digests strings.Builder
	for _, d := range h.latest.Submission.Documents() {
		digests.WriteString(d.Reading.Digest)
	}
	return cmp.Or(digests.String(), h.latest.Submission.RunDigest)
}
