package report

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// maxReceiptSize bounds one receipt. A file may hold any number.
const maxReceiptSize = 16 * input.MiB

// errForeign is for JSON that never was a receipt, such as criteria that are kept beside them.
var errForeign = errors.New("this is not a receipt; give files that verify --receipt wrote, or a ledger with --ledger")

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
		name = filepath.Join(path, name)
		switch extension := strings.ToLower(filepath.Ext(name)); {
		case err != nil:
			return input.FileError(name, err)
		case entry.IsDir() || extension != ".json" && extension != ".jsonl" || strings.HasPrefix(entry.Name(), "._"): // macOS's companions
			return ctx.Err()
		}
		if err := t.addFile(name); !errors.Is(err, errForeign) {
			return errors.Join(err, ctx.Err())
		}
		return nil
	})
}

var verdicts = []receipt.Verdict{receipt.Accepted, receipt.Rejected, receipt.Error, receipt.Blocked, receipt.Undetermined, receipt.Incomplete}

func (t *Tally) addFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return input.FileError(path, err)
	}
	defer file.Close()

	limited := &io.LimitedReader{R: input.NewReader(file)}
	decoder := json.NewDecoder(limited)
	for count := 0; ; count++ {
		var r struct {
			receipt.Receipt
			// FirstSeen marks a look by reverify, which is no delivery.
			FirstSeen string `json:"first_seen"`
		}
		limited.N = maxReceiptSize
		err := decoder.Decode(&r)
		_, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
		switch {
		case errors.Is(err, io.EOF) && limited.N > 0:
			return nil
		case r.VerifiedAt.IsZero() && count == 0 && (err == nil || isMistyped || limited.N == 0):
			return fmt.Errorf("%s: %w", path, errForeign)
		case r.Version > receipt.Version:
			return &input.Error{File: path, Cause: fmt.Sprintf("the receipt is of version %d, which is newer than this program", r.Version), Remedy: "upgrade acceptcheck"}
		case err != nil:
			return &input.Error{File: path, Cause: fmt.Sprintf("receipt %d cannot be read: %v", count+1, err), Remedy: "mend the file, or move it out of the way"}
		case r.VerifiedAt.IsZero() || !slices.Contains(verdicts, r.Verdict):
			return &input.Error{File: path, Cause: fmt.Sprintf("receipt %d lacks its time or a known verdict", count+1), Remedy: "mend the file, or move it out of the way"}
		case r.FirstSeen == "":
			t.Add(&r.Receipt)
		}
	}
}
