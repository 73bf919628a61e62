package formats

import (
	"cmp"
	"slices"
	"strings"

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

// earlyStops are the reasons that models and benchmarks give for ending early.
var earlyStops = map[string]run.Stop{
	"length": run.Budget, "max_tokens": run.Budget, "model_context_window_exceeded": run.Budget,
	"max_steps": run.Budget, "timeout": run.Budget,
	"content_filter": run.Crashed, "refusal": run.Crashed, "error": run.Crashed,
	"too_many_errors": run.Crashed, "agent_error": run.Crashed,
	"aborted": run.Cancelled, "pause_turn": run.Cancelled,
}

// conversationLists are the lists that hold a whole conversation.
var conversationLists = []string{scan.TopList, "messages", "traj", "history"}

// modelAPI reads the messages of the three model APIs together, since their plain messages look alike and gateways mix them.
type modelAPI struct {
	base
	// apiIsKnown says that an entry has shown which of the APIs the log is of.
	apiIsKnown bool
	// conversations holds the keys of the conversationLists that have begun.
	conversations idSet
	// isAppended says that the messages stand on their own, in no list whose end would show that the log is whole.
	isAppended bool
}

func openModelAPI(b base) reader { return &modelAPI{base: b, conversations: idSet{}} }

func (m *modelAPI) read(e scan.Entry) {
	m.noteAPI(e)
	message := membersOf(e.Result)
	if !message.get("role").Exists() {
		m.readWrapper(e, message)
		return
	}
	m.isAppended = e.List == ""
	m.noteConversation(e)
	m.readMessage(message)
}

func (m *modelAPI) noteAPI(e scan.Entry) {
	switch {
	case m.apiIsKnown:
	case isResponses(e):
		m.name, m.apiIsKnown = responsesAPI, true
	case isAnthropic(e):
		m.name, m.apiIsKnown = anthropicAPI, true
	case hasChatCalls(e):
		m.apiIsKnown = true
	}
}

// noteConversation refuses a message that begins a second conversation.
func (m *modelAPI) noteConversation(e scan.Entry) {
	if !e.OpensList || !slices.Contains(conversationLists, e.List) {
		return
	}
	if m.conversations[e.List] {
		m.refuseSecondRun()
	}
	m.conversations.add(e.List)
}

// readWrapper reads an entry that is no message: a choice, a Responses item, or what is left of a request or a run.
func (m *modelAPI) readWrapper(e scan.Entry, wrapper members) {
	if choice := wrapper.get("message"); choice.Get("role").Exists() {
		m.readMessage(membersOf(choice))
	}
	if reason := wrapper.get("finish_reason", "termination_reason"); reason.Exists() {
		m.rec.Stop(earlyStops[reason.Str])
	}
	if strings.HasSuffix(wrapper.get("type").Str, "_call") {
		m.isAppended = e.List == ""
		m.rec.AtWork()
	}
	readResponsesItem(m.rec, e.Result)
}

func (m *modelAPI) readMessage(message members) {
	m.rec.Tick(timeOf(message.get("timestamp")))
	content := message.get("content")
	switch message.get("role").Str {
	case "system", "developer":
		m.rec.Hear(textOf(content))
	case "user", "human":
		m.readUserMessage(content)
	case "assistant":
		m.rec.Stop(earlyStops[message.get("stop_reason", "finish_reason").Str])
		m.readAgentContent(content, func(block gjson.Result) { m.readToolBlock(block) })
		if !m.rec.AwaitsResult() {
			m.rec.NotAtWork() // any calls in it were to hosted tools, which have answered
		}
		m.readChatCalls(message)
	case "tool", "function":
		m.readChatResult(message)
	}
}

func (m *modelAPI) readUserMessage(content gjson.Result) {
	holdsResults := false
	for _, block := range elements(content) {
		holdsResults = m.readToolBlock(block) || holdsResults
	}
	text := textOf(content)
	signsOff := strings.Contains(text, "###STOP###") // as tau-bench's simulated user does
	switch {
	case signsOff:
		m.rec.NotAtWork()
	case !holdsResults:
		m.rec.Ask(text)
	}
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

func (m *modelAPI) finish() (*run.Record, error) {
	// A saved request ends with a tool's result or the user's words, and is whole all the same.
	if !m.isAppended && !m.isCutOff {
		m.rec.NotAtWork()
	}
	return m.base.finish()
}
