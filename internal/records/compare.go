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
	// Whole says that one wanted value is all that a list may hold. Otherwise the list need only hold it.
	Whole bool
}

// Compare says whether a field holds what was wanted.
func (c Comparer) Compare(want, got Value, field Field) Answer {
	if field.Type == Bool && got.IsEmpty() {
		got = BoolOf(false)
	}
	switch {
	case got.Kind == Unread:
		return Unclear
	case want.IsEmpty():
		return sameIf(field.Grows || !field.IsFilled(got))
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
	holder.Grows = field.Grows || !c.Whole
	answer := c.compareLists([]Value{want}, got, holder)
	if parts := splitList(want); answer != Same && len(parts) > 1 {
		return max(answer, c.compareLists(parts, got, field))
	}
	return answer
}

func splitList(v Value) (items []Value) {
	for part := range strings.FieldsFuncSeq(v.String(), func(r rune) bool { return strings.ContainsRune(",，;；、", r) }) {
		items = append(items, TypedOf(strings.TrimSpace(part)))
	}
	return items
}

func (c Comparer) compareLists(want, got []Value, field Field) Answer {
	answer, wasWanted := Same, make([]Answer, len(got))
	for _, wanted := range want {
		best := Different
		for i, stored := range got {
			each := c.Compare(wanted, stored, field)
			best, wasWanted[i] = max(best, each), max(wasWanted[i], each)
		}
		answer = min(answer, best)
	}
	if field.Grows {
		return answer
	}
	return min(answer, slices.Min(wasWanted))
}

func (c Comparer) compareSingle(want, got Value, field Field) Answer {
	isSameText := func(stored string) bool {
		return stored == want.Text || document.Normalize(stored) == document.Normalize(want.Text)
	}
	switch {
	case got.Kind == Person:
		return c.comparePerson(want, got)
	case isSameText(got.Text), slices.ContainsFunc(got.Also, isSameText):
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
