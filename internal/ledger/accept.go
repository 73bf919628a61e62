package ledger

import (
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
	"github.com/acceptcheck/acceptcheck/internal/secret"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// newWatch is an acceptance that is about to be stored.
type newWatch struct {
	Acceptance
	conditions Conditions
	// draft is nil if there was none.
	draft, content *document.Document
	// hasCriteria says that criteria were given for this document.
	hasCriteria bool
	// wasEdited says that the run wrote to the document.
	wasEdited bool
}

// isBare reports whether nothing said what the document should be like.
func (w newWatch) isBare() bool { return !w.hasCriteria && w.draft == nil }

// startWatches starts a watch on each document of an accepted delivery.
func (l *Ledger) startWatches(tx *sql.Tx, receiptID int64, request verify.Request, result verify.Result) error {
	if result.Receipt.Verdict != receipt.Accepted {
		return nil
	}
	// Criteria with no entry for a document are still about it, if it is the only one.
	criteriaCoverAll := request.Criteria.Digest != "" && len(result.Outcome.Documents) == 1
	for n, d := range result.Outcome.Documents {
		if !d.Read.Content.Known() || d.Origin == reconcile.OnlyShared || !standsForOthers(d, result.Outcome) {
			continue
		}
		w := newWatch{
			Acceptance:  Acceptance{Document: DocumentOf(d), Task: request.Criteria.Task, Intent: request.Intent, Reading: ReadingOf(result, n)},
			conditions:  conditionsOf(request, result, d),
			draft:       d.Compared,
			content:     &d.Read.Content.Value.Document,
			hasCriteria: d.Entry >= 0 || criteriaCoverAll,
			wasEdited:   d.Written != nil,
		}
		if err := l.startWatch(tx, receiptID, w); err != nil {
			return err
		}
	}
	return nil
}

// startWatch records an acceptance. One that had less to go on must not weaken what the document is already watched under.
func (l *Ledger) startWatch(tx *sql.Tx, receiptID int64, w newWatch) error {
	earlier, err := l.findEarlierWatch(tx, w)
	if errors.Is(err, sql.ErrNoRows) {
		return l.insertWatch(tx, receiptID, w)
	}
	if err != nil {
		return err
	}
	// An accepted edit leaves the earlier draft behind. What it made is the text to watch from now on.
	if w.wasEdited && w.draft == nil && earlier.hasDraft {
		w.draft, w.conditions.Part = w.content, false
	}
	if w.isBare() {
		return nil
	}
	// The whole text was watched, and this draft is only a part that was added to it.
	// To go on watching all of it, the text that was just accepted becomes the draft.
	wasWatchedWhole := earlier.hasDraft && !earlier.conditions.Part
	if wasWatchedWhole && w.conditions.Part {
		w.draft = w.content
		w.conditions.Part = false
	}
	if !w.hasCriteria {
		w.Task = earlier.Task
		w.conditions = earlier.conditions.updatedBy(w.conditions)
	}
	return l.insertWatch(tx, receiptID, w)
}

// earlierWatch is what a new acceptance needs to know of the watch that it follows.
type earlierWatch struct {
	Acceptance
	conditions Conditions
	hasDraft   bool
}

// findEarlierWatch returns the document's latest watch that is not bare, or [sql.ErrNoRows].
// An acceptance with criteria follows only its own task's watch. One without follows any task's.
func (l *Ledger) findEarlierWatch(tx *sql.Tx, w newWatch) (earlierWatch, error) {
	const query = `SELECT acceptance, body, draft IS NOT NULL FROM watched JOIN texts ON texts.id = terms
		WHERE document = ? AND NOT bare AND (task = ? OR ?) ORDER BY watched.id DESC LIMIT 1`
	ofAnyTask := !w.hasCriteria
	var earlier earlierWatch
	row := tx.QueryRow(query, l.key(w.Document.ID), l.key(w.Task), ofAnyTask)
	err := row.Scan(blobOf(l.secrets, &earlier.Acceptance), blobOf(l.secrets, &earlier.conditions), &earlier.hasDraft)
	return earlier, err
}

func (l *Ledger) insertWatch(tx *sql.Tx, receiptID int64, w newWatch) error {
	conditionsID, conditionsErr := storeOnce(tx, l.secrets, &w.conditions)
	draftID, draftErr := storeOnce(tx, l.secrets, w.draft)
	contentID, contentErr := storeOnce(tx, l.secrets, w.content)
	if err := errors.Join(conditionsErr, draftErr, contentErr); err != nil {
		return err
	}
	// The column called terms holds the conditions.
	const insert = `INSERT INTO acceptances (receipt, document, task, bare, terms, draft, content, acceptance)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`
	_, err := tx.Exec(insert, receiptID, l.key(w.Document.ID), l.key(w.Task), w.isBare(),
		conditionsID, draftID, contentID, blobOf(l.secrets, &w.Acceptance))
	return err
}

// storeOnce stores a value among the texts unless it is there already, and returns its id. For nil that is NULL.
func storeOnce[T any](tx *sql.Tx, secrets *secret.Set, value *T) (id sql.NullInt64, err error) {
	if value == nil {
		return id, nil
	}
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(value); err != nil {
		return id, err
	}
	digest := fmt.Sprintf("sha256:%x", hash.Sum(nil))
	err = tx.QueryRow("SELECT id FROM texts WHERE digest = ?", digest).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		err = tx.QueryRow("INSERT INTO texts (digest, body) VALUES (?, ?) RETURNING id", digest, blobOf(secrets, value)).Scan(&id)
	}
	return id, err
}
