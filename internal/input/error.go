package input

import (
	"cmp"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Error is a mistake in a user's file. It reads as "file:line: cause; remedy".
//
// The cause says what is wrong in the user's own terms, and the remedy what to do about it.
// Both start in lower case and end without a full stop.
type Error struct {
	File string
	// Line counts from 1. It is 0 if the mistake is in no one line.
	Line  int
	Cause phrase.Phrase
	// Remedy says nothing if the cause already makes it plain.
	Remedy phrase.Phrase
}

func (e *Error) Error() string { return e.Phrase().String() }

// Phrase returns the message, to be said in any language.
func (e *Error) Phrase() phrase.Phrase {
	place := e.File
	if e.Line > 0 {
		place += ":" + strconv.Itoa(e.Line)
	}
	if e.Remedy.IsZero() {
		return phrase.Of("%s: %s", place, e.Cause).WithPlainNumbers()
	}
	return phrase.Of("%s: %s; %s", place, e.Cause, e.Remedy).WithPlainNumbers()
}

// TooLarge is the refusal of a file of more than limit bytes.
func TooLarge(path string, limit int64) *Error {
	return &Error{
		File:   path,
		Cause:  phrase.Of("the file is larger than the limit of %d MiB", limit/MiB),
		Remedy: phrase.Of("check that it is the right file, or split it"),
	}
}

// FileError explains why a file could not be opened or read.
func FileError(path string, err error) *Error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &Error{File: path, Cause: phrase.Of("no such file"), Remedy: phrase.Of("check the path")}
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return &Error{File: path, Cause: phrase.Of("the text is not UTF-8"), Remedy: phrase.Of("save the file as UTF-8")}
	case errors.Is(err, syscall.EACCES):
		return &Error{File: path, Cause: phrase.Of("permission denied")}
	case errors.Is(err, syscall.EISDIR):
		return &Error{File: path, Cause: phrase.Of("is a directory")}
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err // without a second copy of the path
	}
	return &Error{File: path, Cause: phrase.OfError(err)}
}

// Invalid is the error that an UnmarshalYAML method returns for [Decode] to report with its line.
func Invalid(node *yaml.Node, cause phrase.Phrase) error {
	return &Error{Line: node.Line, Cause: cause}
}

// libraryMessage finds the line and the first message in an error of the YAML library, which has them only as text.
var libraryMessage = regexp.MustCompile(`^(?:yaml: )?(?:unmarshal errors:\s+)?(?:line (\d+): )?(.*)`)

func libraryError(file string, err error) *Error {
	if invalid, ok := errors.AsType[*Error](err); ok {
		invalid.File = file
		return invalid
	}
	parts := libraryMessage.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1]) // 0 when the library names none
	return &Error{File: file, Line: line, Cause: phrase.Plain(parts[2])}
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
