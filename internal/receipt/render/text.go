package render

import (
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

var colors = map[string]color.Attribute{
	string(receipt.Accepted): color.FgGreen,
	string(receipt.Pass):     color.FgGreen,
	string(receipt.Rejected): color.FgRed,
	string(receipt.Fail):     color.FgRed,
	string(receipt.Error):    color.FgRed,
}

// Paint colours text by a verdict or a status: green, red, or else yellow.
func (s Style) Paint(outcome, text string) string {
	hue, ok := colors[outcome]
	if !ok {
		hue = color.FgYellow
	}
	return s.tint(text, hue)
}

func (s Style) tint(text string, attributes ...color.Attribute) string {
	if !s.Color || text == "" {
		return text
	}
	pen := color.New(attributes...)
	pen.EnableColor()
	return pen.Sprint(text)
}

func text(w io.Writer, style Style, receipts ...*receipt.Receipt) error {
	var reports []string
	for _, r := range receipts {
		reports = append(reports, style.Report(r))
	}
	_, err := io.WriteString(w, strings.Join(reports, "\n"))
	return err
}

// Report returns a receipt as text.
func (s Style) Report(r *receipt.Receipt) string {
	if r.Verdict == receipt.Error {
		return s.head(r)
	}
	paragraphs := []string{s.head(r)}
	if hasSeveral(r) {
		paragraphs = append(paragraphs, s.deliverables(r))
	}
	for _, section := range s.Sections(r) {
		paragraphs = append(paragraphs, s.section(section))
	}
	if len(r.Next) > 0 {
		paragraphs = append(paragraphs, s.nextSteps(r))
	}
	return strings.Join(paragraphs, "\n")
}

func (s Style) head(r *receipt.Receipt) string {
	table := Table{Style: s}
	table.Marked(s.VerdictCell(r.Verdict), r.Summary)
	if source := s.Source(r); source != "" {
		table.Line("", source)
	}
	return table.String()
}

func (s Style) deliverables(r *receipt.Receipt) string {
	table := Table{Style: s, Indent: "  "}
	for _, d := range r.Deliverables {
		table.Marked(s.VerdictCell(d.Verdict), s.Label(d), s.Address(r, d))
	}
	return table.String()
}

func (s Style) nextSteps(r *receipt.Receipt) string {
	table := Table{Style: s, Indent: "  "}
	for _, step := range r.Next {
		table.Line(string(step.Action), step.Message)
	}
	return s.tint(s.Sayf("Next"), color.Bold) + "\n" + table.String()
}

func (s Style) section(section Section) string {
	body := Table{Style: s, Indent: "  "}
	for _, check := range section.Checks {
		lines := s.linesOf(check)
		body.Marked(s.StatusCell(check.Status), check.ID, lines[0])
		for _, line := range lines[1:] {
			body.Line("", "", line)
		}
	}
	for _, skipped := range section.NotChecked {
		body.Line("-", skipped.ID, s.Sayf("not checked: %s", skipped.Reason))
	}
	if section.Heading == "" {
		return body.String()
	}
	return s.tint(receipt.Inert(section.Heading), color.Bold) + "\n" + body.String()
}

// linesOf returns what there is to say of a check. That is at least one line, which may be empty.
func (s Style) linesOf(check receipt.Check) []string {
	var lines []string
	if check.Advisory && check.Status != receipt.Pass {
		lines = append(lines, s.Sayf("advisory, so it does not decide"))
	}
	if seen := s.Seen(check); seen != "" || len(check.Findings) == 0 {
		lines = append(lines, seen)
	}
	for _, f := range check.Findings {
		lines = append(lines, s.Finding(f))
		for _, side := range s.Sides(f) {
			lines = append(lines, "  "+side)
		}
	}
	return lines
}
