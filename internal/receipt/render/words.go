package render

import (
	"cmp"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

var verdictNames = map[receipt.Verdict]phrase.Phrase{
	receipt.Accepted:     phrase.Of("ACCEPTED"),
	receipt.Rejected:     phrase.Of("REJECTED"),
	receipt.Error:        phrase.Of("ERROR"),
	receipt.Blocked:      phrase.Of("BLOCKED"),
	receipt.Undetermined: phrase.Of("UNKNOWN"),
	receipt.Incomplete:   phrase.Of("INCOMPLETE"),
}

var statusNames = map[receipt.Status]phrase.Phrase{
	receipt.Pass:    phrase.Of("pass"),
	receipt.Fail:    phrase.Of("fail"),
	receipt.Unknown: phrase.Of("unknown"),
	receipt.NotRun:  phrase.Of("not run"),
}

// Verdict returns a verdict's name.
func (s Style) Verdict(v receipt.Verdict) string { return s.Say(verdictNames[v]) }

// Status returns a status's name.
func (s Style) Status(status receipt.Status) string { return s.Say(statusNames[status]) }

// Finding returns a finding on one line.
func (s Style) Finding(f receipt.Finding) string {
	line := s.Sayf("%s: %s", f.Code, f.Message)
	if f.Severity == receipt.SeverityWarning {
		line = s.Sayf("warning, %s", line)
	}
	if f.Where != "" {
		line = s.Sayf("%s (%s)", line, f.Where)
	}
	return line
}

// Sides returns a line each for what a finding expected and observed, as far as it says.
func (s Style) Sides(f receipt.Finding) (lines []string) {
	if f.Expected != "" {
		lines = append(lines, s.Sayf("expected: %s", f.Expected))
	}
	if f.Observed != "" {
		lines = append(lines, s.Sayf("observed: %s", f.Observed))
	}
	return lines
}

// Seen returns on one line what a check saw. For one that did not pass, the findings say more, so it returns only a person's answer.
func (s Style) Seen(check receipt.Check) string {
	var line string
	for _, seen := range check.Evidence {
		if check.Status != receipt.Pass && seen.Source != receipt.FromPerson {
			continue
		}
		if line == "" {
			line = seen.Detail
		} else {
			line = s.Sayf("%s; %s", line, seen.Detail)
		}
	}
	return line
}

// Source returns the document and revision, or the table, that a receipt holds for. It is empty where the deliverables are listed instead.
func (s Style) Source(r *receipt.Receipt) string {
	if table := onlyTable(r); table != nil {
		return table.URL
	}
	d := r.Document
	wasRead := d != nil && !d.ReadAt.IsZero()
	if !wasRead || hasSeveral(r) {
		return ""
	}
	if d.Revision == "" {
		return cmp.Or(d.URL, d.ID)
	}
	return s.Sayf("%s, revision %s", cmp.Or(d.URL, d.ID), d.Revision)
}

// onlyTable returns a receipt's one deliverable if that is a table, and otherwise nil.
func onlyTable(r *receipt.Receipt) *receipt.Deliverable {
	if len(r.Deliverables) != 1 || r.Deliverables[0].Kind != receipt.KindRecords {
		return nil
	}
	return &r.Deliverables[0]
}

// Title returns the heading of a receipt's page: the title of its one deliverable, or else the task's name.
func (Style) Title(r *receipt.Receipt) string {
	switch {
	case hasSeveral(r):
		return r.Task
	case len(r.Deliverables) == 1:
		return cmp.Or(r.Deliverables[0].Title, r.Task)
	case r.Document != nil:
		return r.Document.Title
	}
	return r.Task
}

// Time returns a time to the minute, with its zone.
func Time(at time.Time) string { return phrase.Minute(at) }

// VerifiedAt returns when a receipt was made, in its own zone.
func (Style) VerifiedAt(r *receipt.Receipt) string {
	return Time(r.VerifiedAt.In(cmp.Or(r.Zone, time.Local)))
}
