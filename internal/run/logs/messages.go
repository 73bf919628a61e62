package logs

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// isPlainMessage matches a message of any model API that has made no call yet.
func isPlainMessage(e entry) bool {
	return e.Get("role").Type == gjson.String && e.has("content") || e.has("finish_reason") && e.has("message.role")
}

// stops are the reasons that models and benchmarks give for ending early.
var stops = map[string]run.Stop{
	"length": run.Budget, "max_tokens": run.Budget, "model_context_window_exceeded": run.Budget, "max_steps": run.Budget, "timeout": run.Budget,
	"content_filter": run.Crashed, "refusal": run.Crashed, "error": run.Crashed, "too_many_errors": run.Crashed, "agent_error": run.Crashed,
	"aborted": run.Cancelled, "pause_turn": run.Cancelled,
}

// readModelAPI reads the three model APIs together, since their plain messages look alike and gateways mix them.
func (s *session) readModelAPI(e entry) {
	m := new(message)
	m.read(e.Result)
	if e.opensList && m.role.Exists() && slices.Contains([]string{topList, "messages", "traj", "history"}, e.list) {
		if slices.Contains(s.conversations, e.list) {
			s.err = &input.Error{Line: e.line, Cause: "the file holds many runs, and a second one starts here", Remedy: "give one run in a file"}
		}
		s.conversations = append(s.conversations, e.list)
	}
	if !m.role.Exists() {
		if choice := e.Get("message"); choice.Get("role").Exists() {
			s.readModelAPI(entry{Result: choice})
		}
		if reason := first(e.Result, "finish_reason", "termination_reason"); reason.Exists() {
			s.stop(stops[reason.Str])
		}
		s.readResponsesItem(e.Result)
		return
	}
	s.tick(timeOf(m.timestamp))
	switch m.role.Str {
	case "user", "human":
		// tau-bench's simulated user signs off with a mark.
		if text := textOf(m.content); !s.readToolBlocks(m.content) && !strings.Contains(text, "###STOP###") {
			s.ask(text)
		}
	case "system", "developer":
		s.hear(textOf(m.content))
	case "assistant":
		s.say(textOf(m.content))
		s.stop(stops[m.stopReason.Str])
		s.readToolBlocks(m.content)
		s.readChatCalls(m)
	case "tool", "function":
		s.readChatResult(m)
	}
}

// message is a model API's message. One pass over it is quicker than a look-up for each key.
type message struct {
	role, content, timestamp, stopReason              gjson.Result
	toolCalls, functionCall, callID, id, name, failed gjson.Result
	byUser                                            bool
}

func (m *message) read(object gjson.Result) {
	for key, value := range object.ForEach {
		switch key.Str {
		case "role":
			m.role = value
		case "content":
			m.content = value
		case "timestamp":
			m.timestamp = value
		case "stop_reason", "finish_reason":
			m.stopReason = value
		case "tool_calls":
			m.toolCalls = value
		case "function_call":
			m.functionCall = value
		case "tool_call_id":
			m.callID = value
		case "tool_call_ids": // SWE-agent
			m.callID = value.Get("0")
		case "id":
			m.id = value
		case "name":
			m.name = value
		case "error", "is_error":
			m.failed = value
		case "status": // LangChain
			if value.Str == "error" {
				m.failed = value
			}
		case "requestor": // tau2, whose user has tools too
			m.byUser = value.Str == "user"
		}
	}
}
