package tools

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// answer is one command's part of what a shell call returned.
type answer struct {
	outcome run.Outcome
	result  gjson.Result
	// certain says that the result is this command's own, so the command ran exactly once.
	certain bool
}

// output is what a shell call printed, and how it ended.
type output struct {
	process
	outcome run.Outcome
	objects []gjson.Result
	// envelopes are the objects that say whether a command succeeded, as by "ok" or by "code".
	envelopes []gjson.Result
	// rest is the output without the envelopes, and cut what a pipe has left of others.
	rest string
	cut  fragment
	// signs keeps what the output shows for each entry that prints text, since many commands may share one.
	signs map[*entry]signs
}

func newOutput(state process, outcome run.Outcome, piped bool) output {
	out := output{process: state, outcome: outcome, objects: objectsIn(state.Output), signs: map[*entry]signs{}}
	var rest strings.Builder
	text := state.Output
	for _, object := range out.objects {
		if object.Get("ok").IsBool() || object.Get("code").Type == gjson.Number || reportsFailure(object) {
			out.envelopes = append(out.envelopes, object)
			before, after, _ := strings.Cut(text, object.Raw)
			rest.WriteString(before)
			text = after
		}
	}
	out.rest = rest.String() + text
	if piped && !gjson.Valid(out.rest) {
		out.cut = readFragment(out.rest)
	}
	return out
}

// complaints are the plain words with which a shell or a program turns a command down.
var complaints = []string{"command not found", "is not recognized as", "Error: unknown ", "Error: required flag", "curl: ("}

func (out output) showsFailure() bool {
	if out.cut.failed {
		return true
	}
	if len(out.envelopes) > 0 {
		return slices.ContainsFunc(out.envelopes, reportsFailure)
	}
	return containsAny(out.Output, complaints)
}

// answers divides a shell call's output among the listed commands.
// A pipe can hide an exit code, so an envelope decides wherever it is clear whose it is.
func (f followed) answers(state process, outcome run.Outcome) []answer {
	if len(f.listed) == 0 {
		return nil
	}
	piped := slices.ContainsFunc(f.listed, func(one invocation) bool { return one.Piped })
	out := newOutput(state, outcome, piped)
	answers := make([]answer, len(f.listed))
	var withJSON []int
	for i, one := range f.listed {
		if one.printsText() {
			answers[i] = f.textAnswer(i, out)
		} else {
			withJSON = append(withJSON, i)
		}
	}
	if len(withJSON) == 1 && len(out.envelopes) == 0 {
		answers[withJSON[0]] = f.soleAnswer(withJSON[0], out)
		return answers
	}
	owners := f.owners(withJSON, out)
	withoutEnvelope := outcome
	if len(owners) == 0 {
		withoutEnvelope = out.sharedOutcome()
	}
	for _, i := range withJSON {
		answers[i] = answer{outcome: out.unlessHidden(f.listed[i], withoutEnvelope)}
	}
	for n, i := range owners {
		answers[i] = answer{outcome: run.OK, result: out.envelopes[n], certain: true}
	}
	return answers
}

// owners returns, for each envelope, which of the candidates printed it. It returns nil if that is not clear.
func (f followed) owners(candidates []int, out output) []int {
	visible := slices.DeleteFunc(slices.Clone(candidates), func(i int) bool { return f.listed[i].Captured || f.listed[i].isRehearsal() })
	count := len(out.envelopes)
	endedEarly := out.outcome != run.OK && count < len(candidates)
	switch {
	case count == len(candidates):
		return candidates
	case count == len(visible) && !out.showsFailure(): // a captured command still prints its failure
		return visible
	case endedEarly && len(visible) == len(candidates):
		return candidates[:count]
	}
	return nil
}

// sharedOutcome is the outcome of commands whose own answers cannot be told apart.
func (out output) sharedOutcome() run.Outcome {
	switch {
	case out.neverRan() && len(out.envelopes) == 0:
		return run.Refused
	case out.outcome == run.Refused, out.outcome == run.OK && out.showsFailure():
		return run.Pending // something failed, and nothing says what
	}
	return out.outcome
}

// neverRan reports whether the framework refused the call, so that no script gave an exit code.
func (out output) neverRan() bool { return out.outcome == run.Refused && out.Exit == nil }

// unlessHidden turns a success into no answer if a failure of the command would have looked just the same.
func (out output) unlessHidden(one invocation, outcome run.Outcome) run.Outcome {
	if outcome != run.OK || !one.ExitHidden || !one.ErrorsHidden || out.cut.succeeded {
		return outcome
	}
	words := strings.TrimFunc(out.rest, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	tellsNothing := out.cut.object.Exists() || slices.Contains([]string{"", "null", "false", "Bash completed with no output"}, words)
	if one.Captured || tellsNothing {
		return run.Pending
	}
	return run.OK
}

// soleAnswer is that of a script's only command that prints JSON, when the output holds no envelope.
func (f followed) soleAnswer(i int, out output) answer {
	one := f.listed[i]
	got := answer{outcome: out.unlessHidden(one, out.sharedOutcome()), result: asString(out.Output)}
	if out.cut.object.Exists() {
		got.result = out.cut.object
	} else if len(out.objects) == 1 {
		got.result = out.objects[0]
	}
	ended := out.outcome == run.OK || out.outcome == run.Refused
	failed := out.showsFailure() || out.outcome == run.Refused && f.endsIn == i
	if !ended || !failed {
		return got
	}
	got.outcome = run.Refused
	if slices.Contains(one.program.NetworkExits, out.exitCode()) {
		got.outcome = run.TimedOut
	}
	return got
}
