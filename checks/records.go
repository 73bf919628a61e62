package checks

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
	"github.com/acceptcheck/acceptcheck/internal/run/rows"
)

// table is the subject of the check that looks at records.
type table struct {
	*task
	*reconcile.Table
	// followed sets the run's changes beside the rows.
	followed *rows.Result
	// read is what the criteria are held against. Of a table that only the log names, it is what was read at its first address.
	read evidence.Fact[evidence.Records]
}

func newTable(t *task, located *reconcile.Table) *table {
	subject := &table{task: t, Table: located, followed: t.deliverables.Follow(located, t.Criteria.Zone())}
	subject.read = t.Records[located.FirstPlace().Key()]
	if located.Want != nil && located.Place.Address == "" {
		subject.read = evidence.Of(subject.madeByRun(), nil)
	}
	return subject
}

// madeByRun returns the tasks or the events that the run made, as far as they are still there.
func (t *table) madeByRun() evidence.Records {
	earlier := t.deliverables.MadePlaces(t.Table)
	made := t.deliverables.Merged(slices.Concat(t.Places, earlier))
	stored := made.Rows
	made.Rows, made.Hidden = t.followed.Made, nil
	for _, i := range t.Calls {
		if landing := t.followed.Landings[i]; landing.State == rows.Unread && rows.Adds(t.calls[i].Records) {
			made.Hidden = cmp.Or(made.Hidden, landing.Why, &evidence.Problem{Cause: evidence.NotRead})
		}
	}
	for _, place := range earlier {
		for _, id := range t.Want.Made[place.Address] {
			at := slices.IndexFunc(stored, func(row records.Row) bool { return row.ID == id })
			why := cmp.Or(made.Unread[id], t.Evidence.Records[place.Key()].Why())
			if at >= 0 {
				made.Rows = append(made.Rows, stored[at])
			} else if why.Cause != evidence.NotFound {
				made.Hidden = why
			}
		}
	}
	if made.Hidden == nil && t.mayHaveMadeOthers() {
		made.Hidden = &evidence.Problem{Cause: evidence.NotRead}
	}
	return made
}

// mayHaveMadeOthers reports whether the run could have made tasks or events that its log does not name.
func (t *table) mayHaveMadeOthers() bool {
	if t.Run == nil || len(t.followed.Made) > 0 {
		return false
	}
	isUnseen := func(call run.Call) bool { return call.Effect == "" && call.Outcome != run.Refused }
	return t.hasGap() || !t.Run.Complete || slices.ContainsFunc(t.calls, isUnseen)
}

// isDeliveredTable is false for a table that the run deleted, or that only its failed calls named.
// The actions check speaks for those calls.
func isDeliveredTable(t *table) bool {
	if t.reportsExcess() {
		return true
	}
	if t.Want != nil {
		return true
	}
	wasChanged := func(i int) bool {
		leftTrace := slices.Contains([]rows.State{rows.Shown, rows.Doubtful, rows.Faulty}, t.followed.Landings[i].State)
		return t.calls[i].Outcome == run.OK || leftTrace
	}
	return !t.followed.IsDropped && slices.ContainsFunc(t.Calls, wasChanged)
}

func judgeRecords(t *table, r *report) {
	if t.OwnsChanges {
		t.judgeChanges(r)
	}
	if t.Want != nil {
		t.judgeEntry(r)
	}
	if t.reportsExcess() {
		reportExcess(r, t.deliverables.Excess).about("")
	}
	if len(r.findings)+len(r.seen) == 0 {
		r.abstain(phrase.Of("what the run changed in it could not be read back"))
	}
}

// reportsExcess reports whether this table speaks for the deliverables past the limit. Where there are documents, the first of those does.
func (t *table) reportsExcess() bool {
	return len(t.documents) == 0 && t == t.tables[0] && t.deliverables.Excess > 0
}

func (t *table) title() phrase.Phrase { return shortName(cmp.Or(t.read.Value.Title, t.Name)) }

func (t *table) repair() Advice {
	message := phrase.Of("Correct the rows of %q, as the findings say. Do not add again those that are there.", t.title())
	return Advice{Action: receipt.Repair, Message: message}
}

// flaw reports what is wrong with the rows. It is unknown while a call that could mend it may still take effect.
func (t *table) flaw(r *report, code string, message phrase.Phrase) *Finding {
	finding := r.fail(code, message).advise(t.repair())
	if code == "duplicated" {
		return finding
	}
	for i, call := range t.calls {
		if call.Effect != run.Change || !t.isUnsettled(i) {
			continue
		}
		landing, isToIt := t.followed.Landings[i]
		mayBeToIt := isToIt || call.Records == nil || call.Records.In == ""
		if mayBeToIt && landing.State != rows.Shown {
			return t.await(finding, i)
		}
	}
	return finding
}

// TableOutcome is records that the task is about, and what was read of them.
type TableOutcome struct {
	*reconcile.Table
	Read evidence.Fact[evidence.Records]
	// Found is what a ledger must keep beside the criteria, to judge the entry again without its files and without the run.
	Found criteria.Found
	// IsRead says that the check looked at some of it, and KnowsWhole that something stated what it should hold.
	IsRead, KnowsWhole bool
}

func (t *table) outcome(results []Result) TableOutcome {
	isOfIt := func(result Result) bool {
		return result.isAboutTable() && result.Deliverable == t.Name && len(result.Seen) > 0
	}
	out := TableOutcome{Table: t.Table, Read: t.read, IsRead: slices.ContainsFunc(results, isOfIt)}
	out.KnowsWhole = len(t.Calls) > 0 && !slices.ContainsFunc(t.Calls, func(i int) bool { return t.calls[i].Records.Lossy })
	if t.Want == nil {
		return out
	}
	out.Found, out.KnowsWhole = t.Want.Found, out.KnowsWhole || t.Want.HasRules()
	if _, isMadeByRun := t.Want.MadeByRun(); isMadeByRun && t.Run != nil {
		out.Found.Made = t.madeByAddress()
	}
	return out
}

// madeByAddress returns the ids of what the run made, each under an address at which it was read.
func (t *table) madeByAddress() map[string][]string {
	made := map[string][]string{}
	for _, row := range t.followed.Made {
		showsIt := func(place reconcile.Place) bool {
			return slices.ContainsFunc(t.Records[place.Key()].Value.Rows, func(read records.Row) bool { return read.ID == row.ID })
		}
		address := t.Places[slices.IndexFunc(t.Places, showsIt)].Address
		made[address] = append(made[address], row.ID)
	}
	return made
}
