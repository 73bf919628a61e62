package verify

import (
	"context"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
	"github.com/acceptcheck/acceptcheck/internal/run/rows"
	"github.com/acceptcheck/acceptcheck/providers"
)

// maxStrangers bounds the people who are looked up for one provider's tables.
const maxStrangers = 200

// planRecords plans one read for each address of a table, with all that the criteria and the log want of it.
func (r *round) planRecords(deliverables *reconcile.Deliverables) {
	places, wants := map[string]reconcile.Place{}, map[string]*providers.RecordsWant{}
	wantAt := func(place reconcile.Place) *providers.RecordsWant {
		if wants[place.Key()] == nil {
			places[place.Key()], wants[place.Key()] = place, &providers.RecordsWant{At: place.At, Since: r.Run.Began()}
		}
		return wants[place.Key()]
	}
	for _, t := range deliverables.Tables {
		if t.Place.Address != "" {
			wantAt(t.Place).All = true
		}
		for _, place := range deliverables.MadePlaces(t) {
			wantAt(place).IDs = append(wantAt(place).IDs, t.Want.Made[place.Address]...)
		}
		for n, i := range t.Calls {
			addRowsOf(r.Run.Calls[i], wantAt(t.Places[n]))
		}
	}
	for key, want := range wants {
		slices.Sort(want.IDs)
		want.IDs = slices.Compact(want.IDs)
		r.planTable(places[key], *want)
	}
	r.planPeople(deliverables)
}

// addRowsOf asks for a call's rows by their ids, and for all rows where one can be known only by its values.
func addRowsOf(call run.Call, want *providers.RecordsWant) {
	for _, row := range call.Records.Rows {
		if row.ID != "" {
			want.IDs = append(want.IDs, row.ID)
			continue
		}
		want.All = true
		for _, sent := range row.Values {
			if at, isTime := rows.ValueOf(sent).Instant(); isTime {
				widen(want, at)
			}
		}
	}
}

// widen takes a time into the span that is listed, with a day on either side, since its zone may not be known.
func widen(want *providers.RecordsWant, at time.Time) {
	from, until := at.AddDate(0, 0, -1), at.AddDate(0, 0, 2)
	if want.From.IsZero() || from.Before(want.From) {
		want.From = from
	}
	if until.After(want.Until) {
		want.Until = until
	}
}

func (r *round) planTable(place reconcile.Place, want providers.RecordsWant) {
	// A page may turn out to show a table that the log has named already, and then all of its rows are needed after all.
	if want.All && !r.wantedAllRows[place.Key()] {
		r.wantedAllRows[place.Key()] = true
		delete(r.planned, planKey(&r.e.Records, place.Key()))
	}
	planFact(r, &r.e.Records, place.Key(), func(ctx context.Context) evidence.Fact[evidence.Records] {
		reader, err := providers.Find[providers.RecordReader](r.session, place.Ref.Provider)
		if err != nil {
			return evidence.Failed[evidence.Records](err)
		}
		return r.content.admitRows(evidence.Of(reader.ReadRecords(ctx, place.Ref, want)))
	})
}

// planPeople looks up those whom the criteria name, and whom a table that was read does not show by that name.
func (r *round) planPeople(deliverables *reconcile.Deliverables) {
	strangers := map[string][]string{}
	for _, t := range deliverables.Tables {
		places := slices.Concat(deliverables.MadePlaces(t), []reconcile.Place{t.FirstPlace()}, t.Places)
		isOfPeople := func(field records.Field) bool { return field.Type == records.Person }
		if t.Want != nil && slices.ContainsFunc(r.e.Records[places[0].Key()].Value.Fields, isOfPeople) {
			stored, provider := deliverables.Merged(places).Table, places[0].Ref.Provider
			strangers[provider] = append(strangers[provider], stored.Strangers(t.Want.PeopleIn(stored))...)
		}
	}
	for provider, names := range strangers {
		directory, err := providers.Find[providers.Directory](r.session, provider)
		key := planKey(&r.e.People, provider)
		if err != nil || len(names) == 0 || r.planned[key] {
			continue
		}
		r.planned[key] = true
		r.reads = append(r.reads, func(ctx context.Context) {
			people := directory.People(ctx, names[:min(len(names), maxStrangers)])
			r.mu.Lock()
			defer r.mu.Unlock()
			r.e.People[provider] = people
		})
	}
}
