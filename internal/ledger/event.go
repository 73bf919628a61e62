package ledger

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Event is one entry in a plan's history. Exactly one of its pointers is set.
type Event struct {
	Plan string    `json:"plan"`
	Item string    `json:"item,omitempty"`
	At   time.Time `json:"at"`
	// By is a name as it was given. Only a review's signature can vouch for it.
	By string `json:"by,omitempty"`

	Revision   *Revision   `json:"revision,omitempty"`
	Submission *Submission `json:"submission,omitempty"`
	Review     *Review     `json:"review,omitempty"`
	Block      *Block      `json:"block,omitempty"`

	// Digest identifies the bytes that the ledger holds, so it is the same for every release. [Ledger.Events] sets it.
	Digest string `json:"-"`
	// receipt is the row of a submission's receipt.
	receipt sql.NullInt64
}

// Revision is the plan file under which the events after it took place.
type Revision struct {
	Digest string `json:"digest"`
	Source string `json:"source"`
}

// Submission is an attempt at an item, and how it was judged. An item's submissions are numbered from 1.
type Submission struct {
	// ID tells it from every other submission, in any ledger. Those of earlier releases have none.
	ID     string   `json:"id,omitempty"`
	Scope  string   `json:"scope"`
	Limits []string `json:"limits,omitempty"`

	// Verdict is empty for a sign-off that named nothing to verify.
	Verdict        receipt.Verdict `json:"verdict"`
	Summary        string          `json:"summary"`
	CriteriaDigest string          `json:"criteria_digest"`
	// VarsDigest covers the variables that were given from outside the criteria.
	VarsDigest string `json:"vars_digest,omitempty"`
	// DraftDigest holds the digest of each draft and then of each file of expected rows, with commas between them.
	DraftDigest string `json:"draft_digest,omitempty"`
	RunDigest   string `json:"run_digest,omitempty"`
	// Document and Reading are those of the first document, and Further holds the others. [Submission.Documents] lists them all.
	Document Document    `json:"document,omitzero"`
	Reading  Reading     `json:"reading,omitzero"`
	Further  []Delivered `json:"further,omitempty"`
	// Others holds the deliverables that are not documents, as the receipt lists them.
	Others []receipt.Deliverable `json:"others,omitempty"`
	// Watches lists those that its receipt started. They hold what later changes are judged by.
	Watches    []StartedWatch `json:"watches,omitempty"`
	AllowHosts []string       `json:"allow_hosts,omitempty"`
	// Reviewer is the reviewer that the plan named at the time, if any.
	Reviewer string `json:"reviewer,omitempty"`
	// Waived lists the checks that the submitter skipped or confirmed, and the flags by which they chose or limited what was judged.
	Waived []string `json:"waived,omitempty"`

	// Covers holds, by id, the wording of the goal's criteria that the item covered.
	Covers map[string]string `json:"covers,omitempty"`
	// Needs holds, by item, the digest of the delivery that this one built on.
	Needs map[string]string `json:"needs,omitempty"`
}

// Delivered is a document as a submission saw it.
type Delivered struct {
	Document Document `json:"document"`
	Reading  Reading  `json:"reading"`
}

// SetDeliverables records what a verification judged. A document that the run only shared is somebody else's work, and is left out.
func (s *Submission) SetDeliverables(result verify.Result) {
	isDocument := func(d receipt.Deliverable) bool { return d.Kind == receipt.KindDocument }
	s.Others = slices.DeleteFunc(slices.Clone(result.Receipt.Deliverables), isDocument)

	var all []Delivered
	for n, d := range result.Outcome.Documents {
		if d.Read.ID != "" && d.Origin != reconcile.OnlyShared {
			all = append(all, Delivered{Document: DocumentOf(d), Reading: ReadingOf(result, n)})
		}
	}
	if len(all) > 0 {
		s.Document, s.Reading = all[0].Document, all[0].Reading
		s.Further = all[1:]
	}
}

// Documents lists all of the submission's documents.
func (s *Submission) Documents() []Delivered {
	if s.Document.ID == "" {
		return nil
	}
	return slices.Concat([]Delivered{{Document: s.Document, Reading: s.Reading}}, s.Further)
}

// Review is a decision on one submission, under one set of criteria. Revision and ContentDigest are those of its first document.
type Review struct {
	Submission     int    `json:"submission"`
	Accepted       bool   `json:"accepted"`
	Note           string `json:"note,omitempty"`
	CriteriaDigest string `json:"criteria_digest"`
	Revision       string `json:"revision,omitempty"`
	ContentDigest  string `json:"content_digest,omitempty"`
	// Signature is an SSH signature, if the reviewer gave a key. It may be by anybody's key, or not hold at all.
	Signature string `json:"signature,omitempty"`
}

// Block says what input an item awaits, or else how the wait ended.
type Block struct {
	Awaiting string `json:"awaiting,omitempty"`
	Resolved string `json:"resolved,omitempty"`
}

// AddEvents adds to plans' histories.
func (l *Ledger) AddEvents(ctx context.Context, events ...Event) error {
	var noReceipt sql.NullInt64
	return l.write(ctx, func(tx *sql.Tx) error { return l.addEvents(tx, noReceipt, events) })
}

func (l *Ledger) addEvents(tx *sql.Tx, receiptID sql.NullInt64, events []Event) error {
	const insert = "INSERT INTO plan_events (plan, receipt, event) VALUES (?, ?, ?)"
	for _, event := range events {
		if _, err := tx.Exec(insert, l.key(event.Plan), receiptID, blobOf(l.secrets, &event)); err != nil {
			return err
		}
	}
	return nil
}

// Events returns a plan's history, oldest first.
func (l *Ledger) Events(ctx context.Context, plan string) ([]Event, error) {
	const query = "SELECT event, receipt FROM plan_events WHERE plan = ? ORDER BY id"
	events, err := queryAll(ctx, l.db, l.scanEvent, query, l.key(plan))
	return events, l.fault(err)
}

func (l *Ledger) scanEvent(rows *sql.Rows, event *Event) error {
	var packed []byte
	if err := rows.Scan(&packed, &event.receipt); err != nil {
		return err
	}
	event.Digest = fmt.Sprintf("sha256:%x", sha256.Sum256(packed))
	return blobOf(l.secrets, event).Scan(packed)
}
