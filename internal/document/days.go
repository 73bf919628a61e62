package document

import "time"

// Days returns the words for a mention of a date, or of a range if end is not empty. Both are in ISO 8601.
// The time of day is left out, since a platform may spell it in another way than a draft does.
func Days(start, end string) string {
	day := func(date string) string { return date[:min(len(date), len(time.DateOnly))] }
	if end == "" {
		return day(start)
	}
	return day(start) + " → " + day(end)
}
