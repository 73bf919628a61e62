package report

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Version is the format version of a report's JSON.
const Version = 1

// Report is what a set of receipts adds up to.
type Report struct {
	Version int       `json:"version"`
	From    time.Time `json:"from"`
	To      time.Time `json:"to"`
	// Receipts counts them all. Errors counts those of a verification that could not be made,
	// and Replays those that judged saved evidence. Neither kind counts as a delivery.
	Receipts int `json:"receipts"`
	Errors   int `json:"errors"`
	Replays  int `json:"replays"`
	Counts
	Causes []Cause `json:"causes"`
	Lists  []List  `json:"lists"`
	Tasks  []Task  `json:"tasks"`
	// Period is the length of each step of the Timeline: hour, day, week, month or year.
	Period   string `json:"period"`
	Timeline []Step `json:"timeline"`

	titles titles
	limits Limits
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
	count(&c.Runs, d.countsAsRun)
	count(&c.Finished, d.countsAsRun && d.finished)
	if d.safeStop {
		c.SafeStops++
		return
	}
	c.Deliveries++
	count(&c.Accepted, d.isAccepted())
	count(&c.AcceptedUnread, d.isAccepted() && d.byLogAlone)
	count(&c.FinishedNotAccepted, d.finished && !d.isAccepted())
}

func (c Counts) notAccepted() int { return c.Deliveries - c.Accepted }

// Cause counts the deliveries that were not accepted for one reason.
type Cause struct {
	ID    string `json:"id"`
	Count int    `json:"count"`
	name  phrase.Phrase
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

// Limits says how many entries a list holds at most. Zero is all.
type Limits struct {
	// NotAccepted bounds the lists of what is not accepted, and Others the rest.
	NotAccepted, Others int
}

// Report sums up. Periods begin and end by the zone's clock.
func (t *Tally) Report(limits Limits, zone *time.Location) (*Report, error) {
	if len(t.deliveries) == 0 {
		return nil, phrase.Errorf("there is no receipt of a delivery to report on; check the paths, --task, --from and --until")
	}
	latestFirst := slices.Clone(t.deliveries)
	slices.Reverse(latestFirst) // of two in the same second, the one that was added later comes first
	slices.SortStableFunc(latestFirst, func(a, b delivery) int { return b.at.Compare(a.at) })
	first := latestFirst[len(latestFirst)-1].at
	latestFirst = joinRuns(latestFirst)

	r := &Report{
		Version:  Version,
		From:     first.In(zone),
		To:       latestFirst[0].at.In(zone),
		Receipts: t.receipts,
		Errors:   t.errors,
		Replays:  t.replays,
		Causes:   countByCause(latestFirst),
		Tasks:    countByTask(latestFirst),
		titles:   t.titles,
		limits:   limits,
	}
	r.Period, r.Timeline = timeline(r.From, r.To)
	for _, d := range latestFirst {
		r.add(d)
		r.stepAt(d.at).add(d)
	}
	for _, topic := range topics {
		r.Lists = append(r.Lists, r.listOf(topic, latestFirst))
	}
	r.Lists = append(r.Lists, r.listNotAccepted(latestFirst))
	return r, nil
}

// countByCause lists the commonest cause first.
func countByCause(deliveries []delivery) []Cause {
	counts := map[*cause]int{}
	for _, d := range deliveries {
		if !d.isAccepted() && !d.safeStop {
			counts[d.fault.cause]++
		}
	}
	var listed []Cause
	for _, c := range causes {
		if c.alwaysListed || counts[c] > 0 {
			listed = append(listed, Cause{ID: c.id, Count: counts[c], name: c.name})
		}
	}
	slices.SortStableFunc(listed, func(a, b Cause) int { return cmp.Compare(b.Count, a.Count) })
	return listed
}

// countByTask lists first the task with the most deliveries that were not accepted.
func countByTask(deliveries []delivery) []Task {
	tasks := map[string]Task{}
	for _, d := range deliveries {
		name := d.task.Value()
		task := tasks[name]
		task.Name = name
		task.add(d)
		tasks[name] = task
	}
	return slices.SortedFunc(maps.Values(tasks), func(a, b Task) int {
		return cmp.Or(cmp.Compare(b.notAccepted(), a.notAccepted()), cmp.Compare(a.Name, b.Name))
	})
}
