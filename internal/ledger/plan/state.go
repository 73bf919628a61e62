package plan

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// State is where an item stands.
type State string

// The states. Only an accepted item unlocks others.
const (
	Unsubmitted State = "unsubmitted" // it has no submission, and something that it needs is not accepted
	Unlocked    State = "unlocked"    // it has no submission, and is free to start
	InReview    State = "in_review"   // it passed, and awaits a person's decision
	Returned    State = "returned"    // it failed, or a reviewer asked for changes
	Blocked     State = "blocked"     // it awaits input, or has not reached its people
	Unknown     State = "unknown"     // something that would decide it cannot be seen
	Stale       State = "stale"       // it passed, but what it was judged on has changed
	Accepted    State = "accepted"
)

// situation is all that the items' states are worked out from.
type situation struct {
	// histories is by item.
	histories map[string]itemHistory
	// current holds, by id, how the documents of the latest submissions stand now.
	current map[string]evidence.Fact[ledger.Reading]
	// drift holds, by document, the last look of reverify if that found it rejected or blocked.
	drift map[string]ledger.Look
}

// stateOf returns where an item stands, and why. waitsFor lists what it needs that is not accepted.
func (s situation) stateOf(item *Item, waitsFor []string) (State, phrase.Phrase) {
	h := s.histories[item.ID]
	switch {
	case len(h.awaited) > 0:
		return Blocked, phrase.Of("awaits: %s", strings.Join(h.awaited, "; "))
	case h.latest == nil && len(waitsFor) > 0:
		return Unsubmitted, phrase.Of("waits for %s", strings.Join(waitsFor, ", "))
	case h.latest == nil:
		return Unlocked, phrase.Of("may be submitted")
	case h.review != nil && !h.review.Review.Accepted:
		return Returned, phrase.Of("%s asks for changes to submission %d: %s", h.review.By, h.number, h.review.Review.Note)
	}
	if state, why := s.stateOfSubmission(item); state != Accepted {
		return state, why
	}
	return h.stateOfReview(item)
}

// stateOfReview decides an item whose latest submission holds, and to which no reviewer objects.
func (h itemHistory) stateOfReview(item *Item) (State, phrase.Phrase) {
	submission := h.latest.Submission
	switch {
	case h.review != nil && item.mayBeReviewedBy(h.review.By):
		return Accepted, phrase.Of("%s accepted submission %d", h.review.By, h.number)
	case item.Reviewer != "":
		return InReview, phrase.Of("submission %d awaits %s", h.number, item.Reviewer)
	case submission.Reviewer != "":
		return InReview, phrase.Of("submission %d awaits a review, since the plan named a reviewer when it was made", h.number)
	case h.changesRequested:
		return InReview, phrase.Of("submission %d awaits a review, since changes were asked for", h.number)
	case len(submission.Waived) > 0:
		waived := strings.Join(submission.Waived, ", ")
		return InReview, phrase.Of("submission %d awaits a review, since its submitter waived or overrode %s", h.number, waived)
	}
	return Accepted, phrase.Of("submission %d passed its criteria", h.number)
}

// stateOfSubmission says whether an item's latest submission passed and still holds. It leaves reviews aside.
func (s situation) stateOfSubmission(item *Item) (State, phrase.Phrase) {
	h := s.histories[item.ID]
	submission := h.latest.Submission
	if submission.Verdict != receipt.Accepted {
		return stateAfter(submission.Verdict), phrase.Of("submission %d: %s", h.number, submission.Summary)
	}
	if change := s.changeInBasis(item, submission); !change.IsZero() {
		return Stale, h.submitAgain(change)
	}
	documents := submission.Documents()
	for _, submitted := range documents {
		state, why := s.stateOfDocument(h, submitted)
		if state == Accepted {
			continue
		}
		if len(documents) > 1 {
			why = phrase.Of("%s (%s)", why, submitted.Document.Link())
		}
		return state, why
	}
	return Accepted, phrase.Phrase{}
}

// changeInBasis says what has changed of all that a submission was judged by or built on. It says nothing if nothing has.
func (s situation) changeInBasis(item *Item, submission *ledger.Submission) phrase.Phrase {
	switch {
	case submission.CriteriaDigest != item.CriteriaDigest:
		return phrase.Of("its criteria have changed")
	case submission.VarsDigest != item.varsDigest:
		return phrase.Of("the variables given with --var differ")
	case !item.hasDraftsOf(submission):
		return phrase.Of("its draft has changed")
	}
	for _, need := range item.Needs {
		builtOn, wasNeeded := submission.Needs[need]
		if !wasNeeded || builtOn != s.histories[need].delivered() {
			return phrase.Of("%s has changed, or was added to what it needs", need)
		}
	}
	return phrase.Phrase{}
}

// hasDraftsOf reports whether the item's drafts are those of a submission. One that was since tidied away is no change.
func (item *Item) hasDraftsOf(submission *ledger.Submission) bool {
	then := strings.Split(submission.DraftDigest, ",")
	for i, now := range item.draftDigests {
		isSame := i < len(then) && then[i] == now
		if now != "" && !isSame {
			return false
		}
	}
	return true
}

// stateOfDocument says whether a submitted document is still as it was judged.
func (s situation) stateOfDocument(h itemHistory, submitted ledger.Delivered) (State, phrase.Phrase) {
	then, now := submitted.Reading, s.current[submitted.Document.ID]
	look, hasDrifted := s.drift[submitted.Document.ID]
	switch {
	case now.State == evidence.Absent:
		return Stale, h.submitAgain(phrase.Of("its document was deleted"))
	case !now.Known():
		return Unknown, phrase.Of("the document of submission %d could not be read: %s", h.number, now.Why().Phrase())
	case now.Value.Revision != then.Revision:
		return Stale, h.submitAgain(phrase.Of("its document went from revision %s to %s", then.Revision, now.Value.Revision))
	case !now.Value.Same(then):
		return Stale, h.submitAgain(phrase.Of("its document was edited"))
	case hasDrifted:
		return stateAfter(look.Verdict), phrase.Of("reverify found: %s", look.Summary)
	}
	return Accepted, phrase.Phrase{}
}

func (h itemHistory) submitAgain(change phrase.Phrase) phrase.Phrase {
	return phrase.Of("submit it again: since submission %d, %s", h.number, change)
}

// stateAfter is where a verdict other than accepted leaves an item.
func stateAfter(verdict receipt.Verdict) State {
	switch verdict {
	case receipt.Undetermined:
		return Unknown
	case receipt.Blocked:
		return Blocked
	}
	return Returned
}

// mayBeReviewedBy reports whether the plan lets that person review the item.
func (item *Item) mayBeReviewedBy(name string) bool {
	return item.Reviewer == "" || isSamePerson(item.Reviewer, name)
}

func isSamePerson(a, b string) bool { return document.Fold(a) == document.Fold(b) }
