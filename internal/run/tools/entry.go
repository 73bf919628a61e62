package tools

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/glob"
)

// entry is a [Tool] that is ready for matching.
type entry struct {
	Tool
	// section is the file that it comes from.
	section           *section
	names, exactNames []glob.Pattern
	commands          []commandPattern
}

// ownSection stands for the settings, where the user's entries come from.
var ownSection = &section{}

// unlisted is the entry of a call that no other matches.
var unlisted = &entry{section: &section{}}

func newEntry(tool Tool, from *section) *entry {
	tool.Effect, tool.Mode = fold(tool.Effect), fold(tool.Mode)
	if len(tool.Records) > 0 || tool.ReadBack != nil {
		tool.Effect = run.Change
	}
	e := &entry{Tool: tool, section: from}
	for _, name := range tool.Name {
		e.names = append(e.names, glob.New(squash(name)))
	}
	for _, name := range tool.ExactName {
		e.exactNames = append(e.exactNames, glob.New(name))
	}
	for _, command := range tool.Command {
		e.commands = append(e.commands, newCommandPattern(command))
	}
	return e
}

func (e *entry) isOwn() bool { return e.section == ownSection }

// isGeneral reports whether the entry is a built-in one that belongs to no platform.
func (e *entry) isGeneral() bool { return !e.isOwn() && e.section.Platform == "" }

// isNamed reports whether the entry is for a tool, whose spellings have been through [squash].
func (e *entry) isNamed(tool string, squashed []string) bool {
	return matchesAny(e.exactNames, tool) || slices.ContainsFunc(squashed, func(name string) bool { return matchesAny(e.names, name) })
}

func matchesAny(patterns []glob.Pattern, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern glob.Pattern) bool { return pattern.Matches(name) })
}

// admits reports whether the entry's own condition holds for the call.
func (f facts) admits(e *entry) bool {
	if len(e.When) == 0 {
		return true
	}
	f.args = e.section.Arguments.plain(f.args)
	return f.holds(e.When)
}

// choose returns the first of the entries whose condition holds for the call.
func (f facts) choose(entries []*entry) *entry {
	for _, e := range entries {
		if f.admits(e) {
			return e
		}
	}
	return unlisted
}

// commandPattern holds patterns for the first words of a command.
type commandPattern []wordPattern

func newCommandPattern(command string) commandPattern {
	var p commandPattern
	for word := range strings.FieldsSeq(command) {
		var parts wordPattern
		for part := range strings.SplitSeq(word, "/") {
			parts = append(parts, glob.New(part))
		}
		p = append(p, parts)
	}
	return p
}

// begins reports whether the pattern matches the first of the words, one for one.
func (p commandPattern) begins(words []string) bool {
	return len(words) >= len(p) && slices.EqualFunc(p, words[:len(p)], wordPattern.matches)
}

// wordPattern holds a pattern for each part of a word, which may be a path.
type wordPattern []glob.Pattern

// matches leaves out a word's query string.
func (p wordPattern) matches(word string) bool {
	word, _, _ = strings.Cut(word, "?")
	if strings.Count(word, "/") != len(p)-1 {
		return false
	}
	for _, pattern := range p {
		var part string
		part, word, _ = strings.Cut(word, "/")
		if !pattern.Matches(part) {
			return false
		}
	}
	return true
}
