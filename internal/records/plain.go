package records

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Key is equal for stored values that are the same.
func (v Value) Key() string {
	if v.Kind == List {
		keys := make([]string, len(v.Items))
		for i, item := range v.Items {
			keys[i] = item.Key()
		}
		slices.Sort(keys)
		return strings.Join(keys, "\x00")
	}
	if v.Kind == Person && len(v.Also) > 0 {
		return v.Also[0]
	}
	if amount, ok := readNumber(v); ok && v.Kind != Text {
		return amount.digits
	}
	if m, ok := readMoment(v); ok && v.Kind != Text {
		return m.at.UTC().Format(time.RFC3339Nano)
	}
	return document.Normalize(v.Text)
}

// Plain returns a value as an expression sees it: nil, a number, a boolean, text, or a list of those.
// A time is text in RFC 3339 or, at midnight, a bare date. zone may be nil.
func (v Value) Plain(zone *time.Location) any {
	switch v.Kind {
	case "":
		return nil
	case List:
		items := make([]any, len(v.Items))
		for i, item := range v.Items {
			items[i] = item.Plain(zone)
		}
		return items
	case Text, Person:
		return v.String()
	}
	if amount, ok := readNumber(v); ok {
		plain, _ := strconv.ParseFloat(amount.digits, 64) // a number too large for it is infinite
		return plain
	}
	if word := strings.ToLower(v.Text); word == "true" || word == "false" {
		return word == "true"
	}
	if m, ok := readMoment(v); ok && m.swapped.IsZero() {
		return m.plain(zone)
	}
	return strings.TrimSpace(v.Text)
}

func (m moment) plain(zone *time.Location) string {
	at := m.at
	if m.hasZone && zone != nil {
		at = at.In(zone)
	}
	switch {
	case at.Format(time.TimeOnly) == "00:00:00":
		return at.Format(time.DateOnly)
	case m.hasZone:
		return at.Format(time.RFC3339)
	}
	return at.Format("2006-01-02T15:04:05")
}
