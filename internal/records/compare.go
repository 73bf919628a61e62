package records

import (
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Answer says whether a stored value is the one that was wanted.
type Answer int

// The answers, from the worst to the best. So min is "and", and max is "or".
const (
	Different Answer = iota
	// Unclear is for a cell that was not read, a person who could not be looked up, and a time whose zone nothing tells.
	Unclear
	Same
)

func sameIf(isSame bool) Answer {
	if isSame {
		return Same
	}
	return Different
}

// Comparer compares wanted values with stored ones, by the type of the stored one.
type Comparer struct {
	// Zone is where a date or a time without a zone is meant. It is nil if nothing tells.
	Zone *time.Location
	// People holds the ids of those who were looked up, by the name that was given.
	People map[string]string
	// WasSent says that the wanted values are those that a call sent. One value is then all that a list may hold.
	// Otherwise they are what a user asked for, and a list need only hold the value.
	WasSent bool
}

// Compare says whether a field holds what was wanted.
func (c Comparer) Compare(want, got Value, field Field) Answer {
	if field.Type == Bool && got.IsEmpty() {
		got = BoolOf(false)
	}
	switch {
	case got.Kind == Unread, want.Kind == Unread:
		return Unclear
	case want.IsEmpty() && c.WasSent && field.Grows:
		return Same
	case want.IsEmpty():
		return sameIf(!field.IsFilled(got))
	case got.IsEmpty():
		return Different
	case want.Kind == List:
		return c.compareLists(want.Items, got.AsList(), field)
	case got.Kind == List:
		return c.compareWithList(want, got.Items, field)
	}
	return c.compareSingle(want, got, field)
}

// IsFilled reports whether a value counts as something. A checkbox that is not ticked does not.
func (f Field) IsFilled(v Value) bool {
	isUnticked := f.Type == Bool && v.Text == "false"
	return !v.IsEmpty() && !isUnticked
}

// AsList returns the items of a list, and any other value as a list of one.
func (v Value) AsList() []Value {
	if v.Kind == List {
		return v.Items
	}
	return []Value{v}
}

// compareWithList also takes text such as "urgent, export" for a list, since that is how a CSV file holds one.
func (c Comparer) compareWithList(want Value, got []Value, field Field) Answer {
	holder := field
	holder.Grows = field.Grows || !c.WasSent
	answer := c.compareLists([]Value{want}, got, holder)
	if parts := splitList(want); answer != Same && len(parts) > 1 {
		return max(answer, c.compareLists(parts, got, field))
	}
	return answer
}

// CountValues says how many values some cells ask for. A row that asks for more fits fewer stored rows.
func CountValues(cells []Cell) (count int) {
	for _, cell := range cells {
		count += max(len(cell.Value.Items), len(splitList(cell.Value)), 1)
	}
	return count
}

func splitList(v Value) (items []Value) {
	for part := range strings.FieldsFuncSeq(v.String(), func(r rune) bool { return strings.ContainsRune(",，;；、", r) }) {
		items = append(items, TypedOf(strings.TrimSpace(part)))
	}
	return items
}

func (c Comparer) compareLists(want, got []Value, field Field) Answer {
	answer := findEach(want, got, func(wanted, stored Value) Answer { return c.Compare(wanted, stored, field) })
	switch {
	case field.Grows || answer == Different:
		return answer
	case field.Type == "" && len(want) != len(got):
		return Different // a list in JSON may hold one value twice, as an order may an article
	}
	return min(answer, findEach(got, want, func(stored, wanted Value) Answer { return c.Compare(wanted, stored, field) }))
}

// findEach says whether each item is among the others. It compares only those that are not written alike, since lists may be long.
func findEach(items, others []Value, compare func(item, other Value) Answer) Answer {
	isWritten := make(map[string]bool, len(others))
	for _, other := range others {
		if other.Kind != Unread {
			isWritten[other.String()] = true
		}
	}
	answer := Same
	for _, item := range items {
		if item.Kind != Unread && isWritten[item.String()] {
			continue
		}
		best := Different
		for i := 0; i < len(others) && best != Same; i++ {
			best = max(best, compare(item, others[i]))
		}
		if best == Different {
			return Different
		}
		answer = min(answer, best)
	}
	return answer
}

func (c Comparer) compareSingle(want, got Value, field Field) Answer {
	isSameText := func(stored string) bool {
		return stored == want.Text || document.Normalize(stored) == document.Normalize(want.Text)
	}
	switch {
	case got.Kind == Person:
		return c.comparePerson(want, got)
	case isSameText(got.Text):
		return Same
	case slices.ContainsFunc(got.Also, isSameText) && !areBareNumbers(want, got):
		return Same
	case got.Kind == Time || got.Kind == Day:
		return c.compareAsMoments(want, got, readWantedMoment)
	}
	// JSON often holds an amount as text. In a field whose type is text, 1.10 is not 1.1.
	mayBeNumber := got.Kind != Text || field.Type == "" && want.Kind == Number
	if stored, isNumber := readNumber(got); isNumber && mayBeNumber {
		wanted, ok := readNumber(want)
		return sameIf(ok && wanted.equals(stored))
	}
	if stored, isBool := readBool(got); isBool {
		wanted, ok := readBool(want)
		return sameIf(ok && wanted == stored)
	}
	if field.Type == Text {
		return Different
	}
	return c.compareAsMoments(want, got, readMoment)
}

// areBareNumbers reports whether only the amounts count. A cell may show 12, and hold 12.4.
func areBareNumbers(want, got Value) bool {
	if got.Kind != Number {
		return false
	}
	_, isNumber := readNumber(want)
	return isNumber && strings.Trim(want.Text, "-.0123456789") == ""
}

func (c Comparer) compareAsMoments(want, got Value, readWanted func(Value) (moment, bool)) Answer {
	stored, isStored := readMoment(got)
	wanted, isWanted := readWanted(want)
	if !isStored || !isWanted {
		return Different
	}
	return c.compareMoments(wanted, stored)
}

var truthWords = map[string]bool{"true": true, "yes": true, "是": true, "false": false, "no": false, "否": false}

func readBool(v Value) (isTrue, ok bool) {
	isTrue, ok = truthWords[strings.ToLower(strings.TrimSpace(v.Text))]
	return isTrue, ok
}
