package records

import (
	"slices"
	"strconv"
	"strings"
)

// Grid returns the table of some rows of cells, the first of which is A1.
func Grid(cells [][]Value) Table {
	grid := newGrid()
	for i, line := range cells {
		grid.add(i+1, len(line), func(column int) Value { return line[column] })
	}
	return grid.Table
}

// growingGrid is a grid that is being read.
type growingGrid struct {
	Table
	cells int
}

func newGrid() *growingGrid { return &growingGrid{Table: Table{IsGrid: true}} }

// add adds a row of that number and width, unless it is blank.
func (g *growingGrid) add(number, width int, cellAt func(column int) Value) {
	row := Row{ID: strconv.Itoa(number), Values: map[string]Value{}}
	for column := range min(width, MaxCells+1) {
		cell := cellAt(column)
		if cell.IsEmpty() {
			continue
		}
		for len(g.Fields) <= column {
			g.Fields = append(g.Fields, Field{Name: ColumnName(len(g.Fields))})
		}
		row.Values[g.Fields[column].Name] = cell
	}
	if len(row.Values) > 0 {
		g.Rows, g.cells = append(g.Rows, row), g.cells+len(row.Values)
	}
}

// isTooLarge allows one row more than the limit, for the header.
func (g *growingGrid) isTooLarge() bool {
	return len(g.Rows) > MaxRows+1 || max(g.cells, len(g.Fields)) > MaxCells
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
// A column with no name, or with that of an earlier one, keeps its letters. A table that is no grid stays as it is.
func (t Table) Headed() Table {
	if !t.IsGrid || len(t.Rows) == 0 {
		return t
	}
	at := max(slices.IndexFunc(t.Rows, func(row Row) bool { return len(row.Values) > 1 }), 0)
	headed, taken := Table{Title: t.Title, Zone: t.Zone, Rows: t.Rows[at+1:]}, map[string]bool{}
	for _, column := range t.Fields {
		name := strings.TrimSpace(column.ValueIn(t.Rows[at]).String())
		if name == "" || taken[name] {
			name = "(" + column.Name + ")"
		}
		taken[name], headed.Fields = true, append(headed.Fields, Field{Name: name, Column: column.Name})
	}
	return headed
}
