package verify

import (
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

func TestAStepNamesOnlyItsOwnDocument(t *testing.T) {
	for _, linked := range []string{"", "report"} {
		finding := &checks.Finding{Status: receipt.Fail, Next: checks.Advice{Action: receipt.Notify, Document: linked}}
		outcome := checks.Outcome{
			Results:   []checks.Result{{Check: checks.Check{ID: "actions"}, Findings: []*checks.Finding{finding}}},
			Documents: []checks.DocumentOutcome{{Target: &reconcile.Target{Name: "report", ID: "report"}}},
		}
		if got := documentOfStep(nextSteps(receipt.Blocked, outcome)[0], outcome); got != linked {
			t.Errorf("the step names %q, want %q", got, linked)
		}
	}
}

func TestExecutionFailsWithAnAction(t *testing.T) {
	outcome := checks.Outcome{
		Results: []checks.Result{{Check: checks.Check{ID: "actions"}, Status: receipt.Fail}},
		Steps:   []receipt.Step{{Landed: receipt.Yes}},
	}
	if got := execution(outcome, receipt.Blocked); got != receipt.Fail {
		t.Errorf("execution is %s", got)
	}
}

func TestAnAcceptanceSaysWhatWasReadBack(t *testing.T) {
	byLogOnly := []checks.Result{
		{Check: checks.Check{ID: "trace"}, Status: receipt.Pass},
		{Check: checks.Check{ID: "actions"}, Status: receipt.Pass, Findings: []*checks.Finding{{Code: "unverified"}}},
	}
	for want, outcome := range map[string]checks.Outcome{
		"The message was read back":             {Messages: []checks.MessageOutcome{{IsRead: true}}},
		"1 message was read back":               {Messages: []checks.MessageOutcome{{IsRead: true}, {}}},
		"The agent behaved as required":         {Results: byLogOnly[:1]},
		"The run passed 2 checks. Nothing was ": {Results: byLogOnly},
	} {
		if got := summarizeAccepted(outcome).String(); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
