package report

import (
	"io"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

// Text writes the report for a terminal.
func (r *Report) Text(w io.Writer, style render.Style) error {
	v := view{Report: r, Style: style}
	paragraphs := []string{v.Span() + "\n", v.figuresText()}
	if len(v.FoundCauses()) > 0 {
		paragraphs = append(paragraphs, v.causesText())
	}
	if tasks := v.TaskTable(); tasks != nil {
		paragraphs = append(paragraphs, v.tableText(tasks))
	}
	for _, list := range v.FilledLists() {
		paragraphs = append(paragraphs, v.listText(list))
	}
	_, err := io.WriteString(w, strings.Join(paragraphs, "\n"))
	return err
}

func (v view) figuresText() string {
	var rows [][]string
	for _, f := range v.Figures() {
		rows = append(rows, []string{f.Name, f.Value, f.Detail})
	}
	return v.tableText(rows)
}

func (v view) causesText() string {
	var rows [][]string
	for _, c := range v.FoundCauses() {
		rows = append(rows, []string{v.CauseName(c), v.Sayf("%d", c.Count)})
	}
	return v.Sayf("Not accepted, by cause") + "\n" + v.tableText(rows)
}

// listText gives each entry a line that names it, a line that says what was found, and a line for its link.
func (v view) listText(list List) string {
	table := render.Table{Style: v.Style, Indent: "  "}
	for _, entry := range list.Entries {
		e := v.Show(entry)
		names := slices.DeleteFunc([]string{e.Verdict, e.Cause, e.Subject, e.Task}, func(name string) bool { return name == "" })
		lines := []string{strings.Join(names, " · "), e.Message, e.Link}
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
		margin := e.Time
		for _, line := range lines {
			table.Line(margin, line)
			margin = ""
		}
	}
	return v.Heading(list) + "\n" + table.String()
}

func (v view) tableText(rows [][]string) string {
	table := render.Table{Style: v.Style, Indent: "  "}
	for _, row := range rows {
		table.Line(row...)
	}
	return table.String()
}
