package plan

import (
	"fmt"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/receipt/signing"
)

// statementFormat is the text that a reviewer signs. Ledgers hold signatures of it, so it must never change.
// Every text in it is quoted, in ASCII, so that no value can pass for another line.
const statementFormat = `acceptcheck review 1
plan %+q
item %+q
history %+q
submission %d
criteria %+q
revision %+q
content %+q
accepted %t
note %+q
by %+q
at %s
`

// review is a review's event, with the place in which it was found.
type review struct {
	*ledger.Event
	// plan is the name of the plan in whose history it stands.
	plan string
	// history is the digest of the item's submissions and reviews before it.
	history string
}

// statement returns what the review's signature must cover.
//
// It is never stored, but worked out from the ledger each time. So a signature stops holding if the review or its
// submission is edited, and a copy of it holds for no other plan, item or submission, nor after a later decision.
func (r review) statement() []byte {
	decision := r.Review
	return fmt.Appendf(nil, statementFormat,
		r.plan, r.Item, r.history,
		decision.Submission, decision.CriteriaDigest, decision.Revision, decision.ContentDigest,
		decision.Accepted, decision.Note, r.By, r.At.UTC().Format(time.RFC3339))
}

// isSignedBy reports whether the review, as it stands, was signed with the key that the plan gives for its reviewer.
func (r review) isSignedBy(reviewer Reviewer) bool {
	if reviewer.Key == nil || !reviewer.allows(r.By) {
		return false
	}
	return reviewer.Key.Signed(signing.Reviews, r.statement(), r.Review.Signature)
}

// ReviewStatus is the last review of an item's latest submission.
type ReviewStatus struct {
	By       string `json:"by"`
	Accepted bool   `json:"accepted"`
	// Signed says that it was just found to be signed with the key that the plan gives. The fields below are set only then.
	Signed bool `json:"signed"`
	// Key is that key's fingerprint. Statement and Signature let anybody repeat the check with ssh-keygen.
	Key       string `json:"key,omitempty"`
	Statement string `json:"statement,omitempty"`
	Signature string `json:"signature,omitempty"`
}

// reviewStatus is nil if the latest submission has no review.
func (h itemHistory) reviewStatus(item *Item) *ReviewStatus {
	if h.review == nil {
		return nil
	}
	status := &ReviewStatus{By: h.review.By, Accepted: h.review.Review.Accepted, Signed: h.review.isSignedBy(item.Reviewer)}
	if status.Signed {
		status.Key = item.Reviewer.Key.Fingerprint()
		status.Statement, status.Signature = string(h.review.statement()), h.review.Review.Signature
	}
	return status
}
