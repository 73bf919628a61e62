package rows

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// field returns the field that a call means by some name. If the table lacks it, it has only that name.
func (f *follower) field(name string) records.Field {
	field, _ := f.finder.Find(name)
	return field
}

// hasField is always true of JSON, whose rows may all leave out a field that is empty.
func (f *follower) hasField(name string) bool {
	_, exists := f.finder.Find(name)
	return exists || f.Stored.HasNoSchema
}

// cells returns sent values as cells of the table, in the order of their names.
func (f *follower) cells(values map[string]json.RawMessage) []records.Cell {
	cells := make([]records.Cell, 0, len(values))
	for _, name := range slices.Sorted(maps.Keys(values)) {
		cells = append(cells, records.Cell{Field: f.field(name), Value: ValueOf(values[name])})
	}
	return cells
}

// ValueOf returns a value that a call sent.
func ValueOf(sent json.RawMessage) records.Value { return records.FromJSON(gjson.ParseBytes(sent)) }

// asRow returns cells as the row that they would make.
func asRow(id string, cells []records.Cell) records.Row {
	row := records.Row{ID: id, Values: map[string]records.Value{}}
	for _, cell := range cells {
		row.Values[cell.Field.Name] = cell.Value
	}
	return row
}

// signature is equal for rows that were sent with the same values. It is empty for a blank row.
func signature(cells []records.Cell) string {
	var parts []string
	for _, cell := range cells {
		if !cell.Value.IsEmpty() {
			parts = append(parts, cell.Field.Name+"\x00"+cell.Value.Key())
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, "\x01")
}

// Adds reports whether a change makes new rows, so that a repeat would double them.
func Adds(change *run.RecordChange) bool {
	return change.Operation == run.AddRows || change.Operation == run.MakeTable
}

// keyOf is equal for the mentions of one row in several calls. It is empty for a new row whose id the log lacks.
func (f *follower) keyOf(step Step, row run.SentRow) string {
	if row.ID != "" || Adds(step.Records) {
		return row.ID
	}
	return "\x00" + signature(f.cells(row.Where))
}
