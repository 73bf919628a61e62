package web

import (
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// The ways to write a day, each with three groups. Those such as 03/04/2026, whose order is not certain, are no date.
const (
	yearFirst  = `(\d{4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})`
	monthFirst = `([a-z]{3})[a-z]*\.? (\d{1,2}),? (\d{4})`
	dayFirst   = `(\d{1,2}) ([a-z]{3})[a-z]*,? (\d{4})`
	anyDay     = yearFirst + `|` + monthFirst + `|` + dayFirst
)

// dayLayouts holds, for each of those in turn, the layout of its groups joined by spaces.
var dayLayouts = []string{"2006 1 2", "Jan 2 2006", "2 Jan 2006"}

const dateLabel = `发布时间|发布日期|发表时间|发表日期|(?:^|\s)(?:发布于|发表于)|^(?:published|posted)(?: on)?|^publication date|^date`

var (
	day         = lazyPattern(`(?i)` + anyDay)
	labelledDay = lazyPattern(`(?im)(?:` + dateLabel + `)[:：\s]*(` + anyDay + `)`)
)

// parseDate reads a moment with a time zone, or else a day. It returns zero for anything else.
func parseDate(text string) evidence.Date {
	if at, err := time.Parse(time.RFC3339, strings.TrimSpace(text)); err == nil {
		return evidence.Date{At: at}
	}
	found := day().FindStringSubmatch(text)
	if found == nil {
		return evidence.Date{}
	}
	for i, layout := range dayLayouts {
		groups := found[1+3*i:][:3]
		if groups[0] != "" {
			return parseDay(layout, strings.Join(groups, " "))
		}
	}
	return evidence.Date{}
}

func parseDay(layout, text string) evidence.Date {
	at, err := time.Parse(layout, text)
	if err != nil {
		return evidence.Date{}
	}
	return evidence.Date{At: at, DayOnly: true}
}

// labelledDate finds a line such as "Published: 4 May 2026" near the top of a text.
func labelledDate(text string) evidence.Date {
	const top = 4000
	found := labelledDay().FindStringSubmatch(text[:min(len(text), top)])
	if found == nil {
		return evidence.Date{}
	}
	return parseDate(found[1])
}
