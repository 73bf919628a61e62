package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

// maxTasks is how many tasks text and the page show, those with the most deliveries not accepted first.
const maxTasks = 50

// view puts a report into words, for text and for the page.
type view struct {
	*Report
	render.Style
}

// Span says what the report covers.
func (v view) Span() string {
	span := phrase.Of("%s, from %s to %s.", phrase.Count(v.Receipts, "%d receipt", "%d receipts"), v.From.Format(time.DateOnly), v.To.Format(time.DateOnly))
	var repeats, faults phrase.Phrase
	if n := v.Receipts - v.Errors - v.Deliveries - v.SafeStops; n > 0 {
		repeats = phrase.Of("Replaced by a later receipt of the same delivery: %d.", n)
	}
	if v.Errors > 0 {
		faults = phrase.Of("Left out as faults in the set-up: %d.", v.Errors)
	}
	return v.Say(phrase.Sentences(span, repeats, faults))
}

// figure is a headline number.
type figure struct{ Name, Value, Detail string }

// Figures returns the headlines.
func (v view) Figures() []figure {
	accepted := phrase.Of("%d of %d", v.Accepted, v.Deliveries)
	if v.AcceptedUnread > 0 {
		accepted = phrase.Of("%s; judged by the log alone: %d", accepted, v.AcceptedUnread)
	}
	return []figure{
		{v.Sayf("Runs finished"), percent(v.Finished, v.Runs), v.Sayf("%d of %d", v.Finished, v.Runs)},
		{v.Sayf("Deliveries accepted"), percent(v.Accepted, v.Deliveries), v.Say(accepted)},
		{v.Sayf("Finished, yet not accepted"), v.Sayf("%d", v.FinishedNotAccepted), v.Sayf("runs that ended as if they were done")},
		{v.Sayf("Safe stops"), v.Sayf("%d", v.SafeStops), v.Sayf("neither deliveries nor failures")},
	}
}

// percent never rounds to all or to none.
func percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	share := 100 * float64(part) / float64(whole)
	if part > 0 && part < whole {
		share = min(max(share, 0.1), 99.9)
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", share), ".0") + "%"
}

// CauseName returns a cause's name.
func (v view) CauseName(c Cause) string { return v.Say(c.name) }

// Heading names a list, and says how much of it is shown.
func (v view) Heading(l List) string {
	if len(l.Entries) < l.Count {
		return v.Sayf("%s: %d (the latest %d are shown)", l.name, l.Count, len(l.Entries))
	}
	return v.Sayf("%s: %d", l.name, l.Count)
}

// Cells returns an entry's time, task, subject and message.
func (v view) Cells(e Entry) []string {
	return []string{e.At.Format("2006-01-02 15:04"), v.Say(phrase.Excerpt(e.Task, 30)), v.Say(phrase.Excerpt(e.Subject, 30)), v.Hide(e.Message)}
}

// TaskTable has a heading row, and a row for each task. It is empty for a single task.
func (v view) TaskTable() [][]string {
	if len(v.Tasks) < 2 {
		return nil
	}
	rows := [][]string{v.headings(v.Sayf("Task"))}
	for _, task := range v.Tasks[:min(len(v.Tasks), maxTasks)] {
		rows = append(rows, v.row(cmp.Or(v.Say(phrase.Excerpt(task.Name, 40)), "-"), task.Counts))
	}
	if len(v.Tasks) > maxTasks {
		rows = append(rows, []string{v.Sayf("and %d more", len(v.Tasks)-maxTasks), "", "", ""})
	}
	return rows
}

func (v view) headings(first string) []string {
	return []string{first, v.Sayf("Runs finished"), v.Sayf("Deliveries accepted"), v.Sayf("Safe stops")}
}

func (v view) row(name string, c Counts) []string {
	return []string{name, v.Sayf("%d of %d", c.Finished, c.Runs), v.Sayf("%d of %d", c.Accepted, c.Deliveries), v.Sayf("%d", c.SafeStops)}
}

// Text writes the report for a terminal.
func (r *Report) Text(w io.Writer, style render.Style) error {
	v := view{r, style}
	parts := []string{v.Span() + "\n"}
	add := func(heading string, rows [][]string) {
		table := render.Table{Style: style, Indent: "  "}
		for _, row := range rows {
			table.Line(row...)
		}
		if part := strings.TrimPrefix(heading+"\n", "\n") + table.String(); part != "" {
			parts = append(parts, part)
		}
	}
	var figures, byCause [][]string
	for _, f := range v.Figures() {
		figures = append(figures, []string{f.Name, f.Value, f.Detail})
	}
	for _, c := range r.Causes {
		byCause = append(byCause, []string{v.CauseName(c), v.Sayf("%d", c.Count)})
	}
	add("", figures)
	add(v.Sayf("Not accepted, by cause"), byCause)
	add("", v.TaskTable())
	for _, l := range r.Lists {
		var rows [][]string
		for _, e := range l.Entries {
			rows = append(rows, v.Cells(e))
		}
		add(v.Heading(l), rows)
	}
	_, err := io.WriteString(w, strings.Join(parts, "\n"))
	return err
}
