package records

import (
	"strconv"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// anyValue is the key of a stored value that might equal anything.
const anyValue = "\x00any"

// storedKeys and [Comparer.wantedKeys] share a key whenever two values that are not empty are not [Different].
func (c Comparer) storedKeys(v Value) (keys []string) {
	if v.IsEmpty() {
		return nil
	}
	for _, item := range v.Items {
		keys = append(keys, c.storedKeys(item)...)
	}
	for _, name := range v.Also {
		keys = append(keys, document.Fold(name))
	}
	if v.Kind == Unread || v.Kind == Person {
		keys = append(keys, anyValue)
	}
	if stored, ok := readMoment(v); ok {
		for _, reading := range stored.readings() {
			form, at := c.formOf(reading)
			keys = append(keys, form+at.Format(time.DateOnly), form+at.Format(time.DateTime))
		}
	}
	return append(keys, plainKeys(v)...)
}

func (c Comparer) wantedKeys(v Value) []string {
	if len(v.Items) > 0 {
		return c.wantedKeys(v.Items[0])
	}
	keys := append(plainKeys(v), anyValue)
	if parts := splitList(v); len(parts) > 1 {
		keys = append(keys, c.wantedKeys(parts[0])...)
	}
	if wanted, ok := readWantedMoment(v); ok {
		for _, reading := range wanted.readings() {
			keys = append(keys, c.wantedTimeKeys(reading)...)
		}
	}
	return keys
}

func plainKeys(v Value) []string {
	keys := []string{document.Fold(v.Text)}
	if amount, ok := readNumber(v); ok && amount.digits != keys[0] {
		keys = append(keys, amount.digits)
	}
	if isTrue, ok := readBool(v); ok {
		keys = append(keys, strconv.FormatBool(isTrue))
	}
	return keys
}

// The forms of a moment. Each opens the keys of its moments.
const (
	dateForm    = "\x00date "
	localForm   = "\x00local "
	instantForm = "\x00instant "
)

// formOf returns a moment's form, and its time in that form. Where the zone is known, an instant is as good as a local time.
func (c Comparer) formOf(m moment) (form string, at time.Time) {
	switch {
	case !m.hasClock:
		return dateForm, m.at
	case !m.hasZone:
		return localForm, m.at
	case c.Zone != nil:
		return localForm, m.at.In(c.Zone)
	}
	return instantForm, m.at.UTC()
}

// wantedTimeKeys finds a moment of the same form exactly, and one of another form by the days around it.
func (c Comparer) wantedTimeKeys(wanted moment) []string {
	const daysApart = 2 // at most, between the dates that two zones show for one instant
	ownForm, at := c.formOf(wanted)
	keys := []string{ownForm + at.Format(time.DateTime)}
	for days := -daysApart; days <= daysApart; days++ {
		day := at.AddDate(0, 0, days).Format(time.DateOnly)
		for _, form := range []string{dateForm, localForm, instantForm} {
			if form != ownForm {
				keys = append(keys, form+day)
			}
		}
	}
	return keys
}
