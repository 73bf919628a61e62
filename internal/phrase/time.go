package phrase

import (
	"regexp"
	"strings"
	"sync"
	"time"
)

// Minute returns a time as people are shown it, such as "2027-01-15 09:30 UTC+08:00". It is the same in every language.
func Minute(at time.Time) string { return at.Format("2006-01-02 15:04 ") + Zone(at) }

// Second is [Minute] for a time whose seconds matter.
func Second(at time.Time) string { return at.Format(time.DateTime+" ") + Zone(at) }

// Zone names a time's zone by its offset, since a name such as CST stands for several.
func Zone(at time.Time) string { return "UTC" + strings.TrimSuffix(at.Format("Z07:00"), "Z") }

// spanPart matches a number and its unit, as a span of time such as 1h30m has them.
var spanPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([-\d.]+)(\D+)`) })

// Span returns a span of time that is written as in 30d or 1h30m. English keeps that form, which is the one that users type.
func Span(text string) Phrase {
	var parts []any
	for _, match := range spanPart().FindAllStringSubmatch(text, -1) {
		parts = append(parts, inUnit(match[1], match[2]))
	}
	return concat(parts)
}

func inUnit(number, unit string) Phrase {
	switch unit {
	case "d":
		return Of("%sd", number)
	case "h":
		return Of("%sh", number)
	case "m":
		return Of("%sm", number)
	case "s":
		return Of("%ss", number)
	case "ms":
		return Of("%sms", number)
	}
	return Plain(number + unit)
}
