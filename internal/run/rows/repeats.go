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

// takeReplacement reports whether a later call added a lost row again, as a repair does. That row is then checked in its place.
// One new row replaces one lost row at most.
func (f *follower) takeReplacement(lost *expectation) bool {
	values := signature(lost.told())
	if !lost.isNew() || values == "" {
		return false
	}
	if f.replacements == nil {
		f.replacements = map[string][]*expectation{}
		for _, e := range f.expected {
			if e.isNew() && !e.isDeleted && !e.mayBeDeleted {
				key := signature(e.told())
				f.replacements[key] = append(f.replacements[key], e)
			}
		}
	}
	candidates := f.replacements[values]
	at := slices.IndexFunc(candidates, func(e *expectation) bool { return e.first.Index > lost.first.Index })
	if at < 0 {
		return false
	}
	f.replacements[values] = slices.Delete(candidates, at, at+1)
	return true
}
