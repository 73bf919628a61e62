package records

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Field finds a field by its name or its id. Letter case and spacing count only where two fields differ in nothing else.
// A grid has every column, and JSON may have any field, although no row shows it.
func (t Table) Field(name string) (Field, bool) {
	at := slices.IndexFunc(t.Fields, func(f Field) bool { return f.Name == name || f.ID == name })
	if at < 0 {
		folded := document.Fold(name)
		at = slices.IndexFunc(t.Fields, func(f Field) bool { return document.Fold(f.Name) == folded })
	}
	if at < 0 {
		return Field{Name: name}, t.IsGrid
	}
	return t.Fields[at], true
}

// FieldNames lists the names of the fields.
func (t Table) FieldNames() []string {
	names := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		names[i] = field.Name
	}
	return names
}

// IsBlank reports whether a row holds nothing but what the platform fills in.
func (t Table) IsBlank(row Row) bool {
	if t.HasNoSchema {
		return !slices.ContainsFunc(slices.Collect(maps.Values(row.Values)), Field{}.IsFilled)
	}
	return !slices.ContainsFunc(t.Fields, func(f Field) bool { return !f.Automatic && f.IsFilled(row.Values[f.Name]) })
}

// IsEmptyThroughout reports whether no row has a value in a field.
func (t Table) IsEmptyThroughout(field string) bool {
	return !slices.ContainsFunc(t.Rows, func(row Row) bool { return !row.Values[field].IsEmpty() })
}

// Location returns the table's zone, or nil if that is not known.
func (t Table) Location() *time.Location {
	zone, err := time.LoadLocation(t.Zone)
	if t.Zone == "" || err != nil {
		return nil
	}
	return zone
}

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
		return m.at.UTC().Format(time.DateTime)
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
