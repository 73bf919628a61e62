package checks

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// Input is what the user brought.
type Input struct {
	reconcile.Task
	// PinnedDigest is what the criteria's digest was before the run.
	PinnedDigest string
	// Skip lists checks to leave out.
	Skip []string
	// Confirmed holds, by check, a person's answer to an unknown. By is their name.
	Confirmed map[string]bool
	By        string
	// Again says that the document was accepted before. Checks of the moment of the run are then left out.
	Again bool
	// Trial says that no real system stands behind the run's tools. Only the checks marked InTrials apply,
	// and a call that got no answer can bear out no claim, since no read-back will ever settle it.
	Trial bool
	// Accepted, if set, is the text with which the only document was accepted.
	Accepted *evidence.Snapshot
}

// Runs reports whether the check with that id has a place in this verification, and is not skipped.
func (in Input) Runs(id string) bool {
	return in.admits(byID(id)) && !in.skips(id)
}

// admits reports whether a check has any place in this kind of verification.
func (in Input) admits(check Check) bool {
	if in.Trial {
		return check.InTrials
	}
	return !in.Again || !check.OnlyOnce
}

func (in Input) skips(id string) bool { return slices.Contains(in.Skip, id) }

// Judge runs every check that applies.
func Judge(in Input, deliverables *reconcile.Deliverables, e *evidence.Evidence) Outcome {
	j := judge{task: newTask(in, deliverables, e), results: map[string][]Result{}, omissions: map[string][]Omission{}}
	var out Outcome
	for _, check := range Table {
		out.Results = append(out.Results, j.resultsOf(check)...)
		out.NotChecked = append(out.NotChecked, j.omissions[check.ID]...)
	}
	for _, entry := range deliverables.LeftOut {
		name := cmp.Or(entry.Name, entry.URL, cmp.Or(entry.Title, &criteria.Matcher{}).Text)
		reason := phrase.Of("the criteria also describe %s, whose link was not given", excerpt(name))
		out.NotChecked = append(out.NotChecked, Omission{ID: "target.other", Reason: reason})
	}
	j.describe(&out)
	return out
}

// judge runs each check once, after those that it requires.
type judge struct {
	*task
	results   map[string][]Result
	omissions map[string][]Omission
}

func (j judge) resultsOf(check Check) []Result {
	if results, isDone := j.results[check.ID]; isDone {
		return results
	}
	required := map[string][]Result{}
	for _, id := range check.Requires {
		required[id] = j.resultsOf(byID(id))
	}
	j.results[check.ID] = nil
	if !j.admits(check) {
		return nil
	}
	j.askAll(check, required)
	return j.results[check.ID]
}

// askAll puts a check's question about each of its subjects.
func (j judge) askAll(check Check, required map[string][]Result) {
	reportOn := func(name string) *report { return &report{check: check, deliverable: name, required: required} }
	switch {
	case check.IsAboutDocument():
		for _, d := range j.documents {
			if check.ofDocument.applies(d) {
				j.ask(reportOn(d.Name), d, d.answer)
			}
		}
	case check.isAboutTable():
		for _, t := range j.tables {
			if check.ofTable.applies(t) {
				j.ask(reportOn(t.Name), nil, func(r *report) { check.ofTable.judge(t, r) })
			}
		}
	case check.ofTask.applies(j.task):
		j.ask(reportOn(""), nil, func(r *report) { check.ofTask.judge(j.task, r) })
	}
}

// answer has the report's check judge the document, unless there is nothing for it to look at.
func (d *delivered) answer(r *report) {
	switch {
	case r.check.NeedsContent && !d.read.Content.Known():
		r.abstain(phrase.Of("the document was not read"))
	case d.leavesSectionToOthers(r.check):
		r.abstain(phrase.Of("%s is missing", d.scopeName()))
	default:
		r.check.ofDocument.judge(d, r)
	}
}

// ask has one report filled in, and keeps its result. d is the document that it is about, or nil.
func (j judge) ask(r *report, d *delivered, answer func(*report)) {
	check := r.check
	if j.skips(check.ID) {
		r.abstain(phrase.Of("left out with --skip"))
	} else {
		answer(r)
	}
	j.omissions[check.ID] = append(j.omissions[check.ID], r.omissions...)
	if !r.abstained {
		j.results[check.ID] = append(j.results[check.ID], j.conclude(r, d))
	}
}

// conclude applies to a check's findings what holds for all checks.
func (j judge) conclude(r *report, d *delivered) Result {
	check, advisory := r.check, j.Criteria.Advisory
	result := Result{
		Check: check, Deliverable: r.deliverable, Advisory: slices.Contains(advisory, check.ID),
		Findings: r.all(), Seen: r.seen, landed: r.landed,
	}
	for _, finding := range result.Findings {
		if finding.Status == receipt.Fail && check.JudgesText && d.pendingRewrite != nil {
			j.await(finding, d.pendingRewrite.Index)
		}
		if j.Trial {
			finding.Unanswered = false // the call can no longer take effect, so it casts no doubt on other findings
		}
		if slices.Contains(advisory, check.ID+"."+finding.Code) {
			finding.Status, finding.Next = receipt.Pass, Advice{}
		}
	}
	result.Status = statusOf(result.Findings)
	if yes, answered := j.Confirmed[check.ID]; answered {
		j.confirm(&result, yes)
	}
	return result
}

func statusOf(findings []*Finding) receipt.Status {
	status := receipt.Pass
	for _, finding := range findings {
		status = receipt.Worse(status, finding.Status)
	}
	return status
}

// confirm lets a person settle what is unknown, and nothing else.
func (j judge) confirm(result *Result, yes bool) {
	answer, status := phrase.Of("%s answered no", j.By), receipt.Fail
	if yes {
		answer, status = phrase.Of("%s answered yes", j.By), receipt.Pass
	}
	if result.Status != receipt.Unknown {
		result.Seen = append(result.Seen, Observation{Source: receipt.FromPerson, Detail: phrase.Of("%s, which settles only an unknown", answer)})
		return
	}
	result.Seen = append(result.Seen, Observation{Source: receipt.FromPerson, Detail: answer})
	for _, finding := range result.Findings {
		if finding.Status != receipt.Unknown {
			continue
		}
		finding.Status, finding.Unanswered, finding.Next = status, false, Advice{}
		finding.Message = phrase.Of("%s; %s", finding.Message, answer)
		if !yes {
			finding.Next = finding.ifNo
		}
	}
	result.Status = statusOf(result.Findings)
}
