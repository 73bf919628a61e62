package checks

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/records"
)

// fieldTally collects the rows in which one field is not as wanted.
type fieldTally struct {
	field            records.Field
	differs, unclear rowList
}

func (j *entryJudge) tally(tally *fieldTally, row records.Row, want records.Value) {
	switch j.comparer.Compare(want, tally.field.ValueIn(row), tally.field) {
	case records.Different:
		tally.differs.add(j.names.differingCell(row, tally.field, want))
	case records.Unclear:
		tally.unclear.add(j.names.differingCell(row, tally.field, want))
	}
}

func (j *entryJudge) reportTally(tally *fieldTally) {
	if tally.differs.count > 0 {
		message := phrase.Of("%q is not as required in %s", shortName(tally.field.Name), countOfRows(tally.differs.count))
		tally.differs.attachTo(j.flawUnlessHidden("changed", message, j.mayHide(tally.field)))
	}
	j.reportUnclear(&tally.unclear, tally.field.Name)
}

func (j *entryJudge) checkEquals() {
	for _, cell := range j.cells(j.Want.Equals) {
		tally := &fieldTally{field: cell.Field}
		for _, row := range j.picked {
			j.tally(tally, row, cell.Value)
		}
		j.reportTally(tally)
	}
}

func (j *entryJudge) checkPresent() {
	for _, name := range j.Want.Present {
		field, exists := j.field(name)
		if !exists {
			continue
		}
		var empty rowList
		for _, row := range j.picked {
			if !field.IsFilled(field.ValueIn(row)) {
				empty.add(j.names.storedRow(row))
			}
		}
		if empty.count > 0 {
			message := phrase.Of("%q is empty in %s", shortName(field.Name), countOfRows(empty.count))
			empty.attachTo(j.flawUnlessHidden("missing", message, j.mayHide(field)))
		}
		j.reportUnread(field)
	}
}

// reportUnread reports the cells of a field that could not be read, and whether there are any.
func (j *entryJudge) reportUnread(field records.Field) bool {
	var unread rowList
	for _, row := range j.picked {
		if field.ValueIn(row).Kind == records.Unread {
			unread.add(j.names.storedRow(row))
		}
	}
	j.reportUnclear(&unread, field.Name)
	return unread.count > 0
}

func (j *entryJudge) checkUnique() {
	key := j.names.key
	if len(key) == 0 || slices.ContainsFunc(key, j.reportUnread) {
		return
	}
	var repeats rowList
	seen := make(map[string]bool, len(j.picked))
	for _, row := range j.picked {
		var values strings.Builder
		for _, field := range key {
			if value := field.ValueIn(row); field.IsFilled(value) {
				values.WriteString(value.Key())
			}
			values.WriteByte(1)
		}
		if seen[values.String()] {
			repeats.add(j.names.storedRow(row))
		}
		seen[values.String()] = true
	}
	if repeats.count > 0 {
		message := phrase.Of("%q repeats that of an earlier row in %s", shortName(strings.Join(j.Want.Unique, ", ")), countOfRows(repeats.count))
		repeats.attachTo(j.flawUnlessHidden("duplicated", message, slices.ContainsFunc(key, j.mayHide)))
	}
}
