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

// CriterionStatus says whether one of the goal's criteria is met.
type CriterionStatus struct {
	ID     string         `json:"id"`
	Text   string         `json:"text"`
	Status receipt.Status `json:"status"`
	Reason string         `json:"reason"`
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
	met, accepted := 0, 0
	for _, criterion := range b.Goal.Criteria {
		judged := s.judge(criterion, printer)
		if a.Criteria = append(a.Criteria, judged); judged.Status == receipt.Pass {
			met++
		}
	}
	for _, item := range s.Items {
		if item.State == Accepted {
			accepted++
		}
	}

	a.Verdict = a.decide()
	a.ExitCode = a.Verdict.ExitCode()
	outcome := phrase.Of("The goal is still open.")
	if a.Verdict == receipt.Accepted {
		outcome = phrase.Of("The goal is reached.")
	}
	a.Summary = printer.Say(phrase.Sentences(outcome,
		phrase.Of("Items accepted: %d of %d. Criteria met: %d of %d.", accepted, len(a.Items), met, len(a.Criteria))))
	return a, nil
}

func (a *Audit) decide() receipt.Verdict {
	anyItem := func(states ...State) bool {
		return slices.ContainsFunc(a.Items, func(item ItemStatus) bool { return slices.Contains(states, item.State) })
	}
	switch {
	case anyItem(Blocked):
		return receipt.Blocked
	case anyItem(Unknown):
		return receipt.Undetermined
	case slices.ContainsFunc(a.Items, func(item ItemStatus) bool { return item.State != Accepted }),
		slices.ContainsFunc(a.Criteria, func(c CriterionStatus) bool { return c.Status != receipt.Pass }):
		return receipt.Incomplete
	}
	return receipt.Accepted
}

func (s *Status) judge(criterion Criterion, printer phrase.Printer) CriterionStatus {
	c := CriterionStatus{ID: criterion.ID, Text: criterion.Text, Status: receipt.Fail, CoveredBy: []string{}, Limits: []string{}}
	var gaps []phrase.Phrase
	for _, item := range s.Items {
		switch latest := s.records[item.ID].latest; {
		case !slices.Contains(item.Covers, criterion.ID):
		case item.State == Unknown:
			c.Status, gaps = receipt.Unknown, append(gaps, phrase.Of("whether %s holds is not known", item.ID))
		case item.State != Accepted:
			gaps = append(gaps, phrase.Of("%s is not accepted", item.ID))
		case strings.TrimSpace(latest.Submission.Covers[criterion.ID]) != strings.TrimSpace(criterion.Text):
			gaps = append(gaps, phrase.Of("%s was accepted before it had to cover this, and must be submitted again", item.ID))
		default:
			c.CoveredBy, c.Limits = append(c.CoveredBy, item.ID), append(c.Limits, latest.Submission.Limits...)
		}
	}
	switch {
	case len(gaps) > 0: // items that share a criterion each answer for a part of it
		c.Reason = printer.Say(phrase.List(gaps...))
	case len(c.CoveredBy) == 0:
		c.Reason = printer.Sayf("no item covers it; add one to the plan")
	default:
		c.Status, c.Reason = receipt.Pass, printer.Sayf("covered by %s", strings.Join(c.CoveredBy, ", "))
	}
	return c
}
