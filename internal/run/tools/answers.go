package tools

import (
	"slices"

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
	// envelopes are the objects that say whether a command succeeded, by "ok" or by "code".
	envelopes []gjson.Result
}

func newOutput(state process, outcome run.Outcome) output {
	out := output{process: state, outcome: outcome, objects: objectsIn(state.Output)}
	for _, object := range out.objects {
		if object.Get("ok").IsBool() || object.Get("code").Type == gjson.Number {
			out.envelopes = append(out.envelopes, object)
		}
	}
	return out
}

// complaints are the plain words with which a shell or a program turns a command down.
var complaints = []string{"command not found", "Error: unknown ", "Error: required flag"}

func (out output) showsFailure() bool {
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
	out := newOutput(state, outcome)
	if len(f.listed) == 1 && len(out.envelopes) == 0 {
		return []answer{f.soleAnswer(out)}
	}
	answers := slices.Repeat([]answer{{outcome: out.sharedOutcome()}}, len(f.listed))
	owners := f.owners(out)
	for n, i := range owners {
		answers[i] = answer{outcome: run.OK, result: out.envelopes[n], certain: true}
	}
	if len(owners) > 0 {
		for i := range answers {
			if !answers[i].certain {
				answers[i].outcome = outcome
			}
		}
	}
	return answers
}

// owners returns, for each envelope, the index of the command that printed it. It returns nil if that is not clear.
func (f followed) owners(out output) []int {
	var all, visible []int
	for i, one := range f.listed {
		all = append(all, i)
		if !one.Captured && !one.isRehearsal() {
			visible = append(visible, i)
		}
	}
	count := len(out.envelopes)
	endedEarly := out.outcome != run.OK && count < len(all)
	switch {
	case count == len(all):
		return all
	case count == len(visible) && !out.showsFailure(): // a captured command still prints its failure
		return visible
	case endedEarly && len(visible) == len(all):
		return all[:count]
	}
	return nil
}

// sharedOutcome is the outcome of commands whose own answers cannot be told apart.
func (out output) sharedOutcome() run.Outcome {
	neverRan := out.outcome == run.Refused && out.Exit == nil && len(out.envelopes) == 0
	switch {
	case neverRan:
		return run.Refused
	case out.outcome == run.Refused, out.outcome == run.OK && out.showsFailure():
		return run.Pending // something failed, and nothing says what
	}
	return out.outcome
}

// soleAnswer is that of a script's only listed command, when the output holds no envelope.
func (f followed) soleAnswer(out output) answer {
	got := answer{outcome: out.sharedOutcome(), result: gjson.Result{Type: gjson.String, Str: out.Output}}
	if len(out.objects) == 1 {
		got.result = out.objects[0]
	}
	ended := out.outcome == run.OK || out.outcome == run.Refused
	failed := out.showsFailure() || out.outcome == run.Refused && f.endsInListed
	if !ended || !failed {
		return got
	}
	got.outcome = run.Refused
	if exit := out.exitCode(); exit != 0 && exit == f.listed[0].program.NetworkExit {
		got.outcome = run.TimedOut
	}
	return got
}
