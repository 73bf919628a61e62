package ledger

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
	"github.com/acceptcheck/acceptcheck/internal/secret"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// newWatch is an acceptance that is about to be stored.
type newWatch struct {
	Acceptance
	// selection is empty for a document. See [namedRecords].
	selection  string
	conditions Conditions
	// draft is nil if there was none.
	draft, content *document.Document
	// hasCriteria says that criteria were given for this document.
	hasCriteria bool
	// wasEdited says that the run wrote to the document.
	wasEdited bool
	// item is PLAN/ITEM if the document was submitted for one.
	item string
}

// isBare reports whether nothing said what the document should be like.
func (w newWatch) isBare() bool { return !w.hasCriteria && w.draft == nil }

// startWatches starts a watch on each document of an accepted delivery, and on the records that its criteria name.
func (l *Ledger) startWatches(
	ctx context.Context, tx *sql.Tx, receiptID int64, request verify.Request, result verify.Result, item string,
) error {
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
			Acceptance:  newAcceptance(request, DocumentOf(d), ReadingOf(result, n)),
			conditions:  conditionsOf(request, result, d),
			draft:       d.Compared,
			content:     &d.Read.Content.Value.Document,
			hasCriteria: d.Entry >= 0 || criteriaCoverAll,
			wasEdited:   d.Written != nil,
			item:        item,
		}
		if err := l.startWatch(ctx, tx, receiptID, w); err != nil {
			return err
		}
	}
	return l.startRecordWatches(ctx, tx, receiptID, request, result)
}

func newAcceptance(request verify.Request, d Document, reading Reading) Acceptance {
	a := Acceptance{Document: d, Task: request.Criteria.Task, Intent: request.Intent, Reading: reading}
	if request.WatchFor > 0 {
		a.Until = time.Now().UTC().Add(request.WatchFor)
	}
	return a
}

// startWatch records an acceptance. One that had less to go on must not weaken what the document is already watched under.
func (l *Ledger) startWatch(ctx context.Context, tx *sql.Tx, receiptID int64, w newWatch) error {
	earlier, err := l.findEarlierWatch(ctx, tx, w)
	if err != nil {
		return err
	}
	if earlier == nil {
		return l.insertWatch(tx, receiptID, w)
	}
	// Nothing says that the present text is right, and no run made it. So it does not replace one that was judged.
	if w.isBare() && !w.wasEdited && !earlier.isBare {
		if w.item == "" {
			return l.moveEnd(tx, earlier.id, earlier.Acceptance, w.Until)
		}
		w.Task = w.item // a submission is later held against its own text, so it gets a watch beside that one
		return l.insertWatch(tx, receiptID, w)
	}
	// The whole text was watched, and goes on being so after a part is added to it.
	if !earlier.conditions.Part && w.conditions.Part {
		w.draft, w.conditions.Part = w.content, false
	}
	if !w.hasCriteria {
		w.Task = earlier.Task
		w.conditions = earlier.conditions.updatedBy(w.conditions)
		w.hasCriteria = !earlier.isBare // it stands on what the earlier one was judged by
	}
	return l.insertWatch(tx, receiptID, w)
}

// earlierWatch is what a new acceptance needs to know of the watch that it follows.
type earlierWatch struct {
	Acceptance
	id         int64
	conditions Conditions
	isBare     bool
}

// findEarlierWatch returns the watch that an acceptance follows, or nil. One with criteria follows only its own task's.
// One without follows the latest of any task's, and a bare one only if there is no other.
func (l *Ledger) findEarlierWatch(ctx context.Context, tx *sql.Tx, w newWatch) (*earlierWatch, error) {
	const query = `SELECT watched.id, acceptance, body, bare FROM watched JOIN texts ON texts.id = terms
		WHERE document = ? AND selection = '' AND (task = ? OR ?) ORDER BY bare, watched.id DESC`
	scan := func(rows *sql.Rows, e *earlierWatch) error {
		return rows.Scan(&e.id, blobOf(l.secrets, &e.Acceptance), blobOf(l.secrets, &e.conditions), &e.isBare)
	}
	ofAnyTask := !w.hasCriteria
	all, err := queryAll(ctx, tx, scan, query, l.key(w.Document.ID), l.key(w.Task), ofAnyTask)
	all = slices.DeleteFunc(all, earlierWatch.hasEnded)
	if len(all) == 0 {
		return nil, err
	}
	return &all[0], nil
}

// moveEnd gives a watch another end, and leaves the rest of it as it is. The zero time moves nothing.
func (l *Ledger) moveEnd(tx *sql.Tx, id int64, a Acceptance, until time.Time) error {
	if until.IsZero() {
		return nil
	}
	a.Until = until
	const copyAcceptance = `INSERT INTO acceptances (receipt, document, task, bare, terms, draft, content, acceptance)
		SELECT receipt, document, task, bare, terms, draft, content, ? FROM acceptances WHERE id = ? RETURNING id`
	var copyID int64
	if err := tx.QueryRow(copyAcceptance, blobOf(l.secrets, &a), id).Scan(&copyID); err != nil {
		return err
	}
	const copyLook = "INSERT INTO looks (acceptance, look) SELECT ?, look FROM looks WHERE acceptance = ? AND recheck ORDER BY id DESC LIMIT 1"
	_, err := tx.Exec(copyLook, copyID, id)
	return err
}

func (l *Ledger) insertWatch(tx *sql.Tx, receiptID int64, w newWatch) error {
	conditionsID, conditionsErr := storeOnce(tx, l.secrets, &w.conditions)
	draftID, draftErr := storeOnce(tx, l.secrets, w.draft)
	contentID, contentErr := storeOnce(tx, l.secrets, w.content)
	if err := errors.Join(conditionsErr, draftErr, contentErr); err != nil {
		return err
	}
	// The column called terms holds the conditions.
	const insert = `INSERT INTO acceptances (receipt, document, task, selection, bare, terms, draft, content, acceptance)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`
	_, err := tx.Exec(insert, receiptID, l.key(w.Document.ID), l.key(w.Task), w.selection, w.isBare(),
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
