package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Input is what the user brought.
type Input struct {
	Criteria *criteria.Criteria
	// Run and Draft may be nil.
	Run   *run.Record
	Draft *document.Document
	// PinnedDigest is what the criteria's digest was before the run.
	PinnedDigest string
	// Skip lists checks to leave out.
	Skip []string
	// Confirmed holds, by check, a person's answer to an unknown. By is their name.
	Confirmed map[string]bool
	By        string
	// Again says that the document was accepted before: checks bound to that
	// moment are left out, and text that was only added is a warning.
	Again bool
}

// Runs reports whether the check with that id is neither skipped nor bound to a moment that has passed.
func (in Input) Runs(id string) bool {
	passed := func(c Check) bool { return c.ID == id && in.Again && c.Needs&TheMoment != 0 }
	return !slices.Contains(in.Skip, id) && !slices.ContainsFunc(Table, passed)
}

// Outcome is what the checks found.
type Outcome struct {
	Results    []Result
	NotChecked []Omission
	Steps      []receipt.Step
	// Waits says that a write or a send may still land.
	Waits bool
	// Draft is the one that was compared, given or rebuilt, and Part whether it need only be part of the document.
	Draft      *document.Document
	Part       bool
	Comparison *compare.Result
	// KnowsWhole says that something stated what the document should hold.
	KnowsWhole bool
}

// Result is how one check came out.
type Result struct {
	Check
	Status   receipt.Status
	Advisory bool
	Findings []*Finding
	Seen     []Sighting
}

// Sighting is a piece of evidence that a check relied on.
type Sighting struct {
	Source receipt.Source
	Detail phrase.Phrase
}

// Omission is something that was not checked, and why.
type Omission struct {
	ID     string
	Reason phrase.Phrase
}

// Judge runs every check that applies.
func Judge(in Input, e *evidence.Evidence) Outcome {
	f := newFacts(in, e)
	var out Outcome
	for _, check := range Table {
		r := &report{id: check.ID}
		switch {
		case !check.applies(f) || in.Again && check.Needs&TheMoment != 0:
			continue
		case slices.Contains(in.Skip, check.ID):
			r.abstain(phrase.Of("left out with --skip"))
		case check.Needs&TheDocument != 0 && !e.Document.Known():
			r.abstain(phrase.Of("the document was not read"))
		default:
			check.judge(f, r)
		}
		out.NotChecked = append(out.NotChecked, r.omissions...)
		if !r.abstained {
			f.results = append(f.results, f.conclude(check, r))
		}
	}
	out.Results, out.Steps, out.Waits = f.results, f.steps(), f.waits()
	out.Draft, out.Part, out.Comparison = f.draft, f.part, f.comparison
	out.KnowsWhole = f.draft != nil && in.Runs("draft") || len(f.want.Sections) > 0 && in.Runs("sections") || len(f.want.Contains) > 0 && in.Runs("text")
	return out
}

// conclude applies to a check's findings what holds for all checks.
func (f *facts) conclude(check Check, r *report) Result {
	result := Result{Check: check, Findings: r.all(), Seen: r.seen, Advisory: slices.Contains(f.Criteria.Advisory, check.ID)}
	for _, finding := range result.Findings {
		if finding.Status == receipt.Fail && check.Needs&TheContent != 0 && f.pendingRewrite != nil {
			f.await(finding, f.pendingRewrite.Index)
		}
		if slices.Contains(f.Criteria.Advisory, check.ID+"."+finding.Code) {
			finding.Status, finding.Next = receipt.Pass, Advice{}
		}
	}
	result.Status = statusOf(result.Findings)
	if yes, answered := f.Confirmed[check.ID]; answered {
		f.confirm(&result, yes)
	}
	return result
}

func statusOf(findings []*Finding) receipt.Status {
	// An unknown outranks a step not taken, since it may mean that the step was taken.
	for _, status := range []receipt.Status{receipt.Fail, receipt.Unknown, receipt.NotRun} {
		if slices.ContainsFunc(findings, func(finding *Finding) bool { return finding.Status == status }) {
			return status
		}
	}
	return receipt.Pass
}

// confirm lets a person settle what is unknown, and nothing else.
func (f *facts) confirm(result *Result, yes bool) {
	word, status := phrase.Of("%s answered no", f.By), receipt.Fail
	if yes {
		word, status = phrase.Of("%s answered yes", f.By), receipt.Pass
	}
	if result.Status != receipt.Unknown {
		result.Seen = append(result.Seen, Sighting{receipt.FromPerson, phrase.Of("%s, which settles only an unknown", word)})
		return
	}
	result.Seen = append(result.Seen, Sighting{receipt.FromPerson, word})
	for _, finding := range result.Findings {
		if finding.Status != receipt.Unknown {
			continue
		}
		finding.Status, finding.Unanswered, finding.Message = status, false, phrase.Of("%s; %s", finding.Message, word)
		if finding.Next = (Advice{}); !yes {
			finding.Next = finding.otherwise
		}
	}
	result.Status = statusOf(result.Findings)
}
