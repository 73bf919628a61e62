package records

import (
	"regexp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// comparePerson takes a person's name, email address or id. It tells somebody else only where the platform gave that sort of name.
func (c Comparer) comparePerson(want, got Value) Answer {
	name := document.Fold(want.String())
	isName := func(stored string) bool { return document.Fold(stored) == name }
	if isName(got.Text) || slices.ContainsFunc(got.Also, isName) {
		return Same
	}
	if id, wasFound := c.People[want.String()]; wasFound {
		return sameIf(slices.Contains(got.Also, id))
	}
	sort := sortOfName(name)
	isOfThatSort := func(stored string) bool { return stored != "" && sortOfName(stored) == sort }
	if isOfThatSort(got.Text) {
		return Different
	}
	// The other names may be ids that only look like plain names.
	if sort != plainName && slices.ContainsFunc(got.Also, isOfThatSort) {
		return Different
	}
	return Unclear
}

const plainName = ""

// bareID matches an id that has no prefix to say of what sort it is.
var bareID = regexp.MustCompile(`^[-A-Za-z]*\d[-A-Za-z\d]*$`)

// sortOfName is equal for two email addresses, for two ids with one prefix or with none, and for two plain names.
func sortOfName(name string) string {
	if strings.Contains(name, "@") {
		return "@"
	}
	if prefix, _, isID := strings.Cut(name, "_"); isID && len(prefix) <= len("cli") {
		return prefix + "_"
	}
	if bareID.MatchString(name) {
		return "id"
	}
	return plainName
}

// Strangers returns the names among some wanted people by which nobody in their field is known. A directory may know them.
func (t Table) Strangers(wanted []Cell) (names []string) {
	known := map[string]map[string]bool{}
	for _, cell := range wanted {
		if known[cell.Field.Name] == nil {
			known[cell.Field.Name] = t.namesIn(cell.Field.Name)
		}
		for _, person := range splitList(cell.Value) {
			if name := person.String(); !known[cell.Field.Name][document.Fold(name)] {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (t Table) namesIn(field string) map[string]bool {
	known := map[string]bool{"": true}
	for _, row := range t.Rows {
		for _, person := range row.Values[field].AsList() {
			known[document.Fold(person.Text)] = true
			for _, name := range person.Also {
				known[document.Fold(name)] = true
			}
		}
	}
	return known
}
