package reconcile

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// isPartOfTask reports whether a table that only the log names is judged.
// Where links were given, it is only until a read shows that it is none of the named ones.
func (l tableLocator) isPartOfTask(place Place, named []*Table) bool {
	if len(l.task.Links) == 0 {
		return true
	}
	read := l.e.Records[place.Key()]
	isKnownApart := read.Settled() || read.Why().Lasting()
	couldBeIt := func(t *Table) bool {
		return t.Place.Ref.Provider == place.Ref.Provider && place.Ref.Kind == evidence.KindTable
	}
	return !isKnownApart && slices.ContainsFunc(named, couldBeIt)
}

// isLeftOut reports whether links were given, and a call is known to be about other tasks or events than those that are named.
func (l tableLocator) isLeftOut(call run.Call, place Place, named []*Table) bool {
	if len(l.task.Links) == 0 || place.Ref.Kind == evidence.KindTable || len(call.Records.Rows) == 0 {
		return false
	}
	for _, t := range named {
		if t.Kind == place.Ref.Kind && l.mayConcern(call, place, t) {
			return false
		}
	}
	return true
}

// mayConcern reports whether a call to a place may be about the tasks or the events that a link or the criteria name.
func (l tableLocator) mayConcern(call run.Call, place Place, t *Table) bool {
	read := l.e.Records[t.Place.Key()]
	if t.Place.Address == "" || !read.Settled() || t.Place.Ref.Same(place.Ref) {
		return true
	}
	for _, sent := range call.Records.Rows {
		isRead := slices.ContainsFunc(read.Value.Rows, func(row records.Row) bool { return row.ID == sent.ID })
		if sent.ID == "" || isRead || strings.Contains(t.Place.Ref.ID, sent.ID) || l.hasChanged(t, sent.ID) {
			return true
		}
	}
	return false
}

// hasChanged reports whether one of a table's changes so far names a row.
func (l tableLocator) hasChanged(t *Table, id string) bool {
	return slices.ContainsFunc(t.Calls, func(i int) bool {
		return slices.ContainsFunc(l.calls[i].Records.Rows, func(row run.SentRow) bool { return row.ID == id })
	})
}
