package formats

import (
	"cmp"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

// isChatMessage matches OpenAI Chat Completions, the benchmarks that borrow its messages, and a plain message of any API.
func isChatMessage(e scan.Entry) bool {
	if e.List == "choices" {
		return e.Has("message.role")
	}
	return e.Get("role").Type == gjson.String && (e.Has("content") || hasChatCalls(e))
}

func hasChatCalls(e scan.Entry) bool {
	role := e.Get("role").Str
	return role == "tool" || role == "function" || first(e.Result, "tool_calls.0", "function_call.name").Exists()
}

func (m *modelAPI) readChatCalls(message members) {
	for _, call := range elements(message.get("tool_calls")) {
		function := first(call, "function", "custom")
		if !function.Exists() {
			function = call // tau2 and LangChain write calls flat
		}
		m.beginChatCall(call.Get("id").String(), function)
	}
	if function := message.get("function_call"); function.IsObject() {
		m.beginChatCall("", function)
	}
}

func (m *modelAPI) beginChatCall(id string, function gjson.Result) {
	name := function.Get("name").Str
	if name == "" {
		m.hideCall("tool_calls")
	}
	m.rec.AtWork()
	m.rec.Begin(cmp.Or(id, name), name, asJSON(first(function, "arguments", "args", "input")))
}

func (m *modelAPI) readChatResult(message members) {
	if message.get("requestor").Str == "user" { // in tau2 the user has tools too
		return
	}
	id := cmp.Or(
		message.get("tool_call_id").String(),
		message.get("tool_call_ids").Get("0").String(), // SWE-agent
		message.get("id", "name").String(),
	)
	outcome := outcomeOfFlag(message.get("error", "is_error"))
	if message.get("status").Str == "error" { // LangChain
		outcome = run.Refused
	}
	m.rec.End(id, answerOf(message.get("content"), outcome))
}
