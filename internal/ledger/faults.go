package ledger

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// ErrMissing is returned when a ledger is opened for reading, and nothing was ever recorded in it.
var ErrMissing = errors.New("there is no ledger here; check the path, or record a delivery with verify --ledger")

var errDamaged = errors.New("the ledger is damaged, and was left as it is; restore it from a backup, or move it aside and start anew")

// codeOf returns SQLite's primary code for an error, and 0 for an error of any other origin.
func codeOf(err error) int {
	refusal, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return 0
	}
	return refusal.Code() & 0xff // the higher bits hold the extended code
}

// fault turns an error of the database into one that names the file, and says what to do.
func (l *Ledger) fault(err error) error {
	_, isExplained := errors.AsType[*input.Error](err)
	switch {
	case err == nil || isExplained:
		return err
	case codeOf(err) == sqlite3.SQLITE_NOTADB:
		return notALedger(l.path)
	case codeOf(err) == sqlite3.SQLITE_CORRUPT || errors.Is(err, errDamaged):
		return &input.Error{File: l.path, Cause: errDamaged.Error()}
	case codeOf(err) != 0:
		return unusable(l.path, err.Error())
	}
	return fmt.Errorf("%s: %w", l.path, err)
}

func notALedger(path string) error {
	return &input.Error{File: path, Cause: "this is not a ledger, and was left as it is", Remedy: "check the path"}
}

func unusable(path, cause string) error {
	const remedy = "check that the file and its folder can be written, and that no other program holds it"
	return &input.Error{File: path, Cause: "the ledger cannot be used: " + cause, Remedy: remedy}
}
