package report

import "time"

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

var periods = []period{
	{"hour", "01-02 15:04", func(at time.Time, n int) time.Time {
		return at.Truncate(time.Minute).Add(time.Duration(60*n-at.Minute()) * time.Minute)
	}},
	{"day", time.DateOnly, func(at time.Time, n int) time.Time { return midnight(at, at.Year(), at.Month(), at.Day()+n) }},
	{"week", time.DateOnly, func(at time.Time, n int) time.Time {
		sinceMonday := (int(at.Weekday()) + 6) % 7
		return midnight(at, at.Year(), at.Month(), at.Day()-sinceMonday+7*n)
	}},
	{"month", "2006-01", func(at time.Time, n int) time.Time { return midnight(at, at.Year(), at.Month()+time.Month(n), 1) }},
	{"year", "2006", func(at time.Time, n int) time.Time { return midnight(at, at.Year()+n, time.January, 1) }},
}

func midnight(like time.Time, year int, month time.Month, day int) time.Time {
	return time.Date(year, month, day, 0, 0, 0, 0, like.Location())
}

// timeline returns empty steps, without gaps, of the shortest period of which few enough cover the span.
func timeline(from, to time.Time) (name string, steps []Step) {
	var p period
	for _, p = range periods {
		if p.start(from, maxSteps).After(to) {
			break
		}
	}
	for n := 0; n == 0 || !p.start(from, n).After(to); n++ {
		steps = append(steps, Step{Start: p.start(from, n)})
	}
	return p.name, steps
}

// label names a step of the timeline.
func (r *Report) label(s Step) string {
	for _, p := range periods {
		if p.name == r.Period {
			return s.Start.Format(p.layout)
		}
	}
	return s.Start.Format(time.RFC3339)
}
