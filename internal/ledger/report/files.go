package report

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// maxReceiptSize bounds one receipt. A file may hold any number.
const maxReceiptSize = 16 * input.MiB

// errForeign is for JSON that never was a receipt, such as criteria that are kept beside them.
var errForeign = phrase.Errorf("this is not a receipt; give files that verify --receipt wrote, or a ledger with --ledger")

// AddPath counts the receipts in a file, or in the .json and .jsonl files at any depth of a folder.
// It passes over a folder's other JSON, but not over a file that cannot be read: that may have been a rejection.
func (t *Tally) AddPath(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return input.FileError(path, err)
	}
	if !info.IsDir() {
		return t.addFile(path)
	}
	return fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		file := filepath.Join(path, name)
		if err != nil {
			return input.FileError(file, err)
		}
		if mayHoldReceipts(entry) {
			if err := t.addFile(file); err != nil && !errors.Is(err, errForeign) {
				return err
			}
		}
		return ctx.Err()
	})
}

func mayHoldReceipts(entry fs.DirEntry) bool {
	// macOS keeps a file's attributes in a second file with this prefix, on disks and in archives that cannot hold them.
	if entry.IsDir() || strings.HasPrefix(entry.Name(), "._") {
		return false
	}
	extension := strings.ToLower(filepath.Ext(entry.Name()))
	return extension == ".json" || extension == ".jsonl"
}

// storedReceipt is a receipt in a file.
type storedReceipt struct {
	receipt.Receipt
	// FirstSeen is set only in the output of reverify, which is no delivery.
	FirstSeen string `json:"first_seen"`
}

// addFile counts the receipts that stand one after another in a file.
func (t *Tally) addFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return input.FileError(path, err)
	}
	defer file.Close()

	limited := &io.LimitedReader{R: input.NewReader(file)}
	decoder := json.NewDecoder(limited)
	for number := 1; ; number++ {
		limited.N = maxReceiptSize
		var r storedReceipt
		decodeErr := decoder.Decode(&r)
		isTooLarge := limited.N == 0
		if errors.Is(decodeErr, io.EOF) && !isTooLarge {
			return nil
		}
		if number == 1 && r.isForeign(decodeErr, isTooLarge) {
			return phrase.Errorf("%s: %s", path, errForeign)
		}
		if fault := r.findFault(number, decodeErr); fault != nil {
			fault.File = path
			return fault
		}
		if r.FirstSeen == "" {
			t.Add(&r.Receipt)
		}
	}
}

// isForeign reports whether what was decoded is other JSON than a receipt. JSON that is broken may have been one.
func (r *storedReceipt) isForeign(decodeErr error, isTooLarge bool) bool {
	if !r.VerifiedAt.IsZero() {
		return false
	}
	_, hasOtherTypes := errors.AsType[*json.UnmarshalTypeError](decodeErr)
	return decodeErr == nil || hasOtherTypes || isTooLarge
}

// findFault says why a receipt cannot be counted. It is nil if it can.
func (r *storedReceipt) findFault(number int, decodeErr error) *input.Error {
	remedy := phrase.Of("mend the file, or move it out of the way")
	switch {
	case r.Version > receipt.Version:
		cause := phrase.Of("the receipt is of version %d, which is newer than this program", r.Version)
		return &input.Error{Cause: cause, Remedy: phrase.Of("upgrade acceptcheck")}
	case decodeErr != nil:
		return &input.Error{Cause: phrase.Of("receipt %d cannot be read: %s", number, decodeErr), Remedy: remedy}
	case r.VerifiedAt.IsZero() || !r.Verdict.IsKnown():
		return &input.Error{Cause: phrase.Of("receipt %d lacks its time or a known verdict", number), Remedy: remedy}
	}
	return nil
}
