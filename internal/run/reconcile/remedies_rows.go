package reconcile

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/rows"
)

// sendsRows reports whether the log holds the rows that a call sent, so that a retry can be told by them.
func sendsRows(call run.Call) bool {
	return call.Records != nil && len(call.Records.Rows) > 0 && !call.Records.Lossy
}

// sentRow is a row that a call sent.
type sentRow struct {
	change *run.RecordChange
	id     string
	values map[string]records.Value
	// isUsed says that it has made one new row of the failed call good, and so can stand for no other.
	isUsed bool
}

func valuesOf(row run.SentRow) map[string]records.Value {
	values := map[string]records.Value{}
	for name, sent := range row.Values {
		if value := rows.ValueOf(sent); !value.IsEmpty() {
			values[name] = value
		}
	}
	return values
}

// remedyOfRows says whether later calls have sent every row of a failed one again. They may have split the batch, or mended its values.
func (f *remedyFinder) remedyOfRows(failed run.Call, later []int) Remedy {
	byKey := map[string][]*sentRow{}
	remedy := Remedy{Match: Same}
	for _, j := range later {
		success := f.calls[j]
		remedy.Settled = remedy.Settled || !rows.Adds(failed.Records) && haveSameValues(failed, success)
		for _, row := range success.Records.Rows {
			each := &sentRow{change: success.Records, id: row.ID, values: valuesOf(row)}
			for _, key := range keysOfRow(each) {
				byKey[key] = append(byKey[key], each)
			}
		}
	}
	for _, row := range failed.Records.Rows {
		sent := &sentRow{change: failed.Records, id: row.ID, values: valuesOf(row)}
		remedy.Match = min(remedy.Match, f.bestMatch(sent, byKey))
	}
	return remedy
}

// bestMatch looks for the retry of one row among later rows, which stand under their keys.
func (f *remedyFinder) bestMatch(failed *sentRow, byKey map[string][]*sentRow) Match {
	best := Different
	for _, key := range keysOfRow(failed) {
		for len(byKey[key]) > 0 && byKey[key][0].isUsed {
			byKey[key] = byKey[key][1:]
		}
		for _, other := range byKey[key][:min(len(byKey[key]), mostCandidates)] {
			if other.isUsed {
				continue
			}
			best = max(best, f.matchOfRow(failed, other))
			if best == Same {
				other.isUsed = rows.Adds(failed.change)
				return Same
			}
		}
	}
	return best
}

// keysOfRow returns keys of which a row and its retry share at least one.
func keysOfRow(row *sentRow) []string {
	keys := []string{row.change.In + "\x00" + row.id}
	for _, value := range row.values {
		keys = append(keys, value.String())
	}
	slices.Sort(keys)
	return keys
}

func (f *remedyFinder) matchOfRow(failed, success *sentRow) Match {
	if rows.Adds(failed.change) && rows.Adds(success.change) {
		match := matchOfValues(failed.values, success.values)
		if f.areTwoTables(failed.change, success.change) {
			return min(match, Perhaps) // the first may have been the wrong one, or both may have been meant
		}
		return match
	}
	isSameRow := failed.id == success.id && (failed.id != "" || failed.change.In == success.change.In)
	switch {
	case failed.change.Operation != success.change.Operation:
		return Different
	case isSameRow && failed.change.Operation == run.DeleteRows:
		return Same
	case isSameRow:
		return matchOfValues(failed.values, success.values)
	case f.namesNothing(failed) && len(failed.values) > 0:
		return matchOfValues(failed.values, success.values) // the retry mended the id
	}
	return Different
}

// areTwoTables reports whether two changes were to different tables, both of which exist.
func (f *remedyFinder) areTwoTables(a, b *run.RecordChange) bool {
	if a.In == b.In {
		return false
	}
	first, second := f.readOf(a), f.readOf(b)
	ref, _ := f.deliverables.parseRecords(a.In)
	return ref.Kind == evidence.KindTable && first.Known() && second.Known() && first.Value.ID != second.Value.ID
}

func (f *remedyFinder) readOf(change *run.RecordChange) evidence.Fact[evidence.Records] {
	ref, _ := f.deliverables.parseRecords(change.In)
	return f.e.Records[Place{Ref: ref, At: change.At}.Key()]
}

// namesNothing reports whether a row, or its table, is known not to exist.
func (f *remedyFinder) namesNothing(row *sentRow) bool {
	read := f.readOf(row.change)
	why := read.Value.Unread[row.id]
	return read.State == evidence.Absent || why != nil && why.Cause == evidence.NotFound
}

// matchOfValues tells a mended row from another one. A retry may rename a field, leave some out, or give a value in another form.
// Where it gives another value in the same form, it may as well be the next row.
func matchOfValues(failed, success map[string]records.Value) Match {
	var texts []string
	for _, value := range success {
		texts = append(texts, value.String())
	}
	kept, replaced := 0, 0
	for name, value := range failed {
		other, isSet := success[name]
		switch {
		case slices.Contains(texts, value.String()), isSet && other.Kind != value.Kind:
			kept++
		case isSet:
			replaced++
		}
	}
	keepsMost := kept*2 > len(failed) || len(failed) == 0
	switch {
	case keepsMost && replaced == 0:
		return Same
	case keepsMost, kept*2 == len(failed) && replaced <= 1:
		return Perhaps
	}
	return Different
}
