package cells

import (
	"math"
	"regexp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/records"
)

// SheetCell is one cell of a sheet, in three of the ways that the service renders it. None of them alone says what the cell holds.
type SheetCell struct {
	// Entered has a formula as its source, and a date as a count of days.
	Entered gjson.Result
	// Computed has a formula as its result, and a date as the text that its format makes of it.
	Computed gjson.Result
	// Shown is what people see, such as "1,200.00" or "12%".
	Shown gjson.Result
}

// unreadableFormula matches references to other spreadsheets, and array formulas. The service does not give their results.
var unreadableFormula = regexp.MustCompile(`(?is)^\{=|^=.*\b(IMPORTRANGE|ARRAYFORMULA)\s*\(`)

// HidesResults reports whether the cell has a formula whose results cannot be read. They may fill other cells too.
func (c SheetCell) HidesResults() bool { return unreadableFormula.MatchString(c.source()) }

// IsEmptyFormula reports whether the cell has a formula that gives nothing.
func (c SheetCell) IsEmptyFormula() bool {
	return strings.HasPrefix(c.source(), "=") && c.Read().IsEmpty()
}

func (c SheetCell) source() string {
	if c.Entered.IsObject() {
		return c.Entered.Get("text").Str
	}
	return c.Entered.Str
}

// Read returns the cell's value.
func (c SheetCell) Read() records.Value {
	isDate := c.Entered.Type == gjson.Number && c.Computed.Type == gjson.String
	switch {
	case c.HidesResults():
		return unread
	case isDate:
		return alsoKnownAs(readDayCount(c.Entered.Num, c.Computed.Str), c.Entered.Raw) // a call may have sent the count
	case c.Computed.Type == gjson.Null:
		return records.Value{}
	case c.Computed.Type == gjson.Number:
		return alsoKnownAs(records.NumberOf(c.Computed.Raw), c.Shown.Str)
	case c.Computed.IsBool():
		return records.BoolOf(c.Computed.Bool())
	case c.Computed.Get("type").Str == "embed-image":
		return unread
	}
	return readSegments(c.Computed, records.TypedOf)
}

// dayZero is the date from which a sheet counts days.
var dayZero = time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)

// The counts that are taken for dates: from 1901 to 9999. A smaller one is a time of day or a duration.
const firstDayCount, lastDayCount = 367, 2_958_465

// readDayCount goes by the count, since a format may leave out the year or put the day before the month.
// A sheet has no zone, so a date with a time of day stays typed text.
func readDayCount(count float64, shown string) records.Value {
	if count < firstDayCount || count >= lastDayCount {
		return records.TypedOf(shown)
	}
	days, fraction := math.Modf(count)
	timeOfDay := time.Duration(fraction * float64(24*time.Hour)).Round(time.Second)
	date := dayZero.AddDate(0, 0, int(days)).Add(timeOfDay)
	if timeOfDay == 0 {
		return alsoKnownAs(records.DayOf(date), shown)
	}
	return alsoKnownAs(records.TypedOf(date.Format(time.DateTime)), shown)
}
