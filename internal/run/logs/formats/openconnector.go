package formats

import (
	"cmp"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func isOpenConnector(e scan.Entry) bool {
	isEmptyPage := e.List == "" && e.Get("items").Raw == "[]"
	return isEmptyPage || e.Has("actionId") && e.Has("startedAt") && e.Has("ok")
}

func isOpenFlow(e scan.Entry) bool { return e.Has("runId") && e.Has("flowId") && e.Has("status") }

// connector reads OpenConnector's records, one for each action, and the status of an Open Flow run. They may share a file.
type connector struct {
	base
	// flowStarted is when the newest run of Open Flow's began.
	flowStarted time.Time
}

func openOpenConnector(b base) reader {
	b.rec.OutOfOrder() // the newest comes first
	return &connector{base: b}
}

func (c *connector) read(e scan.Entry) {
	if isOpenFlow(e) {
		c.readFlow(e)
	}
	if isOpenConnector(e) {
		c.name = openConnector
	}
	if e.Has("actionId") {
		c.readAction(e)
	}
}

func (c *connector) readAction(e scan.Entry) {
	c.rec.Tick(timeOf(e.Get("startedAt")))
	use := tools.Use{Tool: e.Get("actionId").Str, Args: e.Get("inputSummary").Raw, Result: e.Get("outputSummary").Raw, Outcome: run.OK}
	if !e.Get("ok").Bool() {
		use.Result, use.Outcome = e.Get(`{"error":{"code":errorCode,"message":errorMessage}}`).Raw, run.Refused
		switch e.Get("errorCode").Str {
		case "provider_error", "execution_cancelled", "internal_error": // the action may have been carried out
			use.Outcome = run.TimedOut
		}
	}
	c.rec.Add(use)
}

var flowStops = map[string]run.Stop{
	"completed": run.Completed, "failed": run.Crashed, "indeterminate": run.Crashed, "canceled": run.Cancelled,
	"waiting": run.Waiting, "queued": run.Cancelled, "starting": run.Cancelled, "running": run.Cancelled,
}

// readFlow reads a run's status, which holds no calls. Of a list of runs, the newest counts.
func (c *connector) readFlow(e scan.Entry) {
	started := timeOf(first(e.Result, "startedAt", "createdAt"))
	if started.Before(c.flowStarted) {
		return
	}
	c.flowStarted = started
	c.rec.Tick(started)
	c.rec.SetStop(cmp.Or(flowStops[e.Get("status").Str], run.Crashed))
	if result := e.Get("result"); result.IsObject() {
		c.rec.SetResult(result.Raw)
	}
}

// finish marks the record incomplete, since neither service promises to log every action.
func (c *connector) finish() (*run.Record, error) {
	record, err := c.base.finish()
	if err != nil {
		return nil, err
	}
	record.Complete = false
	return record, nil
}
