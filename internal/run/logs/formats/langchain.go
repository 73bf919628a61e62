package formats

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

// langChainRoles are the roles of LangChain's messages, by their type and by their class.
var langChainRoles = map[string]string{
	"human": "user", "ai": "assistant", "system": "system", "tool": "tool", "function": "function",
	"HumanMessage": "user", "AIMessage": "assistant", "SystemMessage": "system", "ToolMessage": "tool", "FunctionMessage": "function",
}

// langChainMessage returns the role and the members of a message as model_dump, messages_to_dict or dumps writes it.
// The role is empty for anything else.
func langChainMessage(value gjson.Result) (role string, message members) {
	kind, body := value.Get("type").Str, value
	switch {
	case kind == "constructor":
		kind, body = value.Get("id.@reverse.0").Str, value.Get("kwargs")
	case value.Get("data.content").Exists():
		body = value.Get("data")
	}
	if !body.Get("content").Exists() {
		return "", nil
	}
	// A graph's state may hold a chunk into which a whole streamed message was added up.
	return langChainRoles[strings.TrimSuffix(kind, "Chunk")], membersOf(body)
}

// stateOf returns LangGraph's state, if the entry is a thread, a snapshot or a checkpoint that holds one with messages.
func stateOf(e scan.Entry) gjson.Result {
	for _, path := range []string{"values", "channel_values", "checkpoint.channel_values"} {
		if state := e.Get(path); state.Get("messages").IsArray() {
			return state
		}
	}
	return gjson.Result{}
}

// updatesOf returns the messages that an entry of LangGraph's stream of updates adds, node by node.
func updatesOf(e scan.Entry) []gjson.Result {
	var messages []gjson.Result
	for _, node := range membersOf(e.Result) {
		if node.value.IsObject() {
			messages = append(messages, node.value.Get("messages").Array()...)
		}
	}
	return messages
}

func isLangChain(e scan.Entry) bool {
	isMessage := func(value gjson.Result) bool {
		role, _ := langChainMessage(value)
		return role != "" && !value.Get("role").Exists()
	}
	return isMessage(e.Result) || slices.ContainsFunc(updatesOf(e), isMessage) || isMessage(stateOf(e).Get("messages.0"))
}

// langChain reads LangChain's messages, alone, in a list, or in the state or the updates of a LangGraph graph.
// They are a model API's messages in other wrapping.
type langChain struct {
	*modelAPI
	// invalid holds the calls whose arguments could not be parsed. They are not made, but may be answered with an error.
	invalid idSet
}

func openLangChain(b base) reader { return &langChain{modelAPI: newModelAPI(b), invalid: idSet{}} }

func (l *langChain) read(e scan.Entry) {
	if role, _ := langChainMessage(e.Result); role != "" || e.Has("role") {
		l.noteConversation(e)
		l.readOne(e.Result)
		return
	}
	state := stateOf(e)
	messages := elements(state.Get("messages"))
	if state.Exists() {
		l.beginConversation("messages")
	} else if messages = updatesOf(e); len(messages) > 0 {
		l.isAppended = e.List == ""
		l.rec.Start() // updates leave the request out
	}
	for _, message := range messages {
		l.readOne(message)
	}
	l.readGraphEnd(e)
}

// readGraphEnd reads what a graph's state says beside its messages.
func (l *langChain) readGraphEnd(e scan.Entry) {
	if result := first(e.Result, "structured_response", "values.structured_response", "*.structured_response"); result.Exists() {
		l.rec.SetResult(result.Raw)
	}
	switch {
	case first(e.Result, "__interrupt__.0", "interrupts.0", "tasks.0.interrupts.0").Exists():
		l.rec.Stop(run.Waiting)
	case e.Has("next.0"):
		l.rec.Stop(run.Cancelled)
	}
}

func (l *langChain) readOne(value gjson.Result) {
	role, message := langChainMessage(value)
	switch role {
	case "":
		if plain := membersOf(value); plain.get("role").Exists() { // a graph takes those too
			l.readMessage(plain)
		} else if sign := callSignIn(value, 0); sign != "" {
			l.hideCall(sign)
		}
	case "assistant":
		l.readAIMessage(message)
	case "tool", "function":
		if !l.invalid.take(message.get("tool_call_id").Str) {
			l.readChatResult(message)
		}
	default:
		l.readAs(role, message)
	}
}

// repeatedBlocks are the types under which a message's content repeats its tool_calls.
var repeatedBlocks = []string{"tool_use", "tool_call", "tool_call_chunk", "invalid_tool_call", "function_call"}

func (l *langChain) readAIMessage(message members) {
	l.rec.Stop(earlyStops[first(message.get("response_metadata"), "finish_reason", "stop_reason").Str])
	invalid := elements(message.get("invalid_tool_calls"))
	listsCalls := len(elements(message.get("tool_calls")))+len(invalid) > 0
	l.readAgentContent(message.get("content"), func(block gjson.Result) {
		if !listsCalls || !slices.Contains(repeatedBlocks, block.Get("type").Str) {
			l.readBlock(block)
		}
	})
	l.noteHostedCallsEnded()
	if !listsCalls { // older versions keep the calls only as the provider gave them
		message = membersOf(message.get("additional_kwargs"))
	}
	l.readChatCalls(message)
	for _, call := range invalid {
		l.invalid.add(call.Get("id").Str)
		l.rec.Add(tools.Use{Tool: call.Get("name").Str, Args: asJSON(call.Get("args")), Result: call.Get("error").Raw, Outcome: run.Refused})
		l.rec.AtWork()
	}
}
