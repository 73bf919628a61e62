package ledger

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/providers"
)

// selectWatches gives each acceptance with its last recheck and, if that came later, the look of a verification.
const selectWatches = `SELECT id, selection, acceptance,
	(SELECT look FROM looks WHERE acceptance = w.id AND recheck ORDER BY id DESC LIMIT 1),
	(SELECT iif(recheck, NULL, look) FROM looks WHERE acceptance = w.id ORDER BY id DESC LIMIT 1)
	FROM watched w `

// Watches lists what is watched, in the order of its acceptance. Given tasks, it lists only theirs.
// Each task must have a watch, if only one whose time is up, so that a misspelt name is not taken for good news.
func (l *Ledger) Watches(ctx context.Context, tasks ...string) ([]Watch, error) {
	watches, err := queryAll(ctx, l.db, l.scanWatch, selectWatches+"ORDER BY id")
	if err != nil {
		return nil, l.fault(err)
	}
	for _, task := range tasks {
		if !slices.ContainsFunc(watches, func(w Watch) bool { return isTask(w.Task, task) }) {
			return nil, l.notWatched(fmt.Sprintf("no document of the task %q is watched", task))
		}
	}
	return slices.DeleteFunc(watches, func(w Watch) bool { return w.hasEnded() || !OfTask(w.Task, tasks) }), nil
}

// WatchesOfText lists the watches on the document with an id. It is an error if there is none.
func (l *Ledger) WatchesOfText(ctx context.Context, id string) ([]Watch, error) {
	all, err := l.watchesOn(ctx, l.db, id)
	if err != nil {
		return nil, l.fault(err)
	}
	if len(all) == 0 {
		return nil, l.notWatched(id + " is not watched")
	}
	ofText := slices.DeleteFunc(slices.Clone(all), func(w Watch) bool { return w.Document.IsRecords() })
	if len(ofText) == 0 {
		const remedy = "verify them with criteria that they meet now, or end the watch with ledger forget"
		return nil, &input.Error{File: l.path, Cause: fmt.Sprintf("%q is records, which have no accepted text", all[0].Name()), Remedy: remedy}
	}
	return ofText, nil
}

func (l *Ledger) watchesOn(ctx context.Context, in querier, id string) ([]Watch, error) {
	watches, err := queryAll(ctx, in, l.scanWatch, selectWatches+"WHERE document = ? ORDER BY id", l.key(id))
	return slices.DeleteFunc(watches, Watch.hasEnded), err
}

func (l *Ledger) scanWatch(rows *sql.Rows, w *Watch) error {
	err := rows.Scan(&w.id, &w.selection, blobOf(l.secrets, &w.Acceptance), blobOf(l.secrets, &w.Last), blobOf(l.secrets, &w.Latest))
	if err != nil {
		return err
	}
	if w.Last.Verdict == "" { // no recheck is stored yet
		w.Last = Look{Since: w.Reading.At, Verdict: receipt.Accepted, Command: ByVerify, Reading: w.Reading, BodyPassed: true}
	}
	if w.Last.Command == "" && !w.Last.Reading.Same(w.Reading) {
		w.Last.BodyPassed = false // an earlier release passed edits without setting them beside the accepted text
	}
	if w.Latest.Verdict == "" {
		w.Latest = w.Last
		w.Latest.Alerts = nil
	} else if w.Latest.Verdict != receipt.Accepted {
		w.Last.BodyPassed = false // that verification may have seen a fault which the metadata does not show
	}
	return nil
}

func (l *Ledger) notWatched(cause string) error {
	return &input.Error{File: l.path, Cause: cause, Remedy: "acceptcheck ledger list shows those that are watched"}
}

// OfTask reports whether a task is among those wanted, whatever the letter case. With none wanted, every task is.
func OfTask(task string, wanted []string) bool {
	return len(wanted) == 0 || slices.ContainsFunc(wanted, func(name string) bool { return isTask(task, name) })
}

func isTask(task, typed string) bool { return strings.EqualFold(task, strings.TrimSpace(typed)) }

// Conditions returns what a document was accepted under.
func (l *Ledger) Conditions(ctx context.Context, w Watch) (conditions Conditions, err error) {
	row := l.db.QueryRowContext(ctx, "SELECT body FROM acceptances JOIN texts ON texts.id = terms WHERE acceptances.id = ?", w.id)
	err = row.Scan(blobOf(l.secrets, &conditions))
	return conditions, l.fault(err)
}

// Texts returns a document's draft, and its content as it was accepted.
func (l *Ledger) Texts(ctx context.Context, w Watch) (texts Texts, err error) {
	row := l.db.QueryRowContext(ctx, `SELECT (SELECT body FROM texts WHERE id = draft), (SELECT body FROM texts WHERE id = content)
		FROM acceptances WHERE id = ?`, w.id)
	err = row.Scan(blobOf(l.secrets, &texts.Draft), blobOf(l.secrets, &texts.Content))
	return texts, l.fault(err)
}

