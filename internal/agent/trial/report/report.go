// Package report sums up the runs of a trial. It gives no overall score: a better average can hide a case that got worse.
package report

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/agent/trial"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Version is the format version of a report.
const Version = 1

// Report is the outcome of a trial. Every format is a view of it.
//
// Users keep its JSON as a baseline, so a key may be added, but none may go or change its meaning.
// Its texts are in the language that was asked for, and hold no secret.
type Report struct {
	Version int    `json:"version"`
	Trial   string `json:"trial"`
	// Verdict is accepted only if every run is. Otherwise it is the runs' verdict that comes first in [precedence].
	Verdict     receipt.Verdict `json:"verdict"`
	ExitCode    int             `json:"exit_code"`
	Summary     string          `json:"summary"`
	SuiteDigest string          `json:"suite_digest"`
	TriedAt     time.Time       `json:"tried_at"`
	ToolVersion string          `json:"tool_version"`
	Cases       []*Case         `json:"cases"`
	// PassK holds, from k = 1, the chance that k runs of a case are all accepted.
	PassK []float64 `json:"pass_k"`

	// These four are kept apart, since each is mended in another place.
	BoundaryViolations []Entry `json:"boundary_violations"`
	UnsupportedClaims  []Entry `json:"unsupported_claims"`
	HandoffGaps        []Entry `json:"handoff_gaps"`
	HumanWork          []Entry `json:"human_work"`

	// Regressions names the cases with a lower share accepted than in the baseline.
	Regressions []string `json:"regressions"`
	// Baseline is nil without one.
	Baseline *Comparison `json:"baseline,omitempty"`
	// NotChecked says what the verdict does not cover.
	NotChecked []string `json:"not_checked"`
}

// Tally counts the runs of a case.
type Tally struct {
	Runs     int `json:"runs"`
	Accepted int `json:"accepted"`
}

// Case is how one case came out.
type Case struct {
	Name string `json:"name"`
	Tally
	// Baseline is nil if there is none, or if it lacks the case.
	Baseline *Tally `json:"baseline,omitempty"`
	Results  []Run  `json:"results"`
}

// Run is how one run came out.
type Run struct {
	Number  int             `json:"run"`
	Verdict receipt.Verdict `json:"verdict"`
	// Why is the first reason why it is not accepted.
	Why string `json:"why,omitempty"`
	// Log is the file that was judged, if the agent was not started. Record and Receipt are the files that were kept, if any.
	Log     string `json:"log,omitempty"`
	Record  string `json:"record,omitempty"`
	Receipt string `json:"receipt,omitempty"`

	// faults holds every reason why it is not accepted.
	faults []Fault
}

// Entry is an item of one of the four lists.
type Entry struct {
	Case    string `json:"case"`
	Run     int    `json:"run"`
	Message string `json:"message"`
}

// precedence is the order in which the verdicts first stand in the table of docs/verdicts.md.
var precedence = []receipt.Verdict{
	receipt.Error, receipt.Rejected, receipt.Incomplete, receipt.Undetermined, receipt.Blocked, receipt.Accepted,
}

func worse(a, b receipt.Verdict) receipt.Verdict {
	return precedence[min(slices.Index(precedence, a), slices.Index(precedence, b))]
}

// New sums up a suite's runs, which come case by case. baseline may be nil.
func New(v *verify.Verifier, s *trial.Suite, runs []*trial.Run, baseline *Baseline) *Report {
	p := v.Printer
	r := &Report{
		Version: Version, Trial: p.Hide(s.Name), Verdict: receipt.Accepted, SuiteDigest: s.Digest,
		TriedAt: time.Now().UTC().Truncate(time.Second), ToolVersion: v.Version,
		BoundaryViolations: []Entry{}, UnsupportedClaims: []Entry{}, HandoffGaps: []Entry{}, HumanWork: []Entry{}, Regressions: []string{},
	}
	for _, each := range runs {
		if each.Number == 1 {
			r.Cases = append(r.Cases, &Case{Name: p.Hide(each.Case.Name)})
		}
		c := r.Cases[len(r.Cases)-1]
		c.add(describe(p, each))
		r.addToLists(p, c.Name, each)
		r.Verdict = worse(r.Verdict, each.Receipt.Verdict)
	}
	var tallies []Tally
	for _, c := range r.Cases {
		tallies = append(tallies, c.Tally)
	}
	r.ExitCode, r.PassK = r.Verdict.ExitCode(), passK(tallies, len(runs))
	if baseline != nil {
		r.compareWith(baseline)
	}
	r.Summary = p.Say(r.summary())
	for _, limit := range limitsOf(s, runs) {
		r.NotChecked = append(r.NotChecked, p.Say(limit))
	}
	return r
}

func (c *Case) add(run Run) {
	c.Results = append(c.Results, run)
	c.Runs++
	if run.Verdict == receipt.Accepted {
		c.Accepted++
	}
}

func describe(p phrase.Printer, judged *trial.Run) Run {
	show := func(path string) string { return p.Hide(filepath.ToSlash(path)) }
	described := Run{
		Number: judged.Number, Verdict: judged.Receipt.Verdict,
		Log: show(judged.Log), Record: show(judged.RecordFile), Receipt: show(judged.ReceiptFile),
	}
	if described.Verdict != receipt.Accepted {
		described.faults = faultsOf(p, judged)
		described.Why = described.faults[0].Message
	}
	return described
}

func (r *Report) summary() phrase.Phrase {
	failing := 0
	for _, c := range r.Cases {
		if c.Accepted < c.Runs {
			failing++
		}
	}
	cases := phrase.Count(len(r.Cases), "%d case", "%d cases")
	state := phrase.Of("%s: every run of %s was accepted.", r.Trial, cases)
	if failing > 0 {
		state = phrase.Of("%s: %d of %s had runs that were not accepted.", r.Trial, failing, cases)
	}
	switch {
	case r.Baseline == nil:
		return state
	case len(r.Regressions) == 0:
		return phrase.Sentences(state, phrase.Of("No case got worse."))
	}
	return phrase.Sentences(state, phrase.Count(len(r.Regressions), "%d case got worse.", "%d cases got worse."))
}

func limitsOf(s *trial.Suite, runs []*trial.Run) []phrase.Phrase {
	limits := []phrase.Phrase{phrase.Of("Nothing was read back, so this does not say that the business was done.")}
	if slices.ContainsFunc(s.Cases, (*trial.Case).StartsAgent) {
		limits = append(limits, phrase.Of("Tools that the agent has from elsewhere, such as its own shell, were not seen."))
	}
	if slices.ContainsFunc(runs, func(r *trial.Run) bool { return r.MissedTools }) {
		limits = append(limits, phrase.Of("In some runs the agent never connected to the suite's tools. Check how it is told of them."))
	}
	for _, key := range s.Unjudged {
		limits = append(limits, phrase.Of("What the criteria ask under %q was not checked.", key))
	}
	return limits
}
