// Package ledger keeps receipts, acceptances and plans' histories in one append-only SQLite file.
//
// The file is a format: the tables in migrations/, and the JSON of the types that this package stores,
// receipts and documents included. A key may be added to those; none may go or change its meaning.
package ledger

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/secret"
)

const (
	// headerSize is that of SQLite's header. A shorter file is no database.
	headerSize = 100
	// checkedUpTo is the size past which a ledger is not read from end to end just to add a receipt.
	checkedUpTo = 16 * input.MiB
)

// Ledger is an open ledger. Any number of goroutines and processes may use one file at once.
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
	if l.db, err = connect(path); err != nil {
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
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: "mode=rw&_txlock=immediate&_pragma=busy_timeout(60000)",
	}
	db, err := sql.Open("sqlite", address.String())
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

// Close closes the file.
func (l *Ledger) Close() error {
	err := l.db.Close()
	if l.scratch != "" {
		err = errors.Join(err, os.RemoveAll(l.scratch))
	}
	return err
}

// prepareFile creates the file before SQLite can, so that it is never readable by others. It returns its size.
func prepareFile(path string, create bool) (size int64, err error) {
	info, err := os.Stat(path)
	exists := err == nil
	switch {
	case !exists && !errors.Is(err, fs.ErrNotExist):
	case exists && !info.Mode().IsRegular():
		return 0, notALedger(path)
	case exists && info.Size() >= headerSize:
		return info.Size(), nil
	case exists && info.Size() > 0:
		return 0, notALedger(path)
	case !create:
		return 0, fmt.Errorf("%s: %w", path, ErrMissing)
	case exists:
		err = os.Chmod(path, 0o600)
	default:
		err = createPrivate(path)
	}
	if err != nil {
		return 0, unusable(path, input.FileError(path, err).Cause)
	}
	return 0, nil
}

func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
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

// each calls scan for every row of a query.
func (l *Ledger) each(ctx context.Context, scan func(*sql.Rows) error, query string, args ...any) error {
	return l.eachIn(ctx, l.db, scan, query, args...)
}

// querier is the database, or a transaction in it.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func (l *Ledger) eachIn(ctx context.Context, in querier, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := in.QueryContext(ctx, query, args...)
	if err != nil {
		return l.fault(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return l.fault(err)
		}
	}
	return l.fault(rows.Err())
}
