package ledger

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// errRebound says that another process bound the intent while this one was reading.
var errRebound = errors.New("the intent was bound meanwhile")

// Verify judges a delivery against what its intent was delivered as before, and records the outcome.
// If events is not nil, what it returns is recorded with the receipt.
func (l *Ledger) Verify(
	ctx context.Context, v *verify.Verifier, request verify.Request, events func(verify.Result) []Event,
) (verify.Result, error) {
	request.AcceptedBefore = l.acceptedBefore
	// No lock is held during the reads. If the intent was bound meanwhile, the delivery is judged again.
	for {
		bound, err := l.bound(ctx, l.db, request.Intent)
		if err != nil {
			return verify.Result{}, err
		}
		request.Bound = bound
		result, err := v.Verify(ctx, request)
		if err != nil {
			return result, err
		}
		var caused []Event
		if events != nil {
			caused = events(result)
		}
		err = l.write(ctx, func(tx *sql.Tx) error { return l.record(ctx, tx, request, result, caused) })
		if !errors.Is(err, errRebound) {
			return result, err
		}
	}
}

// record stores a receipt, and all that follows from it.
func (l *Ledger) record(ctx context.Context, tx *sql.Tx, request verify.Request, result verify.Result, events []Event) error {
	bound, err := l.bound(ctx, tx, request.Intent)
	if err != nil {
		return err
	}
	if !slices.Equal(bound, request.Bound) {
		return errRebound
	}
	var receiptID int64
	row := tx.QueryRow("INSERT INTO receipts (receipt) VALUES (?) RETURNING id", blobOf(l.secrets, result.Receipt))
	if err := row.Scan(&receiptID); err != nil {
		return err
	}
	if err := l.followUp(ctx, tx, receiptID, request, result, submittedItem(events)); err != nil {
		return err
	}
	cause := sql.NullInt64{Int64: receiptID, Valid: true}
	if err := l.noteWatches(ctx, tx, cause, events); err != nil {
		return err
	}
	return l.addEvents(tx, cause, events)
}

// submittedItem returns PLAN/ITEM for the submission among some events, or "" if there is none.
func submittedItem(events []Event) string {
	for _, event := range events {
		if event.Submission != nil {
			return event.Plan + "/" + event.Item
		}
	}
	return ""
}

// followUp stores what a receipt means for intents and watches. item is as [submittedItem] returns it.
func (l *Ledger) followUp(
	ctx context.Context, tx *sql.Tx, receiptID int64, request verify.Request, result verify.Result, item string,
) error {
	if result.Receipt.Replayed {
		return nil // saved evidence says nothing of how the documents stand now
	}
	if err := l.bind(tx, receiptID, request, result); err != nil {
		return err
	}
	if err := l.startWatches(ctx, tx, receiptID, request, result, item); err != nil {
		return err
	}
	return l.noteVerdicts(ctx, tx, request, result)
}

// receiptsAtOnce is how many receipts are read under one lock, so that a long report keeps no writer waiting.
const receiptsAtOnce = 500

// packedReceipt is a row that is unpacked once the lock is released.
type packedReceipt struct {
	id     int64
	packed []byte
}

// Receipts calls use with every receipt, oldest first.
func (l *Ledger) Receipts(ctx context.Context, use func(*receipt.Receipt)) error {
	const query = "SELECT id, receipt FROM receipts WHERE id > ? ORDER BY id LIMIT ?"
	scan := func(rows *sql.Rows, row *packedReceipt) error { return rows.Scan(&row.id, &row.packed) }
	var lastID int64
	for {
		page, err := queryAll(ctx, l.db, scan, query, lastID, receiptsAtOnce)
		if err != nil {
			return l.fault(err)
		}
		for _, row := range page {
			var r receipt.Receipt
			if err := blobOf(l.secrets, &r).Scan(row.packed); err != nil {
				return l.fault(err)
			}
			use(&r)
			lastID = row.id
		}
		if len(page) < receiptsAtOnce {
			return nil
		}
	}
}
