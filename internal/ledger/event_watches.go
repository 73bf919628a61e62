package ledger

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
)

// noteWatches notes in each submission what its receipt's watches rest on.
// A review's signature covers the submission, and through this the texts by which later edits are judged.
func (l *Ledger) noteWatches(ctx context.Context, tx *sql.Tx, receiptID sql.NullInt64, events []Event) error {
	for _, event := range events {
		if event.Submission == nil {
			continue
		}
		event.Submission.Watched = map[string]string{}
		for _, id := range event.Submission.deliverableIDs() {
			first, err := l.findFirstWatch(ctx, tx, receiptID, id)
			if err != nil {
				return err
			}
			if first != nil {
				event.Submission.Watched[id] = first.digest
			}
		}
	}
	return nil
}

func (s *Submission) deliverableIDs() (ids []string) {
	for _, d := range s.Documents() {
		ids = append(ids, d.Document.ID)
	}
	return ids
}

// WatchStartedBy returns the watch that a submission started on one of its deliverables, even if that has since ended.
// It is nil if the submission started none, or if the watch's conditions or texts are no longer as they were stored.
func (l *Ledger) WatchStartedBy(ctx context.Context, submission Event, id string) (*Watch, error) {
	first, err := l.findFirstWatch(ctx, l.db, submission.receipt, id)
	if first == nil {
		return nil, l.fault(err)
	}
	hasDigests := submission.Submission.ID != "" // an earlier release noted none
	if hasDigests && submission.Submission.Watched[id] != first.digest {
		return nil, nil
	}
	return &first.Watch, nil
}

// firstWatch is a watch as its receipt started it, with a digest of the stored bytes of its conditions, draft and content.
type firstWatch struct {
	Watch
	digest string
}

// findFirstWatch returns nil if the receipt started no watch on that deliverable.
func (l *Ledger) findFirstWatch(ctx context.Context, in querier, receiptID sql.NullInt64, id string) (*firstWatch, error) {
	const query = `SELECT id, acceptance,
		(SELECT body FROM texts WHERE id = terms), (SELECT body FROM texts WHERE id = draft), (SELECT body FROM texts WHERE id = content)
		FROM acceptances WHERE receipt = ? AND document = ? ORDER BY id LIMIT 1`
	scan := func(rows *sql.Rows, w *firstWatch) error {
		var conditions, draft, content []byte
		err := rows.Scan(&w.id, blobOf(l.secrets, &w.Acceptance), &conditions, &draft, &content)
		parts := fmt.Appendf(nil, "%x %x %x", sha256.Sum256(conditions), sha256.Sum256(draft), sha256.Sum256(content))
		w.digest = fmt.Sprintf("sha256:%x", sha256.Sum256(parts))
		return err
	}
	found, err := queryAll(ctx, in, scan, query, receiptID, l.key(id))
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}
