package formats

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

// Transcript is a format that has an entry on each line and grows with a session. What its functions say of an entry
// needs no other entry, so such a log can be searched from its end.
type Transcript struct {
	// Request returns the user's words, if the entry begins a request. For the prompt, see [NewParser].
	Request func(e scan.Entry, prompt string) (words string, isRequest bool)
	// Results returns what tools returned in the entry, as one text.
	Results func(e scan.Entry) string
}

// TranscriptOf returns the name of the format that an entry shows its log to have, or "".
// The transcript is nil unless the format is one.
func TranscriptOf(e scan.Entry) (name string, transcript *Transcript) {
	f := formatOf(e)
	switch {
	case f == nil:
		return "", nil
	case e.List != "":
		return f.name, nil
	}
	return f.name, f.transcript
}

var claudeLines = &Transcript{
	Request: func(e scan.Entry, _ string) (string, bool) {
		row := claudeRowOf(membersOf(e.Result))
		if row.get("type").Str != "user" || row.get("isSidechain").Bool() || !row.isRequest() {
			return "", false
		}
		return row.text(), true
	},
	Results: func(e scan.Entry) string {
		if !e.Is("user") {
			return ""
		}
		return e.Get(`message.content.#(type=="tool_result")#.content`).Raw
	},
}

var codexLines = &Transcript{
	Request: func(e scan.Entry, _ string) (string, bool) {
		content := e.Get("payload.content")
		if !e.Is("response_item") || e.Get("payload.role").Str != "user" || !isFromUser(content, codexOwnMessages) {
			return "", false
		}
		return textOf(content), true
	},
	Results: func(e scan.Entry) string { return e.Get("payload.[output,item.aggregated_output,item.result]").Raw },
}

var geminiLines = &Transcript{
	Request: func(e scan.Entry, prompt string) (string, bool) {
		content := e.Get("content")
		if !e.Is("user") || !isGeminiRequest(content, prompt) {
			return "", false
		}
		return textOf(content), true
	},
	Results: func(e scan.Entry) string { return e.Get("toolCalls.#.result").Raw },
}

var qwenLines = &Transcript{
	Request: func(e scan.Entry, _ string) (string, bool) {
		if !e.Has("message.parts") || !isQwenRequest(membersOf(e.Result)) {
			return "", false
		}
		return textOf(e.Get("message.parts")), true
	},
	Results: func(e scan.Entry) string {
		var results []string
		for _, function := range elements(e.Get("message.parts.#.functionResponse")) {
			results = append(results, qwenAnswer(function, e.Get("toolCallResult")).Result)
		}
		return strings.Join(results, "\n")
	},
}
