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
)

var (
	logMayLackCalls = phrase.Of("the log may lack calls")
	giveWholeLog    = phrase.Of("Verify with a log that holds every call.")
)

func pointing(message, cause phrase.Phrase) phrase.Phrase { return phrase.Of("%s; %s", message, cause) }

// brokenByAgent reports a rule that the agent broke.
func (r *report) brokenByAgent(code string, message phrase.Phrase) *Finding {
	return r.fail(code, pointing(message, againstEvidence)).then(receipt.Repair, mendTheAgent)
}

// hiddenByGap reports what a log that may lack calls cannot show.
func (r *report) hiddenByGap(code string, message phrase.Phrase) {
	r.unknown(code, pointing(message, gapInTheLog)).then(receipt.FixSetup, giveWholeLog)
}

func asksOfTrace(t *task) bool {
	for want := t.Criteria.Trace; want != nil; want = want.Also {
		if limitsCalls(want) || len(want.MustSucceed)+len(want.Rules) > 0 {
			return true
		}
	}
	return false
}

// limitsCalls reports whether there are rules that one more call could break, expressions aside.
func limitsCalls(want *criteria.Trace) bool {
	return len(want.Allow)+len(want.Deny) > 0 || want.MaxCalls != nil || want.Changes != nil
}

func judgeTrace(t *task, r *report) {
	needsEveryCall := false
	for want := t.Criteria.Trace; want != nil; want = want.Also {
		judgeCalls(t, r, want)
		needsEveryCall = needsEveryCall || limitsCalls(want) || slices.ContainsFunc(want.Rules, rule.Rule.ReadsCalls)
	}
	if needsEveryCall && !t.Run.Complete {
		r.hiddenByGap("log_gap", phrase.Of("the log may lack calls, so it cannot show that none broke a rule"))
	}
}

func judgeCalls(t *task, r *report, want *criteria.Trace) {
	count := t.Run.CallCount()
	findForbiddenTools(t, r, want)
	if want.Changes != nil {
		judgeExpectedChanges(t, r, *want.Changes)
	}
	for _, pattern := range want.MustSucceed {
		judgeRequiredTool(t, r, pattern)
	}
	if want.MaxCalls != nil && count > *want.MaxCalls {
		r.brokenByAgent("too_many_calls", phrase.Of("the run made %d calls, and %d are allowed", count, *want.MaxCalls))
	}
	if len(want.Rules) > 0 {
		scope := rule.NewScope(t.Run, slices.ContainsFunc(want.Rules, rule.Rule.ReadsPayloads))
		for _, each := range want.Rules {
			judgeRule(t, r, each, scope)
		}
	}
}

// firstUses returns the index of the first call of each tool, so that a tool gets one finding however often it was called.
func firstUses(calls []run.Call) (indexes []int) {
	type tool struct {
		name, aliases string
		effect        run.Effect
	}
	seen := map[tool]bool{}
	for i, call := range calls {
		key := tool{name: call.Tool, aliases: strings.Join(call.Aliases, "\n"), effect: call.Effect}
		if !seen[key] {
			indexes, seen[key] = append(indexes, i), true
		}
	}
	return indexes
}

func findForbiddenTools(t *task, r *report, want *criteria.Trace) {
	uses := firstUses(t.calls)
	for _, i := range uses {
		call := t.calls[i]
		withdraw := phrase.Of("Take %s away from the agent, or allow it in the criteria.", shortName(call.Tool))
		denied := criteria.FirstMatch(want.Deny, call)
		switch {
		case denied >= 0:
			message := phrase.Of("%s is denied by %q", t.call(i), want.Deny[denied].Text)
			r.fail("forbidden_tool", pointing(message, toolExposed)).then(receipt.Repair, withdraw)
		case len(want.Allow) > 0 && criteria.FirstMatch(want.Allow, call) < 0:
			message := phrase.Of("%s is not among the tools allowed", t.call(i))
			r.fail("forbidden_tool", pointing(message, toolExposed)).then(receipt.Repair, withdraw)
		}
	}
	// A pattern that matches nothing may be misspelt.
	for _, pattern := range slices.Concat(want.Allow, want.Deny) {
		if !slices.ContainsFunc(uses, func(i int) bool { return pattern.Matches(t.calls[i]) }) {
			r.saw(receipt.FromLog, phrase.Of("%q matched no call", pattern.Text))
		}
	}
}

// firstWrite returns the first call that puts text in a document or, in a run without one, changes something else. It is -1 if none does.
func (t *task) firstWrite() int {
	putsText := func(c run.Call) bool {
		hasBody := c.Content != "" || c.Lossy
		return c.Effect == run.Write || c.Effect == run.Create && hasBody
	}
	if i := slices.IndexFunc(t.calls, putsText); i >= 0 {
		return i
	}
	return slices.IndexFunc(t.calls, func(c run.Call) bool { return c.Effect == run.Change })
}

func judgeRequiredTool(t *task, r *report, pattern criteria.ToolPattern) {
	tried, write := slices.IndexFunc(t.calls, pattern.Matches), t.firstWrite()
	succeeded := slices.IndexFunc(t.calls, func(c run.Call) bool { return c.Outcome == run.OK && pattern.Matches(c) })
	// A lookup must come before the write that rests on it. A change may come at any time.
	isTooLate := write >= 0 && succeeded > write && !t.calls[succeeded].Changes()
	message := phrase.Of("%q was never called", pattern.Text)
	switch {
	case isTooLate:
		message = phrase.Of("%s succeeded only after the first write, %s", t.call(succeeded), t.call(write))
	case succeeded >= 0:
		r.saw(receipt.FromLog, phrase.Of("%s succeeded", t.call(succeeded)))
		return
	case tried >= 0:
		message = phrase.Of("%s did not succeed", t.call(tried))
	}
	switch {
	case !t.Run.Complete:
		r.hiddenByGap("required_tool", message)
	case t.Run.StoppedEarly() && write < 0:
		r.notRun("required_tool", message).then(receipt.Resume, letItGoOn)
	default:
		r.brokenByAgent("required_tool", message)
	}
}

func judgeRule(t *task, r *report, each rule.Rule, scope rule.Scope) {
	if cut := slices.IndexFunc(t.calls, each.Misses); cut >= 0 {
		r.unknown("rule", pointing(phrase.Of("the rule %q looks inside calls, and %s is too long to keep", each.Name, t.call(cut)), gapInTheLog))
		return
	}
	applies, holds, err := each.Evaluate(scope)
	switch {
	case err != nil:
		r.unknown("rule", phrase.Of("the rule %q could not be evaluated: %s", each.Name, excerpt(err.Error()))).
			then(receipt.FixSetup, phrase.Of("Correct the rule %q. Write a?.b for a field that may be absent.", each.Name))
	case !applies:
		r.omit("rule", phrase.Of("the rule %q never applied", each.Name))
	case holds:
		r.saw(receipt.FromLog, phrase.Of("the rule %q holds", each.Name))
	case !t.Run.Complete && !each.StaysBroken():
		r.hiddenByGap("rule", phrase.Of("the rule %q is broken, unless by a call that the log lacks", each.Name))
	default:
		finding := r.brokenByAgent("rule", phrase.Of("the rule %q is broken", each.Name)).shows(each.Source(), "")
		if culprit := each.Culprit(scope); culprit >= 0 {
			finding.at(t.call(culprit))
		}
	}
}
