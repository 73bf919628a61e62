package formats

import (
	"cmp"
	"strings"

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
	// wrappers holds the calls to "tool_call" whose own result has not come.
	wrappers idSet
}

func openOpenClaw(b base) reader { return newOpenClaw(b) }

func newOpenClaw(b base) *openClaw { return &openClaw{base: b, wrappers: idSet{}} }

func (o *openClaw) read(e scan.Entry) {
	if e.Is("session") && o.name != OpenClawStore {
		o.noteSession(e.Get("id").Str)
	}
	if e.Is("session", "message") {
		o.rec.Tick(timeOf(first(e.Result, "timestamp", "message.timestamp")))
		o.readMessage(e.Get("message"))
	}
}

func (o *openClaw) readCutLine(mended scan.Mended) bool {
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
	if isCutByExport(message) {
		o.rec.Gap(run.TornLine)
	}
	switch message.Get("role").Str {
	case "user":
		o.rec.Ask(textOf(message.Get("content")))
	case "assistant":
		o.readAssistantMessage(message)
	case "toolResult":
		o.readResult(message)
	case "custom":
		if message.Get("customType").Str == openClawNestedCall {
			o.readNestedCall(message.Get("details"))
		}
	}
}

// isCutByExport reports whether an export has put a mark in place of a message, or of a part of it that matters.
func isCutByExport(message gjson.Result) bool {
	const mark = `"[Truncated]"`
	if !strings.Contains(message.Raw, mark) {
		return false
	}
	return !message.IsObject() || strings.Contains(message.Get("[role,content,details]").Raw, mark)
}

func (o *openClaw) readResult(message gjson.Result) {
	id := first(message, "toolCallId", "toolUseId").Str
	if o.wrappers.take(id) {
		o.endWrapped(id, message)
		return
	}
	o.rec.End(id, openClawAnswer(message, message.Get("isError")))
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
		default:
			o.checkMembers(membersOf(block))
		}
	})
}

func (o *openClaw) readCall(block gjson.Result) {
	id, tool, args := block.Get("id").Str, block.Get("name").Str, asJSON(first(block, "arguments", "input"))
	o.rec.AtWork()
	if tool == openClawWrapper {
		o.beginWrapped(id, gjson.Parse(args))
	} else {
		o.begin(id, tool, args)
	}
}

func (o *openClaw) begin(id, tool, args string) {
	o.noteTool(tool)
	o.rec.Begin(id, tool, args)
}

func (o *openClaw) noteTool(tool string) {
	if tool == "sessions_spawn" {
		o.rec.MayLackCalls() // its calls are in a session of its own
	}
}

// openClawAnswer reads a result's content, and its details, which have the same without the wrapping meant for the model.
func openClawAnswer(result, isError gjson.Result) tools.Use {
	answer := answerOf(result.Get("content"), cmp.Or(outcomeOfFlag(isError), run.OK))
	answer.Details = result.Get("details").Raw
	return answer
}

func (o *openClaw) finish() (*run.Record, error) {
	if !o.rec.SawCall() {
		o.rec.MayLackCalls() // one of OpenClaw's back ends logs none
	}
	return o.base.finish()
}
