// Package input reads the files that users write, and says what is wrong with them.
package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MiB is the unit in which size limits are stated.
const MiB = 1 << 20

// Error is a fault in a user's file.
type Error struct {
	File   string
	Line   int // 0 if the fault is in no one line
	Cause  string
	Remedy string
}

func (e *Error) Error() string {
	text := e.File
	if e.Line > 0 {
		text += fmt.Sprintf(":%d", e.Line)
	}
	text += ": " + e.Cause
	if e.Remedy != "" {
		text += "; " + e.Remedy
	}
	return text
}

// NewReader turns UTF-8, or UTF-16 with a byte order mark, into UTF-8 without one.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(encoding.UTF8Validator))
}

// ReadText returns the text of a file of at most limit bytes, with \n for every line end.
func ReadText(path string, limit int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", FileError(path, err)
	}
	defer file.Close()

	limited := &io.LimitedReader{R: file, N: limit + 1}
	text, err := io.ReadAll(NewReader(limited))
	switch {
	case limited.N == 0:
		return "", TooLarge(path, limit)
	case err != nil:
		fault := FileError(path, err)
		if errors.Is(err, encoding.ErrInvalidUTF8) {
			fault.Line = 1 + strings.Count(string(text), "\n")
		}
		return "", fault
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), nil
}

// TooLarge is the refusal of a file of more than limit bytes.
func TooLarge(path string, limit int64) *Error {
	return &Error{File: path, Cause: fmt.Sprintf("the file is larger than the limit of %d MiB", limit/MiB), Remedy: "check that it is the right file, or split it"}
}

// FileError explains why a file could not be opened or read.
func FileError(path string, err error) *Error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &Error{File: path, Cause: "no such file", Remedy: "check the path"}
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return &Error{File: path, Cause: "the text is not UTF-8", Remedy: "save the file as UTF-8"}
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return &Error{File: path, Cause: err.Error()}
}

// Beside resolves a path that a file names against that file's folder. An empty path stays empty.
func Beside(file, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}
