// Package input reads the files that users write, and says what is wrong with them.
//
// A file goes through three steps. [ReadText] turns its bytes into text. [Parse] turns YAML or JSON into a tree
// that keeps line numbers, and holds it to a schema. [Decode] stores the tree in Go values.
// A mistake at any step is an [*Error] that names the file and the line.
package input

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MiB is the unit in which size limits are stated.
const MiB = 1 << 20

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
	if limited.N == 0 { // the byte after the limit was there to read
		return "", TooLarge(path, limit)
	}
	if err != nil {
		mistake := FileError(path, err)
		if errors.Is(err, encoding.ErrInvalidUTF8) {
			mistake.Line = 1 + bytes.Count(text, []byte("\n"))
		}
		return "", mistake
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), nil
}

// Beside resolves a path that a file names against that file's folder. An empty path stays empty.
func Beside(file, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}
