package trial

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// These tests must not run in parallel, since a trial ends all new children of the process.

// leaveChildren starts a child that ignores SIGTERM, one that leaves the group, and one that also drops its environment.
const leaveChildren = `
  (trap '' TERM; exec sleep 60) & echo $! >> pids
  setsid sleep 60 & echo $! >> pids
  setsid env -i sleep 60 & echo $! >> pids
  echo $$ >> pids; touch started
`

func scriptSuite(t *testing.T, timeout, script string) *Suite {
	t.Helper()
	suite, err := loadText(t, fmt.Sprintf(
		"{trial: job, agent: [sh, -c, %q], timeout: %s, criteria: {trace: {changes: []}}, cases: [{name: a}]}", script, timeout))
	check(t, err)
	return suite
}

func runSuite(ctx context.Context, suite *Suite) ([]*Run, error) {
	return (&Runner{Verifier: &verify.Verifier{}, Jobs: 1, Environment: os.Environ()}).Run(ctx, suite)
}

func expectAllEnded(t *testing.T, suite *Suite) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(filepath.Dir(suite.Path), "pids"))
	check(t, err)
	for word := range strings.FieldsSeq(string(text)) {
		id, err := strconv.Atoi(word)
		check(t, err)
		if syscall.Kill(id, 0) == nil {
			t.Errorf("process %d lives on", id)
		}
	}
}

func TestNoProcessOutlivesItsTrial(t *testing.T) {
	for _, test := range []struct {
		timeout, script, ending string
		verdict                 receipt.Verdict
	}{
		{timeout: "1m", script: "echo Nothing to do.", verdict: receipt.Accepted},
		{timeout: "1m", script: "echo no key >&2; exit 3", verdict: receipt.Incomplete, ending: "the agent failed (exit status 3): no key"},
		{timeout: "1s", script: "trap 'exit 0' TERM; wait", verdict: receipt.Incomplete, ending: "the agent was still running after 1s"},
		{timeout: "1m", script: "yes", verdict: receipt.Incomplete, ending: "the agent printed more than the limit of 4 MiB"},
	} {
		suite := scriptSuite(t, test.timeout, leaveChildren+test.script)
		runs, err := runSuite(t.Context(), suite)
		check(t, err)
		if got := runs[0]; got.Receipt.Verdict != test.verdict || got.Ending.String() != test.ending {
			t.Errorf("%s: got %s, %q", test.script, got.Receipt.Verdict, got.Ending)
		}
		expectAllEnded(t, suite)
	}
}

func TestAnInterruptedTrialEndsItsAgentsAndNothingElse(t *testing.T) {
	bystander := exec.CommandContext(t.Context(), "sleep", "60")
	check(t, bystander.Start())
	suite := scriptSuite(t, "1m", leaveChildren+"wait")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	go func() {
		for ctx.Err() == nil {
			if _, err := os.Stat(filepath.Join(filepath.Dir(suite.Path), "started")); err == nil {
				interrupt()
			}
			time.Sleep(10 * time.Millisecond)
		}
	}()
	if _, err := runSuite(ctx, suite); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	expectAllEnded(t, suite)
	if err := syscall.Kill(bystander.Process.Pid, 0); err != nil {
		t.Errorf("a child from before the trial was ended: %v", err)
	}
}
