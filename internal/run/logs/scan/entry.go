// Package scan cuts a log into entries, and holds only one of them in memory at a time.
//
// A log is JSON Lines, or JSON values of any size one after another. Lines of plain text may stand between them.
package scan

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// MaxEntry is the most bytes that one entry may have.
const MaxEntry = 64 * input.MiB

// maxDepth is how deep an entry may be nested.
const maxDepth = 1000

// TopList is the [Entry.List] of an element of a list that no object holds.
const TopList = "[]"

// Entry is one JSON object of a log, or a place where the log cannot be read.
//
// An object that holds a list of entries, such as {"model": "m", "messages": [...]}, gives one entry for each element.
// Then it gives one for itself, in which the list is null.
type Entry struct {
	// Result is valid JSON in valid UTF-8. It has the same line breaks as the log.
	gjson.Result
	// Line is the line on which the entry begins, from 1.
	Line int
	// List is the key, in lower case, of the list that holds the entry. It is empty outside a list.
	List string
	// OpensList says that the entry is the first of its list.
	OpensList bool
	// Repaired says that invalid bytes in the entry were replaced by U+FFFD.
	Repaired bool
	// Damage is set in place of Result if the entry cannot be read.
	Damage *Damage
}

// Damage describes an entry that cannot be read.
type Damage struct {
	// Cause says what is wrong, in words for the user.
	Cause phrase.Phrase
	// AtEnd says that nothing follows in the log.
	AtEnd bool
	// Partial is the text of the entry, as far as it goes.
	Partial string
}

// Has reports whether the entry has a value at a gjson path.
func (e Entry) Has(path string) bool { return e.Get(path).Exists() }

// Is reports whether the entry's "type" is one of those given.
func (e Entry) Is(types ...string) bool { return slices.Contains(types, e.Get("type").Str) }

// LineOf returns the line of the log on which one of the entry's own members stands.
func (e Entry) LineOf(member gjson.Result) int {
	return e.Line + strings.Count(e.Raw[:member.Index], "\n")
}

// lenient admits what real logs hold, although it is not strict JSON.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// Parse reads a text that should be exactly one entry.
func Parse(text []byte, line int) (Entry, error) {
	value := jsontext.Value(text)
	if value.Kind() != '{' || !value.IsValid(lenient...) {
		return Entry{Line: line, Damage: &Damage{Cause: phrase.Of("the line is not a JSON object")}}, nil
	}
	return Entry{Line: line}.withText(text)
}

// withText returns the entry with a copy of a valid JSON text as its value.
func (e Entry) withText(valid []byte) (Entry, error) {
	text := string(valid)
	if isDeeperThan(text, maxDepth) {
		return e, pastLimit(e.Line, phrase.Of("one entry is nested more than %d deep", maxDepth))
	}
	if !utf8.ValidString(text) {
		text, _ = unicode.UTF8.NewDecoder().String(text) // it replaces what it cannot decode, and never fails
		e.Repaired = true
	}
	e.Result = gjson.Parse(strings.TrimSpace(text))
	return e, nil
}

// IsJSON reports whether a text is a JSON object or list that can stand inside an entry.
// Other values are left out, since a number in a text is more often an id.
func IsJSON(text string) bool {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return false
	}
	return !isDeeperThan(text, maxDepth/2) && gjson.Valid(text)
}

func isDeeperThan(text string, limit int) bool {
	brackets := strings.Count(text, "{") + strings.Count(text, "[")
	if brackets <= limit {
		return false
	}
	decoder := jsontext.NewDecoder(strings.NewReader(text), lenient...)
	for decoder.StackDepth() <= limit {
		if _, err := decoder.ReadToken(); err != nil {
			return false
		}
	}
	return true
}

func entryTooLarge(line int) error {
	return pastLimit(line, phrase.Of("one entry is larger than the limit of %d MiB", MaxEntry/input.MiB))
}

func pastLimit(line int, cause phrase.Phrase) error {
	return &input.Error{Line: line, Cause: cause, Remedy: phrase.Of("check that it is the right file")}
}
