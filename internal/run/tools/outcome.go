package tools

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

var (
	// lostResults begin the texts that frameworks put in place of a result that never came.
	lostResults = []string{
		"[openclaw] missing tool result", "[tool result missing", "[request interrupted", "no result provided", "aborted by user", "interrupted by user",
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

// outcome looks inside the result for what the log's own flag misses.
func (t *Tool) outcome(call run.Call, f facts) (outcome run.Outcome, running bool) {
	text := opening(f.result.Str)
	switch {
	case call.Unanswered():
		return call.Outcome, call.Running
	case text == "aborted", hasAnyPrefix(text, lostResults):
		return run.Pending, false
	case f.hold(t.Unanswered):
		return run.TimedOut, false
	case call.Outcome == run.Refused, call.Outcome == "" && saysError(f.result.Str), reportsFailure(f.result), f.hold(t.Failed):
		return failure(call.Effect, f), false
	case f.hold(t.Running):
		return run.Pending, true
	}
	return run.OK, false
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
			failed = filled(value)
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

// opening is the start of a text, in lower case.
func opening(text string) string { return fold(text[:min(len(text), 400)]) }

func hasAnyPrefix(text string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// objectsIn returns the JSON objects that stand in a text, other than those inside broken ones.
func objectsIn(text string) []gjson.Result {
	var objects []gjson.Result
	for {
		start := strings.IndexByte(text, '{')
		if start < 0 {
			return objects
		}
		var object json.RawMessage
		err := json.NewDecoder(strings.NewReader(text[start:])).Decode(&object)
		if err == nil {
			objects = append(objects, gjson.ParseBytes(object))
			text = text[start+len(object):]
			continue
		}
		// Go on at the next object that begins a line, which may be where this one broke.
		broken, ok := errors.AsType[*json.SyntaxError](err)
		if !ok {
			return objects
		}
		text = text[start+max(0, int(broken.Offset)-len("\n{")):]
		next := strings.Index(text, "\n{")
		if next < 0 {
			return objects
		}
		text = text[next+1:]
	}
}
