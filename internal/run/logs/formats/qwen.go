package formats

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

// isQwenSession tells Qwen Code's rows from Claude Code's, whose ids they have.
func isQwenSession(e scan.Entry) bool {
	return e.Has("sessionId") && e.Has("uuid") && (e.Has("message.parts") || e.Has("systemPayload"))
}

// isQwenStream matches the output of -o stream-json, which is read as Claude Code's is.
func isQwenStream(e scan.Entry) bool { return e.Is("system") && e.Has("qwen_code_version") }

// qwenSession reads the file that Qwen Code keeps of a session. It holds no trace of a stop hook's feedback.
type qwenSession struct{ base }

func openQwenSession(b base) reader { return &qwenSession{base: b} }

func (q *qwenSession) read(e scan.Entry) {
	row := membersOf(e.Result)
	parts := row.get("message").Get("parts")
	if !parts.Exists() {
		return
	}
	q.rec.WorkIn(row.get("cwd").Str)
	q.rec.Tick(timeOf(row.get("timestamp")))
	switch {
	case isQwenRequest(row):
		q.rec.Ask(textOf(parts))
	case row.get("type").Str == "assistant" && !row.get("isSidechain").Bool():
		q.rec.Stop(run.Completed)
		if textOf(parts) == "" {
			q.rec.AtWork()
		}
		q.readAgentContent(parts, func(part gjson.Result) { q.readPart(row, part) })
	default:
		for _, part := range elements(parts) {
			q.readPart(row, part)
		}
	}
}

func isQwenRequest(row members) bool {
	parts := row.get("message").Get("parts")
	switch {
	case row.get("type").Str != "user", row.get("isSidechain").Bool(), hasFunctionResponse(parts):
		return false
	case cmp.Or(row.get("provenance").Str, "real_user") != "real_user", row.get("subtype").Str == "notification":
		return false
	}
	return isFromUser(parts, claudeOwnMessages)
}

func (q *qwenSession) readPart(row members, part gjson.Result) {
	if call := part.Get("functionCall"); call.Exists() {
		q.beginCall(idOfFunction(call), call.Get("name").Str, call.Get("args"))
	}
	if function := part.Get("functionResponse"); function.Exists() {
		q.rec.End(idOfFunction(function), qwenAnswer(function, row.get("toolCallResult")))
	}
}

// qwenAnswer reads a functionResponse, with the row's own account of how the call ended.
func qwenAnswer(function, account gjson.Result) tools.Use {
	answer := answerOfFunction(function)
	shell := account.Get("resultDisplay")
	if shell.Get("exitCode").Type == gjson.Number {
		answer.Result, answer.Details = asJSON(shell.Get("output")), shell.Get("{exitCode}").Raw
	} else if output, echoes := withoutEchoedCommand(gjson.Parse(answer.Result).Str); echoes {
		answer.Result = quote(output)
	}
	return withStatus(answer, account.Get("status").Str)
}

// withoutEchoedCommand removes the command with which a shell's result opens. A link in it did not come from the tool.
func withoutEchoedCommand(result string) (rest string, found bool) {
	if !strings.HasPrefix(result, "Command: ") {
		return result, false
	}
	_, rest, _ = strings.Cut(result, "\nDirectory: ")
	_, rest, found = strings.Cut(rest, "\n")
	return rest, found
}
