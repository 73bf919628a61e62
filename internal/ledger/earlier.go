package ledger

import (
	"context"
	"database/sql"
	"errors"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// lastAccepted returns a watched document as it was last accepted, for any task. It returns nil for any other document.
func (l *Ledger) lastAccepted(ctx context.Context, ref evidence.Ref) (*evidence.Snapshot, error) {
	var (
		acceptance Acceptance
		accepted   evidence.Snapshot
	)
	row := l.db.QueryRowContext(ctx, `SELECT acceptance, body FROM watched JOIN texts ON texts.id = content
		WHERE document = ? ORDER BY watched.id DESC LIMIT 1`, l.key(ref.ID))
	err := row.Scan(blobOf(l.secrets, &acceptance), blobOf(l.secrets, &accepted.Document))
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	accepted.Revision = acceptance.Reading.Revision
	return &accepted, l.fault(err)
}
