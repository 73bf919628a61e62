package records

import (
	"slices"
	"strconv"
)

// Grid returns the table of some rows of cells, the first of which is A1.
func Grid(cells [][]Value) Table {
	table := Table{IsGrid: true}
	for i, line := range cells {
		row := Row{ID: strconv.Itoa(i + 1), Values: map[string]Value{}}
		for column, cell := range line {
			if cell.IsEmpty() {
				continue
			}
			for len(table.Fields) <= column {
				table.Fields = append(table.Fields, Field{Name: ColumnName(len(table.Fields))})
			}
			row.Values[table.Fields[column].Name] = cell
		}
		if len(row.Values) > 0 {
			table.Rows = append(table.Rows, row)
		}
	}
	return table
}

// ColumnName returns the letters of a column: A for 0, and AA for 26.
func ColumnName(column int) string {
	const letters = 26
	last := string(rune('A' + column%letters))
	if column < letters {
		return last
	}
	return ColumnName(column/letters-1) + last
}

// Headed returns a grid as people read it. The first row with two or more filled cells, or else the first row, names the columns.
// A column with no name, or with that of an earlier one, keeps its letters. Any other table stays as it is.
func (t Table) Headed() Table {
	if !t.IsGrid || len(t.Rows) == 0 {
		return t
	}
	at := max(slices.IndexFunc(t.Rows, func(row Row) bool { return len(row.Values) > 1 }), 0)
	headed := Table{Title: t.Title, Zone: t.Zone}
	names, taken := map[string]string{}, map[string]bool{}
	for _, column := range t.Fields {
		name := t.Rows[at].Values[column.Name].String()
		if name == "" || taken[name] {
			name = "(" + column.Name + ")"
		}
		names[column.Name], taken[name] = name, true
		headed.Fields = append(headed.Fields, Field{Name: name})
	}
	for _, row := range t.Rows[at+1:] {
		values := make(map[string]Value, len(row.Values))
		for column, value := range row.Values {
			values[names[column]] = value
		}
		headed.Rows = append(headed.Rows, Row{ID: row.ID, Values: values})
	}
	return headed
}
