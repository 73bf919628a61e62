package tools

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// followed is what a script was found to do.
type followed struct {
	// listed are the commands that get a call of their own.
	listed []invocation
	// hasOthers says that the script also does things of unknown effect.
	hasOthers bool
	// endsInListed says that the script's exit code is that of the last listed command.
	endsInListed bool
}

// describeShell gives a call for each listed command of a script, and one more for all its other programs.
func (c *Catalogue) describeShell(m match, use Use) Reading {
	state := readProcess(use)
	whole := m.call
	whole.Outcome, whole.Running = state.outcome(use.Outcome), state.Status == stillRunning
	reading := Reading{Shell: true}
	if whole.Running {
		reading.Task = state.Session
	}
	script := c.follow(m.first(m.entry.Shell))
	for i, got := range script.answers(state, whole.Outcome) {
		reading.Calls = append(reading.Calls, c.describeCommand(script.listed[i], whole, got)...)
	}
	guessDocuments(reading.Calls)

	whole.Effect = run.Read
	if script.hasOthers {
		whole.Effect = ""
	}
	if script.hasOthers || len(script.listed) == 0 {
		reading.Calls = append(reading.Calls, whole)
	}
	for i := range reading.Calls {
		reading.Calls[i].Inner = i > 0
	}
	return reading
}

func (c *Catalogue) follow(source gjson.Result) followed {
	script := shell.Script{Text: source.Str}
	if source.IsArray() {
		for _, word := range source.Array() {
			script.Words = append(script.Words, word.String())
		}
	}
	var f followed
	commands := 0
	summary := shell.Follow(script, func(command shell.Command) {
		commands++
		one := c.recognise(command)
		f.endsInListed = len(one.entries) > 0 && !one.isOrdinary()
		f.hasOthers = f.hasOthers || len(one.entries) == 0
		if f.endsInListed {
			f.listed = append(f.listed, one)
		}
	})
	f.hasOthers = f.hasOthers || summary.Opaque || summary.WritesFiles || commands == 0
	return f
}

// describeCommand describes one command of the shell call whole.
func (c *Catalogue) describeCommand(one invocation, whole run.Call, got answer) []run.Call {
	m := match{facts: facts{args: one.args, result: got.result}, call: whole}
	m.entry = m.choose(one.entries)
	m.call.Aliases = slices.Concat(whole.Aliases, one.aliases())
	m.call.Outcome, m.call.Effect = got.outcome, effectOfName(strings.Join(one.name, " "))
	m.call.Running = whole.Running && got.outcome == run.Pending
	if one.isRehearsal() {
		m.entry, m.call.Effect = unlisted, run.Read
		return c.describe(m)
	}
	mayNotHaveRun := one.Unsure && !got.certain
	if mayNotHaveRun && m.call.Outcome == run.OK {
		m.call.Outcome = run.Pending
	}
	calls := c.describe(m)
	call := &calls[0]
	if call.WritesDocument() && (mayNotHaveRun || one.mayHideFlags) {
		call.Content, call.Lossy = "", true
	}
	if call.Effect == run.Create && call.Outcome == run.OK {
		call.Document = cmp.Or(call.Document, c.documentIn(got.result.Str))
	}
	return calls
}

// guessDocuments gives a write or a share whose id came through a variable the document that the script created before.
// That is too little to replay a write on.
func guessDocuments(calls []run.Call) {
	created := ""
	for i := range calls {
		call := &calls[i]
		switch {
		case call.Effect == run.Create:
			created = call.Document
		case call.Document != "":
		case call.Effect == run.Share:
			call.Document = created
		case call.Effect == run.Write:
			call.Document, call.Content, call.Lossy = created, "", true
		}
	}
}
