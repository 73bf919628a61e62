package ledger

import (
	"errors"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// ErrMissing is returned when a ledger is opened for reading, and nothing was ever recorded in it.
var ErrMissing = phrase.Errorf("there is no ledger here; check the path, or record a delivery with verify --ledger")

var errDamaged = phrase.Errorf("the ledger is damaged, and was left as it is; restore it from a backup, or move it aside and start anew")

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
		return &input.Error{File: l.path, Cause: phrase.OfError(errDamaged)}
	case codeOf(err) != 0:
		return unusable(l.path, phrase.OfError(err))
	}
	return phrase.Errorf("%s: %s", l.path, err)
}

func notALedger(path string) error {
	return &input.Error{File: path, Cause: phrase.Of("this is not a ledger, and was left as it is"), Remedy: phrase.Of("check the path")}
}

func unusable(path string, cause phrase.Phrase) error {
	remedy := phrase.Of("check that the file and its folder can be written, and that no other program holds it")
	return &input.Error{File: path, Cause: phrase.Of("the ledger cannot be used: %s", cause), Remedy: remedy}
}
