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
	shown := out.signsOf(one.entry)
	isAlone := len(f.listed) == 1 && f.others == run.Read
	switch {
	case shown.succeeded && shown.failed:
		return answer{outcome: run.Pending}
	case shown.succeeded:
		return answer{outcome: run.OK, certain: true}
	case out.outcome == run.Pending, out.outcome == run.TimedOut:
		return answer{outcome: out.outcome}
	case shown.failed, exitedWithFailure, shown.someError && isAlone:
		return refusal
	case shown.someError, out.outcome == run.Refused:
		return answer{outcome: run.Pending} // something failed, and nothing says what
	}
	return answer{outcome: out.unlessHidden(one, run.OK)}
}

// lastLines is the end of the output, where a program says how it fared.
func (out output) lastLines() string {
	const length = 8192
	return out.rest[max(0, len(out.rest)-length):]
}

// signs are what the last lines of an output say of a command.
type signs struct {
	// succeeded and failed say that the entry's conditions of those names hold for a line.
	succeeded, failed bool
	// someError says that a line reports an error, which may be any command's.
	someError bool
}

func (out output) signsOf(e *entry) signs {
	shown, found := out.signs[e]
	if found {
		return shown
	}
	shown.someError = errorLine().MatchString(out.lastLines())
	for line := range strings.Lines(out.lastLines()) {
		f := facts{result: asString(strings.TrimSpace(line))}
		shown.succeeded = shown.succeeded || f.holds(e.Succeeded)
		shown.failed = shown.failed || f.holds(e.Failed)
	}
	out.signs[e] = shown
	return shown
}
