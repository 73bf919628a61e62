package logs

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

func isCodexRollout(e entry) bool {
	return e.is("session_meta", "response_item", "event_msg", "turn_context") && e.has("payload")
}

// codexContext begins the messages that Codex writes in the user's name.
var codexContext = []string{
	"<environment_context>", "<user_instructions>", "# AGENTS.md", "<turn_aborted>", "<hook_prompt", "<skill>", "<subagent_notification>", "<user_shell_command>",
}

// readCodexRollout takes calls from the response items. The events repeat them, and add how they and the turn ended.
func (s *session) readCodexRollout(e entry) {
	s.tick(timeOf(e.Get("timestamp")))
	switch payload := e.Get("payload"); e.Get("type").Str {
	case "response_item":
		s.readCodexItem(payload)
	case "event_msg":
		s.readCodexEvent(payload)
	}
}

func (s *session) readCodexItem(item gjson.Result) {
	kind, content := item.Get("type").Str, item.Get("content")
	switch role := item.Get("role").Str; {
	case role == "user" && isRequest(content, codexContext):
		s.ask(textOf(content))
	case role == "user":
		s.hear(textOf(content))
	case role == "assistant":
		s.say(textOf(content))
		s.stop(run.Completed)
		s.unfinished = item.Get("phase").Str == "commentary"
	case strings.HasSuffix(kind, "_call_output") && s.open[item.Get("call_id").Str] == nil && s.codexAnswered[item.Get("call_id").Str]:
		delete(s.codexAnswered, item.Get("call_id").Str)
	default:
		s.readResponsesItem(item)
		s.unfinished = s.unfinished || strings.HasSuffix(kind, "_call")
		s.lacksCalls = s.lacksCalls || item.Get("name").Str == "spawn_agent" && s.counts() // its calls are in a rollout of its own
	}
}

func (s *session) readCodexEvent(event gjson.Result) {
	switch event.Get("type").Str {
	case "mcp_tool_call_end":
		// Only the event has the error flag.
		id, answer := event.Get("call_id").Str, answerOf(event.Get("result.Ok"), "")
		if failure := event.Get("result.Err"); failure.Exists() {
			answer = answerOf(failure, run.Refused)
		}
		if s.open[id] == nil || len(s.codexAnswered) > maxCalls {
			return
		}
		s.end(id, answer)
		if s.codexAnswered == nil {
			s.codexAnswered = map[string]bool{}
		}
		s.codexAnswered[strings.Clone(id)] = true
	case "task_complete":
		s.say(event.Get("last_agent_message").Str)
		if s.stop(run.Completed); first(event, "error").Exists() {
			s.stop(run.Crashed)
		}
	case "turn_aborted":
		s.stop(run.Cancelled)
	}
}
