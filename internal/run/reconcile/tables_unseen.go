package reconcile

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/rows"
)

// lastUnseenWriter returns the last call that names a table or, for tasks and events, one of their ids, and may have changed it.
func (d *Deliverables) lastUnseenWriter(t *Table) int {
	if len(t.Calls) == 0 {
		return rows.NoCall
	}
	names, objects := d.namesOf(t), map[string]bool{}
	for _, i := range t.Calls {
		objects[d.calls[i].Object] = true // an id such as 7 is too short to be searched for
	}
	delete(objects, "")
	for i := len(d.calls) - 1; i > t.Calls[0]; i-- {
		call := d.calls[i]
		if !mayChangeUnseen(call) {
			continue
		}
		isInArgs := func(name string) bool { return link.HoldsID(call.Args, name) }
		if objects[call.Object] || slices.ContainsFunc(names, isInArgs) {
			return i
		}
	}
	return rows.NoCall
}

// mayChangeUnseen reports whether a call may have changed the rows of a table that it names, other than as its Records say.
func mayChangeUnseen(call run.Call) bool {
	switch {
	case call.Outcome == run.Refused:
		return false
	case call.Records == nil:
		return call.Effect == "" || (call.Effect == run.Change && !changesOnlyLooks(call))
	case call.Records.In == "":
		return !rows.Adds(call.Records)
	}
	// It may reach every tab of a file, or rename a table that earlier calls knew by its name.
	return call.Records.Operation == run.AlterTable
}

// looksWords name what belongs to a table, and is not its rows.
var looksWords = []string{
	"style", "format", "freeze", "resize", "dropdown", "filter", "view", "chart", "dashboard", "comment", "reminder", "permission", "role",
}

// changesOnlyLooks goes by the words of a call's name, and of its request's address. A name such as delete_by_filter does more.
func changesOnlyLooks(call run.Call) bool {
	_, path, _ := strings.Cut(call.Object, "/")
	path, _, _ = strings.Cut(path, "?")
	words := strings.FieldsFunc(capital.ReplaceAllString(call.Name(), " $0")+" "+path, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	isOfLooks := false
	for _, word := range words {
		word = strings.TrimSuffix(strings.ToLower(word), "s")
		if word == "and" || word == "by" {
			return false
		}
		isOfLooks = isOfLooks || slices.Contains(looksWords, word)
	}
	return isOfLooks
}

var capital = regexp.MustCompile(`[A-Z][a-z]`)

// namesOf returns the parts of a table's addresses that are ids, going by their digits or their length.
func (d *Deliverables) namesOf(t *Table) (names []string) {
	const shortest, longestWord = 4, 16
	for n, place := range t.Places {
		names = append(names, strings.FieldsFunc(place.Ref.ID, func(r rune) bool { return strings.ContainsRune("/:?&=", r) })...)
		for _, row := range d.calls[t.Calls[n]].Records.Rows {
			if t.Kind != evidence.KindTable {
				names = append(names, row.ID)
			}
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		mayBeWord := len(name) < longestWord && !strings.ContainsFunc(name, unicode.IsDigit)
		return len(name) < shortest || mayBeWord
	})
}
