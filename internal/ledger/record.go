package ledger

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
	"github.com/acceptcheck/acceptcheck/internal/secret"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// errRebound says that another process bound the intent while this one was reading.
var errRebound = errors.New("the intent was bound meanwhile")

// Verify judges a delivery against what its intent was delivered as before, and records the outcome.
// If events is not nil, what it returns is recorded with the receipt.
func (l *Ledger) Verify(
	ctx context.Context, v *verify.Verifier, request verify.Request, events func(verify.Result) []Event,
) (result verify.Result, err error) {
	request.LastAccepted = l.lastAccepted
	for {
		if request.Bound, err = l.bound(ctx, l.db, request.Intent); err != nil {
			return result, err
		}
		if result, err = v.Verify(ctx, request); err != nil {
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

// bound returns the documents that an intent was last delivered as, on each provider.
func (l *Ledger) bound(ctx context.Context, in querier, intent string) (refs []evidence.Ref, err error) {
	err = l.eachIn(ctx, in, func(rows *sql.Rows) error {
		var d Document
		err := rows.Scan(&d.Provider, &d.ID)
		d.ID = l.secrets.Unseal(d.ID)
		refs = append(refs, d.Ref())
		return err
	}, "SELECT provider, document FROM bound WHERE intent = ? ORDER BY provider, document", l.key(intent))
	return refs, err
}

// key is text as a column holds it.
func (l *Ledger) key(text string) string { return l.secrets.Seal(strings.TrimSpace(text)) }

func (l *Ledger) record(ctx context.Context, tx *sql.Tx, request verify.Request, result verify.Result, events []Event) error {
	bound, err := l.bound(ctx, tx, request.Intent)
	if err != nil {
		return err
	}
	if !slices.Equal(bound, request.Bound) {
		return errRebound
	}
	var id int64
	if err := tx.QueryRow("INSERT INTO receipts (receipt) VALUES (?) RETURNING id", blobOf(l.secrets, result.Receipt)).Scan(&id); err != nil {
		return err
	}
	// A replay says what was, and not what is. It binds nothing, and starts no watch.
	if !result.Receipt.Replayed {
		if err := errors.Join(l.bind(tx, id, request, result), l.acceptAll(tx, id, request, result)); err != nil {
			return err
		}
	}
	return l.addEvents(tx, sql.NullInt64{Int64: id, Valid: true}, events)
}

// bind ties an intent to the documents of a delivery, unless they are a second delivery of it.
// One that was not accepted binds too, since it is the one to repair.
func (l *Ledger) bind(tx *sql.Tx, id int64, request verify.Request, result verify.Result) error {
	if l.key(request.Intent) == "" {
		return nil
	}
	var delivered []evidence.Ref
	for _, d := range result.Outcome.Documents {
		exists := d.Read.ID != "" && d.Read.Content.State != evidence.Absent
		if exists && d.Origin != reconcile.OnlyShared {
			delivered = append(delivered, DocumentOf(d).Ref())
		}
	}
	isNew := func(ref evidence.Ref) bool { return !slices.ContainsFunc(request.Bound, ref.Same) }
	for _, ref := range delivered {
		addsDocument := slices.ContainsFunc(delivered, func(other evidence.Ref) bool { return other.Provider == ref.Provider && isNew(other) })
		leavesOneBehind := slices.ContainsFunc(request.Bound, func(bound evidence.Ref) bool {
			isStillThere := result.Evidence.Lookup(bound).State != evidence.Absent
			return bound.Provider == ref.Provider && isStillThere && !slices.ContainsFunc(delivered, bound.Same)
		})
		if !addsDocument || leavesOneBehind {
			continue
		}
		if _, err := tx.Exec("INSERT INTO bindings VALUES (?, ?, ?, ?)", id, l.key(request.Intent), ref.Provider, l.key(ref.ID)); err != nil {
			return err
		}
	}
	return nil
}

// acceptAll starts a watch on each document of an accepted delivery.
func (l *Ledger) acceptAll(tx *sql.Tx, id int64, request verify.Request, result verify.Result) error {
	if result.Receipt.Verdict != receipt.Accepted {
		return nil
	}
	for n, d := range result.Outcome.Documents {
		if !d.Read.Content.Known() || d.Origin == reconcile.OnlyShared {
			continue
		}
		w := newWatch{
			Acceptance: Acceptance{Document: DocumentOf(d), Task: request.Criteria.Task, Intent: request.Intent, Reading: ReadingOf(result, n)},
			conditions: conditionsOf(request, result, d), draft: d.Compared, content: &d.Read.Content.Value.Document,
			hasCriteria: d.Entry >= 0 || request.Criteria.Digest != "" && len(result.Outcome.Documents) == 1,
		}
		if err := l.accept(tx, id, w); err != nil {
			return err
		}
	}
	return nil
}

// newWatch is an acceptance on its way into the ledger.
type newWatch struct {
	Acceptance
	conditions     Conditions
	draft, content *document.Document
	hasCriteria    bool
}

// isBare reports whether nothing said what the document should be like.
func (w newWatch) isBare() bool { return !w.hasCriteria && w.draft == nil }

// accept records an acceptance. One that had less to go on must not weaken what the document is already watched under.
func (l *Ledger) accept(tx *sql.Tx, receiptID int64, w newWatch) error {
	var earlier Acceptance
	var earlierConditions Conditions
	var hadDraft bool
	row := tx.QueryRow(`SELECT acceptance, body, draft IS NOT NULL FROM watched JOIN texts ON texts.id = terms
		WHERE document = ? AND NOT bare AND (task = ? OR NOT ?) ORDER BY watched.id DESC LIMIT 1`,
		l.key(w.Document.ID), l.key(w.Task), w.hasCriteria)
	err := row.Scan(blobOf(l.secrets, &earlier), blobOf(l.secrets, &earlierConditions), &hadDraft)
	if errors.Is(err, sql.ErrNoRows) {
		return l.insertWatch(tx, receiptID, w)
	}
	if err != nil || w.isBare() {
		return err
	}
	// The whole was watched, and now has one more part. So the text that was accepted is the draft from now on.
	if w.conditions.Part && hadDraft && !earlierConditions.Part {
		w.draft, w.conditions.Part = w.content, false
	}
	if !w.hasCriteria {
		w.Task, w.conditions = earlier.Task, w.conditions.keeping(earlierConditions)
	}
	return l.insertWatch(tx, receiptID, w)
}

func (l *Ledger) insertWatch(tx *sql.Tx, receiptID int64, w newWatch) error {
	conditions, conditionsErr := keep(tx, l.secrets, &w.conditions)
	draft, draftErr := keep(tx, l.secrets, w.draft)
	content, contentErr := keep(tx, l.secrets, w.content)
	if err := errors.Join(conditionsErr, draftErr, contentErr); err != nil {
		return err
	}
	_, err := tx.Exec("INSERT INTO acceptances VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
		receiptID, l.key(w.Document.ID), w.isBare(), conditions, draft, content, blobOf(l.secrets, &w.Acceptance), l.key(w.Task))
	return err
}

// keep stores a text unless the ledger has it, and returns its id. Nil has none.
func keep[T any](tx *sql.Tx, secrets *secret.Set, value *T) (id sql.NullInt64, err error) {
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

// receiptsAtOnce is how many receipts are read under one lock, so that a long report keeps no writer waiting.
const receiptsAtOnce = 500

// Receipts calls use with every receipt, oldest first.
func (l *Ledger) Receipts(ctx context.Context, use func(*receipt.Receipt)) error {
	for after, more := int64(0), true; more; {
		var page [][]byte
		err := l.each(ctx, func(rows *sql.Rows) error {
			page = append(page, nil)
			return rows.Scan(&after, &page[len(page)-1])
		}, "SELECT id, receipt FROM receipts WHERE id > ? ORDER BY id LIMIT ?", after, receiptsAtOnce)
		if err != nil {
			return err
		}
		for _, packed := range page {
			var r receipt.Receipt
			if err := blobOf(l.secrets, &r).Scan(packed); err != nil {
				return l.fault(err)
			}
			use(&r)
		}
		more = len(page) == receiptsAtOnce
	}
	return nil
}
