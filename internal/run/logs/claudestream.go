package logs

import (
	"encoding/json"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

func isClaudeStream(e entry) bool {
	return e.has("session_id") && e.is("system", "user", "assistant", "result") || e.is("system") && e.Get("subtype").Str == "init"
}

// readClaudeStream reads the output of --output-format stream-json. A run that is killed leaves no result line.
func (s *session) readClaudeStream(e entry) {
	s.tick(timeOf(e.Get("timestamp")))
	switch e.Get("type").Str {
	case "system":
		if e.Get("subtype").Str == "init" {
			s.sawStart, s.unfinished = true, true
		}
	case "user", "assistant":
		subagent := e.Get("parent_tool_use_id").Str != ""
		s.readClaudeMessage(e.Result, subagent)
		s.unfinished = s.unfinished || !subagent
	case "result":
		reason := claudeStop(e)
		if s.stop(reason); reason == run.Completed {
			s.say(e.Get("result").Str)
		}
		if result := first(e.Result, "structured_output"); result.Exists() {
			s.record.Result = json.RawMessage(result.Raw)
		}
	}
}

// claudeStop reads all three fields, since success can carry an API error.
func claudeStop(result entry) run.Stop {
	subtype, reason := result.Get("subtype").Str, result.Get("terminal_reason").Str
	switch {
	case subtype == "error_max_turns", subtype == "error_max_budget_usd", reason == "max_turns", result.Get("stop_reason").Str == "max_tokens":
		return run.Budget
	case strings.HasPrefix(reason, "aborted"):
		return run.Cancelled
	case strings.HasPrefix(subtype, "error"), result.Get("is_error").Bool(), reason != "" && reason != "completed":
		return run.Crashed
	}
	return run.Completed
}
