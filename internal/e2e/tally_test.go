package e2e

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// result is a trial's verdict, as the figures group them.
type result string

const (
	accepted   result = "`accepted`"
	turnedDown result = "`rejected`, `blocked` or `incomplete`"
	undecided  result = "`unknown`"
	setUpError result = "`error`"
	// acceptedByLog is what the manual promises for a delivery that trusts the log, when the service refuses to show it.
	acceptedByLog result = "Refused, so `accepted` by the log only"
)

var results = []result{accepted, turnedDown, undecided, setUpError, acceptedByLog}

func resultOf(verdict receipt.Verdict) result {
	switch verdict {
	case receipt.Accepted:
		return accepted
	case receipt.Undetermined:
		return undecided
	case receipt.Error:
		return setUpError
	}
	return turnedDown
}

type outcome struct {
	subject *subject
	result  result
}

// tally counts the trials by their outcomes.
type tally map[outcome]int

func (t tally) of(subjects []*subject, r result) (trials int) {
	for _, s := range subjects {
		trials += t[outcome{subject: s, result: r}]
	}
	return trials
}

// table writes the figures in Markdown, for docs/performance.md.
func (t tally) table(all []*subject) string {
	header := "| Deliveries | How many |"
	for _, r := range results {
		header += fmt.Sprintf(" %s |", r)
	}
	lines := []string{header, "|---|---|" + strings.Repeat("---|", len(results))}
	for _, family := range families {
		members := slices.DeleteFunc(slices.Clone(all), func(s *subject) bool { return s.family != family.name })
		lines = append(lines, t.goodAndBad(family.name, members)...)
	}
	return strings.Join(append(lines, t.goodAndBad("All", all)...), "\n")
}

func (t tally) goodAndBad(name string, subjects []*subject) []string {
	good := slices.DeleteFunc(slices.Clone(subjects), func(s *subject) bool { return !s.isGood })
	bad := slices.DeleteFunc(slices.Clone(subjects), func(s *subject) bool { return s.isGood })
	return []string{t.row(name+", good", good), t.row(name+", bad", bad)}
}

func (t tally) row(name string, subjects []*subject) string {
	row := fmt.Sprintf("| %s | %d |", name, len(subjects))
	for _, r := range results {
		row += fmt.Sprintf(" %d |", t.of(subjects, r))
	}
	return row
}
