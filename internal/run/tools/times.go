package tools

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

var (
	layoutsWithZone    = []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05Z0700"}
	layoutsWithoutZone = []string{"2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly}
)

// convertTime writes an instant in RFC 3339, and leaves a date or a time without a zone as it was sent.
// Anything else, such as "+2d", is untold.
func convertTime(source gjson.Result, as Conversion) sent {
	text := strings.TrimSpace(source.String())
	if text == "" || text == "0" {
		return sent{value: json.RawMessage("null")}
	}
	moment, hasZone, isTime := parseTime(text)
	switch {
	case !isTime:
		return untold
	case as == asDay:
		text = moment.Format(time.DateOnly)
	case as == asDayBefore:
		text = moment.AddDate(0, 0, -1).Format(time.DateOnly)
	case hasZone:
		text = moment.Format(time.RFC3339)
	}
	return sent{value: quoted(text)}
}

// convertMinute leaves a date as it is, and writes a time as the instant at which its minute begins. An empty zone is UTC.
func convertMinute(source gjson.Result, zoneName string) sent {
	moment, hasZone, isTime := parseTime(source.Str)
	zone, err := time.LoadLocation(zoneName)
	switch {
	case !isTime || err != nil:
		return untold
	case len(source.Str) == len(time.DateOnly):
		return sent{value: quoted(source.Str)}
	case hasZone:
		zone = moment.Location()
	}
	minute := time.Date(moment.Year(), moment.Month(), moment.Day(), moment.Hour(), moment.Minute(), 0, 0, zone)
	return sent{value: quoted(minute.Format(time.RFC3339))}
}

func parseTime(text string) (moment time.Time, hasZone, isTime bool) {
	if count, err := strconv.ParseUint(text, 10, 47); err == nil {
		return sinceEpoch(int64(count)), true, true
	}
	text = strings.Replace(text, " ", "T", 1)
	for _, layout := range layoutsWithZone {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment, true, true
		}
	}
	for _, layout := range layoutsWithoutZone {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment, false, true
		}
	}
	return time.Time{}, false, false
}

// sinceEpoch goes by a count's size, and not by the unit that the service expects.
// So a deadline that was sent in the wrong unit, and was stored as a day in 1970, shows as changed.
func sinceEpoch(count int64) time.Time {
	const fewestMilliseconds = 100_000_000_000 // 1973 in milliseconds, and the year 5138 in seconds
	if count < fewestMilliseconds {
		return time.Unix(count, 0).UTC()
	}
	return time.UnixMilli(count).UTC()
}
