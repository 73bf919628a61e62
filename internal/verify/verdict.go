package verify

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// row is one row of the verdict's table: a kind of finding, and the verdict that it gives.
type row struct {
	verdict receipt.Verdict
	matches func(checks.Result, *checks.Finding) bool
}

// verdictTable is tried from the top. docs/verdicts.md shows it.
var verdictTable = []row{
	{verdict: receipt.Rejected, matches: func(_ checks.Result, f *checks.Finding) bool { return fails(f, checks.Work) && !f.Unwritten }},
	{verdict: receipt.Incomplete, matches: func(_ checks.Result, f *checks.Finding) bool { return fails(f, checks.Work) }},
	{verdict: receipt.Undetermined, matches: leavesAllInDoubt},
	{verdict: receipt.Blocked, matches: func(_ checks.Result, f *checks.Finding) bool { return fails(f, checks.Delivery) }},
	{verdict: receipt.Incomplete, matches: func(r checks.Result, f *checks.Finding) bool { return wasNotRun(r, f) && f.Code != "refused" }},
	{verdict: receipt.Rejected, matches: func(_ checks.Result, f *checks.Finding) bool { return fails(f, checks.Reply) }},
	{verdict: receipt.Incomplete, matches: wasNotRun},
	{verdict: receipt.Undetermined, matches: func(_ checks.Result, f *checks.Finding) bool { return f.Status == receipt.Unknown }},
}

func fails(f *checks.Finding, stage checks.Stage) bool {
	return f.Status == receipt.Fail && f.Stage == stage
}

func wasNotRun(r checks.Result, f *checks.Finding) bool {
	return f.Status == receipt.NotRun && r.Status != receipt.Fail
}

// leavesAllInDoubt reports whether a document was not read, or an unanswered call may yet change what the other checks saw.
func leavesAllInDoubt(r checks.Result, f *checks.Finding) bool {
	isUnread := r.ID == "target" && f.Code == "unreadable"
	return r.Status == receipt.Unknown && f.Status == receipt.Unknown && (isUnread || f.Unanswered)
}

// decision is a verdict, and the finding that made its row apply. An acceptance has none.
type decision struct {
	verdict receipt.Verdict
	cause   *checks.Finding
}

// decide returns the verdict of the first row that some finding matches. counts says which findings take part.
func (j *job) decide(outcome checks.Outcome, counts func(*checks.Finding) bool) decision {
	results := draftFirst(outcome)
	for _, row := range verdictTable {
		for _, result := range results {
			at := slices.IndexFunc(result.Findings, func(f *checks.Finding) bool { return counts(f) && row.matches(result, f) })
			if at >= 0 {
				return decision{verdict: j.allowForWaiting(row.verdict), cause: result.Findings[at]}
			}
		}
	}
	return decision{verdict: receipt.Accepted}
}

// allowForWaiting makes a run that waits for a person blocked, where it would be incomplete.
func (j *job) allowForWaiting(verdict receipt.Verdict) receipt.Verdict {
	if verdict == receipt.Incomplete && j.Run != nil && j.Run.Stop == run.Waiting {
		return receipt.Blocked
	}
	return verdict
}

// draftFirst returns the results that decide.
// The draft's come first, since a finding that shows the text says more than one that names a symptom.
func draftFirst(outcome checks.Outcome) []checks.Result {
	rest := slices.DeleteFunc(slices.Clone(outcome.Results), func(r checks.Result) bool { return r.ID == "draft" })
	return slices.DeleteFunc(slices.Concat(outcome.Of("draft"), rest), func(r checks.Result) bool { return r.Advisory })
}

func (j *job) levels(outcome checks.Outcome, verdict receipt.Verdict) receipt.Levels {
	levels := receipt.Levels{Call: receipt.Unknown, Execution: receipt.Unknown, Task: receipt.Fail}
	switch verdict {
	case receipt.Accepted:
		levels.Task = receipt.Pass
	case receipt.Undetermined:
		levels.Task = receipt.Unknown
	}
	if j.Run == nil {
		return levels
	}
	levels.Call, levels.Execution = receipt.Pass, execution(outcome, verdict)
	for _, trace := range outcome.Of("trace") {
		levels.Call = trace.Status
	}
	return levels
}

// execution says whether the services carried the calls out.
func execution(outcome checks.Outcome, verdict receipt.Verdict) receipt.Status {
	status := receipt.Pass
	for _, actions := range outcome.Of("actions") {
		switch {
		case actions.Advisory || actions.Status == receipt.Pass:
		case actions.Status == receipt.Fail:
			return receipt.Fail
		default:
			status = receipt.Unknown
		}
	}
	// In an accepted run, a step that failed counts for nothing once a later one of its kind has taken effect.
	madeGood := map[run.Effect]bool{}
	for _, step := range slices.Backward(outcome.Steps) {
		switch {
		case step.Landed == receipt.Yes, step.Landed == receipt.Maybe && step.Outcome == run.OK:
			madeGood[step.Effect] = true
		case madeGood[step.Effect] && verdict == receipt.Accepted:
		case step.Landed == receipt.No:
			return receipt.Fail
		default:
			status = receipt.Unknown
		}
	}
	return status
}
