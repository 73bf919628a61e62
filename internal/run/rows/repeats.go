package rows

import (
	"maps"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/records"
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
