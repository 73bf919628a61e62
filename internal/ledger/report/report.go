package report

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// Version is the format version of a report's JSON.
const Version = 1

// Report is what a set of receipts adds up to.
type Report struct {
	Version int       `json:"version"`
	From    time.Time `json:"from"`
	To      time.Time `json:"to"`
	// Receipts counts them all, and Errors those of a verification that could not be made.
	Receipts int `json:"receipts"`
	Errors   int `json:"errors"`
	Counts
	Causes []Cause `json:"causes"`
	Lists  []List  `json:"lists"`
	Tasks  []Task  `json:"tasks"`
	// Period is the length of each step of the Timeline: hour, day, week, month or year.
	Period   string `json:"period"`
	Timeline []Step `json:"timeline"`
}

// Counts keeps apart what finished and what was accepted. Deliveries leaves out the safe stops.
type Counts struct {
	Runs       int `json:"runs"`
	Finished   int `json:"finished"`
	Deliveries int `json:"deliveries"`
	Accepted   int `json:"accepted"`
	// AcceptedUnread counts those among the accepted that were judged by their log alone.
	AcceptedUnread      int `json:"accepted_unread"`
	FinishedNotAccepted int `json:"finished_not_accepted"`
	SafeStops           int `json:"safe_stops"`
}

func (c *Counts) add(d delivery) {
	count := func(n *int, applies bool) {
		if applies {
			*n++
		}
	}
	count(&c.Runs, d.hasRun)
	count(&c.Finished, d.finished)
	if count(&c.SafeStops, d.safeStop); d.safeStop {
		return
	}
	c.Deliveries++
	count(&c.Accepted, d.accepted)
	count(&c.AcceptedUnread, d.accepted && d.unread)
	count(&c.FinishedNotAccepted, d.finished && !d.accepted)
}

// Cause counts the deliveries that were not accepted for one reason.
type Cause struct {
	ID    string `json:"id"`
	Count int    `json:"count"`
	name  phrase.Phrase
}

// List holds the latest entries of a kind, and counts them all.
type List struct {
	ID      string  `json:"id"`
	Count   int     `json:"count"`
	Entries []Entry `json:"entries"`
	name    phrase.Phrase
}

// Entry is one thing for a person to read.
type Entry struct {
	At   time.Time `json:"at"`
	Task string    `json:"task,omitempty"`
	// Subject is the document's title, or else the intent.
	Subject string `json:"subject,omitempty"`
	Message string `json:"message"`
}

func (l *List) add(e Entry, limit int) {
	if l.Count++; limit == 0 || len(l.Entries) < limit {
		l.Entries = append(l.Entries, e)
	}
}

// Task is one task's counts.
type Task struct {
	Name string `json:"task"`
	Counts
}

// Step is the counts of one period.
type Step struct {
	Start time.Time `json:"start"`
	Counts
}

// Report sums up, with at most limit entries in a list, or all for 0. Periods begin and end by the zone's clock.
func (t *Tally) Report(limit int, zone *time.Location) (*Report, error) {
	if len(t.deliveries) == 0 {
		return nil, errors.New("there is no receipt of a delivery to report on; check the paths, --task, --from and --until")
	}
	latestFirst := slices.Clone(t.deliveries)
	slices.Reverse(latestFirst) // of two in one second, the one added later
	slices.SortStableFunc(latestFirst, func(a, b delivery) int { return b.at.Compare(a.at) })
	r := &Report{Version: Version, From: latestFirst[len(latestFirst)-1].at.In(zone), To: latestFirst[0].at.In(zone), Receipts: t.receipts, Errors: t.errors}
	r.Period, r.Timeline = timeline(r.From, r.To)
	for _, l := range lists {
		r.Lists = append(r.Lists, List{ID: l.id, name: l.name, Entries: []Entry{}})
	}

	tasks, byCause, step := map[string]Task{}, make([]int, len(causes)), len(r.Timeline)-1
	for _, d := range latestFirst {
		for step > 0 && d.at.Before(r.Timeline[step].Start) {
			step--
		}
		task := Task{d.task.Value(), tasks[d.task.Value()].Counts}
		for _, counts := range []*Counts{&r.Counts, &r.Timeline[step].Counts, &task.Counts} {
			counts.add(d)
		}
		if tasks[task.Name] = task; !d.accepted && !d.safeStop {
			byCause[d.cause]++
		}
		for _, n := range d.notes {
			r.Lists[n.list].add(Entry{d.at.In(zone), task.Name, d.subject, n.message.Value()}, limit)
		}
	}

	for i, c := range causes {
		if c.always || byCause[i] > 0 {
			r.Causes = append(r.Causes, Cause{c.id, byCause[i], c.name})
		}
	}
	slices.SortStableFunc(r.Causes, func(a, b Cause) int { return b.Count - a.Count })
	r.Tasks = slices.SortedFunc(maps.Values(tasks), func(a, b Task) int {
		return cmp.Or((b.Deliveries-b.Accepted)-(a.Deliveries-a.Accepted), cmp.Compare(a.Name, b.Name))
	})
	return r, nil
}

// AddDrift lists the documents that were accepted, and were not at reverify's last look.
func (r *Report) AddDrift(watches []ledger.Watch, limit int) {
	drift := List{ID: "no_longer_accepted", name: phrase.Of("No longer accepted at the last look"), Entries: []Entry{}}
	for _, w := range slices.SortedStableFunc(slices.Values(watches), func(a, b ledger.Watch) int { return b.Last.Since.Compare(a.Last.Since) }) {
		if w.Last.Verdict != receipt.Accepted {
			drift.add(Entry{w.Last.Since.In(r.To.Location()), w.Task, w.Name(), w.Last.Summary}, limit)
		}
	}
	r.Lists = append(r.Lists, drift)
}
