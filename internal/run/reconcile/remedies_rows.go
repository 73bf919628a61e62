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

// laterRow is a row that a successful call sent.
type laterRow struct {
	change *run.RecordChange
	id     string
	values map[string]records.Value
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
	byKey := map[string][]laterRow{}
	remedy := Remedy{Match: Same}
	for _, j := range later {
		success := f.calls[j]
		remedy.Settled = remedy.Settled || !rows.Adds(failed.Records) && haveSameValues(failed, success)
		for _, row := range success.Records.Rows {
			each := laterRow{change: success.Records, id: row.ID, values: valuesOf(row)}
			for _, key := range keysOfRow(each) {
				byKey[key] = append(byKey[key], each)
			}
		}
	}
	for _, row := range failed.Records.Rows {
		sent, best := laterRow{change: failed.Records, id: row.ID, values: valuesOf(row)}, Different
		for _, key := range keysOfRow(sent) {
			for _, other := range byKey[key][:min(len(byKey[key]), mostCandidates)] {
				best = max(best, f.matchOfRow(sent, other))
			}
		}
		remedy.Match = min(remedy.Match, best)
	}
	return remedy
}

// keysOfRow returns keys of which a row and its retry share at least one.
func keysOfRow(row laterRow) []string {
	keys := []string{row.change.In + "\x00" + row.id}
	for _, value := range row.values {
		keys = append(keys, value.String())
	}
	return keys
}

func (f *remedyFinder) matchOfRow(failed, success laterRow) Match {
	if rows.Adds(failed.change) && rows.Adds(success.change) {
		return matchOfValues(failed.values, success.values)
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

// namesNothing reports whether a row, or its table, is known not to exist.
func (f *remedyFinder) namesNothing(row laterRow) bool {
	ref, _ := f.deliverables.parseRecords(row.change.In)
	read := f.e.Records[Place{Ref: ref, At: row.change.At}.Key()]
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
	switch {
	case kept*2 < len(failed):
		return Different
	case replaced > 0:
		return Perhaps
	}
	return Same
}
