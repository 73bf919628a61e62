package formats

import (
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func isLarkOutput(e scan.Entry) bool {
	return e.Get("ok").IsBool() && (e.Has("data") || e.Has("error"))
}

// larkOutput reads what lark-cli printed. Nothing in it says what else the agent did.
type larkOutput struct{ base }

func openLarkOutput(b base) reader { return &larkOutput{base: b} }

func (l *larkOutput) read(e scan.Entry) {
	if !isLarkOutput(e) {
		return
	}
	l.rec.MayLackCalls()
	l.rec.Add(tools.Use{Tool: larkCommand(e.Get("data")), Result: e.Raw, Outcome: run.OK})
}

// larkCommand tells from the shape of an output which command printed it.
func larkCommand(data gjson.Result) string {
	has := func(path string) bool { return data.Get(path).Exists() }
	isOldUpdate := has("success") && has("doc_id") && !has("doc_url")
	isNewUpdate := has("result") && has("document") && !has("document.document_id")
	switch {
	case has("markdown"), has("document.content"):
		return "lark-cli docs +fetch"
	case has("mode"), isOldUpdate, isNewUpdate:
		return "lark-cli docs +update"
	case has("doc_id"), has("doc_url"), has("document.document_id"):
		return "lark-cli docs +create"
	case has("message_id"):
		return "lark-cli im +messages-send"
	}
	return "lark-cli"
}
