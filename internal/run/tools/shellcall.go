package tools

import (
	"cmp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// followed is what a script was found to do.
type followed struct {
	// listed are the commands that get a call of their own.
	listed []invocation
	// others is the effect of all the rest: Read, Local, or empty if any of it is unknown.
	others run.Effect
	// endsIn is the index of the listed command after which nothing can fail, or -1.
	endsIn int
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
	script := c.follow(m)
	for i, got := range script.answers(state, whole.Outcome) {
		reading.Calls = append(reading.Calls, c.describeCommand(script.listed[i], whole, got)...)
	}
	guessDocuments(reading.Calls)

	whole.Effect = script.others
	if whole.Effect == "" && len(script.listed) == 0 {
		whole.Outcome = scriptOutcome(whole, state.Output)
	}
	if whole.Effect != run.Read || len(script.listed) == 0 {
		reading.Calls = append(reading.Calls, whole)
	}
	for i := range reading.Calls {
		reading.Calls[i].Inner = i > 0
	}
	return reading
}

func (c *Catalogue) follow(m match) followed {
	f := followed{others: run.Read, endsIn: -1}
	commands := 0
	summary := shell.Follow(m.script(), func(command shell.Command) {
		commands++
		f.add(c.recognise(command), command)
	})
	if summary.WritesFiles {
		f.addOther(run.Local)
	}
	didNothing := commands == 0 && !summary.WritesFiles
	// A server's shell may be on another machine, where its files are no longer the agent's own.
	mayBeRemote := f.others == run.Local && m.isOnServer()
	if summary.Opaque || didNothing || mayBeRemote {
		f.addOther("")
	}
	return f
}

func (m match) script() shell.Script {
	source := m.first(m.entry.Shell)
	script := shell.Script{Text: source.Str, PowerShell: m.entry.PowerShell}
	if source.IsArray() {
		for _, word := range source.Array() {
			script.Words = append(script.Words, word.String())
		}
	}
	return script
}

// isOnServer reports whether the tool belongs to an MCP server, and not to the agent itself.
func (m match) isOnServer() bool { return strings.Contains(m.call.Tool, "__") }

func (f *followed) add(one invocation, command shell.Command) {
	if one.isListed() {
		f.endsIn = len(f.listed)
		f.listed = append(f.listed, one)
		return
	}
	f.addOther(one.effect())
	if !command.OnlyPrints() {
		f.endsIn = -1
	}
}

// addOther notes the effect of a command that is not listed. Unknown outweighs Local, which outweighs Read.
func (f *followed) addOther(effect run.Effect) {
	if f.others != "" && effect != run.Read {
		f.others = effect
	}
}

// scriptOutcome is the outcome of unknown programs. They fail, whatever the exit code, if all that they print is a failure.
func scriptOutcome(whole run.Call, output string) run.Outcome {
	output = strings.TrimSpace(output)
	result := unpack(asString(output))
	isOneMessage := result.IsObject() || !strings.Contains(output, "\n") || strings.HasPrefix(output, "Traceback")
	if whole.Outcome != run.OK || !isOneMessage {
		return whole.Outcome
	}
	return match{facts: facts{result: result}, entry: unlisted, call: whole}.judge().Outcome
}

// describeCommand describes one listed command of the shell call whole.
func (c *Catalogue) describeCommand(one invocation, whole run.Call, got answer) []run.Call {
	m := match{facts: facts{args: one.args, result: got.result}, call: whole}
	m.call.Aliases = slices.Concat(whole.Aliases, one.aliases())
	m.call.Outcome, m.call.Running = got.outcome, whole.Running && got.outcome == run.Pending
	if one.isRehearsal() {
		m.entry, m.guess = unlisted, guess{effect: run.Read}
		return c.describe(m)
	}
	m = c.matchCommand(m, one)
	mayNotHaveRun := one.Unsure && !got.certain
	if mayNotHaveRun && m.call.Outcome == run.OK {
		m.call.Outcome = run.Pending
	}
	calls := c.describe(m)
	call := &calls[0]
	if carriesText(*call) && (mayNotHaveRun || one.mayHideFlags) {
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
