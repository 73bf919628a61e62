package tools

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// errorLine matches a line in which a command-line program reports a failure.
var errorLine = lazyRegexp(`(?im)^\s*(?:error\b|fatal:|npm (?:ERR!|error)|denied:|unauthorized:|GraphQL: |HTTP [45]\d\d|` +
	`.*\bcommand not found|.*\bfailed: |.*\(HTTP [45]\d\d\))`)

// textAnswer is that of a command that prints plain text, such as git push.
// The script's exit code decides if it is this command's. Otherwise the last lines of the output do.
func (f followed) textAnswer(i int, out output) answer {
	one := f.listed[i]
	refusal := answer{outcome: run.Refused, result: asString(out.lastLines())}
	exitedWithFailure := out.outcome == run.Refused && f.endsIn == i
	if out.outcome == run.OK && !one.ExitHidden {
		return answer{outcome: run.OK}
	}
	if out.neverRan() || exitedWithFailure && !one.ExitHidden {
		return refusal // it failed, or an earlier command kept it from running
	}
	succeeded, failed := out.hasLine(one, one.entry.Succeeded), out.hasLine(one, one.entry.Failed)
	showsError := errorLine().MatchString(out.lastLines())
	isAlone := len(f.listed) == 1 && f.others == run.Read
	switch {
	case succeeded && failed:
		return answer{outcome: run.Pending}
	case succeeded:
		return answer{outcome: run.OK, certain: true}
	case out.outcome == run.Pending, out.outcome == run.TimedOut:
		return answer{outcome: out.outcome}
	case failed, exitedWithFailure, showsError && isAlone:
		return refusal
	case showsError, out.outcome == run.Refused:
		return answer{outcome: run.Pending} // something failed, and nothing says what
	}
	return answer{outcome: out.unlessHidden(one, run.OK)}
}

// lastLines is the end of the output, where a program says how it fared.
func (out output) lastLines() string {
	const length = 8192
	return out.rest[max(0, len(out.rest)-length):]
}

// hasLine reports whether the conditions hold with one of the last lines as the command's result.
func (out output) hasLine(one invocation, conditions Conditions) bool {
	for line := range strings.Lines(out.lastLines()) {
		f := facts{args: one.args, result: asString(strings.TrimSpace(line))}
		if f.holds(conditions) {
			return true
		}
	}
	return false
}
