package checks

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/records"
)

// One fault is one finding, however many rows it touches. Its message names the first few, and its cells list some more.
const (
	rowsNamed  = 3
	rowsListed = 50
)

// rowList collects the rows of one finding.
type rowList struct {
	count int
	cells []receipt.Cell
}

// add takes a function, since most rows of a large fault are only counted.
func (l *rowList) add(describe func() receipt.Cell) {
	l.count++
	if len(l.cells) < rowsListed {
		l.cells = append(l.cells, describe())
	}
}

// names names the first few rows.
func (l *rowList) names() phrase.Phrase {
	var names []phrase.Phrase
	for _, cell := range l.cells[:min(len(l.cells), rowsNamed)] {
		names = append(names, shortName(cell.Row))
	}
	if l.count > len(names) {
		return phrase.Of("%s and %d more", phrase.List(names...), l.count-len(names))
	}
	return phrase.List(names...)
}

// attachTo gives a finding the rows, and the first differing value as its quotation.
func (l *rowList) attachTo(finding *Finding) {
	finding.Cells = l.cells
	if first := l.cells[0]; first.Field != "" {
		finding.shows(first.Expected, first.Observed)
	}
	finding.at(l.names())
}

func countOfRows(n int) phrase.Phrase { return phrase.Count(n, "%d row", "%d rows") }

// labeller names rows by what people know them by: the values of their key, or else their first value.
type labeller struct {
	table records.Table
	key   []records.Field
	// isNumbered says that the rows' ids are their numbers in a sheet or a file.
	isNumbered bool
}

func (l labeller) label(row records.Row) string {
	var values []string
	for _, field := range l.key {
		values = append(values, field.ValueIn(row).String())
	}
	name := strings.Trim(strings.Join(values, " / "), " /")
	isFilled := func(field records.Field) bool { return !field.OwnValueIn(row).IsEmpty() }
	if at := slices.IndexFunc(l.table.Fields, isFilled); name == "" && at >= 0 {
		name = l.table.Fields[at].OwnValueIn(row).String()
	}
	switch {
	case l.isNumbered && row.ID != "":
		return strings.TrimSpace("#" + row.ID + " " + name)
	case name == "":
		return row.ID
	}
	return name
}

// whole returns all of a row on one line.
func (l labeller) whole(row records.Row) string {
	var values []string
	for _, field := range l.table.Fields {
		if value := field.OwnValueIn(row); !value.IsEmpty() {
			values = append(values, field.Name+": "+value.String())
		}
	}
	return strings.Join(values, " · ")
}

func (l labeller) absentRow(row records.Row) func() receipt.Cell {
	return func() receipt.Cell { return receipt.Cell{Row: l.label(row), Expected: l.whole(row)} }
}

func (l labeller) storedRow(row records.Row) func() receipt.Cell {
	return func() receipt.Cell { return receipt.Cell{Row: l.label(row), Observed: l.whole(row)} }
}

func (l labeller) differingCell(row records.Row, field records.Field, want records.Value) func() receipt.Cell {
	return func() receipt.Cell {
		return receipt.Cell{Row: l.label(row), Field: field.Name, Expected: want.String(), Observed: field.ValueIn(row).String()}
	}
}

func noSuchField(name string, table records.Table) phrase.Phrase {
	nearest := input.Nearest(name, table.FieldNames())
	if nearest == "" {
		return phrase.Of("there is no field %q", shortName(name))
	}
	return phrase.Of("there is no field %q; the nearest is %q", shortName(name), shortName(nearest))
}

var whyIncomparable = phrase.Of("a cell was not read, a person was not found, or nothing says in which zone or order a date is meant")
