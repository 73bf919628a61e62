// Package glob matches the names of tools and commands, for criteria and for the catalogue alike.
//
// In a pattern, * stands for any text, ? for one character, and [a-c] or [!a-c] for one character
// that is or is not in the set. Every other character stands for itself, in any letter case.
package glob

import (
	"path"
	"strings"
)

// slash takes the place of "/", at which [path.Match] would stop a *.
const slash = "\x00"

var toPathSyntax = strings.NewReplacer("/", slash, `\`, `\\`, "[!", "[^")

// Pattern is a pattern that is ready for matching.
type Pattern struct{ syntax string }

// New prepares a pattern. One that is not [Valid] matches nothing.
func New(text string) Pattern {
	return Pattern{syntax: toPathSyntax.Replace(strings.ToLower(text))}
}

// Valid reports whether text is a pattern: it is not blank, and every set in it is closed.
func Valid(text string) bool {
	_, err := path.Match(New(text).syntax, "")
	return err == nil && strings.TrimSpace(text) != ""
}

// Matches reports whether the whole of name fits the pattern.
func (p Pattern) Matches(name string) bool {
	name = strings.ReplaceAll(strings.ToLower(name), "/", slash)
	matches, err := path.Match(p.syntax, name)
	return err == nil && matches
}
