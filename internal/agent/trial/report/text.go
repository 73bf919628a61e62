package report

import (
	"io"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

func (v view) text(w io.Writer) error {
	head := render.Table{Style: v.style}
	head.Marked(v.style.VerdictCell(v.Verdict), v.Summary)
	paragraphs := []string{head.String(), v.gridText(), v.tableText(v.PassTable())}
	for _, list := range v.Lists() {
		paragraphs = append(paragraphs, v.listText(list))
	}
	for _, failure := range v.Failures() {
		paragraphs = append(paragraphs, v.failureText(failure))
	}
	notes := render.Table{Style: v.style}
	for _, note := range v.Notes() {
		notes.Line(note)
	}
	_, err := io.WriteString(w, strings.Join(append(paragraphs, notes.String()), "\n"))
	return err
}

func (v view) gridText() string {
	const baselineColumn = 3
	table := render.Table{Style: v.style, Indent: "  "}
	add := func(outcome string, texts ...string) {
		if v.Baseline == nil {
			texts = slices.Delete(texts, baselineColumn, baselineColumn+1)
		}
		var cells []render.Cell
		for _, text := range texts {
			cells = append(cells, render.Cell{Text: text})
		}
		cells[1].Outcome = outcome
		table.Row(cells...)
	}
	say := v.style
	add("", say.Sayf("case"), say.Sayf("runs"), say.Sayf("accepted"), say.Sayf("baseline"), say.Sayf("why not"))
	for _, c := range v.Cases {
		add(string(c.Verdict()), c.Name, c.grid(), c.String(), v.Before(c), c.Why())
	}
	return table.String()
}

func (v view) listText(list List) string {
	if len(list.Items) == 0 {
		return v.style.Sayf("%s: none", list.Heading) + "\n"
	}
	var rows [][]string
	for _, item := range list.Items {
		rows = append(rows, []string{item.Case, v.RunNames(item.Runs), item.Message})
	}
	return list.Heading + "\n" + v.tableText(rows)
}

func (v view) failureText(failure *Failure) string {
	head := render.Table{Style: v.style}
	head.Marked(v.style.VerdictCell(failure.Verdict()), v.style.Sayf("%s (%s)", failure.Case.Name, v.RunNames(failure.Numbers())))
	var rows [][]string
	for _, f := range failure.Faults() {
		rows = append(rows, []string{f.Check, v.style.Finding(f.Finding)})
		for _, side := range v.style.Sides(f.Finding) {
			rows = append(rows, []string{"", "  " + side})
		}
	}
	files := render.Table{Style: v.style, Indent: "  "}
	files.Width = 0 // a path must stay whole to be opened
	for _, run := range failure.Runs {
		if paths := run.Files(); len(paths) > 0 {
			files.Line(append([]string{v.RunNames([]int{run.Number})}, paths...)...)
		}
	}
	return head.String() + v.tableText(rows) + files.String()
}

func (v view) tableText(rows [][]string) string {
	table := render.Table{Style: v.style, Indent: "  "}
	for _, row := range rows {
		table.Line(row...)
	}
	return table.String()
}
