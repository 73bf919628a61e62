package plan

import (
	"cmp"
	"slices"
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
	Unsubmitted State = "unsubmitted" // and something that it needs is not accepted
	Unlocked    State = "unlocked"    // unsubmitted, and free to start
	InReview    State = "in_review"
	Returned    State = "returned"
	Blocked     State = "blocked"
	Unknown     State = "unknown"
	Stale       State = "stale" // it passed, but what it was judged on has changed
	Accepted    State = "accepted"
)

// record is what the events say of one item.
type record struct {
	// latest is the last submission, and number its number.
	latest *ledger.Event
	number int
	// review is the last review of the latest submission.
	review *ledger.Event
	// awaited lists the inputs that have not come. A resolution answers the last.
	awaited []string
	// contested says that the last review of any submission asked for changes.
	contested bool
}

func recordsOf(events []ledger.Event) map[string]record {
	records := map[string]record{}
	for _, event := range events {
		r := records[event.Item]
		switch {
		case event.Submission != nil:
			r.latest, r.number, r.review = &event, r.number+1, nil
		case event.Review != nil && event.Review.Submission == r.number:
			r.review, r.contested = &event, !event.Review.Accepted
		case event.Review != nil: // another submission came in while it was made
			r.contested = r.contested || !event.Review.Accepted
		case event.Block != nil && event.Block.Awaiting != "":
			r.awaited = append(r.awaited, event.Block.Awaiting)
		case event.Block != nil:
			r.awaited = r.awaited[:max(len(r.awaited)-1, 0)]
		}
		records[event.Item] = r
	}
	return records
}

// delivered identifies what the latest submission delivered.
func (r record) delivered() string {
	if r.latest == nil {
		return ""
	}
	digests := ""
	for _, d := range r.latest.Submission.Documents() {
		digests += d.Reading.Digest
	}
	return cmp.Or(digests, r.latest.Submission.RunDigest)
}

// facts is all that states are worked out from.
type facts struct {
	records map[string]record
	// current holds, by document, how those of the latest submissions stand now.
	current map[string]evidence.Fact[ledger.Reading]
	// drift holds, by document, the last look of reverify if that found it rejected or blocked.
	drift map[string]ledger.Look
}

func (f facts) state(item *Item, waitsFor []string) (State, phrase.Phrase) {
	r := f.records[item.ID]
	switch {
	case len(r.awaited) > 0:
		return Blocked, phrase.Of("awaits: %s", strings.Join(r.awaited, "; "))
	case r.latest == nil && len(waitsFor) > 0:
		return Unsubmitted, phrase.Of("waits for %s", strings.Join(waitsFor, ", "))
	case r.latest == nil:
		return Unlocked, phrase.Of("may be submitted")
	case r.review != nil && !r.review.Review.Accepted:
		return Returned, phrase.Of("%s asks for changes to submission %d: %s", r.review.By, r.number, r.review.Review.Note)
	}
	if state, why := f.standing(item); state != Accepted {
		return state, why
	}
	switch s := r.latest.Submission; {
	case r.review != nil && (item.Reviewer == "" || isSamePerson(item.Reviewer, r.review.By)):
		return Accepted, phrase.Of("%s accepted submission %d", r.review.By, r.number)
	case item.Reviewer != "":
		return InReview, phrase.Of("submission %d awaits %s", r.number, item.Reviewer)
	case s.Reviewer != "":
		return InReview, phrase.Of("submission %d awaits a review, since the plan named a reviewer when it was made", r.number)
	case r.contested:
		return InReview, phrase.Of("submission %d awaits a review, since changes were asked for", r.number)
	case len(s.Waived) > 0:
		return InReview, phrase.Of("submission %d awaits a review, since its submitter waived or overrode %s", r.number, strings.Join(s.Waived, ", "))
	}
	return Accepted, phrase.Of("submission %d passed its criteria", r.number)
}

// standing says whether the latest submission holds, reviews aside.
func (f facts) standing(item *Item) (State, phrase.Phrase) {
	r := f.records[item.ID]
	s := r.latest.Submission
	if s.Verdict != receipt.Accepted {
		return stateOf(s.Verdict), phrase.Of("submission %d: %s", r.number, s.Summary)
	}
	outrun := slices.IndexFunc(item.Needs, func(need string) bool {
		builtOn, wasNeeded := s.Needs[need]
		return !wasNeeded || builtOn != f.records[need].delivered()
	})
	switch {
	case s.CriteriaDigest != item.CriteriaDigest:
		return r.stale(phrase.Of("its criteria have changed"))
	case s.VarsDigest != item.varsDigest:
		return r.stale(phrase.Of("the variables given with --var differ"))
	case item.draftDigest != "" && s.DraftDigest != item.draftDigest:
		return r.stale(phrase.Of("its draft has changed"))
	case outrun >= 0:
		return r.stale(phrase.Of("%s has changed, or was added to what it needs", item.Needs[outrun]))
	}
	for _, submitted := range s.Documents() {
		if state, why := f.standingOfDocument(r, submitted); state != Accepted {
			return state, why
		}
	}
	return Accepted, phrase.Phrase{}
}

func (r record) stale(why phrase.Phrase) (State, phrase.Phrase) {
	return Stale, phrase.Of("submit it again: since submission %d, %s", r.number, why)
}

// standingOfDocument says whether a submitted document is still as it was judged.
func (f facts) standingOfDocument(r record, submitted ledger.Delivered) (State, phrase.Phrase) {
	then, now := submitted.Reading, f.current[submitted.Document.ID]
	look, hasDrifted := f.drift[submitted.Document.ID]
	switch {
	case now.State == evidence.Absent:
		return r.stale(phrase.Of("its document was deleted"))
	case !now.Known():
		return Unknown, phrase.Of("the document of submission %d could not be read: %s", r.number, now.Why().Phrase())
	case now.Value.Revision != then.Revision:
		return r.stale(phrase.Of("its document went from revision %s to %s", then.Revision, now.Value.Revision))
	case !now.Value.Same(then):
		return r.stale(phrase.Of("its document was edited"))
	case hasDrifted:
		return stateOf(look.Verdict), phrase.Of("reverify found: %s", look.Summary)
	}
	return Accepted, phrase.Phrase{}
}

// stateOf is where a verdict other than accepted leaves an item.
func stateOf(verdict receipt.Verdict) State {
	return cmp.Or(map[receipt.Verdict]State{receipt.Undetermined: Unknown, receipt.Blocked: Blocked}[verdict], Returned)
}

func isSamePerson(a, b string) bool { return document.Fold(a) == document.Fold(b) }
