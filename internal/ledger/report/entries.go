package report

import (
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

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
	// Subject is the titles of what it is about, or else the intent or the log's name. URL leads to the first.
	Subject string `json:"subject,omitempty"`
	URL     string `json:"url,omitempty"`
	// Verdict is set in the lists of what is not accepted, and Cause, the id of one, in that of deliveries.
	Verdict receipt.Verdict `json:"verdict,omitempty"`
	Cause   string          `json:"cause,omitempty"`
	Message string          `json:"message"`

	about     subject
	causeName phrase.Phrase
}

func (l *List) add(e Entry, limit int) {
	l.Count++
	if limit == 0 || len(l.Entries) < limit {
		l.Entries = append(l.Entries, e)
	}
}

func (r *Report) newEntry(at time.Time, task, message string, subjects ...subject) Entry {
	var names []string
	for _, s := range subjects {
		names = append(names, r.titles.nameOf(s))
	}
	return Entry{
		At: at.In(r.To.Location()), Task: task, Message: message,
		Subject: strings.Join(slices.Compact(names), ", "), URL: subjects[0].link, about: subjects[0],
	}
}

func (r *Report) listOf(t *topic, latestFirst []delivery) List {
	list := List{ID: t.id, name: t.name, Entries: []Entry{}}
	for _, d := range latestFirst {
		for _, n := range d.notes {
			if n.topic == t {
				list.add(r.newEntry(d.at, d.task.Value(), n.message.Value(), n.subject), r.limits.Others)
			}
		}
	}
	return list
}

func (r *Report) listNotAccepted(latestFirst []delivery) List {
	list := List{ID: "not_accepted", name: phrase.Of("Deliveries not accepted"), Entries: []Entry{}}
	for _, d := range latestFirst {
		if d.isAccepted() || d.safeStop {
			continue
		}
		e := r.newEntry(d.at, d.task.Value(), d.fault.summary.Value(), d.fault.subjects...)
		e.Verdict, e.Cause, e.causeName = d.fault.verdict, d.fault.cause.id, d.fault.cause.name
		list.add(e, r.limits.NotAccepted)
	}
	return list
}

// AddDrift lists what was accepted, and was not at reverify's last look.
func (r *Report) AddDrift(watches []ledger.Watch) {
	drifted := slices.DeleteFunc(slices.Clone(watches), func(w ledger.Watch) bool { return w.Last.Verdict == receipt.Accepted })
	slices.SortStableFunc(drifted, func(a, b ledger.Watch) int { return b.Last.Since.Compare(a.Last.Since) })

	list := List{ID: "no_longer_accepted", name: phrase.Of("No longer accepted at the last look"), Entries: []Entry{}}
	for _, w := range drifted {
		e := r.newEntry(w.Last.Since, w.Task, w.Last.Summary, subject{name: nameOfWatch(w), id: w.Document.ID, link: w.Document.URL})
		e.Verdict = w.Last.Verdict
		list.add(e, r.limits.NotAccepted)
	}
	r.Lists = append(r.Lists, list)
}

// nameOfWatch tells apart the watches on one table.
func nameOfWatch(w ledger.Watch) string {
	if w.Where == "" {
		return w.Name()
	}
	return w.Name() + " (" + w.Where + ")"
}
