package formats

import (
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

func isOpenClawTrajectory(e scan.Entry) bool {
	return e.Get("traceSchema").Str == "openclaw-trajectory"
}

// openClawTrajectory reads an exported events.jsonl. Only its messages count, since its other events repeat their calls.
type openClawTrajectory struct{ *openClaw }

func openOpenClawTrajectory(b base) reader { return openClawTrajectory{openClaw: newOpenClaw(b)} }

func (t openClawTrajectory) read(e scan.Entry) {
	t.rec.Tick(timeOf(e.Get("ts")))
	switch e.Get("type").Str {
	case "user.message", "assistant.message", "message.custom", "tool.result":
		t.readMessage(e.Get("data.message"))
	case "session.ended":
		t.readEnd(e.Get("data"))
	}
}

func (t openClawTrajectory) readCutLine(mended scan.Mended) bool {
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
