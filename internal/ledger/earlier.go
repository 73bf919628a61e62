package ledger

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// acceptedBefore returns a document as it was last accepted before a time, for any task, or nil.
// A later acceptance may already show what the run did, and must not pass for what was there before it.
func (l *Ledger) acceptedBefore(ctx context.Context, ref evidence.Ref, before time.Time) (*evidence.Snapshot, error) {
	type row struct {
		acceptance Acceptance
		content    int64
	}
	const newestFirst = `SELECT acceptance, content FROM acceptances a WHERE document = ? AND selection = ''
		AND NOT EXISTS (SELECT 1 FROM forgotten WHERE document = a.document AND through >= a.receipt) ORDER BY id DESC`
	scan := func(rows *sql.Rows, r *row) error { return rows.Scan(blobOf(l.secrets, &r.acceptance), &r.content) }
	all, err := queryAll(ctx, l.db, scan, newestFirst, l.key(ref.ID))
	// A reading's time is cut to whole seconds.
	at := slices.IndexFunc(all, func(r row) bool { return !r.acceptance.Reading.At.Add(time.Second).After(before) })
	if at < 0 {
		return nil, l.fault(err)
	}
	accepted := &evidence.Snapshot{Revision: all[at].acceptance.Reading.Revision}
	err = l.db.QueryRowContext(ctx, "SELECT body FROM texts WHERE id = ?", all[at].content).Scan(blobOf(l.secrets, &accepted.Document))
	return accepted, l.fault(err)
}
