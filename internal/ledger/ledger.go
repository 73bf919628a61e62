// Package ledger keeps receipts, acceptances and plans' histories in one append-only SQLite file.
//
// The file is a format: schema.sql, and the JSON of the types that this package stores,
// receipts and documents included. A key may be added to those; none may go or change its meaning.
package ledger

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/secret"
)

// Version is the format version of a ledger.
const Version = 1

const (
	// applicationID is "ACHK", by which SQLite's header tells a ledger from other databases.
	applicationID = 0x4143484b
	headerSize    = 100
	// checkedUpTo is the size past which a ledger is not read from end to end just to add a receipt.
	checkedUpTo = 16 * input.MiB
)

//go:embed schema.sql
var schema string

// ErrMissing is the fault of a ledger that nothing was ever recorded in.
var ErrMissing = errors.New("there is no ledger here; check the path, or record a delivery with verify --ledger")

// Ledger is an open ledger. Any number of goroutines and processes may use one file at once.
type Ledger struct {
	path    string
	db      *sql.DB
	secrets *secret.Set
}

// Options says how a ledger is opened.
type Options struct {
	// Create makes the file if there is none.
	Create bool
	// Secrets are kept out of the file, even where a document holds one.
	Secrets *secret.Set
}

// Open opens a ledger. It refuses a file that is foreign, newer or damaged, and leaves it as it is.
func Open(ctx context.Context, path string, options Options) (*Ledger, error) {
	size, err := prepareFile(path, options.Create)
	if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, input.FileError(path, err)
	}
	// The default rollback journal keeps the ledger one file. Taking the write lock
	// at the start of a transaction makes writers queue instead of deadlock.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: "mode=rw&_txlock=immediate&_pragma=busy_timeout(60000)"}
	l := &Ledger{path: path, secrets: options.Secrets}
	if l.db, err = sql.Open("sqlite", address.String()); err != nil {
		return nil, l.fault(err)
	}
	l.db.SetMaxOpenConns(1)
	if err = l.checkFormat(ctx, options.Create); err == nil && (!options.Create || size <= checkedUpTo) {
		err = l.checkPages(ctx)
	}
	if err != nil {
		_ = l.Close() // the first fault is the one to report
		return nil, l.fault(err)
	}
	return l, nil
}

// Close closes the file.
func (l *Ledger) Close() error { return l.db.Close() }

// prepareFile creates the file before SQLite can, so that it is never readable by others. It returns its size.
func prepareFile(path string, create bool) (size int64, err error) {
	info, err := os.Stat(path)
	switch {
	case err == nil && (!info.Mode().IsRegular() || info.Size() > 0 && info.Size() < headerSize):
		return 0, notALedger(path)
	case err == nil && info.Size() > 0:
		return info.Size(), nil
	case err != nil && !errors.Is(err, fs.ErrNotExist):
	case !create:
		return 0, fmt.Errorf("%s: %w", path, ErrMissing)
	case err == nil:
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

func (l *Ledger) checkFormat(ctx context.Context, create bool) error {
	var application, version, pages int
	err := l.db.QueryRowContext(ctx, "SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_count").Scan(&application, &version, &pages)
	switch {
	case err != nil:
		return err
	case pages == 0 && create:
		return l.write(ctx, initialise)
	case pages == 0:
		return ErrMissing
	case application != applicationID || version < 1:
		return notALedger(l.path)
	case version > Version:
		return &input.Error{File: l.path, Cause: fmt.Sprintf("the ledger is of version %d, which is newer than this program", version), Remedy: "upgrade acceptcheck"}
	}
	return nil
}

func initialise(tx *sql.Tx) error {
	var version int
	if err := tx.QueryRow("PRAGMA user_version").Scan(&version); err != nil || version != 0 {
		return err // another process came first
	}
	var script strings.Builder
	fmt.Fprintf(&script, "PRAGMA application_id = %d; PRAGMA user_version = %d;\n%s", applicationID, Version, schema)
	for _, table := range []string{"receipts", "texts", "bindings", "acceptances", "looks", "forgotten", "plan_events"} {
		for _, change := range []string{"update", "delete"} {
			fmt.Fprintf(&script, "CREATE TRIGGER %[1]s_no_%[2]s BEFORE %[2]s ON %[1]s BEGIN SELECT raise(ABORT, 'the ledger is append-only'); END;\n", table, change)
		}
	}
	_, err := tx.Exec(script.String())
	return err
}

func (l *Ledger) checkPages(ctx context.Context) error {
	var finding string
	if err := l.db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&finding); err != nil || finding == "ok" {
		return err
	}
	return errDamaged
}

// write makes all of its changes or none.
func (l *Ledger) write(ctx context.Context, changes func(*sql.Tx) error) error {
	tx, err := l.db.BeginTx(ctx, nil)
	if err != nil {
		return l.fault(err)
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit
	if err := changes(tx); err != nil {
		return l.fault(err)
	}
	return l.fault(tx.Commit())
}

// each calls scan for every row of a query.
func (l *Ledger) each(ctx context.Context, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := l.db.QueryContext(ctx, query, args...)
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

var errDamaged = errors.New("the ledger is damaged, and was left as it is; restore it from a backup, or move it aside and start a new one")

// fault says what an error means for the file's owner.
func (l *Ledger) fault(err error) error {
	if _, explained := errors.AsType[*input.Error](err); err == nil || explained {
		return err
	}
	if refusal, ok := errors.AsType[*sqlite.Error](err); ok {
		switch refusal.Code() & 0xff { // the primary code
		case sqlite3.SQLITE_NOTADB:
			return notALedger(l.path)
		case sqlite3.SQLITE_CORRUPT:
			err = errDamaged
		default:
			return unusable(l.path, err.Error())
		}
	}
	if errors.Is(err, errDamaged) {
		return &input.Error{File: l.path, Cause: err.Error()}
	}
	return fmt.Errorf("%s: %w", l.path, err)
}

func notALedger(path string) error {
	return &input.Error{File: path, Cause: "this is not a ledger, and was left as it is", Remedy: "check the path"}
}

func unusable(path, cause string) error {
	return &input.Error{File: path, Cause: "the ledger cannot be used: " + cause, Remedy: "check that the file and its folder can be written, and that no other program holds it"}
}
