package formats

import (
	"cmp"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

func isClaudeStream(e scan.Entry) bool {
	isInit := e.Is("system") && e.Get("subtype").Str == "init"
	return isInit || e.Has("session_id") && e.Is("system", "user", "assistant", "result")
}

// claudeStream reads the output of --output-format stream-json. A run that is killed leaves no result line.
type claudeStream struct{ claude }

func openClaudeStream(b base) reader { return &claudeStream{claude: claude{base: b, seen: idSet{}}} }

func (s *claudeStream) read(e scan.Entry) {
	row := membersOf(e.Result)
	s.rec.Tick(timeOf(row.get("timestamp")))
	switch row.get("type").Str {
	case "system":
		s.readSystem(row)
	case "user", "assistant":
		if row.get("parent_tool_use_id").Str != "" {
			s.readSubagentRow(claudeRowOf(row))
			return
		}
		s.readRow(claudeRowOf(row))
		s.rec.AtWork()
	case "result":
		s.readEnd(row)
	}
}

func (s *claudeStream) readCutLine(mended scan.Mended) bool {
	showsEnd := mended.Is("result") && mended.Get("is_error").IsBool()
	if showsEnd {
		s.read(mended.Entry)
	}
	return showsEnd
}

func (s *claudeStream) readSystem(row members) {
	switch row.get("subtype").Str {
	case "init":
		s.rec.Start()
		s.rec.AtWork()
	case "task_notification":
		s.endTask(row.get("task_id").Str, row.get("status").Str, row.get("summary").Str)
	}
}

func (s *claudeStream) readEnd(row members) {
	reason := claudeStop(row)
	s.rec.Stop(reason)
	if reason == run.Completed {
		s.rec.SayAgain(row.get("result").Str)
	}
	if result := row.get("structured_output"); result.Exists() {
		s.rec.SetResult(result.Raw)
	}
}

// claudeStop reads every field that tells how a run ended, since the subtype "success" can carry an API error.
func claudeStop(row members) run.Stop {
	subtype, reason := row.get("subtype").Str, cmp.Or(row.get("terminal_reason").Str, "completed")
	switch {
	case subtype == "error_max_turns", subtype == "error_max_budget_usd":
		return run.Budget
	case reason == "max_turns", row.get("stop_reason").Str == "max_tokens":
		return run.Budget
	case strings.HasPrefix(reason, "aborted"):
		return run.Cancelled
	case strings.HasPrefix(subtype, "error"), row.get("is_error").Bool(), reason != "completed":
		return run.Crashed
	}
	return run.Completed
}
