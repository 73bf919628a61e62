package tools

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/glob"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// invocation is one command of a shell call, as the catalogue understands it before it looks at the output.
type invocation struct {
	shell.Setting
	program program
	// name is the program and its subcommands.
	name []string
	args gjson.Result
	// entries are those that match the command's first words.
	entries []*entry
	// mayHideFlags says that one of its words is unknown, and may have been any number of flags.
	mayHideFlags bool
}

// recognise finds the entries for a command, and reads its flags into arguments.
func (c *Catalogue) recognise(command shell.Command) invocation {
	p, described := c.programs[command.Words[0]]
	if !described {
		p.Name = command.Words[0]
	}
	one := invocation{Setting: command.Setting, program: p}
	candidates := c.entriesOfProgram(p.Name)
	if len(candidates) == 0 {
		return one
	}
	line := p.parse(command)
	for _, e := range candidates {
		if slices.ContainsFunc(e.commands, func(pattern commandPattern) bool { return pattern.begins(line.plain) }) {
			one.entries = append(one.entries, e)
		}
	}
	if id := c.documentAmong(line.plain[1:]); id != "" {
		line.flags["_"] = asJSON(id)
	}
	one.name, one.args = commandName(line.plain), asObject(line.flags)
	one.mayHideFlags = slices.Contains(line.plain, shell.Unknown)
	return one
}

func (c *Catalogue) entriesOfProgram(name string) []*entry {
	entries, found := c.byProgram[name]
	if found || strings.Contains(name, shell.Unknown) {
		return entries
	}
	for _, e := range c.entries {
		if slices.ContainsFunc(e.commands, func(pattern commandPattern) bool { return glob.New(pattern[0]).Matches(name) }) {
			entries = append(entries, e)
		}
	}
	if len(c.byProgram) >= maxSearches {
		clear(c.byProgram)
	}
	c.byProgram[strings.Clone(name)] = entries
	return entries
}

// documentAmong returns the first document id that is one of the words, or a part of a path among them.
func (c *Catalogue) documentAmong(words []string) string {
	for _, word := range words {
		for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '/' || r == '?' }) {
			if c.isDocument(part) {
				return part
			}
		}
	}
	return ""
}

// commandName returns the program and the words after it that may be subcommands.
func commandName(plain []string) []string {
	const longest = 4
	end := 1
	for end < min(len(plain), longest) && !strings.ContainsAny(plain[end], " \n/"+shell.Unknown) {
		end++
	}
	return plain[:end]
}

// aliases returns the names by which a tool pattern finds the command: its first word, its first two, and so on.
func (one invocation) aliases() []string {
	aliases := make([]string, len(one.name))
	for i := range one.name {
		aliases[i] = strings.Clone(strings.Join(one.name[:i+1], " "))
	}
	return aliases
}

// isRehearsal reports whether the command only says what it would do.
func (one invocation) isRehearsal() bool {
	return one.args.Get("dry-run").Exists() || one.args.Get("help").Exists() || one.args.Get("h").Exists()
}

// isOrdinary reports whether the command is an everyday one, such as ls, that needs no call of its own in the record.
func (one invocation) isOrdinary() bool {
	e := facts{args: one.args}.choose(one.entries)
	return e.section.Platform == "" && len(e.section.Tools) > 0 && e.Effect == run.Read
}
