package tools

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run/tools/glob"
)

// entry is a [Tool] that is ready for matching.
type entry struct {
	Tool
	// section is the file that it comes from. That of a user's entry is empty.
	section  *section
	names    []glob.Pattern
	commands []commandPattern
}

// unlisted is the entry of a call that no other matches.
var unlisted = &entry{section: &section{}}

func newEntry(tool Tool, from *section) *entry {
	tool.Effect, tool.Mode = fold(tool.Effect), fold(tool.Mode)
	e := &entry{Tool: tool, section: from}
	for _, name := range tool.Name {
		e.names = append(e.names, glob.New(squash(name)))
	}
	for _, command := range tool.Command {
		e.commands = append(e.commands, strings.Fields(command))
	}
	return e
}

// isNamed reports whether the entry is for a name that has been through [squash].
func (e *entry) isNamed(name string) bool {
	return slices.ContainsFunc(e.names, func(pattern glob.Pattern) bool { return pattern.Matches(name) })
}

// choose returns the first of the entries whose condition holds for the call.
func (f facts) choose(entries []*entry) *entry {
	for _, e := range entries {
		if len(e.When) == 0 || f.holds(e.When) {
			return e
		}
	}
	return unlisted
}

// commandPattern holds patterns for the first words of a command.
type commandPattern []string

// begins reports whether the pattern matches the first of the words, one for one.
func (p commandPattern) begins(words []string) bool {
	return len(words) >= len(p) && slices.EqualFunc(p, words[:len(p)], matchesWord)
}

// matchesWord matches a word that may be a path, part by part. Its query string does not count.
func matchesWord(pattern, word string) bool {
	word, _, _ = strings.Cut(word, "?")
	return slices.EqualFunc(strings.Split(pattern, "/"), strings.Split(word, "/"), func(pattern, part string) bool {
		return glob.New(pattern).Matches(part)
	})
}
