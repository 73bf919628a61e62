package report

import (
	"sort"
	"time"
)

// maxSteps is about as many bars as a chart can show.
const maxSteps = 62

// period is a length of time by the calendar.
type period struct {
	name string
	// layout writes the start of one.
	layout string
	// start returns the start of the nth period after the one that holds at.
	start func(at time.Time, n int) time.Time
}

// periods lists the shortest first.
var periods = []period{
	{name: "hour", layout: "01-02 15:04", start: startOfHour},
	{name: "day", layout: time.DateOnly, start: startOfDay},
	{name: "week", layout: time.DateOnly, start: startOfWeek},
	{name: "month", layout: "2006-01", start: startOfMonth},
	{name: "year", layout: "2006", start: startOfYear},
}

// startOfHour does not truncate to the hour, which is wrong in a zone that is half an hour off UTC.
func startOfHour(at time.Time, n int) time.Time {
	pastTheHour := time.Duration(at.Minute()) * time.Minute
	return at.Truncate(time.Minute).Add(time.Duration(n)*time.Hour - pastTheHour)
}

func startOfDay(at time.Time, n int) time.Time {
	return time.Date(at.Year(), at.Month(), at.Day()+n, 0, 0, 0, 0, at.Location())
}

func startOfWeek(at time.Time, n int) time.Time {
	sinceMonday := (int(at.Weekday()) + 6) % 7
	return startOfDay(at, 7*n-sinceMonday)
}

func startOfMonth(at time.Time, n int) time.Time {
	return time.Date(at.Year(), at.Month()+time.Month(n), 1, 0, 0, 0, 0, at.Location())
}

func startOfYear(at time.Time, n int) time.Time {
	return time.Date(at.Year()+n, time.January, 1, 0, 0, 0, 0, at.Location())
}

// timeline returns empty steps that cover a span without gaps, and the name of their period.
func timeline(from, to time.Time) (name string, steps []Step) {
	p := periodFor(from, to)
	steps = []Step{{Start: p.start(from, 0)}}
	for n := 1; !p.start(from, n).After(to); n++ {
		steps = append(steps, Step{Start: p.start(from, n)})
	}
	return p.name, steps
}

// periodFor returns the shortest period of which [maxSteps] cover a span, or else the longest.
func periodFor(from, to time.Time) period {
	for _, p := range periods {
		if p.start(from, maxSteps).After(to) {
			return p
		}
	}
	return periods[len(periods)-1]
}

// stepAt returns the step of the timeline that holds a time.
func (r *Report) stepAt(at time.Time) *Step {
	next := sort.Search(len(r.Timeline), func(i int) bool { return r.Timeline[i].Start.After(at) })
	return &r.Timeline[max(next-1, 0)]
}

// label names a step of the timeline.
func (r *Report) label(s Step) string {
	return s.Start.Format(periodFor(r.From, r.To).layout)
}
