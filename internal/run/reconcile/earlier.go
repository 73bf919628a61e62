package reconcile

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Earlier is what a document was like before the run.
type Earlier struct {
	evidence.Snapshot
	Source Source
	// Problem is why a better source could not be read, if one could not.
	Problem *evidence.Problem
}

// Source is where an earlier state comes from.
type Source int

// The sources, the best first.
const (
	NoSource Source = iota
	// FromSnapshot is a file that the user made before the run.
	FromSnapshot
	// FromRevision is the revision that the log saw, as the service still has it.
	FromRevision
	// FromLog is the log's own read. It is an export, so it may differ from the document in all but its words.
	FromLog
	// FromLedger is the text that was last accepted before the run. Others may have edited it in between.
	FromLedger
)

// IsExport reports whether the state is a text that stands for the document's blocks, rather than those blocks themselves.
func (e Earlier) IsExport() bool { return e.Source == FromLog }

// ExistedBefore reports whether a target is not the run's own creation, as far as the evidence goes.
func (d *Deliverables) ExistedBefore(t *Target) bool {
	if t.Origin == Missing || slices.ContainsFunc(d.indexesOfWrites(t), func(i int) bool { return d.calls[i].Effect == run.Create }) {
		return false
	}
	created := d.Evidence(t).Meta.Value.Created
	datesFromRun := !d.began.IsZero() && !created.IsZero() && !created.Before(d.began)
	return d.HasSnapshot(t) || !datesFromRun || d.lastReadBeforeWrites(t, showsText).Effect == run.Read
}

func showsText(read run.Call) bool { return read.Content != "" }

// HasSnapshot reports whether the user saved a target's earlier state.
func (d *Deliverables) HasSnapshot(t *Target) bool {
	return d.e.Earlier.Snapshots[d.Evidence(t).OwnRef().Key()].Known()
}

// NeedsEarlier reports whether there is reason to compare a target with its earlier state.
func (d *Deliverables) NeedsEarlier(t *Target) bool {
	if t.Want.Keeps == criteria.KeepsNothing || t.Origin == OnlyShared {
		return false
	}
	isAskedFor := t.Want.Keeps == criteria.KeepsAll || t.Want.Within != nil || len(d.e.Earlier.Snapshots) > 0
	return (isAskedFor || len(d.indexesOfWrites(t)) > 0) && d.ExistedBefore(t)
}

// RevisionSeen returns the last revision of a target that the run saw before it wrote, or "".
func (d *Deliverables) RevisionSeen(t *Target) string {
	return d.lastReadBeforeWrites(t, func(read run.Call) bool { return read.Revision != "" }).Revision
}

// UnseenWriters returns the calls of an unknown effect that were given a target's id or link, and so may have written to it.
func (d *Deliverables) UnseenWriters(t *Target) (indexes []int) {
	read := d.Evidence(t)
	for i, call := range d.calls {
		mayWrite := (call.Effect == "" || call.Effect == run.Change) && call.Outcome != run.Refused
		isGiven := func(id string) bool { return id != "" && link.HoldsID(call.Args, id) }
		if mayWrite && (isGiven(read.ID) || isGiven(read.Ref.ID) || isGiven(read.Node.Value.ID)) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// lastReadBeforeWrites returns a read of a target that passes a test, or the zero call.
// Without a write in the log, any call may have been the write, so there is none.
func (d *Deliverables) lastReadBeforeWrites(t *Target, test func(run.Call) bool) run.Call {
	writes := d.indexesOfWrites(t)
	if len(writes) == 0 {
		return run.Call{}
	}
	first := writes[0]
	if unseen := d.UnseenWriters(t); len(unseen) > 0 {
		first = min(first, unseen[0])
	}
	for _, call := range slices.Backward(d.calls[:first]) {
		if call.Effect == run.Read && call.Outcome == run.OK && test(call) && d.Names(call.Document, t) {
			return call
		}
	}
	return run.Call{}
}

// EarlierState returns a target's earlier state from the best source that has it.
func (d *Deliverables) EarlierState(t *Target) Earlier {
	key, states := d.Evidence(t).OwnRef().Key(), d.e.Earlier
	if states.Snapshots[key].Known() {
		return Earlier{Snapshot: states.Snapshots[key].Value, Source: FromSnapshot}
	}
	if states.Revisions[key].Known() {
		return Earlier{Snapshot: states.Revisions[key].Value, Source: FromRevision}
	}
	earlier := Earlier{Problem: states.Revisions[key].Problem}
	read := d.lastReadBeforeWrites(t, func(read run.Call) bool { return read.Content != "" && !read.Lossy })
	exported, err := markup.ParseAs(read.Dialect, read.Content)
	switch {
	case read.Content != "" && err == nil:
		earlier.Snapshot, earlier.Source = evidence.Snapshot{Document: exported, Revision: read.Revision}, FromLog
	case states.Accepted[key].Known():
		earlier.Snapshot, earlier.Source = states.Accepted[key].Value, FromLedger
	}
	return earlier
}
