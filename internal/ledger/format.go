package ledger

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Version is the format version of a ledger.
const Version = 3

// applicationID is "ACHK", by which SQLite's header tells a ledger from other databases.
const applicationID = 0x4143484b

// migrations holds, for each version, the script that makes it from the one before. A new ledger goes through them all.
//
//go:embed migrations/*.sql
var migrations embed.FS

// prepare checks that the file is an undamaged ledger, and migrates it.
func (l *Ledger) prepare(ctx context.Context, willWrite bool, size int64) error {
	var application, version, pages int
	row := l.db.QueryRowContext(ctx, "SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_count")
	if err := row.Scan(&application, &version, &pages); err != nil {
		return err
	}
	isNew := pages == 0
	isLedger := application == applicationID && version >= 1
	isCurrent := version == Version
	switch {
	case isNew && !willWrite:
		return ErrMissing
	case !isNew && !isLedger:
		return notALedger(l.path)
	case version > Version:
		cause := phrase.Of("the ledger is of version %d, which is newer than this program", version)
		return &input.Error{File: l.path, Cause: cause, Remedy: phrase.Of("upgrade acceptcheck")}
	case isCurrent && willWrite && size > checkedUpTo:
		return nil
	}
	if err := l.checkPages(ctx); err != nil {
		return err
	}
	if isCurrent {
		return nil
	}
	err := transact(ctx, l.db, migrate)
	if codeOf(err) == sqlite3.SQLITE_READONLY && !willWrite {
		return l.readThroughCopy(ctx)
	}
	return err
}

func (l *Ledger) checkPages(ctx context.Context) error {
	var finding string
	if err := l.db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&finding); err != nil {
		return err
	}
	if finding != "ok" {
		return errDamaged
	}
	return nil
}

// migrate brings the tables up to date, and makes them append-only.
func migrate(tx *sql.Tx) error {
	var version int
	if err := tx.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if version >= Version {
		return nil // another process migrated the file while this one waited for the lock
	}
	var script strings.Builder
	for next := version + 1; next <= Version; next++ {
		step, err := migrations.ReadFile(fmt.Sprintf("migrations/%d.sql", next))
		if err != nil {
			return err
		}
		script.Write(step)
	}
	fmt.Fprintf(&script, "PRAGMA application_id = %d; PRAGMA user_version = %d;\n", applicationID, Version)
	for _, table := range []string{"receipts", "texts", "bindings", "acceptances", "looks", "forgotten", "plan_events"} {
		for _, change := range []string{"update", "delete"} {
			const refuse = "BEGIN SELECT raise(ABORT, 'the ledger is append-only'); END"
			fmt.Fprintf(&script, "CREATE TRIGGER IF NOT EXISTS %[1]s_no_%[2]s BEFORE %[2]s ON %[1]s %[3]s;\n", table, change, refuse)
		}
	}
	_, err := tx.Exec(script.String())
	return err
}

// readThroughCopy opens an old ledger that may not be written, such as an archived one, by migrating a copy.
// The copy refuses writes too, so that nothing is recorded where it would be lost.
func (l *Ledger) readThroughCopy(ctx context.Context) error {
	folder, err := os.MkdirTemp("", "acceptcheck-")
	if err != nil {
		return err
	}
	l.scratch = folder
	path := filepath.Join(folder, "ledger.db")
	if _, err := l.db.ExecContext(ctx, "VACUUM INTO ?", path); err != nil {
		return err
	}
	copied, err := connect(path)
	if err != nil {
		return err
	}
	original := l.db
	l.db = copied
	if err := errors.Join(original.Close(), transact(ctx, l.db, migrate)); err != nil {
		return err
	}
	_, err = l.db.ExecContext(ctx, "PRAGMA query_only = true")
	return err
}
