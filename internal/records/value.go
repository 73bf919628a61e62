package records

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Value is what a cell holds. The zero value is an empty cell.
type Value struct {
	Kind Kind `json:"kind,omitempty"`
	// Text is the value in the form that its kind prescribes.
	Text string `json:"text,omitempty"`
	// Also holds other names for the same value: a person's ids and email addresses, a link's target, a cell as its format shows it.
	Also []string `json:"also,omitempty"`
	// Items are those of a [List].
	Items []Value `json:"items,omitempty"`
}

// Kind is a type of value.
type Kind string

// The kinds.
const (
	// Text is text, and never a number, even if it is all digits.
	Text Kind = "text"
	// Typed is text that somebody typed where there are no types, as in a sheet or a CSV file. It may read as a number or a date.
	Typed Kind = "typed"
	// Number has a decimal number as its text.
	Number Kind = "number"
	// Bool is "true" or "false".
	Bool Kind = "bool"
	// Time is an instant, in RFC 3339. Its offset is that of the zone in which people see it, where that is known.
	Time Kind = "time"
	// Day is a date such as 2026-03-05, which is the same everywhere.
	Day Kind = "day"
	// Person is a person or a chat. Its text is the name, which is empty if the platform did not give it.
	Person Kind = "person"
	// List is several values in no order, such as choices or people.
	List Kind = "list"
	// Unread is a cell that could not be read, or only in part. Nothing is known to equal it, or to differ from it.
	Unread Kind = "unread"
)

// TextOf returns a value of the kind [Text].
func TextOf(text string) Value { return unlessBlank(Text, text) }

// TypedOf returns a value of the kind [Typed].
func TypedOf(text string) Value { return unlessBlank(Typed, text) }

func unlessBlank(kind Kind, text string) Value {
	if strings.TrimSpace(text) == "" {
		return Value{}
	}
	return Value{Kind: kind, Text: text}
}

// NumberOf returns a value of the kind [Number]. It takes the digits as JSON writes them, so that a long number loses none.
func NumberOf(digits string) Value { return unlessBlank(Number, digits) }

// BoolOf returns a value of the kind [Bool].
func BoolOf(isTrue bool) Value { return Value{Kind: Bool, Text: strconv.FormatBool(isTrue)} }

// TimeOf returns a value of the kind [Time].
func TimeOf(instant time.Time) Value {
	return Value{Kind: Time, Text: instant.Format(time.RFC3339Nano)}
}

// DayOf returns the date of a time, in that time's own zone, as a value of the kind [Day].
func DayOf(date time.Time) Value { return Value{Kind: Day, Text: date.Format(time.DateOnly)} }

// PersonOf returns a value of the kind [Person]. The id comes first among the other names, of which any may be empty.
func PersonOf(name string, others ...string) Value {
	return Value{Kind: Person, Text: name, Also: slices.DeleteFunc(others, func(other string) bool { return other == "" })}
}

// ListOf returns a value of the kind [List], without the empty items. With none left it is empty itself.
func ListOf(items ...Value) Value {
	items = slices.DeleteFunc(items, Value.IsEmpty)
	if len(items) == 0 {
		return Value{}
	}
	return Value{Kind: List, Items: items}
}

// IsEmpty reports whether the cell holds nothing.
func (v Value) IsEmpty() bool { return v.Kind == "" }

// String returns the value as a report shows it.
func (v Value) String() string {
	if v.Kind == List {
		items := make([]string, len(v.Items))
		for i, item := range v.Items {
			items[i] = item.String()
		}
		return strings.Join(items, ", ")
	}
	if v.Text == "" && len(v.Also) > 0 {
		return v.Also[0]
	}
	return v.Text
}
