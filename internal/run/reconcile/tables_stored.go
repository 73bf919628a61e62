package reconcile

import (
	"cmp"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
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
		isFirst := len(wasRead) == 0
		if isFirst {
			merged.Table, merged.Rows = read.Value.Table, nil
		}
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
	in.Comparer.WasSent = true
	for n, i := range t.Calls {
		in.Steps = append(in.Steps, rows.Step{Index: i, Call: d.calls[i], Read: d.e.Records[t.Places[n].Key()]})
	}
	return rows.Follow(in)
}
