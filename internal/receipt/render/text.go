package render

import (
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

var colors = map[string]color.Attribute{
	string(receipt.Accepted): color.FgGreen, string(receipt.Pass): color.FgGreen,
	string(receipt.Rejected): color.FgRed, string(receipt.Fail): color.FgRed, string(receipt.Error): color.FgRed,
}

// Paint colours text as befits a verdict or a status: green, red, or else yellow.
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
	head := Table{Style: s}
	head.Row(Cell{s.Verdict(r.Verdict), string(r.Verdict)}, Cell{Text: r.Summary})
	if source := s.Source(r); source != "" {
		head.Line("", source)
	}
	if r.Verdict == receipt.Error {
		return head.String()
	}

	report := head.String()
	if hasSeveral(r) {
		list := Table{Style: s, Indent: "  "}
		for _, d := range r.Deliverables {
			list.Row(Cell{Text: s.Verdict(d.Verdict), Outcome: string(d.Verdict)}, Cell{Text: s.Label(d)}, Cell{Text: s.Address(d)})
		}
		report += "\n" + list.String()
	}
	for _, section := range s.Sections(r) {
		report += "\n" + s.section(section)
	}
	if len(r.Next) > 0 {
		next := Table{Style: s, Indent: "  "}
		for _, step := range r.Next {
			next.Line(string(step.Action), step.Message)
		}
		report += "\n" + s.tint(s.Sayf("Next"), color.Bold) + "\n" + next.String()
	}
	return report
}

func (s Style) section(section Section) string {
	body := Table{Style: s, Indent: "  "}
	for _, check := range section.Checks {
		s.addCheck(&body, check)
	}
	for _, skipped := range section.NotChecked {
		body.Line("-", skipped.ID, s.Sayf("not checked: %s", skipped.Reason))
	}
	if section.Heading == "" {
		return body.String()
	}
	return s.tint(receipt.Inert(section.Heading), color.Bold) + "\n" + body.String()
}

func (s Style) addCheck(t *Table, check receipt.Check) {
	status, id := Cell{s.Status(check.Status), string(check.Status)}, Cell{Text: check.ID}
	add := func(cell Cell) {
		t.Row(status, id, cell)
		status, id = Cell{}, Cell{}
	}
	if check.Advisory && check.Status != receipt.Pass {
		add(Cell{Text: s.Sayf("advisory, so it does not decide")})
	}
	if seen := s.Seen(check); seen != "" || len(check.Findings) == 0 {
		add(Cell{Text: seen})
	}
	for _, f := range check.Findings {
		add(Cell{Text: s.Finding(f)})
		for _, side := range s.Sides(f) {
			add(Cell{Text: "  " + side})
		}
	}
}
