package ledger

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"slices"
)

// StartedWatch is a submission's note of a watch that its receipt started.
type StartedWatch struct {
	// ID is that of the document or the table.
	ID string `json:"id"`
	// Selection tells some rows from others of the same table. It is empty for a document.
	Selection string `json:"selection,omitempty"`
	// Digest covers the stored bytes of the watch's conditions, draft and content.
	// A review's signature covers the submission, and through this digest all that later changes are judged by.
	Digest string `json:"digest"`
}

// DocumentWatch returns the note of the watch on one of the submission's documents. It has no digest if there is none.
func (s *Submission) DocumentWatch(d Document) StartedWatch {
	at := slices.IndexFunc(s.Watches, func(w StartedWatch) bool { return w.ID == d.ID && w.Selection == "" })
	if at < 0 {
		return StartedWatch{ID: d.ID}
	}
	return s.Watches[at]
}

// RecordWatches returns the notes of the watches on the records that the submission's criteria name.
func (s *Submission) RecordWatches() []StartedWatch {
	return slices.DeleteFunc(slices.Clone(s.Watches), func(w StartedWatch) bool { return w.Selection == "" })
}

// noteWatches fills in the watches of each submission among some events.
func (l *Ledger) noteWatches(ctx context.Context, tx *sql.Tx, receiptID sql.NullInt64, events []Event) error {
	for _, event := range events {
		if event.Submission == nil {
			continue
		}
		started, err := queryAll(ctx, tx, l.scanDigestedWatch, selectDigestedWatches+"ORDER BY id", receiptID)
		if err != nil {
			return err
		}
		for _, w := range started {
			note := StartedWatch{ID: w.Document.ID, Selection: w.selection, Digest: w.digest}
			event.Submission.Watches = append(event.Submission.Watches, note)
		}
	}
	return nil
}

// WatchStartedBy returns a watch as a submission started it, even if it has since ended or been replaced.
// It is nil if there was no such watch, or if its conditions or texts are no longer as they were stored.
func (l *Ledger) WatchStartedBy(ctx context.Context, submission Event, note StartedWatch) (*Watch, error) {
	const first = selectDigestedWatches + "AND document = ? AND selection = ? ORDER BY id LIMIT 1"
	found, err := queryAll(ctx, l.db, l.scanDigestedWatch, first, submission.receipt, l.key(note.ID), note.Selection)
	if len(found) == 0 {
		return nil, l.fault(err)
	}
	hasNotes := submission.Submission.ID != "" // an earlier release made none
	if hasNotes && found[0].digest != note.Digest {
		return nil, nil
	}
	return &found[0].Watch, nil
}

// digestedWatch is a watch without its looks, and with what [StartedWatch.Digest] would be now.
type digestedWatch struct {
	Watch
	digest string
}

// selectDigestedWatches gives the acceptances of one receipt.
const selectDigestedWatches = `SELECT id, selection, acceptance,
	(SELECT body FROM texts WHERE id = terms), (SELECT body FROM texts WHERE id = draft), (SELECT body FROM texts WHERE id = content)
	FROM acceptances WHERE receipt = ? `

func (l *Ledger) scanDigestedWatch(rows *sql.Rows, w *digestedWatch) error {
	var conditions, draft, content []byte
	if err := rows.Scan(&w.id, &w.selection, blobOf(l.secrets, &w.Acceptance), &conditions, &draft, &content); err != nil {
		return err
	}
	parts := fmt.Appendf(nil, "%x %x %x", sha256.Sum256(conditions), sha256.Sum256(draft), sha256.Sum256(content))
	w.digest = fmt.Sprintf("sha256:%x", sha256.Sum256(parts))
	return nil
}
