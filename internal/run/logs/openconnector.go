package logs

import (
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func isOpenConnector(e entry) bool {
	return e.has("actionId") && e.has("startedAt") && e.has("ok") || e.Get("items").Raw == "[]" && e.list == ""
}

// readOpenConnector reads run records, one for each action, newest first. The
// service does not promise to log every action, so they never prove that a call was not made.
func (s *session) readOpenConnector(e entry) {
	s.lacksCalls, s.unordered = true, true
	if isOpenFlow(e) {
		s.readOpenFlow(e)
	}
	if !e.has("actionId") {
		return
	}
	s.tick(timeOf(e.Get("startedAt")))
	use := tools.Use{Tool: e.Get("actionId").Str, Args: e.Get("inputSummary").Raw, Result: e.Get("outputSummary").Raw, Outcome: run.OK}
	if !e.Get("ok").Bool() {
		use.Result, use.Outcome = e.Get(`{"error":{"code":errorCode,"message":errorMessage}}`).Raw, run.Refused
		switch e.Get("errorCode").Str {
		case "provider_error", "execution_cancelled", "internal_error": // the action may have been carried out
			use.Outcome = run.TimedOut
		}
	}
	s.add(use)
}
