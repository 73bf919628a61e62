package logs

import (
	"encoding/json"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

func isOpenFlow(e entry) bool { return e.has("runId") && e.has("flowId") && e.has("status") }

var flowStops = map[string]run.Stop{
	"completed": run.Completed, "failed": run.Crashed, "indeterminate": run.Crashed, "canceled": run.Cancelled,
	"waiting": run.Waiting, "queued": run.Cancelled, "starting": run.Cancelled, "running": run.Cancelled,
}

// readOpenFlow reads a run's status. It holds no calls, but OpenConnector's records of them may share the file.
func (s *session) readOpenFlow(e entry) {
	started := timeOf(first(e.Result, "startedAt", "createdAt"))
	if started.Before(s.flowStarted) { // of a list of runs, the newest counts
		return
	}
	s.flowStarted = started
	s.tick(started)
	status := e.Get("status").Str
	reason, known := flowStops[status]
	if !known {
		reason = run.Crashed
	}
	s.record.Stop = reason
	s.lacksCalls = s.lacksCalls || status == "indeterminate" || e.Get("historyComplete").Raw == "false"
	if result := e.Get("result"); result.IsObject() {
		s.record.Result = json.RawMessage(result.Raw)
	}
}
