package tools

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/link"
)

// invocation is a command that the catalogue knows.
type invocation struct {
	setting
	// name is the program and its subcommands.
	name    []string
	args    gjson.Result
	entries []*Tool
	// gap says that an unknown word may have been any number of flags.
	gap bool
}

// switches are the flags that take no value although a word may follow them.
var switches = []string{"dry-run", "help", "h", "yes"}

// knows reports whether the catalogue has a command of that program.
func (c *Catalogue) knows(program string) bool {
	return slices.ContainsFunc(c.programs, func(pattern string) bool { return matches(pattern, program) })
}

// recognise reads a command's flags into arguments. It reports false for a command that the catalogue lacks.
func (c *Catalogue) recognise(cmd command) (invocation, bool) {
	if !c.knows(cmd.words[0]) {
		return invocation{}, false
	}
	known := invocation{setting: cmd.setting}
	flags := map[string]json.RawMessage{}
	var plain []string
	for words := cmd.words; len(words) > 0; words = words[1:] {
		if !isFlag(words[0]) {
			plain, known.gap = append(plain, words[0]), known.gap || words[0] == unknown
			continue
		}
		flag, value, given := strings.Cut(strings.TrimLeft(words[0], "-"), "=")
		if !given && len(words) > 1 && !isFlag(words[1]) && !slices.Contains(switches, flag) {
			words, value, given = words[1:], words[1], true
		}
		flags[flag] = json.RawMessage("true")
		if given && (value != "false" || !slices.Contains(switches, flag)) {
			flags[flag] = flagValue(value, &cmd.stdin)
		} else if given {
			delete(flags, flag)
		}
	}
	for segment := range strings.FieldsFuncSeq(strings.Join(plain[1:], "/"), func(r rune) bool { return r == '/' || r == '?' }) {
		if _, ok := link.ParseOrToken(segment); ok && flags["_"] == nil {
			flags["_"] = flagValue(segment, &cmd.stdin)
		}
	}
	args, _ := json.Marshal(flags) // every value is valid JSON
	known.args = gjson.ParseBytes(args)

	const longestName = 4
	for _, word := range plain[:min(len(plain), longestName)] {
		if strings.ContainsAny(word, " \n/"+unknown) {
			break
		}
		known.name = append(known.name, word)
	}
	for i := range c.entries {
		if slices.ContainsFunc(c.entries[i].Command, func(pattern string) bool { return begins(plain, pattern) }) {
			known.entries = append(known.entries, &c.entries[i])
		}
	}
	return known, len(known.entries) > 0 && len(known.name) > 0
}

// begins reports whether the first words match a pattern's, one for one. A query string does not count.
func begins(words []string, pattern string) bool {
	wanted := strings.Fields(pattern)
	return len(words) >= len(wanted) && slices.EqualFunc(wanted, words[:len(wanted)], func(want, word string) bool {
		word, _, _ = strings.Cut(word, "?")
		return matches(fold(want), fold(word))
	})
}

// isFlag tells --doc and -q from values such as -1, "- item" and "---".
func isFlag(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	bare := strings.TrimPrefix(strings.TrimPrefix(name, "-"), "-")
	return bare != name && bare != "" && bare[0] >= 'a' && bare[0] <= 'z' && !strings.ContainsAny(bare, " \n")
}

// flagValue follows lark-cli: - is standard input, @path is a file, and @@ is a literal @.
func flagValue(value string, stdin *string) json.RawMessage {
	switch {
	case value == "-":
		value, *stdin = *stdin, unknown // it can be read once
	case strings.HasPrefix(value, "@@"):
		value = value[1:]
	case strings.HasPrefix(value, "@"):
		value = unknown
	}
	if strings.HasPrefix(strings.TrimSpace(value), "{") && json.Valid([]byte(value)) {
		return json.RawMessage(value)
	}
	quoted, _ := json.Marshal(value) // a string always can be
	return quoted
}
