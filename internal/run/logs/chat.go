package logs

import (
	"cmp"

	"github.com/tidwall/gjson"
)

// isChat matches OpenAI Chat Completions, and the benchmarks that borrow its messages.
func isChat(e entry) bool {
	role := e.Get("role").Str
	return role == "tool" || role == "function" || role == "assistant" && (e.has("tool_calls.0") || e.has("function_call.name")) || e.has("message.tool_calls.0")
}

func (s *session) readChatCalls(m *message) {
	for _, call := range elements(m.toolCalls) {
		function := first(call, "function", "custom")
		if !function.Exists() {
			function = call // tau2 and LangChain write calls flat
		}
		s.beginChatCall(call.Get("id").String(), function)
	}
	if m.functionCall.IsObject() {
		s.beginChatCall("", m.functionCall)
	}
}

func (s *session) beginChatCall(id string, function gjson.Result) {
	name := function.Get("name").Str
	s.begin(cmp.Or(id, name), name, asJSON(first(function, "arguments", "args", "input")))
}

func (s *session) readChatResult(m *message) {
	if !m.byUser {
		s.end(cmp.Or(m.callID.String(), m.id.String(), m.name.Str), answerOf(m.content, flagged(m.failed)))
	}
}
