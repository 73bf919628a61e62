package report

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

const (
	// maxTasks is how many tasks the text and the page show. JSON has them all.
	maxTasks = 50
	// How many characters of a name are shown in an entry of a list, and in the table of tasks.
	entryNameLength = 30
	taskNameLength  = 40
)

// view puts a report into words, for the text and for the page. The page's template calls its exported methods.
type view struct {
	*Report
	render.Style
}

// Span says what the report covers.
func (v view) Span() string {
	receipts := phrase.Count(v.Receipts, "%d receipt", "%d receipts")
	sentences := []phrase.Phrase{phrase.Of("%s, from %s to %s.", receipts, v.From.Format(time.DateOnly), v.To.Format(time.DateOnly))}
	replaced := v.Receipts - v.Errors - v.Replays - v.Deliveries - v.SafeStops
	if replaced > 0 {
		sentences = append(sentences, phrase.Of("Replaced by a later receipt of the same delivery: %d.", replaced))
	}
	if v.Errors > 0 {
		sentences = append(sentences, phrase.Of("Left out as faults in the set-up: %d.", v.Errors))
	}
	if v.Replays > 0 {
		sentences = append(sentences, phrase.Of("Left out as replays of saved evidence: %d.", v.Replays))
	}
	return v.Say(phrase.Sentences(sentences...))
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
		{Name: v.Sayf("Runs finished"), Value: percent(v.Finished, v.Runs), Detail: v.Sayf("%d of %d", v.Finished, v.Runs)},
		{Name: v.Sayf("Deliveries accepted"), Value: percent(v.Accepted, v.Deliveries), Detail: v.Say(accepted)},
		{
			Name:   v.Sayf("Finished, yet not accepted"),
			Value:  v.Sayf("%d", v.FinishedNotAccepted),
			Detail: v.Sayf("runs that ended as if they were done"),
		},
		{Name: v.Sayf("Safe stops"), Value: v.Sayf("%d", v.SafeStops), Detail: v.Sayf("neither deliveries nor failures")},
	}
}

// percent never rounds to 100% or to 0%, which would hide a single failure or success.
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
	task, subject := phrase.Excerpt(e.Task, entryNameLength), phrase.Excerpt(e.Subject, entryNameLength)
	return []string{e.At.Format("2006-01-02 15:04"), v.Say(task), v.Say(subject), v.Hide(e.Message)}
}

// TaskTable has a heading row, and a row for each task. It is empty for a single task.
func (v view) TaskTable() [][]string {
	if len(v.Tasks) < 2 {
		return nil
	}
	rows := [][]string{v.headings(v.Sayf("Task"))}
	for _, task := range v.Tasks[:min(len(v.Tasks), maxTasks)] {
		name := v.Say(phrase.Excerpt(task.Name, taskNameLength))
		rows = append(rows, v.row(cmp.Or(name, "-"), task.Counts))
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
	finished := v.Sayf("%d of %d", c.Finished, c.Runs)
	accepted := v.Sayf("%d of %d", c.Accepted, c.Deliveries)
	return []string{name, finished, accepted, v.Sayf("%d", c.SafeStops)}
}
