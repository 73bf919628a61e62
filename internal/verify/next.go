package verify

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// nextStep is a piece of advice, and the deliverable that it is for, if it is for one.
type nextStep struct {
	checks.Advice
	// isAboutAnAction says that it is for a message or another action, which may have nothing to do with any document.
	isAboutAnAction bool

	deliverable string
	cause       Cause
}

// Cause is a finding, and the check that made it.
type Cause struct {
	Check   checks.Check
	Finding *checks.Finding
}

// CausesOfNext returns, for each of the receipt's next steps, the first finding that called for it.
func (r Result) CausesOfNext() []Cause {
	var causes []Cause
	for _, step := range nextSteps(r.Receipt.Verdict, r.Outcome) {
		causes = append(causes, step.cause)
	}
	return causes
}

// orderOfSteps is the order in which steps are to be taken.
var orderOfSteps = []receipt.Action{
	receipt.Wait, receipt.FixSetup, receipt.Resume, receipt.Repair, receipt.Share, receipt.Confirm, receipt.GrantScope, receipt.Notify,
}

var changeNothing = checks.Advice{
	Action: receipt.Wait, Message: phrase.Of("Change nothing yet: a write or a send may still take effect. Verify again with --wait."),
}

// nextSteps collects the findings' advice: each piece once, and none that could make something twice.
func nextSteps(verdict receipt.Verdict, outcome checks.Outcome) []nextStep {
	var steps []nextStep
	for _, result := range draftFirst(outcome) {
		for _, finding := range result.Findings {
			if finding.Next.Action == "" || finding.Status == receipt.Pass {
				continue
			}
			step := nextStep{Advice: safeAdvice(finding.Next, result, verdict, outcome.Waits), deliverable: finding.Deliverable}
			step.cause = Cause{Check: result.Check, Finding: finding}
			if !slices.ContainsFunc(steps, step.repeats) {
				step.isAboutAnAction = result.ID == "actions" || result.ID == "notify"
				steps = append(steps, step)
			}
		}
	}
	if slices.ContainsFunc(outcome.Results, awaitsRunningWrite) {
		steps = slices.DeleteFunc(steps, func(s nextStep) bool { return s.Action == receipt.Resume })
	}
	slices.SortStableFunc(steps, func(a, b nextStep) int {
		return cmp.Compare(slices.Index(orderOfSteps, a.Action), slices.Index(orderOfSteps, b.Action))
	})
	return steps
}

// safeAdvice holds back a write or a send while an earlier one may still land.
func safeAdvice(advice checks.Advice, result checks.Result, verdict receipt.Verdict, waits bool) checks.Advice {
	writes := advice.Action == receipt.Resume || advice.Action == receipt.Repair && result.JudgesText
	if waits && (writes || advice.Action == receipt.Notify) {
		return changeNothing
	}
	if advice.Action == receipt.Resume && verdict == receipt.Rejected {
		advice.Action = receipt.Repair
	}
	return advice
}

// repeats reports whether a step says no more than an earlier one. There is one wait to sit out, and one place to resume a document from.
func (s nextStep) repeats(earlier nextStep) bool {
	switch {
	case s.Action != earlier.Action:
		return false
	case s.Action == receipt.Wait, s.Action == receipt.Resume && s.deliverable != "" && s.deliverable == earlier.deliverable:
		return true
	}
	return s.Message.String() == earlier.Message.String()
}

// awaitsRunningWrite reports whether a failing check has asked a person about a write that is still running.
func awaitsRunningWrite(r checks.Result) bool {
	asks := func(f *checks.Finding) bool { return f.Status == receipt.Fail && f.Next.Action == receipt.Confirm }
	return r.JudgesText && slices.ContainsFunc(r.Findings, asks)
}
