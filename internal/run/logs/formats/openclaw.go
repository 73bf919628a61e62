package formats

import (
	"cmp"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func isOpenClaw(e scan.Entry) bool {
	isHeader := e.Is("session") && e.Has("id")
	return isHeader || e.Is("message") && e.Has("message.role")
}

// openClaw reads the entries of a session. They form a tree, but a call on an abandoned branch was still made.
type openClaw struct {
	base
	// logsCalls says that a call has been seen. One of OpenClaw's back ends logs none.
	logsCalls bool
}

func openOpenClaw(b base) reader { return &openClaw{base: b} }

func (o *openClaw) read(e scan.Entry) {
	if e.Is("session", "message") {
		o.rec.Tick(timeOf(first(e.Result, "timestamp", "message.timestamp")))
		o.readMessage(e.Get("message"))
	}
}

func (o *openClaw) readCutLine(mended scan.Entry) bool {
	if mended.Is("message") {
		return o.readCutMessage(mended.Get("message"))
	}
	return mended.Is("custom")
}

// readCutMessage reads a message that is cut off, if its reason to stop shows that no call follows its text.
func (o *openClaw) readCutMessage(message gjson.Result) (isHarmless bool) {
	isClosingReply := message.Get("stopReason").Str == "stop"
	if isClosingReply {
		o.readMessage(message)
	}
	return isClosingReply
}

func (o *openClaw) readMessage(message gjson.Result) {
	switch message.Get("role").Str {
	case "user":
		o.rec.Ask(textOf(message.Get("content")))
	case "assistant":
		o.readAssistantMessage(message)
	case "toolResult":
		o.rec.End(first(message, "toolCallId", "toolUseId").Str, openClawAnswer(message, message.Get("isError")))
	}
}

func (o *openClaw) readAssistantMessage(message gjson.Result) {
	if message.Get("model").Str == "delivery-mirror" { // a copy of a message that was sent
		return
	}
	reason := message.Get("stopReason").Str
	o.rec.Stop(earlyStops[reason])
	if reason == "toolUse" {
		o.rec.AtWork()
	}
	o.readAgentContent(message.Get("content"), func(block gjson.Result) {
		switch block.Get("type").Str {
		case "toolCall", "toolUse", "functionCall":
			o.readCall(block)
		}
	})
}

func (o *openClaw) readCall(block gjson.Result) {
	tool := block.Get("name").Str
	if tool == "sessions_spawn" {
		o.rec.MayLackCalls() // its calls are in a session of its own
	}
	o.logsCalls = true
	o.rec.Begin(block.Get("id").Str, tool, asJSON(first(block, "arguments", "input")))
	o.rec.AtWork()
}

// openClawAnswer reads a result's content, and its details, which have the same without the wrapping meant for the model.
func openClawAnswer(result, isError gjson.Result) tools.Use {
	answer := answerOf(result.Get("content"), cmp.Or(outcomeOfFlag(isError), run.OK))
	answer.Details = result.Get("details").Raw
	return answer
}

func (o *openClaw) finish() (*run.Record, error) {
	if !o.logsCalls {
		o.rec.MayLackCalls()
	}
	return o.base.finish()
}

func isOpenClawTrajectory(e scan.Entry) bool {
	return e.Get("traceSchema").Str == "openclaw-trajectory"
}

// openClawTrajectory reads an exported events.jsonl. Only its messages count, since its other events repeat their calls.
type openClawTrajectory struct{ *openClaw }

func openOpenClawTrajectory(b base) reader { return openClawTrajectory{openClaw: &openClaw{base: b}} }

func (t openClawTrajectory) read(e scan.Entry) {
	t.rec.Tick(timeOf(e.Get("ts")))
	switch e.Get("type").Str {
	case "user.message", "assistant.message", "tool.result":
		t.readMessage(e.Get("data.message"))
	case "session.ended":
		t.readEnd(e.Get("data"))
	}
}

func (t openClawTrajectory) readCutLine(mended scan.Entry) bool {
	if mended.Is("session.ended") && mended.Get("data.status").Str != "" {
		t.readEnd(mended.Get("data"))
		return true
	}
	return mended.Is("model.completed", "trace.artifacts") || t.readCutMessage(mended.Get("data.message"))
}

func (t openClawTrajectory) readEnd(end gjson.Result) {
	status := end.Get("status").Str
	switch {
	case end.Get("timedOut").Bool():
		t.rec.Stop(run.Budget)
	case end.Get("aborted").Bool(), status == "interrupted":
		t.rec.Stop(run.Cancelled)
	case status == "error":
		t.rec.Stop(run.Crashed)
	default:
		t.rec.NotAtWork()
	}
}
