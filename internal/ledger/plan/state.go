package plan

import (
	"slices"
	"strings"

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
	// standings holds, by item, how each deliverable of its latest submission stands now.
	standings map[string][]standing
	// drift holds, by document, the watches that reverify last found rejected or blocked.
	drift map[string][]ledger.Watch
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
	reviewer := item.Reviewer
	switch {
	case h.isAcceptedBy(reviewer):
		return Accepted, phrase.Of("%s accepted submission %d", h.review.By, h.number)
	case reviewer.Key != nil && h.review != nil && h.review.Review.Signature != "":
		return InReview, phrase.Of("submission %d awaits a new review by %s, since its review was signed with another key, or has been altered",
			h.number, reviewer.Name)
	case reviewer.Key != nil:
		return InReview, phrase.Of("submission %d awaits a review that %s signs", h.number, reviewer.Name)
	case reviewer.Name != "":
		return InReview, phrase.Of("submission %d awaits %s", h.number, reviewer.Name)
	}
	if why := h.needForReview(item); !why.IsZero() {
		return InReview, phrase.Of("submission %d awaits a review, since %s", h.number, why)
	}
	return Accepted, phrase.Of("submission %d passed its criteria", h.number)
}

// isAcceptedBy reports whether the last review of the latest submission is a yes that counts.
func (h itemHistory) isAcceptedBy(reviewer Reviewer) bool {
	if h.review == nil || !h.review.Review.Accepted || isSamePerson(h.review.By, h.latest.By) {
		return false
	}
	if reviewer.Key != nil {
		return h.review.isSignedBy(reviewer)
	}
	return reviewer.allows(h.review.By)
}

// needForReview says why the latest submission needs a review though the plan names no reviewer. It says nothing if it needs none.
func (h itemHistory) needForReview(item *Item) phrase.Phrase {
	submission := h.latest.Submission
	switch {
	case item.isSignOff():
		return phrase.Of("the item is a sign-off")
	case submission.Reviewer != "":
		return phrase.Of("the plan named a reviewer when it was made")
	case h.changesRequested:
		return phrase.Of("changes were asked for")
	case slices.Equal(submission.Waived, []string{limitFlag}):
		return phrase.Of("it has a known limit")
	case len(submission.Waived) > 0:
		return phrase.Of("its submitter waived or overrode %s", strings.Join(submission.Waived, ", "))
	case h.limitedSubmission > 0:
		return phrase.Of("submission %d had a known limit that nobody has reviewed", h.limitedSubmission)
	}
	return phrase.Phrase{}
}

// stateOfSubmission says whether an item's latest submission passed and still holds. It leaves reviews aside.
func (s situation) stateOfSubmission(item *Item) (State, phrase.Phrase) {
	h := s.histories[item.ID]
	submission := h.latest.Submission
	wasVerified := submission.Verdict != ""
	if wasVerified && submission.Verdict != receipt.Accepted {
		return stateAfter(submission.Verdict), phrase.Of("submission %d: %s", h.number, submission.Summary)
	}
	if change := s.changeInBasis(item, submission); !change.IsZero() {
		return Stale, h.submitAgain(change)
	}
	found := worstOf(s.standings[item.ID])
	return found.state, found.why
}

// changeInBasis says what has changed of all that a submission was judged by or built on. It says nothing if nothing has.
func (s situation) changeInBasis(item *Item, submission *ledger.Submission) phrase.Phrase {
	switch {
	case submission.CriteriaDigest != item.CriteriaDigest:
		return phrase.Of("its criteria have changed")
	case submission.VarsDigest != item.varsDigest:
		return phrase.Of("the variables given with --var differ")
	case !item.hasDraftsOf(submission):
		return phrase.Of("its draft or its expected rows have changed")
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
