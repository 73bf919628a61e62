package tools

import (
	"cmp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// describeShell gives a call for each listed command of a script, and one more for all its other programs.
func (c *Catalogue) describeShell(m match, use Use) Reading {
	state := readProcess(use)
	whole := m.call
	whole.Outcome, whole.Running = state.outcome(use.Outcome), state.Status == stillRunning
	reading := Reading{Shell: true}
	if whole.Running {
		reading.Task = state.Session
	}
	script := c.scriptOf(m, use, state, whole.Outcome)
	reading.Calls = c.describeCommands(script, whole, state)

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

// described is a listed command and the calls that it gave.
type described struct {
	calls []run.Call
	// creator is the create whose output gave this command its document, as through ID=$(...), or nil.
	creator *run.Call
}

func (c *Catalogue) describeCommands(script followed, whole run.Call, state process) []run.Call {
	var commands []described
	creates := map[int]*run.Call{}
	for i, got := range script.answers(state, whole.Outcome) {
		one := script.listed[i]
		m := c.matchAnswer(one, whole, got)
		var d described
		if origin, found := shell.Origin(m.first(m.entry.Document).String()); found && creates[origin] != nil {
			d.creator = creates[origin]
			m.document = d.creator.Document
		}
		d.calls = c.describe(m)
		if d.calls[0].Effect == run.Create {
			creates[one.number] = &d.calls[0]
		}
		d.informCreator(got)
		commands = append(commands, d)
	}
	c.findOnlyCreated(commands, creates, state.Output)
	var calls []run.Call
	for _, d := range commands {
		calls = append(calls, d.withDocument(len(creates))...)
	}
	return calls
}

// matchAnswer puts a listed command of the shell call whole together with its answer.
func (c *Catalogue) matchAnswer(one invocation, whole run.Call, got answer) match {
	m := match{facts: facts{args: one.args, result: got.result}, call: whole, isCommand: true, filtered: one.Piped}
	m.readFile = func(string) string { return one.fileText }
	m.call.Aliases = slices.Concat(whole.Aliases, one.aliases())
	m.call.Outcome, m.call.Running = got.outcome, whole.Running && got.outcome == run.Pending
	if one.isRehearsal() {
		m.entry, m.guess = unlisted, guess{effect: run.Read}
		return m
	}
	mayNotHaveRun := one.Unsure && !got.certain
	if mayNotHaveRun && m.call.Outcome == run.OK {
		m.call.Outcome = run.Pending
	}
	m.doubtful = mayNotHaveRun || one.mayHideFlags
	return c.matchCommand(m, one)
}

// informCreator passes on what a command's own answer shows of the create whose output was captured.
func (d described) informCreator(got answer) {
	call := d.calls[0]
	if d.creator == nil || !got.certain || call.Outcome != run.OK {
		return
	}
	d.creator.Document = cmp.Or(d.creator.Document, call.Document)
	d.creator.Outcome, d.creator.Running = run.OK, false
}

// findOnlyCreated looks in the output for the document of a script's only create, if no command names any other.
func (c *Catalogue) findOnlyCreated(commands []described, creates map[int]*run.Call, output string) {
	namesOne := slices.ContainsFunc(commands, func(d described) bool { return d.calls[0].Document != "" })
	if len(creates) != 1 || namesOne {
		return
	}
	for _, create := range creates {
		if create.Outcome != run.Refused {
			create.Document = c.documentIn(output)
		}
	}
}

// withDocument returns the calls with the document that their script created for them, as far as that is known by its end.
func (d described) withDocument(creates int) []run.Call {
	for i := range d.calls {
		call := &d.calls[i]
		if d.creator != nil {
			call.Document = cmp.Or(call.Document, d.creator.Document)
		}
		// A write whose document is not known would be replayed on the wrong one.
		toOnlyCreate := d.creator != nil && creates == 1
		if call.Effect == run.Write && call.Document == "" && !toOnlyCreate {
			call.Content, call.Lossy, call.Edit = "", true, nil
		}
	}
	return d.calls
}
