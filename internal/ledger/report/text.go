package report

import (
	"io"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

// Text writes the report for a terminal.
func (r *Report) Text(w io.Writer, style render.Style) error {
	v := view{Report: r, Style: style}
	paragraphs := []string{v.Span() + "\n", v.figuresText(), v.causesText()}
	if tasks := v.TaskTable(); tasks != nil {
		paragraphs = append(paragraphs, v.tableText(tasks))
	}
	for _, list := range r.Lists {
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
	for _, c := range v.Causes {
		rows = append(rows, []string{v.CauseName(c), v.Sayf("%d", c.Count)})
	}
	return v.Sayf("Not accepted, by cause") + "\n" + v.tableText(rows)
}

func (v view) listText(list List) string {
	var rows [][]string
	for _, entry := range list.Entries {
		rows = append(rows, v.Cells(entry))
	}
	return v.Heading(list) + "\n" + v.tableText(rows)
}

func (v view) tableText(rows [][]string) string {
	table := render.Table{Style: v.Style, Indent: "  "}
	for _, row := range rows {
		table.Line(row...)
	}
	return table.String()
}
