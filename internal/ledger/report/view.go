package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

const (
	// maxTasks is how many tasks the text and the page show. JSON has them all.
	maxTasks = 50
	// How many characters are shown of an entry's subject, and of a task's name.
	subjectLength  = 200
	taskNameLength = 40
)

// view puts a report into words, for the text and for the page. The page's template calls its exported methods.
type view struct {
	*Report
	render.Style
}

// Span says what the report covers.
func (v view) Span() string {
	receipts := phrase.Count(v.Receipts, "%d receipt", "%d receipts")
	from, to := v.From.Format(time.DateOnly), v.To.Format(time.DateOnly)
	sentences := []phrase.Phrase{phrase.Of("%s, from %s to %s (%s).", receipts, from, to, phrase.Zone(v.To))}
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

// Figures returns the headlines that have something to say.
func (v view) Figures() (figures []figure) {
	add := func(applies bool, name phrase.Phrase, value string, detail phrase.Phrase) {
		if applies {
			figures = append(figures, figure{Name: v.Say(name), Value: value, Detail: v.Say(detail)})
		}
	}
	accepted := phrase.Of("%d of %d", v.Accepted, v.Deliveries)
	if v.AcceptedUnread > 0 {
		accepted = phrase.Of("%s; judged by the log alone: %d", accepted, v.AcceptedUnread)
	}
	add(v.Runs > 0, phrase.Of("Runs finished"), percent(v.Finished, v.Runs), phrase.Of("%d of %d", v.Finished, v.Runs))
	add(v.Deliveries > 0, phrase.Of("Deliveries accepted"), percent(v.Accepted, v.Deliveries), accepted)
	add(v.FinishedNotAccepted > 0, phrase.Of("Finished, yet not accepted"), v.Sayf("%d", v.FinishedNotAccepted),
		phrase.Of("runs that ended as if they were done"))
	add(v.SafeStops > 0, phrase.Of("Safe stops"), v.Sayf("%d", v.SafeStops), phrase.Of("neither deliveries nor failures"))
	return figures
}

// FoundCauses returns the causes that occurred.
func (v view) FoundCauses() []Cause {
	return slices.DeleteFunc(slices.Clone(v.Causes), func(c Cause) bool { return c.Count == 0 })
}

// FilledLists returns the lists that have an entry.
func (v view) FilledLists() []List {
	return slices.DeleteFunc(slices.Clone(v.Lists), func(l List) bool { return l.Count == 0 })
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

// shownEntry is an entry in words. Any field but Time and Message may be empty.
type shownEntry struct {
	Time, Task, Subject, Message string
	// Link is an http or https address.
	Link string
	// Outcome is the verdict's id, and Verdict and Cause are names.
	Outcome, Verdict, Cause string
}

// Show puts an entry into words.
func (v view) Show(e Entry) shownEntry {
	shown := shownEntry{
		Time:    render.Time(e.At),
		Task:    v.Say(phrase.Excerpt(e.Task, taskNameLength)),
		Subject: v.Say(phrase.Excerpt(e.Subject, subjectLength)),
		Message: v.Hide(v.titles.replaceIDs(e.Message, e.about)),
		Cause:   v.Say(e.causeName),
	}
	if shown.Subject == "" {
		shown.Subject, shown.Task = shown.Task, ""
	}
	if e.Verdict != "" {
		shown.Outcome, shown.Verdict = string(e.Verdict), v.Verdict(e.Verdict)
	}
	if address := v.Hide(e.URL); render.CanBeOpened(address) {
		shown.Link = address
	}
	return shown
}

// TaskTable has a heading row, and a row for each task. It is empty for a single task.
func (v view) TaskTable() [][]string {
	if len(v.Tasks) < 2 {
		return nil
	}
	rows := [][]string{v.headings(v.Sayf("Task"))}
	for _, task := range v.Tasks[:min(len(v.Tasks), maxTasks)] {
		name := v.Say(phrase.Excerpt(task.Name, taskNameLength))
		rows = append(rows, v.row(cmp.Or(name, v.Sayf("(no task)")), task.Counts))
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
	return []string{name, v.partOf(c.Finished, c.Runs), v.partOf(c.Accepted, c.Deliveries), v.Sayf("%d", c.SafeStops)}
}

func (v view) partOf(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return v.Sayf("%d of %d", part, whole)
}
