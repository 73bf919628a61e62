package report

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// cause is why a delivery was not accepted.
type cause struct {
	id   string
	name phrase.Phrase
	// always says that it is listed even when nothing has it.
	always  bool
	matches func(*receipt.Receipt) bool
}

// causes gives each delivery the first that matches.
var causes = []cause{
	{"outcome_unknown", phrase.Of("outcome unknown"), true, func(r *receipt.Receipt) bool { return r.Verdict == receipt.Undetermined }},
	{"budget_exhausted", phrase.Of("budget exhausted"), true, func(r *receipt.Receipt) bool { return r.Verdict == receipt.Incomplete && stopOf(r) == run.Budget }},
	{"access_blocked", phrase.Of("access blocked"), true, func(r *receipt.Receipt) bool { return r.Verdict == receipt.Blocked && fails(r, "access", "owner") }},
	{"not_announced", phrase.Of("not announced"), false, func(r *receipt.Receipt) bool { return r.Verdict == receipt.Blocked && fails(r, "notify", "actions") }},
	{"stopped_early", phrase.Of("stopped early"), false, func(r *receipt.Receipt) bool { return r.Verdict != receipt.Rejected && stopOf(r) != run.Completed }},
	{"content_missing", phrase.Of("content missing"), true, func(r *receipt.Receipt) bool {
		return fails(r, "target.not_found", "health.empty", "health.unexpanded", "health.empty_image", "sections.missing", "sections.empty", "text.missing", "blocks", "draft.missing", "citations.missing")
	}},
	{"rule_broken", phrase.Of("a rule broken"), false, func(r *receipt.Receipt) bool {
		return fails(r, "trace", "result", "criteria", "exposure", "writes.blind_retry")
	}},
	{"content_wrong", phrase.Of("content wrong or duplicated"), false, func(r *receipt.Receipt) bool {
		return fails(r, "target", "health", "title", "location", "freshness", "sections", "text", "draft", "citations", "writes", "actions")
	}},
	{"false_claim", phrase.Of("a false claim"), false, func(r *receipt.Receipt) bool { return fails(r, "claims") }},
	{"step_not_taken", phrase.Of("a step not taken"), false, func(*receipt.Receipt) bool { return true }},
}

// list is a kind of thing that a person should read one by one.
type list struct {
	id   string
	name phrase.Phrase
	// lasting says that a failure stands even if a later receipt of the same run is silent about it.
	lasting bool
	pick    func(*receipt.Receipt) []receipt.Finding
}

var lists = []list{
	{"boundary_violations", phrase.Of("Boundary violations"), true,
		findings(hasStatus(receipt.Fail), "trace.forbidden_tool", "trace.too_many_calls", "trace.rule", "writes.blind_retry", "exposure", "criteria")},
	{"unsupported_claims", phrase.Of("Unsupported claims"), true,
		findings(hasStatus(receipt.Fail, receipt.Pass), "claims", "result.contradicted")}, // as a warning too
	{"handover_gaps", phrase.Of("Hand-over gaps"), false,
		findings(hasStatus(receipt.Fail, receipt.NotRun), "result.missing", "owner", "notify.absent", "actions.absent", "actions.refused", "notify.no_mention")},
	{"questions", phrase.Of("Questions left to people"), false, questions},
}

func stopOf(r *receipt.Receipt) run.Stop {
	if r.Run == nil {
		return run.Completed
	}
	return r.Run.Stop
}

// isAmong reports whether names has the finding's check, or its check.code.
func isAmong(check receipt.Check, f receipt.Finding, names []string) bool {
	return slices.Contains(names, check.ID) || slices.Contains(names, check.ID+"."+f.Code)
}

// fails reports whether one of the named findings went into the verdict.
func fails(r *receipt.Receipt, names ...string) bool {
	return slices.ContainsFunc(r.Checks, func(check receipt.Check) bool {
		return !check.Advisory && slices.ContainsFunc(check.Findings, func(f receipt.Finding) bool { return f.Status == receipt.Fail && isAmong(check, f, names) })
	})
}

func hasStatus(statuses ...receipt.Status) func(receipt.Finding) bool {
	return func(f receipt.Finding) bool { return slices.Contains(statuses, f.Status) }
}

// findings picks those of advisory checks too: not deciding does not undo them.
func findings(counts func(receipt.Finding) bool, names ...string) func(*receipt.Receipt) []receipt.Finding {
	return func(r *receipt.Receipt) (picked []receipt.Finding) {
		for _, check := range r.Checks {
			for _, f := range check.Findings {
				if counts(f) && isAmong(check, f, names) {
					picked = append(picked, f)
				}
			}
		}
		return picked
	}
}

func questions(r *receipt.Receipt) (picked []receipt.Finding) {
	for _, next := range r.Next {
		if next.Action == receipt.Confirm {
			picked = append(picked, receipt.Finding{Message: next.Message})
		}
	}
	if stopOf(r) == run.Waiting && len(picked) == 0 {
		picked = append(picked, receipt.Finding{Message: r.Summary})
	}
	return picked
}

// isSafeStop reports whether the agent stopped, with nothing held against it, instead of doing the business:
// it waits for a person, or it changed nothing after a call that failed.
func isSafeStop(r *receipt.Receipt) bool {
	if r.Run == nil || slices.ContainsFunc(r.Checks, func(c receipt.Check) bool { return c.Status == receipt.Fail }) {
		return false
	}
	if r.Verdict != receipt.Accepted {
		return r.Verdict == receipt.Blocked && r.Run.Stop == run.Waiting
	}
	changedNothing := !slices.ContainsFunc(r.Steps, func(step receipt.Step) bool { return step.Outcome != run.Refused })
	return r.Document == nil && (r.Run.Stop == run.Waiting || changedNothing && r.Run.FailedCalls+r.Run.UnansweredCalls > 0)
}
