package checks

import (
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/records"
)

// expectedRows looks for the rows of the file that an entry names.
type expectedRows struct {
	*entryJudge
	file  *records.Table
	index *records.Index
	// tallies holds one for each field of the file that the table has, by its name in the file.
	tallies map[string]*fieldTally
	// fileNames names the file's own rows.
	fileNames                 labeller
	missing, doubled, unclear rowList
}

func (j *entryJudge) checkExpectedRows() {
	if j.Want.Rows == nil {
		return
	}
	x := &expectedRows{entryJudge: j, file: j.Want.Rows, index: records.NewIndex(j.picked, j.comparer), tallies: map[string]*fieldTally{}}
	x.fileNames.table = *x.file
	for _, column := range x.file.Fields {
		if _, exists := j.finder.Find(column.Name); !exists && x.file.IsEmptyThroughout(column) {
			continue
		}
		if field, exists := j.field(column.Name); exists {
			x.tallies[column.Name] = &fieldTally{field: field}
		}
	}
	x.fileNames.key = x.keyInFile()
	if len(x.fileNames.key) > 0 {
		x.findByKey()
	} else {
		x.findByValues()
	}
	x.report()
}

// keyInFile returns the file's own columns for the fields of unique. It returns none unless the file has them all.
func (x *expectedRows) keyInFile() (key []records.Field) {
	columns := x.file.FieldFinder()
	for _, field := range x.names.key {
		column, exists := columns.Find(field.Name)
		if !exists || x.tallies[column.Name] == nil {
			return nil
		}
		key = append(key, column)
	}
	return key
}

// speaksOf reports whether a row of the file says what one of the table's fields holds. A key that JSON leaves out says nothing.
func (x *expectedRows) speaksOf(row records.Row, column records.Field) bool {
	_, isGiven := row.Values[column.Name]
	return x.tallies[column.Name] != nil && (isGiven || !x.file.HasNoSchema)
}

// cellsOf returns what a row of the file says of some columns.
func (x *expectedRows) cellsOf(row records.Row, columns []records.Field) []records.Cell {
	cells := make([]records.Cell, 0, len(row.Values))
	for _, column := range columns {
		if x.speaksOf(row, column) {
			cells = append(cells, records.Cell{Field: x.tallies[column.Name].field, Value: row.Values[column.Name]})
		}
	}
	return cells
}

// take takes the stored row that holds the cells, or notes that there is none.
func (x *expectedRows) take(row records.Row, cells []records.Cell) (stored records.Row, isFound bool) {
	at, answer := x.index.TakeOne(cells)
	switch answer {
	case records.Same:
		return x.picked[at], true
	case records.Unclear:
		x.unclear.add(x.fileNames.absentRow(row))
	default:
		x.missing.add(x.fileNames.absentRow(row))
	}
	return records.Row{}, false
}

// findByKey leaves a second row with the same key to the rule of unique.
func (x *expectedRows) findByKey() {
	for _, row := range x.file.Rows {
		stored, isFound := x.take(row, x.cellsOf(row, x.fileNames.key))
		if !isFound {
			continue
		}
		for _, column := range x.file.Fields {
			if x.speaksOf(row, column) {
				x.tally(x.tallies[column.Name], stored, row.Values[column.Name])
			}
		}
	}
}

func (x *expectedRows) findByValues() {
	var found []records.Row
	for _, row := range x.file.Rows {
		cells := x.cellsOf(row, x.file.Fields)
		if _, isFound := x.take(row, cells); isFound && len(cells) > 0 {
			found = append(found, row)
		}
	}
	// Without one of its fields, a row may look like another.
	if len(x.lackedFields) > 0 {
		return
	}
	for _, row := range found {
		if at, answer := x.index.TakeOne(x.cellsOf(row, x.file.Fields)); answer == records.Same {
			x.doubled.add(x.names.storedRow(x.picked[at]))
		}
	}
}

func (x *expectedRows) report() {
	name := shortName(x.file.Title)
	if x.missing.count > 0 {
		x.missing.attachTo(x.lacksRows(phrase.Of("the read-back lacks %s of %s", countOfRows(x.missing.count), name)))
	}
	if x.doubled.count > 0 {
		x.doubled.attachTo(x.flaw(x.r, "duplicated", phrase.Of("the read-back has %s of %s twice", countOfRows(x.doubled.count), name)))
	}
	x.reportUnclear(&x.unclear, x.file.Title)
	for _, column := range x.file.Fields {
		if tally := x.tallies[column.Name]; tally != nil {
			x.reportTally(tally)
		}
	}
}
