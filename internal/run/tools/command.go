package tools

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/files"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// invocation is one command of a shell call, as the catalogue understands it before it looks at the output.
type invocation struct {
	shell.Setting
	number  int
	program program
	// name is the program and its subcommands.
	name []string
	args gjson.Result
	// entries are those that match the command's first words.
	entries []*entry
	// entry and guess are what its arguments alone make of it.
	entry *entry
	guess guess
	reach files.Reach
	// fileText is the text that the entry's content file had when the command started.
	fileText string
	// mayHideFlags says that one of its words is unknown, and may have been any number of flags.
	mayHideFlags bool
}

// recognise finds the entries for a command, and reads its flags into arguments.
func (c *Catalogue) recognise(command shell.Command) invocation {
	p, described := c.programs[command.Words[0]]
	if !described {
		p.Name = command.Words[0]
	}
	one := invocation{Setting: command.Setting, number: command.Number, program: p, entry: unlisted, reach: files.AnyFiles}
	candidates := c.entriesOfProgram(p.Name)
	if len(candidates) == 0 {
		return one
	}
	line := p.parse(command)
	for _, e := range candidates {
		matches := slices.ContainsFunc(e.commands, func(pattern commandPattern) bool { return pattern.begins(line.plain) })
		// ./scripts/test is somebody's own program, and not the ordinary one of that name.
		if matches && (!e.section.Ordinary || isInstalledIn(command.Folder)) {
			one.entries = append(one.entries, e)
		}
	}
	if id := c.documentAmong(line.plain[1:]); id != "" {
		line.flags["_"] = asJSON(id)
	}
	line.flags["_words"], _ = json.Marshal(line.plain[1:]) // a list of strings always can be
	one.name, one.args = commandName(line.plain), asObject(line.flags)
	one.mayHideFlags = slices.ContainsFunc(line.plain, shell.IsUnknown)
	m := c.matchCommand(match{facts: facts{args: one.args}}, one)
	one.entry, one.guess = m.entry, m.effect()
	// The tool's own word on files outranks that of the endpoint which it called.
	one.reach = cmp.Or(fold(facts{args: one.args}.choose(one.entries).Touches), m.reach())
	if one.entry != unlisted && one.args.Get("help").Exists() {
		one.reach = files.NoFiles
	}
	if name := m.first(m.entry.ContentFile); name.Exists() {
		one.fileText = command.ReadFile(name.String())
	}
	return one
}

// isInstalledIn reports whether a program in that folder is an installed one.
func isInstalledIn(folder string) bool {
	isSystemFolder := strings.HasPrefix(folder, "/") && strings.HasSuffix(folder, "bin/")
	return folder == "" || isSystemFolder || strings.HasSuffix(folder, "/.bin/") || strings.HasSuffix(folder, "venv/bin/")
}

// matchCommand chooses among a command's entries.
func (c *Catalogue) matchCommand(m match, one invocation) match {
	m.entry = m.choose(one.entries)
	switch {
	case m.entry.Request != nil:
		return c.followRequest(m)
	case len(m.entry.Code) > 0:
		m.guess = guessFromCode(m.first(m.entry.Code).Str)
	case m.entry != unlisted && m.entry.Effect == "":
		m.guess = guessFromName(strings.Join(one.name, " "))
	}
	return m
}

func (c *Catalogue) entriesOfProgram(name string) []*entry {
	entries, found := c.byProgram[name]
	if found || strings.Contains(name, shell.Unknown) {
		return entries
	}
	for _, e := range c.entries {
		if slices.ContainsFunc(e.commands, func(pattern commandPattern) bool { return pattern[0].matches(name) }) {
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
	name := make([]string, end)
	for i := range name {
		name[i] = strings.Clone(plain[i]) // it may be kept for longer than the script's text
	}
	return name
}

// aliases returns the names by which a tool pattern finds the command: its first word, its first two, and so on.
func (one invocation) aliases() []string {
	aliases := make([]string, len(one.name))
	for i := range one.name {
		aliases[i] = strings.Join(one.name[:i+1], " ")
	}
	return aliases
}

// isRehearsal reports whether the command only says what it would do.
func (one invocation) isRehearsal() bool {
	asksForHelp := one.args.Get("help").Exists() || one.args.Get("h").Exists() && one.program.isSwitch("h")
	return asksForHelp || one.args.Get("dry-run").Exists()
}

// effect is what the command does, as far as its words tell.
func (one invocation) effect() run.Effect {
	if one.entry != unlisted && one.isRehearsal() {
		return run.Read
	}
	return one.guess.effect
}

// isListed reports whether the command gets a call of its own in the record. An everyday one does only if it is an action.
func (one invocation) isListed() bool {
	if one.entry.section.Ordinary {
		return one.guess.isAction() && !one.isRehearsal()
	}
	return slices.ContainsFunc(one.entries, func(e *entry) bool { return !e.section.Ordinary }) || one.entry != unlisted
}

// printsText reports whether the command answers in plain words, and not in JSON.
func (one invocation) printsText() bool {
	return one.entry.section.Ordinary && one.entry.Request == nil || len(one.entry.Succeeded) > 0
}
