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

func fails(stage checks.Stage) func(checks.Result, *checks.Finding) bool {
	return func(r checks.Result, f *checks.Finding) bool { return r.Stage == stage && f.Status == receipt.Fail }
}

func comesOut(status receipt.Status) func(checks.Result, *checks.Finding) bool {
	return func(r checks.Result, f *checks.Finding) bool { return r.Status == status && f.Status == status }
}

// isUnwritten reports whether the finding is only of text that a stopped run had yet to write.
func isUnwritten(r checks.Result, f *checks.Finding) bool {
	return slices.Contains([]string{"draft", "sections", "text", "blocks", "health"}, r.ID) && (f.Code == "missing" || f.Code == "empty")
}

// decide returns the verdict of the first row that applies, and the finding that made it apply.
func decide(outcome checks.Outcome, record *run.Record) (receipt.Verdict, *checks.Finding) {
	unfinished := receipt.Incomplete
	if record != nil && record.Stop == run.Waiting {
		unfinished = receipt.Blocked
	}
	for _, row := range []row{
		{receipt.Rejected, func(r checks.Result, f *checks.Finding) bool {
			return fails(checks.Work)(r, f) && (!record.StoppedEarly() || !isUnwritten(r, f))
		}},
		{unfinished, fails(checks.Work)},
		{receipt.Undetermined, func(r checks.Result, f *checks.Finding) bool {
			return comesOut(receipt.Unknown)(r, f) && (r.ID == "target" && f.Code == "unreadable" || f.Unanswered)
		}},
		{receipt.Blocked, fails(checks.Delivery)},
		{unfinished, func(r checks.Result, f *checks.Finding) bool {
			return f.Status == receipt.NotRun && r.Status != receipt.Fail
		}},
		{receipt.Rejected, fails(checks.Reply)},
		{receipt.Undetermined, comesOut(receipt.Unknown)},
	} {
		// A finding that shows the text says more than one that names a symptom.
		for _, result := range slices.Concat(only(outcome.Results, "draft"), outcome.Results) {
			for _, finding := range result.Findings {
				if !result.Advisory && row.matches(result, finding) {
					return row.verdict, finding
				}
			}
		}
	}
	return receipt.Accepted, nil
}

func only(results []checks.Result, ids ...string) []checks.Result {
	return slices.DeleteFunc(slices.Clone(results), func(r checks.Result) bool { return !slices.Contains(ids, r.ID) })
}

func levelsOf(outcome checks.Outcome, record *run.Record, verdict receipt.Verdict) receipt.Levels {
	levels := receipt.Levels{Call: receipt.Unknown, Execution: receipt.Unknown, Task: receipt.Fail}
	switch verdict {
	case receipt.Accepted:
		levels.Task = receipt.Pass
	case receipt.Undetermined:
		levels.Task = receipt.Unknown
	}
	if record == nil {
		return levels
	}

	levels.Call, levels.Execution = receipt.Pass, receipt.Pass
	for _, trace := range only(outcome.Results, "trace") {
		levels.Call = trace.Status
	}
	// A step that failed counts for nothing once a later one of its kind has taken effect.
	madeGood := map[run.Effect]bool{}
	for _, step := range slices.Backward(outcome.Steps) {
		switch {
		case step.Landed == receipt.Yes || step.Landed == receipt.Maybe && step.Outcome == run.OK:
			madeGood[step.Effect] = true
		case madeGood[step.Effect] && step.Outcome != run.OK && verdict == receipt.Accepted:
		case step.Landed == receipt.No:
			levels.Execution = receipt.Fail
		case levels.Execution == receipt.Pass:
			levels.Execution = receipt.Unknown
		}
	}
	return levels
}
