package reconcile

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/rows"
)

// Merged returns the rows that were read at some places of one table, each once.
func (d *Deliverables) Merged(places []Place) evidence.Records {
	merged := evidence.Records{Unread: map[string]*evidence.Problem{}}
	wasRead, hasRow := map[string]bool{}, map[string]bool{}
	for _, place := range places {
		read := d.e.Records[place.Key()]
		if !read.Known() || wasRead[place.Key()] {
			continue
		}
		if len(wasRead) == 0 {
			merged.Table, merged.Rows = read.Value.Table, nil
		}
		isFirst := len(wasRead) == 0
		wasRead[place.Key()], merged.Hidden = true, cmp.Or(merged.Hidden, read.Value.Hidden)
		for _, row := range read.Value.Rows {
			if !hasRow[row.ID] || isFirst {
				hasRow[row.ID], merged.Rows = true, append(merged.Rows, row)
			}
		}
		for id, why := range read.Value.Unread {
			merged.Unread[id] = cmp.Or(merged.Unread[id], why)
		}
	}
	return merged
}

// Comparer returns what compares the values of a provider's table, in a zone that may be nil.
func (d *Deliverables) Comparer(provider string, zone *time.Location) records.Comparer {
	comparer := records.Comparer{Zone: zone, People: map[string]string{}}
	for name, person := range d.e.People[provider] {
		if person.Known() {
			comparer.People[name] = person.Value.ID
		}
	}
	return comparer
}

// Follow sets the run's changes to a table beside its rows. zone, if not nil, is where the user lives.
func (d *Deliverables) Follow(t *Table, zone *time.Location) *rows.Result {
	in := rows.Input{Stored: d.Merged(t.Places), UnseenWriter: d.lastUnseenWriter(t)}
	if !d.began.IsZero() {
		in.Began = d.began.Add(-ClockSkew)
	}
	in.Comparer = d.Comparer(t.FirstPlace().Ref.Provider, cmp.Or(in.Stored.Location(), zone))
	in.Comparer.Whole = true
	for n, i := range t.Calls {
		in.Steps = append(in.Steps, rows.Step{Index: i, Call: d.calls[i], Read: d.e.Records[t.Places[n].Key()]})
	}
	return rows.Follow(in)
}

// lastUnseenWriter returns the last call that names a table or, for tasks and events, one of their ids, and may have changed it.
func (d *Deliverables) lastUnseenWriter(t *Table) int {
	if len(t.Calls) == 0 {
		return rows.NoCall
	}
	names := d.namesOf(t)
	for i := len(d.calls) - 1; i > t.Calls[0]; i-- {
		call := d.calls[i]
		if mayChangeUnseen(call) && slices.ContainsFunc(names, func(name string) bool { return link.HoldsID(call.Args, name) }) {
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
		return call.Effect == "" || call.Effect == run.Change
	case call.Records.In == "":
		return !rows.Adds(call.Records)
	}
	// It may reach every tab of a file, or rename a table that earlier calls knew by its name.
	return call.Records.Operation == run.AlterTable
}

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
		return len(name) < shortest || len(name) < longestWord && !strings.ContainsFunc(name, unicode.IsDigit)
	})
}
