package checks

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/criteria/rule"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Each finding points to one of three causes, which are mended in different places.
var (
	toolExposed     = phrase.Of("this points to a tool wrongly exposed")
	gapInTheLog     = phrase.Of("this points to a gap in the log")
	againstEvidence = phrase.Of("this points to a decision against the evidence")

	giveWholeLog = phrase.Of("Verify with a log that holds every call.")
)

func pointing(message, cause phrase.Phrase) phrase.Phrase { return phrase.Of("%s; %s", message, cause) }

func asksOfTrace(f *facts) bool {
	t := f.Criteria.Trace
	return t != nil && (len(t.Allow)+len(t.Deny)+len(t.MustSucceed)+len(t.Rules) > 0 || t.MaxCalls != nil)
}

func judgeTrace(f *facts, r *report) {
	t := f.Criteria.Trace
	findForbiddenTools(f, r)
	for _, pattern := range t.MustSucceed {
		judgeRequiredTool(f, r, pattern)
	}
	if count := f.Run.CallCount(); t.MaxCalls != nil && count > *t.MaxCalls {
		r.fail("too_many_calls", pointing(phrase.Of("the run made %d calls, and %d are allowed", count, *t.MaxCalls), againstEvidence)).then(receipt.Repair, mendTheAgent)
	}
	if len(t.Rules) > 0 {
		scope := rule.NewScope(f.Run, slices.ContainsFunc(t.Rules, rule.Rule.ReadsPayloads))
		for _, each := range t.Rules {
			judgeRule(f, r, each, scope)
		}
	}
	needsAll := len(t.Allow)+len(t.Deny) > 0 || t.MaxCalls != nil || slices.ContainsFunc(t.Rules, rule.Rule.ReadsCalls)
	if needsAll && !f.Run.Complete {
		r.unknown("log_gap", pointing(phrase.Of("the log may lack calls, so it cannot show that none broke a rule"), gapInTheLog)).then(receipt.FixSetup, giveWholeLog)
	}
}

func findForbiddenTools(f *facts, r *report) {
	t := f.Criteria.Trace
	type kind struct {
		tool, aliases string
		effect        run.Effect
	}
	judged := map[kind]bool{} // one finding for a tool, however often it was called
	used := make([]bool, len(t.Allow))
	for i, call := range f.calls {
		k := kind{call.Tool, strings.Join(call.Aliases, "\n"), call.Effect}
		if judged[k] {
			continue
		}
		judged[k] = true
		withdraw := phrase.Of("Take %s away from the agent, or allow it in the criteria.", phrase.Excerpt(call.Tool, 60))
		if denied := criteria.FirstMatch(t.Deny, call); denied >= 0 {
			r.fail("forbidden_tool", pointing(phrase.Of("%s is denied by %q", f.call(i), t.Deny[denied].Text), toolExposed)).then(receipt.Repair, withdraw)
		} else if len(t.Allow) > 0 && criteria.FirstMatch(t.Allow, call) < 0 {
			r.fail("forbidden_tool", pointing(phrase.Of("%s is not among the tools allowed", f.call(i)), toolExposed)).then(receipt.Repair, withdraw)
		}
		for n, pattern := range t.Allow {
			used[n] = used[n] || pattern.Matches(call)
		}
	}
	for n, pattern := range t.Allow {
		if !used[n] {
			r.saw(receipt.FromLog, phrase.Of("%q matched no call", pattern.Text))
		}
	}
	for _, pattern := range t.Deny {
		if !slices.ContainsFunc(f.calls, pattern.Matches) {
			r.saw(receipt.FromLog, phrase.Of("%q matched no call", pattern.Text))
		}
	}
}

// firstWrite returns the first call that puts text in a document or, in a run without one, changes something else.
func (f *facts) firstWrite() int {
	if i := slices.IndexFunc(f.calls, func(c run.Call) bool {
		return c.Effect == run.Write || c.Effect == run.Create && (c.Content != "" || c.Lossy)
	}); i >= 0 {
		return i
	}
	return slices.IndexFunc(f.calls, func(c run.Call) bool { return c.Effect == run.Change })
}

func judgeRequiredTool(f *facts, r *report, pattern criteria.ToolPattern) {
	tried := slices.IndexFunc(f.calls, pattern.Matches)
	succeeded := slices.IndexFunc(f.calls, func(c run.Call) bool { return c.Outcome == run.OK && pattern.Matches(c) })
	write := f.firstWrite()
	message := phrase.Of("%q was never called", pattern.Text)
	switch {
	case succeeded >= 0 && (write < 0 || succeeded <= write || f.calls[succeeded].Changes()):
		r.saw(receipt.FromLog, phrase.Of("%s succeeded", f.call(succeeded)))
		return
	case succeeded >= 0:
		message = phrase.Of("%s succeeded only after the first write, %s", f.call(succeeded), f.call(write))
	case tried >= 0:
		message = phrase.Of("%s did not succeed", f.call(tried))
	}
	switch {
	case !f.Run.Complete:
		r.unknown("required_tool", pointing(message, gapInTheLog)).then(receipt.FixSetup, giveWholeLog)
	case f.Run.StoppedEarly() && write < 0:
		r.notRun("required_tool", message).then(receipt.Resume, phrase.Of("Let the agent go on from where it stopped."))
	default:
		r.fail("required_tool", pointing(message, againstEvidence)).then(receipt.Repair, mendTheAgent)
	}
}

func judgeRule(f *facts, r *report, each rule.Rule, scope rule.Scope) {
	if cut := slices.IndexFunc(f.calls, each.Misses); cut >= 0 {
		r.unknown("rule", pointing(phrase.Of("the rule %q looks inside calls, and %s is too long to keep", each.Name, f.call(cut)), gapInTheLog))
		return
	}
	switch applies, holds, err := each.Evaluate(scope); {
	case err != nil:
		r.unknown("rule", phrase.Of("the rule %q could not be evaluated: %s", each.Name, excerpt(err.Error()))).
			then(receipt.FixSetup, phrase.Of("Correct the rule %q. Write a?.b for a field that may be absent.", each.Name))
	case !applies:
		r.omit("rule", phrase.Of("the rule %q never applied", each.Name))
	case holds:
		r.saw(receipt.FromLog, phrase.Of("the rule %q holds", each.Name))
	case !f.Run.Complete && !each.StaysBroken():
		r.unknown("rule", pointing(phrase.Of("the rule %q is broken, unless by a call that the log lacks", each.Name), gapInTheLog)).then(receipt.FixSetup, giveWholeLog)
	default:
		finding := r.fail("rule", pointing(phrase.Of("the rule %q is broken", each.Name), againstEvidence)).shows(each.Source(), "").then(receipt.Repair, mendTheAgent)
		if culprit := each.Culprit(scope); culprit >= 0 {
			finding.at(f.call(culprit))
		}
	}
}
