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
		if _, exists := j.stored.Field(column.Name); !exists && x.file.IsEmptyThroughout(column.Name) {
			continue
		}
		if field, exists := j.field(column.Name); exists {
			x.tallies[column.Name] = &fieldTally{field: field}
		}
	}
	if x.fileNames.key = x.keyInFile(); len(x.fileNames.key) > 0 {
		x.findByKey()
	} else {
		x.findByValues()
	}
	x.report()
}

// keyInFile returns the file's own columns for the fields of unique. It returns none unless the file has them all.
func (x *expectedRows) keyInFile() (key []records.Field) {
	for _, field := range x.names.key {
		column, exists := x.file.Field(field.Name)
		if !exists || x.tallies[column.Name] == nil {
			return nil
		}
		key = append(key, column)
	}
	return key
}

// cellsOf returns what a row of the file says of some columns. A key that a row of JSON leaves out says nothing.
func (x *expectedRows) cellsOf(row records.Row, columns []records.Field) (cells []records.Cell) {
	for _, column := range columns {
		value, isGiven := row.Values[column.Name]
		if tally := x.tallies[column.Name]; tally != nil && (isGiven || !x.file.HasNoSchema) {
			cells = append(cells, records.Cell{Field: tally.field, Value: value})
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
		for i := 0; isFound && i < len(x.file.Fields); i++ {
			for _, cell := range x.cellsOf(row, x.file.Fields[i:i+1]) {
				x.tally(x.tallies[x.file.Fields[i].Name], stored, cell.Value)
			}
		}
	}
}

func (x *expectedRows) findByValues() {
	var found [][]records.Cell
	for _, row := range x.file.Rows {
		cells := x.cellsOf(row, x.file.Fields)
		if _, isFound := x.take(row, cells); isFound && len(cells) > 0 {
			found = append(found, cells)
		}
	}
	// Without one of its fields, a row may look like another.
	if len(x.lackedFields) > 0 {
		return
	}
	for _, cells := range found {
		if at, answer := x.index.TakeOne(cells); answer == records.Same {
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
