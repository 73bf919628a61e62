// Package ledger keeps receipts, acceptances and plans' histories in one append-only SQLite file.
//
// The file is a format: the tables in migrations/, and the JSON of the types that this package stores,
// receipts and documents included. A key may be added to those; none may go or change its meaning.
package ledger

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/secret"
)

const (
	// headerSize is that of SQLite's header. A shorter file is no database.
	headerSize = 100
	// checkedUpTo is the size past which a ledger is not read from end to end just to add a receipt.
	checkedUpTo = 16 * input.MiB
)

// Ledger is an open ledger. Any number of goroutines and processes may use one file at once.
//
// Each method that writes stores all of its rows or none, and no row is ever changed or removed.
// What holds now, such as which documents are watched, is worked out from the rows by the views in migrations/.
type Ledger struct {
	path    string
	db      *sql.DB
	secrets *secret.Set
	// scratch is the folder of the copy that stands in for a file which could not be migrated, if there is one.
	scratch string
}

// Options says how a ledger is opened.
type Options struct {
	// Create makes the file if there is none.
	Create bool
	// Secrets are kept out of the file, even where a document holds one.
	Secrets *secret.Set
}

// Open opens a ledger, and brings one of an earlier version up to date.
// It refuses a file that is foreign, newer or damaged, and leaves it as it is.
func Open(ctx context.Context, path string, options Options) (*Ledger, error) {
	size, err := prepareFile(path, options.Create)
	if err != nil {
		return nil, err
	}
	l := &Ledger{path: path, secrets: options.Secrets}
	l.db, err = connect(path)
	if err != nil {
		return nil, l.fault(err)
	}
	if err := l.prepare(ctx, options.Create, size); err != nil {
		_ = l.Close() // the first fault is the one to report
		return nil, l.fault(err)
	}
	return l, nil
}

func connect(path string) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// The default rollback journal keeps the ledger one file. Taking the write lock
	// at the start of a transaction makes writers queue instead of deadlock.
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: "mode=rw&_txlock=immediate&_pragma=busy_timeout(60000)",
	}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	return db, nil
}

// Close closes the file.
func (l *Ledger) Close() error {
	err := l.db.Close()
	if l.scratch != "" {
		err = errors.Join(err, os.RemoveAll(l.scratch))
	}
	return err
}

// prepareFile checks that the path could hold a ledger, and returns the file's size.
// It creates the file before SQLite can, so that the file is never readable by others.
func prepareFile(path string, create bool) (size int64, err error) {
	info, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, unusable(path, input.FileError(path, err).Cause)
	}
	if err == nil {
		size = info.Size()
		isTooShort := size > 0 && size < headerSize
		if !info.Mode().IsRegular() || isTooShort {
			return 0, notALedger(path)
		}
	}
	if size > 0 {
		return size, nil
	}
	if !create {
		return 0, phrase.Errorf("%s: %s", path, ErrMissing)
	}
	if err := createPrivate(path); err != nil {
		return 0, unusable(path, input.FileError(path, err).Cause)
	}
	return 0, nil
}

// createPrivate makes sure that there is a file at the path, which only its owner can read.
func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	// An empty file may have been there already, with other permissions.
	return errors.Join(file.Close(), os.Chmod(path, 0o600))
}

// write makes all of its changes or none.
func (l *Ledger) write(ctx context.Context, changes func(*sql.Tx) error) error {
	return l.fault(transact(ctx, l.db, changes))
}

func transact(ctx context.Context, db *sql.DB, changes func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := changes(tx); err != nil {
		_ = tx.Rollback() // the first fault is the one to report
		return err
	}
	return tx.Commit()
}

// key returns a name or an id as a column holds it.
func (l *Ledger) key(text string) string { return l.secrets.Seal(strings.TrimSpace(text)) }

// querier is the database, or a transaction in it.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// queryAll returns a value for each row of a query. scan fills one in.
func queryAll[T any](ctx context.Context, in querier, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	rows, err := in.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var value T
		if err := scan(rows, &value); err != nil {
			return nil, err
		}
		all = append(all, value)
	}
	return all, rows.Err()
}

// scanColumn is the scan of a query that has one column.
func scanColumn[T any](rows *sql.Rows, value *T) error { return rows.Scan(value) }
