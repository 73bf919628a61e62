package ledger

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/providers"
)

// Watches lists the documents that were accepted and are not forgotten, in the order of their acceptance.
// Given tasks, it lists only theirs, and each must have one.
func (l *Ledger) Watches(ctx context.Context, tasks ...string) ([]Watch, error) {
	const query = `SELECT id, acceptance, (SELECT look FROM looks WHERE acceptance = w.id ORDER BY id DESC LIMIT 1)
		FROM watched w ORDER BY id`
	watches, err := queryAll(ctx, l.db, l.scanWatch, query)
	if err != nil {
		return nil, l.fault(err)
	}
	for _, task := range tasks {
		if !slices.ContainsFunc(watches, func(w Watch) bool { return isTask(w.Task, task) }) {
			return nil, l.notWatched(fmt.Sprintf("no document of the task %q is watched", task))
		}
	}
	return slices.DeleteFunc(watches, func(w Watch) bool { return !OfTask(w.Task, tasks) }), nil
}

func (l *Ledger) scanWatch(rows *sql.Rows, w *Watch) error {
	if err := rows.Scan(&w.id, blobOf(l.secrets, &w.Acceptance), blobOf(l.secrets, &w.Last)); err != nil {
		return err
	}
	if w.Last.Verdict == "" { // no look is stored yet
		w.Last = Look{Since: w.Reading.At, Verdict: receipt.Accepted, Reading: w.Reading, BodyPassed: true}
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

// AddLooks records the last look of each watch.
func (l *Ledger) AddLooks(ctx context.Context, watches []Watch) error {
	if len(watches) == 0 {
		return nil
	}
	return l.write(ctx, func(tx *sql.Tx) error {
		for _, w := range watches {
			if _, err := tx.Exec("INSERT INTO looks (acceptance, look) VALUES (?, ?)", w.id, blobOf(l.secrets, &w.Last)); err != nil {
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
		ids, err = l.findByLinkOrTitle(ctx, name, known.Parse)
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
func (l *Ledger) findByLinkOrTitle(ctx context.Context, name string, parse evidence.Parser) ([]string, error) {
	watches, err := l.Watches(ctx)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, w := range watches {
		if parse.SameObject(w.Document.URL, name) || strings.EqualFold(w.Name(), name) {
			ids = append(ids, w.Document.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// Forget stops watching documents, and frees their intents. Their history stays, and a later acceptance counts again.
func (l *Ledger) Forget(ctx context.Context, ids ...string) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		for _, id := range ids {
			const forget = "INSERT INTO forgotten (at, document, through) SELECT ?, ?, max(id) FROM receipts"
			if _, err := tx.Exec(forget, time.Now().UTC().Format(time.RFC3339), l.key(id)); err != nil {
				return err
			}
		}
		return nil
	})
}
