// Package render shows receipts. Every format is a view of the same receipt, and
// none lets a document's or a log's text be anything but text.
package render

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// Style is how a report should read.
type Style struct {
	phrase.Printer
	Color bool
	// Width is the terminal's, at which long lines are folded. Zero folds none.
	Width int
}

// formats lists the formats by name. To add one, add a file and a line.
var formats = map[string]func(io.Writer, Style, ...*receipt.Receipt) error{
	"text": text, "json": jsonReceipts, "markdown": markdown, "junit": junit, "html": page,
}

// Receipts writes receipts one after another, as one report in the named format.
func Receipts(w io.Writer, format string, style Style, receipts ...*receipt.Receipt) error {
	write := formats[format]
	if write == nil {
		return fmt.Errorf("unknown format %q", format)
	}
	return write(w, style, receipts...)
}

// Names lists the formats.
func Names() []string { return slices.Sorted(maps.Keys(formats)) }

func jsonReceipts(w io.Writer, _ Style, receipts ...*receipt.Receipt) error {
	for _, r := range receipts {
		if err := receipt.WriteJSON(w, r); err != nil {
			return err
		}
	}
	return nil
}

var (
	verdictNames = map[receipt.Verdict]phrase.Phrase{
		receipt.Accepted: phrase.Of("ACCEPTED"), receipt.Rejected: phrase.Of("REJECTED"), receipt.Error: phrase.Of("ERROR"),
		receipt.Blocked: phrase.Of("BLOCKED"), receipt.Undetermined: phrase.Of("UNKNOWN"), receipt.Incomplete: phrase.Of("INCOMPLETE"),
	}
	statusNames = map[receipt.Status]phrase.Phrase{
		receipt.Pass: phrase.Of("pass"), receipt.Fail: phrase.Of("fail"), receipt.Unknown: phrase.Of("unknown"), receipt.NotRun: phrase.Of("not run"),
	}
)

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

// Seen returns on one line what a check saw. Beside findings, only a person's word is worth the room.
func (s Style) Seen(check receipt.Check) string {
	var line string
	for _, seen := range check.Evidence {
		switch {
		case check.Status != receipt.Pass && seen.Source != receipt.FromPerson:
		case line == "":
			line = seen.Detail
		default:
			line = s.Sayf("%s; %s", line, seen.Detail)
		}
	}
	return line
}

// Source returns the document and revision that a receipt holds for.
func (s Style) Source(r *receipt.Receipt) string {
	d := r.Document
	switch {
	case d == nil || d.ReadAt.IsZero() || hasSeveral(r):
		return ""
	case d.Revision == "":
		return d.ID
	case d.URL == "":
		return s.Sayf("%s, revision %s", d.ID, d.Revision)
	default:
		return s.Sayf("%s, revision %s", d.URL, d.Revision)
	}
}
