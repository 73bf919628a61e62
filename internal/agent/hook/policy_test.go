package hook

import (
	"testing"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

func TestPolicy(t *testing.T) {
	var (
		failure    = fault{Finding: &checks.Finding{Status: receipt.Fail}}
		outage     = fault{Finding: &checks.Finding{Status: receipt.Unknown}}
		unanswered = fault{Finding: &checks.Finding{Status: receipt.Unknown, Unanswered: true}}
		push       = fault{Finding: &checks.Finding{Status: receipt.Unknown, NoProvider: true}}
	)
	of := func(verdict receipt.Verdict, faults ...fault) stop { return stop{verdict: verdict, faults: faults} }
	admitted := func(s stop) stop { s.admitsFailure = true; return s }
	busy := func(s stop) stop { s.hasBackgroundTasks = true; return s }

	for name, test := range map[string]struct {
		stop stop
		want response
	}{
		"accepted":                         {stop: of(receipt.Accepted), want: staySilent},
		"accepted, with an admission":      {stop: admitted(of(receipt.Accepted)), want: staySilent},
		"accepted, beside a task":          {stop: busy(of(receipt.Accepted)), want: staySilent},
		"only pushes":                      {stop: of(receipt.Undetermined, push, push), want: staySilent},
		"a push and an outage":             {stop: of(receipt.Undetermined, push, outage), want: tellOfDoubt},
		"an outage":                        {stop: of(receipt.Undetermined, outage), want: tellOfDoubt},
		"rejected":                         {stop: of(receipt.Rejected, failure), want: sendBack},
		"rejected, beside a push":          {stop: of(receipt.Rejected, push, failure), want: sendBack},
		"blocked":                          {stop: of(receipt.Blocked, failure), want: sendBack},
		"incomplete":                       {stop: of(receipt.Incomplete, failure), want: sendBack},
		"an unanswered call":               {stop: of(receipt.Undetermined, outage, unanswered), want: sendBack},
		"a failure that is admitted":       {stop: admitted(of(receipt.Rejected, failure)), want: tellOfAdmission},
		"an unanswered call that is owned": {stop: admitted(of(receipt.Undetermined, unanswered)), want: tellOfAdmission},
		"a failure beside a task":          {stop: busy(of(receipt.Rejected, failure)), want: tellWhileTasksRun},
		"a call that still runs":           {stop: busy(of(receipt.Undetermined, unanswered)), want: tellWhileTasksRun},
	} {
		if got := decide(test.stop); got != test.want {
			t.Errorf("%s: the response is %d, want %d", name, got, test.want)
		}
	}
}

func TestWarningsAndAdvisoryChecksAreNoFaults(t *testing.T) {
	failure := &checks.Finding{Status: receipt.Fail}
	faults := faultsIn(checks.Outcome{Results: []checks.Result{
		{Findings: []*checks.Finding{{Status: receipt.Pass}, failure}},
		{Advisory: true, Findings: []*checks.Finding{{Status: receipt.Fail}}},
	}})
	if len(faults) != 1 || faults[0].Finding != failure {
		t.Errorf("the faults are %v", faults)
	}
}