// AcceptText takes a person's word that a document's present text is the accepted one, for each of some watches on it.
// Each watch's last look must be one that read that text. Its conditions and its end stay as they are.
func (l *Ledger) AcceptText(ctx context.Context, watches []Watch, content document.Document, by string) error {
	const insert = `INSERT INTO acceptances (receipt, document, task, bare, terms, draft, content, acceptance)
		SELECT receipt, document, task, bare, terms, draft, ?, ? FROM watched WHERE id = ? RETURNING id`
	return l.write(ctx, func(tx *sql.Tx) error {
		contentID, err := storeOnce(tx, l.secrets, &content)
		if err != nil {
			return err
		}
		for _, w := range watches {
			w.Reading, w.By = w.Last.Reading, by
			err := tx.QueryRow(insert, contentID, blobOf(l.secrets, &w.Acceptance), w.id).Scan(&w.id)
			if errors.Is(err, sql.ErrNoRows) {
				return l.notWatched(fmt.Sprintf("%q was accepted anew or forgotten while it was being read", w.Name()))
			}
			if err != nil {
				return err
			}
			if err := l.insertLook(tx, w.id, w.Last); err != nil {
				return err
			}
		}
		return nil
	})
}

// Find returns the id of the watched or bound document that a link, an id, a path or a title names.
func (l *Ledger) Find(ctx context.Context, name string, known providers.Set) (string, error) {
	name = strings.TrimSpace(name)
	ids, err := l.findByID(ctx, name, known)
	if err == nil && len(ids) == 0 {
		ids, err = l.findByLinkOrTitle(ctx, name, known)
	}
	switch {
	case err != nil:
		return "", err
	case len(ids) == 0:
		return "", l.notWatched(fmt.Sprintf("no document called %q is watched or bound to an intent", name))
	case len(ids) > 1:
		return "", &input.Error{File: l.path, Cause: fmt.Sprintf("%d documents are called %q", len(ids), name), Remedy: "give the link of one"}
	}
	return ids[0], nil
}

// findByID takes a name for an id, or for an address that holds one.
func (l *Ledger) findByID(ctx context.Context, name string, known providers.Set) ([]string, error) {
	const query = "SELECT document FROM (SELECT document FROM watched UNION SELECT document FROM bound) WHERE document IN (?, ?)"
	ref, _ := known.ParseGiven(name) // what is no address has no id, and matches nothing
	ids, err := queryAll(ctx, l.db, scanColumn[string], query, l.key(name), l.key(ref.ID))
	return ids, l.fault(err)
}

// findByLinkOrTitle finds a document by its title, or by the link of its page, which holds the page's id and not its own.
func (l *Ledger) findByLinkOrTitle(ctx context.Context, name string, known providers.Set) ([]string, error) {
	watches, err := l.Watches(ctx)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, w := range watches {
		if w.Document.isAt(name, known) || strings.EqualFold(w.Name(), name) {
			ids = append(ids, w.Document.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// isAt reports whether an address leads to it. The link of one table must not be taken for that of another in the same file.
func (d Document) isAt(address string, known providers.Set) bool {
	if !d.IsRecords() {
		return evidence.Parser(known.Parse).SameObject(d.URL, address)
	}
	own, hasAddress := known.ParseRecords(d.Link())
	named, isOfRecords := known.ParseRecords(address)
	return hasAddress && isOfRecords && own.Same(named)
}

// Forget stops watching documents, and frees their intents. Their history stays, and a later acceptance counts again.
func (l *Ledger) Forget(ctx context.Context, ids ...string) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		for _, id := range ids {
			if err := l.insertForgotten(tx, id, sql.NullString{}); err != nil {
				return err
			}
		}
		return nil
	})
}

// ForgetWatches is like [Ledger.Forget], but leaves other tasks' watches on the same documents and tables.
func (l *Ledger) ForgetWatches(ctx context.Context, watches []Watch) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		for _, w := range watches {
			if err := l.insertForgotten(tx, w.Document.ID, sql.NullString{String: l.key(w.Task), Valid: true}); err != nil {
				return err
			}
		}
		return nil
	})
}

func (l *Ledger) insertForgotten(tx *sql.Tx, id string, task sql.NullString) error {
	const insert = "INSERT INTO forgotten (at, document, task, through) SELECT ?, ?, ?, max(id) FROM receipts"
	_, err := tx.Exec(insert, time.Now().UTC().Format(time.RFC3339), l.key(id), task)
	return err
}
