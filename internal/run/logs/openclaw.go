package logs

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

func isOpenClaw(e entry) bool {
	return e.is("session") && e.has("id") || e.is("message") && e.has("message.role")
}

// readOpenClaw reads a session's entries. They form a tree, but a call on an abandoned branch was still made.
func (s *session) readOpenClaw(e entry) {
	if e.is("session", "message") {
		s.tick(timeOf(first(e.Result, "timestamp", "message.timestamp")))
		s.readOpenClawMessage(e.Get("message"))
	}
}

func (s *session) readOpenClawMessage(message gjson.Result) {
	content := message.Get("content")
	switch message.Get("role").Str {
	case "user":
		s.ask(textOf(content))
	case "assistant":
		if message.Get("model").Str == "delivery-mirror" {
			return
		}
		if text := textOf(content); text != "NO_REPLY" {
			s.say(text)
		}
		s.stop(stops[message.Get("stopReason").Str])
		for _, block := range elements(content) {
			if slices.Contains([]string{"toolCall", "toolUse", "functionCall"}, block.Get("type").Str) {
				name := block.Get("name").Str
				s.begin(block.Get("id").Str, name, asJSON(first(block, "arguments", "input")))
				s.unfinished, s.openClawLogsCalls = true, true
				s.lacksCalls = s.lacksCalls || name == "sessions_spawn" && s.counts() // its calls are in a session of its own
			}
		}
	case "toolResult":
		answer := answerOf(content, cmp.Or(flagged(message.Get("isError")), run.OK))
		answer.Details = message.Get("details").Raw
		s.end(first(message, "toolCallId", "toolUseId").Str, answer)
	}
}

func isTrajectory(e entry) bool { return e.Get("traceSchema").Str == "openclaw-trajectory" }

// readTrajectory reads events.jsonl. Its tool.call events repeat what the messages hold.
func (s *session) readTrajectory(e entry) {
	s.tick(timeOf(e.Get("ts")))
	switch data := e.Get("data"); e.Get("type").Str {
	case "user.message", "assistant.message", "tool.result":
		s.readOpenClawMessage(data.Get("message"))
	case "session.ended":
		switch status := data.Get("status").Str; {
		case data.Get("timedOut").Bool():
			s.stop(run.Budget)
		case data.Get("aborted").Bool(), status == "interrupted":
			s.stop(run.Cancelled)
		case status == "error":
			s.stop(run.Crashed)
		default:
			s.unfinished = false
		}
	}
}
