package tools

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// describeShell gives a call for each known command of a script, and one of unknown effect for all its other programs.
func (c *Catalogue) describeShell(tool *Tool, base run.Call, f facts, use Use) Reading {
	state := readProcess(use)
	base.Outcome, base.Running = state.outcome(use.Outcome), state.Status == stillRunning
	reading := Reading{Shell: true}
	if base.Running {
		reading.Task = state.Session
	}

	followed := follow(f.first(tool.Shell))
	var known []invocation
	others, endsInKnown := followed.opaque || len(followed.commands) == 0, false
	for _, cmd := range followed.commands {
		var one invocation
		if one, endsInKnown = c.recognise(cmd); endsInKnown {
			known = append(known, one)
		} else if !slices.Contains(harmless, cmd.words[0]) {
			others = true
		}
	}

	var created string
	for i, answer := range share(state, base.Outcome, known, endsInKnown) {
		calls := known[i].describe(base, answer)
		call := &calls[0]
		if call.Effect == run.Create {
			created = call.Document
		} else if call.Document == "" && (call.Effect == run.Write || call.Effect == run.Share) {
			// The id came through a variable, most likely from a create before. That is too little to replay the write on.
			call.Document, call.Lossy = created, call.Effect == run.Write
		}
		if call.Lossy {
			call.Content = ""
		}
		reading.Calls = append(reading.Calls, calls...)
	}
	if !others {
		base.Effect = run.Read
	}
	if others || len(known) == 0 {
		reading.Calls = append(reading.Calls, base)
	}
	for i := range reading.Calls {
		reading.Calls[i].Inner = i > 0
	}
	return reading
}

func follow(source gjson.Result) *script {
	followed := &script{variables: map[string]string{}}
	if !source.IsArray() {
		followed.source(source.Str, setting{})
		return followed
	}
	var words []string
	for _, word := range source.Array() {
		words = append(words, word.String())
	}
	followed.start(words, unknown, setting{})
	return followed
}

// answer is one command's part of what a shell call returned.
type answer struct {
	outcome run.Outcome
	result  gjson.Result
	// own says that the result is certainly this command's.
	own bool
}

// share deals a shell call's output out to its known commands. A pipe can hide
// an exit code, so lark-cli's own envelope decides wherever it can be told whose it is.
func share(state process, outcome run.Outcome, known []invocation, endsInKnown bool) []answer {
	if len(known) == 0 {
		return nil
	}
	objects := objectsIn(state.Output)
	envelopes := slices.DeleteFunc(slices.Clone(objects), func(object gjson.Result) bool {
		return !object.Get("ok").IsBool() && object.Get("code").Type != gjson.Number
	})
	var all, visible []int
	for i, one := range known {
		if all = append(all, i); !one.captured && !one.rehearsal() {
			visible = append(visible, i)
		}
	}
	anyFailed := slices.ContainsFunc(envelopes, reportsFailure) || len(envelopes) == 0 && complains(state.Output)
	sole := len(known) == 1

	rest := answer{outcome: outcome}
	var owners []int
	switch {
	case len(envelopes) == len(all):
		owners = all
	case len(envelopes) == len(visible) && len(visible) > 0 && !anyFailed:
		owners = visible
	case len(envelopes) < len(all) && len(envelopes) > 0 && outcome != run.OK && len(visible) == len(all):
		owners = all[:len(envelopes)] // the script ended before the others
	case outcome != run.OK && outcome != run.Refused:
	case sole && len(envelopes) == 0 && (anyFailed || outcome == run.Refused && (endsInKnown || state.Exit == nil)):
		rest.outcome = run.Refused
		if state.Exit != nil && *state.Exit == larkNetworkExit {
			rest.outcome = run.TimedOut
		}
	case anyFailed || outcome == run.Refused:
		rest.outcome = run.Pending // something failed, and nothing says what
		if state.Exit == nil && outcome == run.Refused && len(envelopes) == 0 {
			rest.outcome = run.Refused // the framework did not run the script
		}
	}
	if sole && len(envelopes) == 0 {
		rest.result = gjson.Result{Type: gjson.String, Str: state.Output}
		if len(objects) == 1 {
			rest.result = objects[0]
		}
	}

	answers := slices.Repeat([]answer{rest}, len(known))
	for n, i := range owners {
		answers[i] = answer{run.OK, envelopes[n], true}
	}
	return answers
}

const larkNetworkExit = 4

// complains reports whether the shell or a program turned a command down in plain words.
func complains(output string) bool {
	return containsAny(output, []string{"command not found", "Error: unknown ", "Error: required flag"})
}

// rehearsal reports whether the command only says what it would do.
func (one invocation) rehearsal() bool {
	return one.args.Get("dry-run").Exists() || one.args.Get("help").Exists() || one.args.Get("h").Exists()
}

func (one invocation) describe(base run.Call, got answer) []run.Call {
	name := strings.Clone(strings.Join(one.name, " "))
	base.Aliases = slices.Clone(base.Aliases)
	for at, r := range name + " " {
		if r == ' ' {
			base.Aliases = append(base.Aliases, name[:at])
		}
	}
	base.Outcome, base.Effect = got.outcome, effectOfName(name)
	base.Running = base.Running && got.outcome == run.Pending
	f := facts{one.args, got.result}
	if one.rehearsal() {
		base.Effect = run.Read
		return unlisted.describe(base, f)
	}
	doubtful := one.unsure && !got.own
	if doubtful && base.Outcome == run.OK {
		base.Outcome = run.Pending
	}
	calls := f.choose(one.entries).describe(base, f)
	call := &calls[0]
	call.Lossy = call.Lossy || call.WritesDocument() && (doubtful || one.gap)
	if call.Effect == run.Create && call.Outcome == run.OK {
		call.Document = cmp.Or(call.Document, documentIn(got.result.Str))
	}
	return calls
}

// documentIn finds the id or link in output that a filter such as jq has cut down to it.
func documentIn(output string) string {
	last := strings.Trim(output[strings.LastIndex(strings.TrimSpace(output), "\n")+1:], "\" \r\n")
	candidates := append(link.Find(output), last)
	at := slices.IndexFunc(candidates, func(text string) bool {
		ref, ok := link.ParseOrToken(text)
		return ok && ref.MayBeDocument()
	})
	if at < 0 {
		return ""
	}
	return strings.Clone(candidates[at])
}
