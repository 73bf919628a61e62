package records

import (
	"iter"
	"maps"
	"slices"
	"time"
)

// FieldNames lists the names of the fields.
func (t Table) FieldNames() []string {
	names := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		names[i] = field.Name
	}
	return names
}

// IsBlank reports whether a row holds nothing but what the platform fills in.
func (t Table) IsBlank(row Row) bool {
	if t.HasNoSchema {
		return !slices.ContainsFunc(slices.Collect(maps.Values(row.Values)), Field{}.IsFilled)
	}
	return !slices.ContainsFunc(t.Fields, func(f Field) bool { return !f.Automatic && f.IsFilled(f.OwnValueIn(row)) })
}

// IsEmptyThroughout reports whether no row has a value in a field.
func (t Table) IsEmptyThroughout(field Field) bool {
	return !slices.ContainsFunc(t.Rows, func(row Row) bool { return !field.ValueIn(row).IsEmpty() })
}

// Location returns the table's zone, or nil if that is not known.
func (t Table) Location() *time.Location {
	zone, err := time.LoadLocation(t.Zone)
	if t.Zone == "" || err != nil {
		return nil
	}
	return zone
}

// Cells yields the values that a row holds, by their fields' names.
func (t Table) Cells(row Row) iter.Seq2[string, Value] {
	if t.HasNoSchema { // it may have far more fields than any one row
		return maps.All(row.Values)
	}
	return func(yield func(string, Value) bool) {
		for _, field := range t.Fields {
			if value := field.OwnValueIn(row); !value.IsEmpty() && !yield(field.Name, value) {
				return
			}
		}
	}
}

// CountCells counts the cells that the rows hold, for [MaxCells].
func (t Table) CountCells() (count int) {
	for _, row := range t.Rows {
		count += len(row.Values)
	}
	return count
}
