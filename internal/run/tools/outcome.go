package tools

import (
	"cmp"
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
	// brokenLines are failures that may come after the service has done the work.
	brokenLines = []string{
		"econnreset", "connection reset", "connection closed", "socket hang up", "unexpected eof", "fetch failed", "network error", `"network"`,
		"bad gateway", "service unavailable", "internal server error", "status code 5", "http 5",
		": eof", "broken pipe", "context canceled", "aborterror", "operation was aborted", "deadline exceeded", "timed out",
	}
	errorFields = Paths{"result.error", "result.errorMessage", "result.message", "result.msg", "result.status"}
)

// judge returns the call with its effect and its outcome. It looks inside the result for what the log's own flag misses.
func (m match) judge() run.Call {
	call := m.call
	call.Effect = cmp.Or(m.entry.Effect, call.Effect)
	switch {
	case call.Unanswered():
	case isLostResult(m.result.Str):
		call.Outcome = run.Pending
	case m.holds(m.entry.Unanswered):
		call.Outcome = run.TimedOut
	case m.failed():
		call.Outcome = failure(call.Effect, m.facts)
	case m.holds(m.entry.Running):
		call.Outcome, call.Running = run.Pending, true
	default:
		call.Outcome = run.OK
	}
	return call
}

func (m match) failed() bool {
	if m.call.Outcome == run.Refused || m.holds(m.entry.Failed) || reportsFailure(m.result) {
		return true
	}
	return m.call.Outcome == "" && saysError(m.result.Str)
}

// isLostResult reports whether text is what a framework puts in place of a result that never came.
func isLostResult(text string) bool {
	start := opening(text)
	return start == "aborted" || hasAnyPrefix(start, lostResults)
}

// failure tells a definite refusal from a failure after which nobody knows what happened.
func failure(effect run.Effect, f facts) run.Outcome {
	parts := []string{opening(f.result.Str)}
	for _, field := range errorFields {
		parts = append(parts, opening(f.get(field).Raw))
	}
	text := strings.Join(parts, "\n")
	badArgument := containsAny(text, []string{"invalid", "validation"}) // such as one called timeout
	if !badArgument && containsAny(text, timeouts) || effect != run.Read && containsAny(text, brokenLines) {
		return run.TimedOut
	}
	return run.Refused
}

// reportsFailure knows the ways in which tools of any kind return a failure as a normal result.
func reportsFailure(result gjson.Result) (failed bool) {
	if !result.IsObject() {
		return false
	}
	result.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "error", "isError", "is_error":
			failed = isFilled(value)
		case "ok", "success":
			failed = value.Type == gjson.False
		case "status": // not "failed", which a look-up may truly report of a job or an order
			failed = slices.Contains([]string{"error", "timeout", "timed_out"}, fold(value.Str))
		}
		return !failed
	})
	return failed
}

// saysError reports whether text is an error message, for formats that have no flag for one.
func saysError(text string) bool {
	const short = 120
	start := opening(text)
	first, _, _ := strings.Cut(start, " ")
	line, _, _ := strings.Cut(start, "\n")
	switch {
	case strings.HasSuffix(first, "error:"), strings.HasSuffix(first, "exception:"), strings.HasPrefix(start, "错误："):
		return true
	case strings.TrimRight(first, ".!") == "error":
		return len(text) <= short || strings.Contains(line, ":") // not an article on error handling
	case len(text) <= short && (hasAnyPrefix(start, timeouts) || containsAny(start, []string{" timed out", "请求超时"})):
		return true
	}
	return hasAnyPrefix(start, []string{"an error occurred", "traceback (most recent call last)", "<tool_use_error>", "tool call error", "mcp error"})
}
