package records

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// moment is a date or a time, with as much as its text told.
type moment struct {
	// at is in UTC if the text had no zone.
	at                time.Time
	hasClock, hasZone bool
	// swapped is the other reading of a date such as 3/5/2026. It is zero if there is only one.
	swapped time.Time
}

var (
	yearFirst = regexp.MustCompile(`^\d{4}[-/.年]\d\d?[-/.月]\d`)
	yearLast  = regexp.MustCompile(`^(\d\d?)[-/.](\d\d?)[-/.](\d{4})( .*)?$`)
	endOfZone = regexp.MustCompile(`:\d\d(\.\d+)? ?(Z|UTC|[-+]\d\d:?\d\d)$`)
)

// readMoment reads a time, a day, or text that stands for one.
func readMoment(v Value) (moment, bool) {
	text := strings.TrimSpace(v.Text)
	if v.Kind == Time {
		at, err := time.Parse(time.RFC3339, text)
		return moment{at: at, hasClock: true, hasZone: true}, err == nil
	}
	parts := yearLast.FindStringSubmatch(text)
	if parts == nil {
		return parseMoment(text)
	}
	first, second, year, clock := parts[1], parts[2], parts[3], parts[4]
	monthFirst, isMonthFirst := parseMoment(year + "-" + first + "-" + second + clock)
	dayFirst, isDayFirst := parseMoment(year + "-" + second + "-" + first + clock)
	if !isMonthFirst {
		return dayFirst, isDayFirst
	}
	if isDayFirst && !dayFirst.at.Equal(monthFirst.at) {
		monthFirst.swapped = dayFirst.at
	}
	return monthFirst, true
}

func parseMoment(text string) (moment, bool) {
	if !yearFirst.MatchString(text) {
		return parseDateInWords(text)
	}
	at, err := input.ParseTime(text, time.UTC)
	return moment{at: at, hasClock: strings.Contains(text, ":"), hasZone: endOfZone.MatchString(text)}, err == nil
}

// wordedDate matches what may be a date with the name of its month, which is far quicker than trying the layouts.
var wordedDate = regexp.MustCompile(`^(\d\d?[- ][A-Za-z]{3,9}|[A-Za-z]{3,9} \d\d?,?)[- ]\d{4}$`)

var wordedLayouts = []string{"2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"}

func parseDateInWords(text string) (moment, bool) {
	if !wordedDate.MatchString(text) {
		return moment{}, false
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "-", " "), ",", "")
	for _, layout := range wordedLayouts {
		if at, err := time.Parse(layout, text); err == nil {
			return moment{at: at}, true
		}
	}
	return moment{}, false
}

// readWantedMoment also takes a number, for the milliseconds since 1970 in which APIs send a time.
func readWantedMoment(want Value) (moment, bool) {
	const shortestMilliseconds = 11
	milliseconds, err := strconv.ParseInt(want.Text, 10, 64)
	if err == nil && len(want.Text) >= shortestMilliseconds {
		return moment{at: time.UnixMilli(milliseconds).UTC(), hasClock: true, hasZone: true}, true
	}
	return readMoment(want)
}

// compareMoments leaves it open where either could be read in two ways, and one of them fits.
func (c Comparer) compareMoments(want, got moment) Answer {
	if want.swapped.IsZero() && got.swapped.IsZero() {
		return c.compareReadings(want, got)
	}
	for _, wanted := range want.readings() {
		for _, stored := range got.readings() {
			if c.compareReadings(wanted, stored) != Different {
				return Unclear
			}
		}
	}
	return Different
}

func (m moment) readings() []moment {
	if m.swapped.IsZero() {
		return []moment{m}
	}
	return []moment{m, {at: m.swapped, hasClock: m.hasClock, hasZone: m.hasZone}}
}

func (c Comparer) compareReadings(want, got moment) Answer {
	switch {
	case want.hasZone && got.hasZone:
		return sameIf(want.at.Unix() == got.at.Unix())
	case want.hasClock && !got.hasClock:
		// A bare date is no time of day. But programs write a date as its midnight.
		isMidnight := want.isShownBy(got.at) || c.Zone != nil && moment{at: want.at.In(c.Zone), hasClock: true}.isShownBy(got.at)
		return sameIf(isMidnight)
	case got.hasZone:
		return c.compareWithInstant(want, got.at)
	case want.hasZone:
		return c.compareWithInstant(got, want.at)
	}
	return sameIf(want.isShownBy(got.at))
}

// The offsets of the world's zones lie between these, and are whole quarters of an hour.
const (
	westmost   = -12 * time.Hour
	eastmost   = 14 * time.Hour
	offsetStep = 15 * time.Minute
)

// compareWithInstant holds a date or a time without a zone against an instant. The machine's own zone never counts.
func (c Comparer) compareWithInstant(local moment, instant time.Time) Answer {
	if c.Zone != nil {
		return sameIf(local.isShownBy(instant.In(c.Zone)))
	}
	if local.isShownBy(instant) {
		return Same
	}
	for offset := westmost; offset <= eastmost; offset += offsetStep {
		if local.isShownBy(instant.UTC().Add(offset)) {
			return Unclear
		}
	}
	return Different
}

// isShownBy reports whether a calendar and a clock in the other time's zone show this moment.
func (m moment) isShownBy(other time.Time) bool {
	layout := time.DateOnly
	if m.hasClock {
		layout = time.DateTime
	}
	return m.at.Format(layout) == other.Format(layout)
}

// Instant returns the time that a value stands for, if it stands for one. One without a zone is taken as UTC.
func (v Value) Instant() (time.Time, bool) {
	m, ok := readMoment(v)
	return m.at, ok
}
