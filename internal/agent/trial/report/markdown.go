package report

import (
	"io"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

// markdownWriter uses lists rather than tables, which chats do not show.
type markdownWriter struct {
	view
	out strings.Builder
}

func (v view) markdown(w io.Writer) error {
	m := &markdownWriter{view: v}
	m.line("### acceptcheck: %s\n\n%s\n", v.style.Verdict(v.Verdict), v.Summary)
	for _, c := range v.Cases {
		m.caseLine(c)
	}
	table := v.PassTable()
	for _, row := range table[1:] {
		m.line("\n**%s** (k = %s): %s", row[0], strings.Join(table[0][1:], ", "), strings.Join(row[1:], ", "))
	}
	for _, list := range v.Lists() {
		m.list(list)
	}
	for _, failure := range v.Failures() {
		m.failure(failure)
	}
	m.line("\n%s", strings.Join(v.Notes(), " "))
	_, err := io.WriteString(w, m.out.String())
	return err
}

func (m *markdownWriter) line(format string, texts ...string) {
	m.out.WriteString(render.MarkdownLine(format, texts...))
}

func (m *markdownWriter) caseLine(c *Case) {
	figures := c.String()
	if m.Baseline != nil {
		figures = m.style.Sayf("%s (baseline: %s)", figures, m.Before(c))
	}
	m.line("- **%s** %s %s", c.Name, c.grid(), strings.TrimSpace(figures+" "+c.Why()))
}

func (m *markdownWriter) list(list List) {
	if len(list.Items) == 0 {
		m.line("\n**%s**", m.style.Sayf("%s: none", list.Heading))
		return
	}
	m.line("\n**%s**\n", list.Heading)
	for _, item := range list.Items {
		m.line("- **%s** %s: %s", item.Case, m.RunNames(item.Runs), item.Message)
	}
}

func (m *markdownWriter) failure(failure *Failure) {
	m.line("\n**%s** %s\n", m.style.Verdict(failure.Verdict()), m.style.Sayf("%s (%s)", failure.Case.Name, m.RunNames(failure.Numbers())))
	for _, f := range failure.Faults() {
		m.line("- **%s** %s", f.Check, m.style.Finding(f.Finding))
		for _, side := range m.style.Sides(f.Finding) {
			m.line("  - %s", side)
		}
	}
	for _, run := range failure.Runs {
		if paths := run.Files(); len(paths) > 0 {
			m.line("- %s: %s", m.RunNames([]int{run.Number}), strings.Join(paths, ", "))
		}
	}
}
