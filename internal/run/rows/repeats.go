package rows

import (
	"maps"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// lateRows is the rows of an unanswered call that turned out to be there.
type lateRows struct {
	step  Step
	found map[copyKey][]records.Cell
}

// findRepeated finds the rows that are there more often than the run meant.
func (f *follower) findRepeated() {
	seen := map[copyKey]bool{}
	for _, e := range f.expected {
		if !e.isNew() || !e.isThere {
			continue
		}
		key := copyKey{request: e.first.Request, signature: signature(e.told())}
		if seen[key] && key.signature != "" {
			f.Faults = append(f.Faults, Fault{Kind: Repeated, Call: e.first.Index, Row: asRow(e.id, e.told())})
		}
		seen[key] = true
	}
	for _, late := range f.lateRows {
		f.findSecondCopies(late)
	}
	f.findRetriedPicks()
}

// findRetriedPicks finds a call that got no answer and was repeated, where several rows now fit it.
// A call that picks its rows by their values may have made them, as one that pays a refund does.
func (f *follower) findRetriedPicks() {
	type attempt struct{ where, values string }
	unanswered := map[attempt]int{}
	for _, step := range f.Steps {
		if step.Outcome == run.Refused || !picksRows(step.Records) {
			continue
		}
		where, values := f.cells(step.Records.Rows[0].Where), f.cells(step.Records.Rows[0].Values)
		key := attempt{where: signature(where), values: signature(values)}
		if first, isRetry := unanswered[key]; isRetry {
			delete(unanswered, key)
			if picked, _ := f.pick(slices.Concat(where, values)); len(picked) > 1 {
				f.report(Fault{Kind: Doubled, Call: first, Row: picked[1], Doubt: MayBeOlder})
			}
		}
		if step.Unanswered() {
			unanswered[key] = step.Index
		}
	}
}

// picksRows reports whether a change says what some rows must hold, and not which ids they have.
func picksRows(change *run.RecordChange) bool {
	return change.Operation == run.UpdateRows && len(change.Rows) == 1 && change.Rows[0].ID == ""
}

// findSecondCopies finds the rows that one unanswered call made twice, as it does when its tool retries by itself.
func (f *follower) findSecondCopies(late lateRows) {
	bySignature := func(a, b copyKey) int { return strings.Compare(a.signature, b.signature) }
	for _, key := range slices.SortedFunc(maps.Keys(late.found), bySignature) {
		row, answer := f.takeNew(late.found[key])
		if answer != records.Same {
			continue
		}
		fault := Fault{Kind: Doubled, Call: late.step.Index, Row: row}
		if row.Created.IsZero() || f.Began.IsZero() {
			fault.Doubt = MayBeOlder
		}
		f.report(fault)
	}
}
