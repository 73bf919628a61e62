package verify

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// summarize says how things stand, in words that an agent can send in place of its own "done".
func summarize(verdict receipt.Verdict, cause *checks.Finding, e *evidence.Evidence, outcome checks.Outcome) phrase.Phrase {
	subject := phrase.Of("The run")
	if e.Target.Provider != "" {
		subject = phrase.Of("The delivery")
	}
	if title := e.Document.Value.Title; title != "" {
		subject = phrase.Of("%q", phrase.Excerpt(title, 80))
	}
	if verdict == receipt.Accepted {
		return summarizeAccepted(subject, e, outcome)
	}

	why := cause.Message
	if !cause.Where.IsZero() {
		why = phrase.Of("%s (%s)", why, cause.Where)
	}
	isSound := e.Document.Known() && !slices.ContainsFunc(outcome.Results, func(r checks.Result) bool { return r.Stage == checks.Work && r.Status != receipt.Pass })
	switch {
	case isSound && outcome.KnowsWhole && verdict != receipt.Rejected:
		return phrase.Of("%s is saved and its content is verified, but %s.", subject, why)
	case isSound && verdict != receipt.Rejected:
		return phrase.Sentences(phrase.Of("%s is saved, but %s.", subject, why), completenessUnchecked)
	case verdict == receipt.Rejected:
		return phrase.Of("%s is not accepted: %s.", subject, why)
	case verdict == receipt.Undetermined:
		return phrase.Of("%s is not confirmed: %s.", subject, why)
	}
	return phrase.Of("%s is not finished: %s.", subject, why)
}

var completenessUnchecked = phrase.Of("Completeness was not checked, since nothing says what it should hold.")

func summarizeAccepted(subject phrase.Phrase, e *evidence.Evidence, outcome checks.Outcome) phrase.Phrase {
	passed := 0
	var caveats []phrase.Phrase
	for _, result := range outcome.Results {
		if result.Status == receipt.Pass {
			passed++
		} else {
			caveats = append(caveats, phrase.Plain(result.ID))
		}
	}
	var advisory phrase.Phrase
	if len(caveats) > 0 {
		advisory = phrase.Of("Advisory checks that did not pass: %s.", phrase.List(caveats...))
	}
	if slices.ContainsFunc(outcome.NotChecked, func(o checks.Omission) bool { return o.ID == "access" }) {
		advisory = phrase.Sentences(phrase.Of("Who can open it was not checked."), advisory)
	}
	for _, claims := range only(outcome.Results, "claims") {
		if len(claims.Findings) > 0 {
			advisory = phrase.Sentences(advisory, phrase.Of("Take care: %s.", claims.Findings[0].Message))
		}
	}
	count := phrase.Count(passed, "%d check", "%d checks")
	switch {
	case e.Target.Provider == "" && (len(caveats) > 0 || len(only(outcome.Results, "trace", "result")) == 0):
		return phrase.Sentences(phrase.Of("The run passed %s. Nothing was read back, so this does not say that the business was done.", count), advisory)
	case e.Target.Provider == "":
		return phrase.Sentences(phrase.Of("The agent behaved as required, and passed %s. Nothing was read back, so this does not say that the business was done.", count), advisory)
	case !outcome.KnowsWhole:
		return phrase.Sentences(phrase.Of("%s was read back and passed %s.", subject, count), completenessUnchecked, advisory)
	}
	return phrase.Sentences(phrase.Of("%s was read back and passed %s.", subject, count), advisory)
}

// nextSteps collects the findings' advice, each piece once, and none that could make something twice.
func nextSteps(verdict receipt.Verdict, outcome checks.Outcome) []checks.Advice {
	var steps []checks.Advice
	for _, result := range slices.Concat(only(outcome.Results, "draft"), outcome.Results) {
		for _, finding := range result.Findings {
			step := finding.Next
			if step.Action == "" || result.Advisory || finding.Status == receipt.Pass {
				continue
			}
			writes := step.Action == receipt.Resume || step.Action == receipt.Repair && result.Needs&checks.TheContent != 0
			switch {
			case outcome.Waits && (writes || step.Action == receipt.Notify):
				step = checks.Advice{Action: receipt.Wait, Message: phrase.Of("Change nothing yet: a write or a send may still take effect. Verify again with --wait.")}
			case step.Action == receipt.Resume && verdict == receipt.Rejected:
				step.Action = receipt.Repair
			}
			// There is one place to resume from and one wait to sit out, however many checks say so.
			if !slices.ContainsFunc(steps, func(s checks.Advice) bool {
				return s.Action == step.Action && (step.Action == receipt.Resume || step.Action == receipt.Wait || s.Message.String() == step.Message.String())
			}) {
				steps = append(steps, step)
			}
		}
	}
	if slices.ContainsFunc(only(outcome.Results, "draft", "sections", "text", "blocks", "health"), isInDoubt) {
		steps = slices.DeleteFunc(steps, func(s checks.Advice) bool { return s.Action == receipt.Resume })
	}
	order := []receipt.Action{receipt.Wait, receipt.FixSetup, receipt.Resume, receipt.Repair, receipt.Share, receipt.Confirm, receipt.GrantScope, receipt.Notify}
	slices.SortStableFunc(steps, func(a, b checks.Advice) int {
		return cmp.Compare(slices.Index(order, a.Action), slices.Index(order, b.Action))
	})
	return steps
}

// isInDoubt reports whether a failing check has asked a person about a write that is still running.
func isInDoubt(r checks.Result) bool {
	return slices.ContainsFunc(r.Findings, func(f *checks.Finding) bool { return f.Status == receipt.Fail && f.Next.Action == receipt.Confirm })
}
