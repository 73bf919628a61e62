package tools

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

var (
	// lostResults begin the texts that frameworks put in place of a result that never came.
	lostResults = []string{
		"[openclaw] missing tool result", "[tool result missing", "[request interrupted", "no result provided",
		"aborted by user", "interrupted by user",
	}
	timeouts = []string{"timed out", "timeout", "timed_out", "timedout", "deadline exceeded", "deadline_exceeded", "超时"}
	// breakdowns are failures that may come after the service has done the work.
	breakdowns = []string{
		"econnreset", "connection reset", "connection closed", "socket hang up", "unexpected eof", "fetch failed", "network error", `"network"`,
		"bad gateway", " server error", "service unavailable", "status code 5", "http 5",
		": eof", "broken pipe", "context canceled", "aborterror", "operation was aborted", "deadline exceeded", "timed out",
	}
	// reasonKeys are the members of a result that may say why it failed.
	reasonKeys = strings.Fields("error errors errorMessage message msg errmsg status type content")
)

// judge returns the call with its effect and its outcome. It looks inside the result for what the log's own flag misses.
// Every tool, and every command of a shell call, is judged here.
func (m match) judge() run.Call {
	call, does := m.call, m.effect()
	call.Effect, call.Repeatable = does.effect, does.repeatable
	if call.Unanswered() {
		return call
	}
	report, failed := m.failure(call.Effect)
	switch {
	case isLostResult(m.result.Str):
		call.Outcome = run.Pending
	case m.holds(m.entry.Unanswered), failed && mayHaveWorked(report, call.Effect):
		call.Outcome = run.TimedOut
	case failed:
		call.Outcome = run.Refused
	case m.holds(m.entry.Running):
		call.Outcome, call.Running = run.Pending, true
	default:
		call.Outcome = run.OK
	}
	return call
}

// effect returns what the entry says that the call does, or else the guess.
func (m match) effect() guess {
	switch m.entry.Effect {
	case "":
		return guess{effect: m.guess.effect, repeatable: m.guess.repeatable || m.entry.Repeatable}
	case unknownEffect:
		return guess{}
	}
	return guess{effect: m.entry.Effect, repeatable: m.entry.Repeatable}
}

// failure reports whether the call failed, and returns the part of its result that says why.
func (m match) failure(effect run.Effect) (report gjson.Result, failed bool) {
	// An agent's own read, such as that of a log file, may return any text. If the log says that it went well, it did.
	returnsAnyText := m.entry.isGeneral() && m.entry.Effect == run.Read && m.result.Type == gjson.String
	if returnsAnyText && m.call.Outcome == run.OK {
		return gjson.Result{}, false
	}
	if !m.isCommand && m.holds(m.entry.Succeeded) {
		return gjson.Result{}, false
	}
	if report, found := failureIn(m.result, effect); found {
		return report, true
	}
	failsInOwnWay := m.holds(m.entry.Failed) || m.lacksExpected()
	return m.result, m.call.Outcome == run.Refused || failsInOwnWay || m.endedAsFailed(effect)
}

// lacksExpected knows the refusal of a tool that passes on an answer's data and drops its code.
// A command's output is not judged this way, since a filter may have cut it down.
func (m match) lacksExpected() bool {
	if len(m.entry.Expects) == 0 || m.isCommand || !m.result.IsObject() {
		return false
	}
	// An HTTP client wraps the answer, which then speaks for itself.
	isWrapped := len(payloadsOf(m.result, run.Change)) > 0
	claimsSuccess := saysSuccess(m.result) || m.result.Get("code").Raw == "0"
	return !isWrapped && !claimsSuccess && !m.first(m.entry.Expects).Exists()
}

// endedAsFailed knows the answers that are a failure only of an action. A read may truly report them of something else.
func (m match) endedAsFailed(effect run.Effect) bool {
	if !(guess{effect: effect}).isAction() {
		return false
	}
	status := within(m.result, "status").Str
	isEcho := strings.Contains(m.args.Raw, `"`+status+`"`)
	if slices.Contains([]string{"failed", "failure"}, fold(status)) && !isEcho {
		return true
	}
	exitCode := m.first(Paths{"result.exit_code", "result.exitCode", "result.returncode"})
	return exitCode.Int() != 0 || hasAnyPrefix(opening(m.result.Str), shortErrorOpenings)
}

// isLostResult reports whether text is what a framework puts in place of a result that never came.
func isLostResult(text string) bool {
	start := opening(text)
	return start == "aborted" || hasAnyPrefix(start, lostResults)
}

// mayHaveWorked tells a failure after which nobody knows what happened from a definite refusal.
func mayHaveWorked(report gjson.Result, effect run.Effect) bool {
	parts := []string{opening(report.Str)}
	for _, key := range reasonKeys {
		parts = append(parts, opening(within(report, key).Raw))
	}
	reason := strings.Join(parts, "\n")
	aboutAnArgument := containsAny(reason, []string{"invalid", "validation"}) // such as one that is called timeout
	if containsAny(reason, timeouts) && !aboutAnArgument {
		return true
	}
	if effect == run.Read || effect == run.Local {
		return false
	}
	return containsAny(reason, breakdowns) || isServerError(report)
}

func isServerError(report gjson.Result) bool {
	return slices.ContainsFunc(statusKeys, func(key string) bool {
		status := within(report, key)
		return isHTTPFailure(status) && status.Num >= 500
	})
}
