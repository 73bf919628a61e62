package checks

import (
	"slices"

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
			cells = append(cells, records.Cell{Field: x.tallies[column.Name].field, Value: column.OwnValueIn(row)})
		}
	}
	return cells
}

// noteAbsent notes a row of the file that was not found.
func (x *expectedRows) noteAbsent(row records.Row, answer records.Answer) {
	if answer == records.Unclear {
		x.unclear.add(x.fileNames.absentRow(row))
	} else {
		x.missing.add(x.fileNames.absentRow(row))
	}
}

// findByKey leaves a second row with the same key to the rule of unique.
func (x *expectedRows) findByKey() {
	for _, row := range x.file.Rows {
		at, answer := x.index.TakeOne(x.cellsOf(row, x.fileNames.key))
		if answer != records.Same {
			x.noteAbsent(row, answer)
			continue
		}
		for _, column := range x.file.Fields {
			if x.speaksOf(row, column) {
				x.tally(x.tallies[column.Name], x.picked[at], column.OwnValueIn(row))
			}
		}
	}
}

func (x *expectedRows) findByValues() {
	answers := make([]records.Answer, len(x.file.Rows))
	for _, i := range x.mostDemandingFirst() {
		_, answers[i] = x.index.TakeOne(x.cellsOf(x.file.Rows[i], x.file.Fields))
	}
	for i, row := range x.file.Rows {
		if answers[i] == records.Same {
			x.findSecondCopy(row)
		} else {
			x.noteAbsent(row, answers[i])
		}
	}
}

// mostDemandingFirst orders the positions of the file's rows, so that one which asks for little takes no row that another needs.
func (x *expectedRows) mostDemandingFirst() []int {
	order, demands := make([]int, len(x.file.Rows)), make([]int, len(x.file.Rows))
	for i, row := range x.file.Rows {
		order[i], demands[i] = i, records.CountValues(x.cellsOf(row, x.file.Fields))
	}
	slices.SortStableFunc(order, func(a, b int) int { return demands[b] - demands[a] })
	return order
}

func (x *expectedRows) findSecondCopy(row records.Row) {
	cells := x.cellsOf(row, x.file.Fields)
	// Without one of its fields, a row may look like another.
	if len(x.lackedFields) > 0 || len(cells) == 0 {
		return
	}
	if at, answer := x.index.TakeOne(cells); answer == records.Same {
		x.doubled.add(x.names.storedRow(x.picked[at]))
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
