package formats

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

func isGeminiSession(e scan.Entry) bool {
	if e.Has("sessionId") && e.Has("projectHash") {
		return true
	}
	return e.Is("user", "gemini") && e.Has("id") && e.Has("timestamp") && e.Has("content")
}

// geminiFeedback begins the words with which acceptcheck's own stop hook sends an agent back.
// Gemini CLI logs a hook's words as a plain message from the user, so without the prompt nothing else tells them from a request.
const geminiFeedback = "acceptcheck "

// geminiOwnMessages begin the messages that Gemini CLI writes in the user's name.
var geminiOwnMessages = []string{"<session_context>", "<hook_context>", "<state_snapshot>", "System: Please continue", geminiFeedback}

// geminiSession reads the file that Gemini CLI keeps of a session. A message is written again, whole, each time that it
// changes. A call in a message that the user rewound was still made.
type geminiSession struct {
	base
	// messages and calls hold the ids of those that have been read.
	messages, calls idSet
}

func openGeminiSession(b base) reader {
	return &geminiSession{base: b, messages: idSet{}, calls: idSet{}}
}

func (g *geminiSession) read(e scan.Entry) {
	message := membersOf(e.Result)
	if message.get("projectHash").Exists() {
		g.noteSession(message.get("sessionId").Str)
	}
	kind, id := message.get("type").Str, message.get("id").Str
	if kind != "user" && kind != "gemini" {
		return
	}
	isNew := !g.messages[id]
	g.messages.add(id)
	if isNew {
		g.rec.Tick(timeOf(message.get("timestamp")))
	}
	if kind == "gemini" {
		g.readAgentMessage(message, isNew)
	} else if isNew {
		g.readUserMessage(message.get("content"))
	}
}

// readCutLine takes a new message with only text for the closing reply. One that leads to calls is written again with them.
func (g *geminiSession) readCutLine(mended scan.Mended) bool {
	isNewText := mended.Is("gemini") && !g.messages[mended.Get("id").Str] && !mended.Has("toolCalls")
	hasText := mended.CutText == "content" || textOf(mended.Get("content")) != ""
	if isNewText && hasText {
		g.read(mended.Entry)
		g.rec.Stop(run.Completed)
		return true
	}
	return mended.Has(`\$set`)
}

// isGeminiRequest reports whether a message in the user's name is a request. If the prompt is known, no other message is.
func isGeminiRequest(content gjson.Result, prompt string) bool {
	if hasFunctionResponse(content) {
		return false
	}
	text, prompt := strings.TrimSpace(textOf(content)), strings.TrimSpace(prompt)
	if prompt != "" && text == prompt {
		return true
	}
	// The files that a prompt refers to are logged after it.
	return isFromUser(content, geminiOwnMessages) && strings.HasPrefix(text, prompt)
}

func (g *geminiSession) readUserMessage(content gjson.Result) {
	if isGeminiRequest(content, g.prompt) {
		g.rec.Ask(textOf(content))
		return
	}
	// Results come here a second time.
	for _, part := range elements(content) {
		function := part.Get("functionResponse")
		id := idOfFunction(function)
		if function.Exists() && (g.rec.IsOpen(id) || !g.calls[id]) {
			g.rec.End(id, answerOfFunction(function))
		}
	}
}

func (g *geminiSession) readAgentMessage(message members, isNew bool) {
	text, calls := textOf(message.get("content")), elements(message.get("toolCalls"))
	if isNew {
		g.say(text)
	} else {
		g.rec.SayAgain(text)
	}
	if text != "" && len(calls) == 0 {
		g.rec.Stop(run.Completed)
	} else if isNew {
		g.rec.AtWork()
	}
	for _, call := range calls {
		g.readCall(call)
	}
}

func (g *geminiSession) readCall(call gjson.Result) {
	id, status := call.Get("id").Str, call.Get("status").Str
	if !g.calls[id] {
		g.calls.add(id)
		g.beginCall(id, call.Get("name").Str, call.Get("args"))
	}
	if call.Get("agentId").Str != "" {
		g.rec.MayLackCalls() // a sub-agent has a file of its own
	}
	function := first(call, "result.#(functionResponse).functionResponse", "result.functionResponse")
	hasEnded := function.Exists() || status == "error" || status == "cancelled"
	if hasEnded && g.rec.IsOpen(id) {
		answer := withStatus(answerOfFunction(function), status)
		answer.Args = asJSON(call.Get("args")) // the user may have changed them when approving the call
		g.rec.End(id, answer)
	}
}
