package web

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// Spellings such as 03/04/2026, whose order is not certain, are no date.
const dayPattern = `(\d{4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})|([a-z]{3})[a-z]*\.? (\d{1,2}),? (\d{4})|(\d{1,2}) ([a-z]{3})[a-z]*,? (\d{4})`

var (
	day      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)` + dayPattern) })
	labelled = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)(?:发布时间|发布日期|发表时间|发表日期|(?:^|\s)(?:发布于|发表于)|^(?:published|posted)(?: on)?|^publication date|^date)[:：\s]*(` + dayPattern + `)`)
	})
)

// parseDate reads a moment with a time zone, or else a day. It returns zero for anything else.
func parseDate(text string) evidence.Date {
	if at, err := time.Parse(time.RFC3339, strings.TrimSpace(text)); err == nil {
		return evidence.Date{At: at}
	}
	parts := day().FindStringSubmatch(text)
	switch {
	case parts == nil:
		return evidence.Date{}
	case parts[1] != "":
		return parseDay("2006 1 2", strings.Join(parts[1:4], " "))
	case parts[4] != "":
		return parseDay("Jan 2 2006", strings.Join(parts[4:7], " "))
	}
	return parseDay("2 Jan 2006", strings.Join(parts[7:10], " "))
}

func parseDay(layout, text string) evidence.Date {
	at, err := time.Parse(layout, text)
	return evidence.Date{At: at, DayOnly: err == nil}
}

// labelledDate finds a line such as "Published: 4 May 2026" near the top of a text.
func labelledDate(text string) evidence.Date {
	const top = 4000
	if found := labelled().FindStringSubmatch(text[:min(len(text), top)]); found != nil {
		return parseDate(found[1])
	}
	return evidence.Date{}
}
