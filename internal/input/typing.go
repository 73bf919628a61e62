package input

import (
	"errors"
	"iter"
	"math"
	"regexp"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// typingMistake is a way in which files get spoilt when they are typed or pasted.
// The YAML library's own message for it names neither the cause nor, often, the line.
type typingMistake struct {
	// pattern matches a line that has the mistake.
	pattern       string
	cause, remedy phrase.Phrase
}

var typingMistakes = []typingMistake{
	{
		pattern: "^```",
		cause:   phrase.Of("this line is a Markdown code fence"),
		remedy:  phrase.Of("remove it, and the one at the other end of the file"),
	},
	{
		pattern: `^\s*(//|/\*)`,
		cause:   phrase.Of("JSON has no comments"),
		remedy:  phrase.Of("remove this one, or start it with #"),
	},
	{
		pattern: `^ *\t+ *(- |\w+:)`,
		cause:   phrase.Of("this line is indented with a tab"),
		remedy:  phrase.Of("indent with spaces"),
	},
	{
		pattern: `^ *(- *)?([\w.]+:)?[\x{a0}\x{3000}]`,
		cause:   phrase.Of("this line has a no-break or full-width space where a plain one belongs"),
		remedy:  phrase.Of("type that space again"),
	},
	{
		pattern: `^ *(- +)?\w+：`,
		cause:   phrase.Of("this line has a full-width colon (：) after its key"),
		remedy:  phrase.Of(`write ": " there`),
	},
}

// syntaxError explains why the text is not YAML.
func syntaxError(file, text string, err error) *Error {
	reported := libraryError(file, err)
	// The library notices some mistakes only lines later, and gives others the line before.
	if mistake := findTypingMistake(file, text, 1, reported.Line+1); mistake != nil {
		return mistake
	}
	reported.Remedy = phrase.Of(`check the brackets, quotes and indentation, and put quotes around text that starts with { or holds ": "`)
	return reported
}

// preferTypingMistake returns the mistake in typing behind an error, if its line or the next has one.
// A key that is mistyped in such a way often still is YAML, and is noticed only by the schema.
func preferTypingMistake(text string, err error) error {
	reported, ok := errors.AsType[*Error](err)
	if !ok || reported.Line == 0 {
		return err
	}
	if mistake := findTypingMistake(reported.File, text, reported.Line, reported.Line+1); mistake != nil {
		return mistake
	}
	return err
}

// findTypingMistake returns the first one from line first to line last, or nil.
// It is only for lines near an error, since such a line may also be part of a text in quotes.
func findTypingMistake(file, text string, first, last int) *Error {
	for number, line := range linesOutsideBlocks(text) {
		if number < first || number > last {
			continue
		}
		for _, mistake := range typingMistakes {
			if regexp.MustCompile(mistake.pattern).MatchString(line) {
				return &Error{File: file, Line: number, Cause: mistake.cause, Remedy: mistake.remedy}
			}
		}
	}
	return nil
}

// linesOutsideBlocks yields the lines with their numbers, except the blocks of text that follow | or >, where anything may stand.
func linesOutsideBlocks(text string) iter.Seq2[int, string] {
	opensBlock := regexp.MustCompile(` [|>][-+\d]* *$`)
	return func(yield func(int, string) bool) {
		blockIndent := math.MaxInt // of the line that opened the block that we are in
		for i, line := range strings.Split(text, "\n") {
			indent := len(line) - len(strings.TrimLeft(line, " "))
			if indent > blockIndent || indent == len(line) {
				continue
			}
			blockIndent = math.MaxInt
			if opensBlock.MatchString(line) {
				blockIndent = indent
			}
			if !yield(i+1, line) {
				return
			}
		}
	}
}
