package input

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
)

// Error is a mistake in a user's file. It reads as "file:line: cause; remedy".
//
// The cause says what is wrong in the user's own terms, and the remedy what to do about it.
// Both start in lower case and end without a full stop.
type Error struct {
	File string
	// Line counts from 1. It is 0 if the mistake is in no one line.
	Line  int
	Cause string
	// Remedy is empty if the cause already makes it plain.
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

// TooLarge is the refusal of a file of more than limit bytes.
func TooLarge(path string, limit int64) *Error {
	return &Error{
		File:   path,
		Cause:  fmt.Sprintf("the file is larger than the limit of %d MiB", limit/MiB),
		Remedy: "check that it is the right file, or split it",
	}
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
		err = pathError.Err // without a second copy of the path
	}
	return &Error{File: path, Cause: err.Error()}
}

// Invalid is the error that an UnmarshalYAML method returns for [Decode] to report with its line.
func Invalid(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", node.Line, fmt.Sprintf(format, args...))
}

// libraryMessage finds the line and the first message in an error of the YAML library, which has them only as text.
var libraryMessage = regexp.MustCompile(`^(?:yaml: )?(?:unmarshal errors:\s+)?(?:line (\d+): )?(.*)`)

func libraryError(file string, err error) *Error {
	parts := libraryMessage.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1]) // 0 when the library names none
	return &Error{File: file, Line: line, Cause: parts[2]}
}

// maxWord limits the work that [Nearest] spends on a very long word.
const maxWord = 64

// Nearest returns the known word that is closest in spelling, or "" if none is known. A tie goes to the first in the alphabet.
func Nearest(word string, known []string) string {
	if len(known) == 0 {
		return ""
	}
	word = strings.ToLower(word[:min(len(word), maxWord)])
	distance := func(candidate string) int { return levenshtein.ComputeDistance(word, strings.ToLower(candidate)) }
	return slices.MinFunc(known, func(a, b string) int {
		return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(a, b))
	})
}
