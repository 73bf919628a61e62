package plan

import (
	"context"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// Audit is the judgment of a goal. Accepted items are not enough: they must cover all of it.
type Audit struct {
	Verdict   receipt.Verdict   `json:"verdict"`
	ExitCode  int               `json:"exit_code"`
	Summary   string            `json:"summary"`
	Plan      string            `json:"plan"`
	Digest    string            `json:"digest"`
	Revision  int               `json:"revision"`
	Objective string            `json:"objective"`
	Criteria  []CriterionStatus `json:"criteria"`
	Items     []ItemStatus      `json:"items"`
}

// Progress is where one of the goal's criteria stands. None can fail: one that is not met is work still to be done.
type Progress string

// The kinds of progress.
const (
	Met       Progress = "pass"
	Open      Progress = "open"
	Undecided Progress = "unknown" // an item that covers it is unknown
)

// CriterionStatus says whether one of the goal's criteria is met.
type CriterionStatus struct {
	ID     string   `json:"id"`
	Text   string   `json:"text"`
	Status Progress `json:"status"`
	Reason string   `json:"reason"`
	// CoveredBy lists the accepted items that meet it, and Limits what their submitters said they leave out.
	CoveredBy []string `json:"covered_by"`
	Limits    []string `json:"limits"`
}

// Audit judges the goal by the plan, the criteria and the documents as they stand now.
func (b Board) Audit(ctx context.Context) (*Audit, error) {
	s, err := b.Status(ctx, nil)
	if err != nil {
		return nil, err
	}
	printer := b.Verifier.Printer
	a := &Audit{Plan: s.Plan, Digest: s.Digest, Revision: s.Revision, Objective: b.Goal.Objective, Items: s.Items}
	for _, criterion := range b.Goal.Criteria {
		a.Criteria = append(a.Criteria, s.judge(criterion, printer))
	}
	a.Verdict = a.decide()
	a.ExitCode = a.Verdict.ExitCode()
	a.Summary = printer.Say(a.summarize())
	return a, nil
}

func (a *Audit) decide() receipt.Verdict {
	switch {
	case a.countItems(Blocked) > 0:
		return receipt.Blocked
	case a.countItems(Unknown) > 0:
		return receipt.Undetermined
	case a.countItems(Accepted) < len(a.Items), a.countMet() < len(a.Criteria):
		return receipt.Incomplete
	}
	return receipt.Accepted
}

func (a *Audit) summarize() phrase.Phrase {
	outcome := phrase.Of("The goal is still open.")
	if a.Verdict == receipt.Accepted {
		outcome = phrase.Of("The goal is reached.")
	}
	counts := phrase.Of("Items accepted: %d of %d. Criteria met: %d of %d.",
		a.countItems(Accepted), len(a.Items), a.countMet(), len(a.Criteria))
	return phrase.Sentences(outcome, counts)
}

func (a *Audit) countItems(state State) (count int) {
	for _, item := range a.Items {
		if item.State == state {
			count++
		}
	}
	return count
}

func (a *Audit) countMet() (count int) {
	for _, criterion := range a.Criteria {
		if criterion.Status == Met {
			count++
		}
	}
	return count
}

// judge says whether a criterion is met. Items that share one each answer for a part of it, so all of them must hold.
func (s *Status) judge(criterion Criterion, printer phrase.Printer) CriterionStatus {
	c := CriterionStatus{ID: criterion.ID, Text: criterion.Text, Status: Open, CoveredBy: []string{}, Limits: []string{}}
	var gaps []phrase.Phrase
	for _, item := range s.Items {
		if !slices.Contains(item.Covers, criterion.ID) {
			continue
		}
		if item.State == Unknown {
			c.Status = Undecided
		}
		if gap := s.gapIn(item, criterion); !gap.IsZero() {
			gaps = append(gaps, gap)
			continue
		}
		c.CoveredBy = append(c.CoveredBy, item.ID)
		c.Limits = append(c.Limits, item.Limits...)
	}
	switch {
	case len(gaps) > 0:
		c.Reason = printer.Say(phrase.List(gaps...))
	case len(c.CoveredBy) == 0:
		c.Reason = printer.Sayf("no item covers it; add one to the plan")
	default:
		c.Status = Met
		c.Reason = printer.Sayf("covered by %s", strings.Join(c.CoveredBy, ", "))
	}
	return c
}

// gapIn says why an item does not meet a criterion that it is to cover. It says nothing if it does.
func (s *Status) gapIn(item ItemStatus, criterion Criterion) phrase.Phrase {
	if item.State == Unknown {
		return phrase.Of("whether %s holds is not known", item.ID)
	}
	if item.State != Accepted {
		return phrase.Of("%s is not accepted", item.ID)
	}
	wordingThen := s.histories[item.ID].latest.Submission.Covers[criterion.ID]
	if strings.TrimSpace(wordingThen) != strings.TrimSpace(criterion.Text) {
		return phrase.Of("%s was accepted before it had to cover this, and must be submitted again", item.ID)
	}
	return phrase.Phrase{}
}
