package logs

import (
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func isLarkOutput(e entry) bool {
	return e.Get("ok").IsBool() && (e.has("data") || e.has("error"))
}

// readLarkOutput reads what lark-cli printed. Only its shape says which command
// it came from, and nothing says what else the agent did.
func (s *session) readLarkOutput(e entry) {
	if !isLarkOutput(e) {
		return
	}
	s.lacksCalls = true
	command, data := "lark-cli", entry{Result: e.Get("data")}
	switch {
	case data.has("markdown"), data.has("document.content"):
		command += " docs +fetch"
	case data.has("mode"), data.has("success") && data.has("doc_id") && !data.has("doc_url"), data.has("result") && data.has("document") && !data.has("document.document_id"):
		command += " docs +update"
	case data.has("doc_id"), data.has("doc_url"), data.has("document.document_id"):
		command += " docs +create"
	case data.has("message_id"):
		command += " im +messages-send"
	}
	s.add(tools.Use{Tool: command, Result: e.Raw, Outcome: run.OK})
}
