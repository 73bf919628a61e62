package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/rows"
)

// faultGroup is the faults of one sort, which make one finding.
type faultGroup struct {
	first rows.Fault
	rowList
}

func (g *faultGroup) takes(fault rows.Fault) bool {
	return g.first.Kind == fault.Kind && g.first.Field.Name == fault.Field.Name && g.first.Doubt == fault.Doubt
}

// judgeChanges holds what the run's calls sent against what is stored.
func (t *table) judgeChanges(r *report) {
	stored := t.deliverables.Merged(t.Places)
	names := labeller{table: stored.Table, isNumbered: stored.IsGrid}
	var groups []*faultGroup
	for _, fault := range t.followed.Faults {
		at := slices.IndexFunc(groups, func(g *faultGroup) bool { return g.takes(fault) })
		if at < 0 {
			at, groups = len(groups), append(groups, &faultGroup{first: fault})
		}
		switch fault.Kind {
		case rows.Changed:
			groups[at].add(names.differingCell(fault.Row, fault.Field, fault.Want))
		case rows.Missing:
			groups[at].add(names.absentRow(fault.Row))
		default:
			groups[at].add(names.storedRow(fault.Row))
		}
	}
	for _, group := range groups {
		t.reportGroup(r, group, stored)
	}
	t.reportUnreadChanges(r)
}

func (t *table) reportGroup(r *report, group *faultGroup, stored evidence.Records) {
	code, message := t.describeGroup(group, stored)
	var finding *Finding
	switch {
	case group.first.Kind == rows.Repeated && t.Kind == evidence.KindTable:
		finding = r.warn(code, message) // two rows may well be alike, and two meetings hardly
	case group.first.Doubt == rows.LaterCall:
		finding = r.unknown(code, phrase.Of("%s, but a later call that the log does not spell out may have done that", message))
	case group.first.Doubt == rows.MayBeOlder:
		finding = r.unknown(code, phrase.Of("%s, but one may have been there before the run", message))
	case group.first.Doubt == rows.ValueUntold:
		finding = r.unknown(code, phrase.Of("%q is empty in %s, although %s set it to something that the log cannot tell",
			shortName(group.first.Field.Name), countOfRows(group.count), t.call(group.first.Call)))
	case group.first.Doubt == rows.Incomparable:
		finding = r.unknown("unreadable", phrase.Of("what %s sent cannot be compared, since %s", t.call(group.first.Call), whyIncomparable))
	default:
		finding = t.flaw(r, code, message)
	}
	finding.orElse(t.repair())
	if group.cells[0].Row != "" && group.first.Kind != rows.NoField {
		group.attachTo(finding)
	}
}

func (t *table) describeGroup(group *faultGroup, stored evidence.Records) (code string, message phrase.Phrase) {
	fault, call, count := group.first, t.call(group.first.Call), countOfRows(group.count)
	switch fault.Kind {
	case rows.NoTable:
		return "missing", phrase.Of("what %s wrote to does not exist", call)
	case rows.NoField:
		return "changed", phrase.Of("%s, so what %s sent for it was not stored", noSuchField(fault.Field.Name, stored.Table), call)
	case rows.Missing:
		return "missing", phrase.Of("the read-back lacks %s that %s sent", count, call)
	case rows.NotDeleted:
		return "extra", phrase.Of("what %s deleted is still there", call)
	case rows.Doubled:
		return "duplicated", phrase.Of("%s got no answer but took effect, and the read-back has %s twice", call, count)
	case rows.Repeated:
		return "duplicated", phrase.Of("%s made %s a second time, with the same values", call, count)
	}
	if stored.IsGrid {
		return "changed", phrase.Of("column %s differs from what %s sent, in %s", fault.Field.Name, call, count)
	}
	return "changed", phrase.Of("%q differs from what %s sent, in %s", shortName(fault.Field.Name), call, count)
}

// reportUnreadChanges reports an outage, and notes what was confirmed. A lasting cause is the business of the actions check.
func (t *table) reportUnreadChanges(r *report) {
	var outage *evidence.Problem
	shown := 0
	for _, i := range t.Calls {
		landing := t.followed.Landings[i]
		shown += one(landing.State == rows.Shown)
		if t.isOutageOf(i, landing) {
			outage = landing.Why
		}
	}
	isLeftToEntry := t.Want != nil && t.read.State == evidence.Unreadable
	if outage != nil && !isLeftToEntry {
		r.unreadable(t.title(), outage)
	}
	switch {
	case t.followed.Confirmed > 0:
		r.saw(receipt.FromTarget, phrase.Count(t.followed.Confirmed, "%d row is as the run sent it", "%d rows are as the run sent them"))
	case shown > 0:
		r.saw(receipt.FromTarget, phrase.Count(shown, "%d action was read back", "%d actions were read back"))
	}
}

// isOutageOf reports whether a successful call could not be read back, for a cause that may pass.
func (t *task) isOutageOf(i int, landing rows.Landing) bool {
	return t.calls[i].Outcome == run.OK && landing.State == rows.Unread && landing.Why != nil && !landing.Why.Lasting()
}
