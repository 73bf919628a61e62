package formats

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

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
	// inputs counts the requests to the Responses API that open with a message, and go on from no earlier response.
	inputs int
	// isAppended says that the messages stand on their own, in no list whose end would show that the log is whole.
	isAppended bool
}

func openModelAPI(b base) reader { return newModelAPI(b) }

func newModelAPI(b base) *modelAPI { return &modelAPI{base: b, conversations: idSet{}} }

func (m *modelAPI) read(e scan.Entry) {
	m.noteAPI(e)
	message := membersOf(e.Result)
	if !message.get("role").Exists() {
		m.readWrapper(e, message)
		return
	}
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

// noteConversation notes where a message stands.
func (m *modelAPI) noteConversation(message scan.Entry) {
	m.isAppended = message.List == ""
	if message.OpensList && slices.Contains(conversationLists, message.List) {
		m.beginConversation(message.List)
	}
	if message.OpensList && message.List == "input" {
		m.inputs++
	}
}

// beginConversation refuses a second conversation under the same key.
func (m *modelAPI) beginConversation(list string) {
	if m.conversations[list] {
		m.refuseSecondRun()
	}
	m.conversations.add(list)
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
	if wrapper.get("previous_response_id", "conversation").Exists() {
		m.inputs = min(m.inputs, 1)
	} else if m.inputs > 1 && e.List == "" {
		m.refuseSecondRun()
	}
	readResponsesItem(m.rec, e.Result)
}

func (m *modelAPI) readMessage(message members) {
	m.checkMembers(message, "tool_calls", "function_call", "tool_call_ids", "invalid_tool_calls")
	m.readAs(fold(message.get("role").Str), message)
}

func (m *modelAPI) readAs(role string, message members) {
	m.rec.Tick(timeOf(message.get("timestamp")))
	content := message.get("content")
	switch role {
	case "system", "developer":
		m.rec.Hear(textOf(content))
	case "user", "human":
		m.readUserMessage(content)
	case "assistant", "ai":
		m.readAssistantMessage(message)
	case "tool", "function":
		m.readChatResult(message)
	default:
		m.hideCall("role: " + role)
	}
}

func (m *modelAPI) readUserMessage(content gjson.Result) {
	blocks := elements(content)
	for _, block := range blocks {
		m.readBlock(block)
	}
	text := textOf(content)
	switch {
	case strings.Contains(text, "###STOP###"): // how tau-bench's simulated user signs off
		m.rec.NotAtWork()
	case !slices.ContainsFunc(blocks, isToolResult):
		m.rec.Ask(text)
	}
}

// callsInText open the calls that some models write as text, for a framework to parse.
var callsInText = []string{"<tool_call>", "<function_calls>", "<function="}

func (m *modelAPI) readAssistantMessage(message members) {
	content := message.get("content")
	m.rec.Stop(earlyStops[message.get("stop_reason", "finish_reason").Str])
	m.readAgentContent(content, m.readBlock)
	m.noteHostedCallsEnded()
	m.readChatCalls(message)
	for _, opening := range callsInText {
		if strings.Contains(content.Str, opening) {
			m.unknown.noteSign(opening, m.rec.Line())
		}
	}
}

// noteHostedCallsEnded takes a message whose content answers its own calls for one that ends the agent's work.
func (m *modelAPI) noteHostedCallsEnded() {
	if !m.rec.AwaitsResult() {
		m.rec.NotAtWork()
	}
}

func (m *modelAPI) finish() (*run.Record, error) {
	// A saved request ends with a tool's result or the user's words, and is whole all the same.
	if !m.isAppended && !m.isCutOff {
		m.rec.NotAtWork()
	}
	return m.base.finish()
}
