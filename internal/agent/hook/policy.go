package hook

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// response is what the hook does about a stop.
type response int

const (
	staySilent response = iota
	sendBack

	// All the others tell only the user. They differ in why the agent is not sent back.
	tellOfDoubt
	tellOfAdmission
	tellWhileTasksRun
	tellOfSameFindings
	tellAfterLastTry
	tellWithoutCount
)

// stop is all that the policy goes by.
type stop struct {
	verdict receipt.Verdict
	// faults are the findings that stand in the way of an acceptance.
	faults             []fault
	admitsFailure      bool
	hasBackgroundTasks bool
}

// fault is a finding that counts against the verdict, and the result of the check that made it.
type fault struct {
	*checks.Finding
	result checks.Result
}

// faultsIn leaves out the warnings, and the findings of advisory checks.
func faultsIn(outcome checks.Outcome) []fault {
	var faults []fault
	for _, result := range outcome.Results {
		for _, finding := range result.Findings {
			if !result.Advisory && finding.Status != receipt.Pass {
				faults = append(faults, fault{Finding: finding, result: result})
			}
		}
	}
	return faults
}

// decide is the policy, which docs/hook.md shows as a table. [Count.take] has the last word on sending an agent back.
func decide(s stop) response {
	switch {
	case s.verdict == receipt.Accepted, s.lacksOnlyAProvider():
		return staySilent
	case !s.agentCanHelp():
		return tellOfDoubt
	case s.admitsFailure:
		return tellOfAdmission
	case s.hasBackgroundTasks: // one of them may be writing the very text that is missing
		return tellWhileTasksRun
	}
	return sendBack
}

// lacksOnlyAProvider reports whether the only doubts are about successful actions that nothing could ever read back.
func (s stop) lacksOnlyAProvider() bool {
	isOtherFault := func(f fault) bool { return !f.NoProvider }
	return s.verdict == receipt.Undetermined && !slices.ContainsFunc(s.faults, isOtherFault)
}

// agentCanHelp reports whether the agent has something to repair, or an unanswered call to own up to.
func (s stop) agentCanHelp() bool {
	isUnanswered := func(f fault) bool { return f.Unanswered }
	return s.verdict != receipt.Undetermined || slices.ContainsFunc(s.faults, isUnanswered)
}
