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

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/secret"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// errRebound says that another process bound the intent while this one was reading.
var errRebound = errors.New("the intent was bound meanwhile")

// Verify judges a delivery against what its intent was delivered as before, and records the outcome.
// If events is not nil, what it returns is recorded with the receipt.
func (l *Ledger) Verify(ctx context.Context, v *verify.Verifier, request verify.Request, events func(verify.Result) []Event) (verify.Result, error) {
	request.AllowHosts = slices.Concat(v.Web.AllowHosts, request.AllowHosts)
	for {
		var err error
		if request.Bound, err = l.bound(ctx, l.db.QueryRowContext, request.Intent); err != nil {
			return verify.Result{}, l.fault(err)
		}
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

// bound returns the document that an intent was last delivered as. A file never displaces a Feishu document.
func (l *Ledger) bound(ctx context.Context, queryRow func(context.Context, string, ...any) *sql.Row, intent string) (document string, err error) {
	err = queryRow(ctx, "SELECT document FROM bound WHERE intent = ? ORDER BY provider = ? DESC, receipt DESC LIMIT 1", l.key(intent), evidence.Feishu).Scan(&document)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return l.secrets.Unseal(document), err
}

// key is text as a column holds it.
func (l *Ledger) key(text string) string { return l.secrets.Seal(strings.TrimSpace(text)) }

func (l *Ledger) record(ctx context.Context, tx *sql.Tx, request verify.Request, result verify.Result, events []Event) error {
	e, d := result.Evidence, DocumentOf(result)
	bound, err := l.bound(ctx, tx.QueryRowContext, request.Intent)
	if err != nil {
		return err
	}
	if bound != request.Bound && bound != d.ID {
		return errRebound
	}

	var id int64
	if err := tx.QueryRow("INSERT INTO receipts (receipt) VALUES (?) RETURNING id", blobOf(l.secrets, result.Receipt)).Scan(&id); err != nil {
		return err
	}
	// A delivery that was not accepted binds too: it is the one to repair.
	isFree := e.Bound == "" || e.Others[e.Bound].State == evidence.Absent
	if l.key(request.Intent) != "" && d.ID != "" && d.ID != bound && isFree && e.Document.State != evidence.Absent {
		if _, err := tx.Exec("INSERT INTO bindings VALUES (?, ?, ?, ?)", id, l.key(request.Intent), d.Provider, l.key(d.ID)); err != nil {
			return err
		}
	}
	if result.Receipt.Verdict == receipt.Accepted && e.Document.Known() && d.ID != "" {
		if err := l.accept(tx, id, request, result); err != nil {
			return err
		}
	}
	return l.addEvents(tx, sql.NullInt64{Int64: id, Valid: true}, events)
}

func (l *Ledger) accept(tx *sql.Tx, id int64, request verify.Request, result verify.Result) error {
	acceptance := Acceptance{DocumentOf(result), result.Receipt.Task, request.Intent, ReadingOf(result)}
	document, hasCriteria := l.key(acceptance.Document.ID), request.Criteria.Digest != ""
	terms, draft, content := termsOf(request, result), result.Outcome.Draft, &result.Evidence.Document.Value.Document
	bare := !hasCriteria && draft == nil

	// A look with less to go on must not weaken what the document is watched under.
	var earlier Acceptance
	var earlierTerms Terms
	var hadDraft bool
	err := tx.QueryRow(`SELECT acceptance, body, draft IS NOT NULL FROM watched JOIN texts ON texts.id = terms
		WHERE document = ? AND NOT bare AND (task = ? OR NOT ?) ORDER BY receipt DESC LIMIT 1`,
		document, l.key(acceptance.Task), hasCriteria).Scan(blobOf(l.secrets, &earlier), blobOf(l.secrets, &earlierTerms), &hadDraft)
	switch {
	case errors.Is(err, sql.ErrNoRows):
	case err != nil || bare:
		return err
	default:
		if terms.Part && hadDraft && !earlierTerms.Part {
			draft, terms.Part = content, false // the whole was watched, and now has one more part
		}
		if !hasCriteria {
			acceptance.Task, terms = earlier.Task, terms.keeping(earlierTerms)
		}
	}

	termsID, termsErr := keep(tx, l.secrets, &terms)
	draftID, draftErr := keep(tx, l.secrets, draft)
	contentID, contentErr := keep(tx, l.secrets, content)
	if err := errors.Join(termsErr, draftErr, contentErr); err != nil {
		return err
	}
	_, err = tx.Exec("INSERT INTO acceptances VALUES (?, ?, ?, ?, ?, ?, ?, ?)", id, document, bare, termsID, draftID, contentID, blobOf(l.secrets, &acceptance), l.key(acceptance.Task))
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
	if err = tx.QueryRow("SELECT id FROM texts WHERE digest = ?", digest).Scan(&id); errors.Is(err, sql.ErrNoRows) {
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
