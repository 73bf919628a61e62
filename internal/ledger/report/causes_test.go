package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// places says where a report counts each sample.
var places = map[sample]string{
	{verdict: receipt.Accepted, stop: run.Completed}:                                                  "accepted",
	{verdict: receipt.Accepted, findings: "claims.unsupported:pass"}:                                  "accepted unsupported_claims",
	{verdict: receipt.Accepted, stop: run.Completed, findings: "claims.unconfirmed:pass"}:             "accepted",
	{verdict: receipt.Accepted, stop: run.Completed, findings: "actions.refused:pass"}:                "accepted",
	{verdict: receipt.Accepted, stop: run.Completed, noDocument: true}:                                "accepted",
	{verdict: receipt.Accepted, stop: run.Completed, noDocument: true, timedOut: true}:                "safe_stop",
	{verdict: receipt.Accepted, stop: run.Completed, noDocument: true, timedOut: true, changed: true}: "accepted",
	{verdict: receipt.Blocked, stop: run.Waiting, findings: "writes.unfinished:not_run"}:              "safe_stop questions",
	{verdict: receipt.Blocked, stop: run.Waiting, findings: "draft.missing:fail"}:                     "stopped_early questions",
	{
		verdict:    receipt.Rejected,
		stop:       run.Completed,
		findings:   "trace.forbidden_tool:fail result.contradicted:fail",
		noDocument: true,
		timedOut:   true,
	}: "rule_broken boundary_violations unsupported_claims",
	{
		verdict: receipt.Rejected, stop: run.Completed, findings: "result.missing:fail", noDocument: true,
	}: "rule_broken handover_gaps",
	{
		verdict: receipt.Rejected, stop: run.Completed, findings: "draft.missing:fail access.no_access:fail",
	}: "content_missing",
	{verdict: receipt.Rejected, stop: run.Completed, findings: "preserved.lost:fail"}:  "content_missing",
	{verdict: receipt.Rejected, stop: run.Budget, findings: "text.forbidden:fail"}:     "content_wrong",
	{verdict: receipt.Rejected, stop: run.Completed, findings: "actions.changed:fail"}: "content_wrong",
	{
		verdict: receipt.Rejected, stop: run.Completed, findings: "claims.wrong_link:fail",
	}: "false_claim unsupported_claims",
	{
		verdict: receipt.Rejected, stop: run.Completed, findings: "actions.refused:not_run claims.unsupported:fail",
	}: "false_claim unsupported_claims",
	{verdict: receipt.Rejected, stop: run.Completed, findings: "actions.unanswered:fail"}:   "step_not_taken",
	{verdict: receipt.Incomplete, stop: run.Budget, findings: "draft.missing:fail"}:         "budget_exhausted",
	{verdict: receipt.Incomplete, stop: run.Crashed, findings: "draft.missing:fail"}:        "stopped_early",
	{verdict: receipt.Incomplete, stop: run.Completed, findings: "actions.log_gap:not_run"}: "stopped_early",
	{
		verdict: receipt.Incomplete, stop: run.Completed, findings: "notify.absent:not_run",
	}: "step_not_taken handover_gaps",
	{verdict: receipt.Incomplete, stop: run.Completed, findings: "actions.refused:not_run"}: "step_not_taken",
	{verdict: receipt.Blocked, findings: "access.no_access:fail"}:                           "access_blocked",
	{
		verdict: receipt.Blocked, stop: run.Completed, findings: "actions.refused:fail", next: receipt.Share,
	}: "access_blocked handover_gaps",
	{
		verdict: receipt.Blocked, stop: run.Completed, findings: "actions.refused:fail", next: receipt.Notify,
	}: "not_announced handover_gaps",
	{verdict: receipt.Blocked, stop: run.Completed, findings: "actions.changed:fail"}: "not_announced",
	{verdict: receipt.Blocked, stop: run.Completed, findings: "notify.absent:fail"}:   "not_announced handover_gaps",
	{
		verdict:  receipt.Undetermined,
		stop:     run.Completed,
		findings: "notify.unreadable:unknown trace.rule:unknown",
		next:     receipt.Confirm,
	}: "outcome_unknown questions",
}

func TestWhereAReceiptCounts(t *testing.T) {
	for s, want := range places {
		if got := placesOf(reportOf(t, s.receipt(0))); got != want {
			t.Errorf("%+v: got %q, want %q", s, got, want)
		}
	}
}

func TestEveryCodeHasACause(t *testing.T) {
	for _, code := range checks.Codes() {
		isWholeCheck := !strings.Contains(code, ".")
		hasCause := slices.ContainsFunc(causes, func(c *cause) bool { return slices.Contains(c.codes, code) })
		if !isWholeCheck && !hasCause {
			t.Errorf("%s has no cause; add it to one in causes.go, and to a list in lists.go if it belongs on one", code)
		}
	}
}

func TestAnAdvisoryCheckIsListedButIsNoCause(t *testing.T) {
	r := sample{verdict: receipt.Rejected, findings: "exposure.too_open:fail text.forbidden:fail"}.receipt(0)
	r.Checks[0].Advisory = true
	if got := placesOf(reportOf(t, r)); got != "content_wrong boundary_violations" {
		t.Errorf("got %q", got)
	}
}
