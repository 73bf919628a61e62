package rows

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// expectation is what the successful calls say of one row.
type expectation struct {
	// first and last are the first and the last call that named it.
	first, last Step
	// id or else where says which row it is. A new row may have neither, and is then known by its values.
	id    string
	where []records.Cell
	cells []*expectedCell
	// isDeleted says that a call deleted it, and mayBeDeleted that an unanswered one may have.
	isDeleted, mayBeDeleted bool
	// isThere says that the row was found, once it has been looked for.
	isThere bool
	// doubt says why it may be no fault that the row was not found.
	doubt Doubt
}

// expectedCell is what the last successful call put in one field.
type expectedCell struct {
	records.Cell
	call int
	// isUntold says that the log cannot tell the value.
	isUntold bool
	// ifEmpty is what it means if the cell of an untold value turns out to be empty.
	ifEmpty State
	// others holds what later calls, which got no answer, may have put there instead.
	others []records.Value
}

func (e *expectation) isNew() bool { return Adds(e.first.Records) }

// told returns the cells whose values are known.
func (e *expectation) told() []records.Cell {
	cells := make([]records.Cell, 0, len(e.cells))
	for _, cell := range e.cells {
		if !cell.isUntold {
			cells = append(cells, cell.Cell)
		}
	}
	return cells
}

// cell returns what is expected of a field, or nil.
func (e *expectation) cell(field string) *expectedCell {
	at := slices.IndexFunc(e.cells, func(cell *expectedCell) bool { return cell.Field.Name == field })
	if at < 0 {
		return nil
	}
	return e.cells[at]
}

func (e *expectation) set(cell *expectedCell) {
	if earlier := e.cell(cell.Field.Name); earlier != nil {
		*earlier = *cell
		return
	}
	e.cells = append(e.cells, cell)
}

// extend adds to a list. What the list held before the run is not known, so it may hold more.
func (e *expectation) extend(cell *expectedCell) {
	cell.Field.Grows = true
	if earlier := e.cell(cell.Field.Name); earlier != nil && !earlier.isUntold {
		cell.Value = records.ListOf(slices.Concat(earlier.Value.AsList(), cell.Value.AsList())...)
	}
	e.set(cell)
}

// apply adds what one call says to the expectations.
func (f *follower) apply(step Step) {
	if step.Outcome == run.Refused {
		return
	}
	if changesAnyRow(step.Records) {
		f.lastAnyRowChange = max(f.lastAnyRowChange, step.Index)
	}
	if step.Unanswered() {
		f.allowFor(step)
		return
	}
	f.land(step.Index, Shown, nil)
	if !isSpeltOut(step.Records) {
		f.land(step.Index, Unread, nil)
	}
	if step.Records.Operation == run.DropTable {
		f.lastDrop, f.expected, f.byKey = step.Index, nil, map[string]*expectation{}
	}
	for _, row := range step.Records.Rows {
		f.expect(step, row)
	}
}

func lacksIDs(change *run.RecordChange) bool {
	return len(change.Rows) == 0 || slices.ContainsFunc(change.Rows, func(row run.SentRow) bool { return row.ID == "" })
}

// changesAnyRow reports whether a change may have been to any row that was there.
func changesAnyRow(change *run.RecordChange) bool {
	if change.Operation == run.AlterTable {
		return true
	}
	return change.Lossy && !Adds(change) && lacksIDs(change)
}

// isSpeltOut reports whether a read-back can show the whole of a change. That new or deleted rows exist, or do not, shows by their ids.
func isSpeltOut(change *run.RecordChange) bool {
	if change.Operation == run.AlterTable {
		return false
	}
	if !change.Lossy {
		return true
	}
	showsByID := Adds(change) || change.Operation == run.DeleteRows
	return showsByID && !lacksIDs(change)
}

func (f *follower) expect(step Step, row run.SentRow) {
	e := f.expectationOf(step, row)
	e.last, e.isDeleted = step, step.Records.Operation == run.DeleteRows
	if len(row.Values) == 0 && len(row.Untold) > 0 && !Adds(step.Records) {
		f.land(step.Index, Unread, nil) // that the row exists shows nothing of this call
	}
	if step.Records.Lossy && len(row.Values) == 0 {
		e.cells = nil
	}
	for _, sent := range f.cells(row.Values) {
		cell := &expectedCell{Cell: sent, call: step.Index}
		if step.Records.Operation == run.ExtendRows {
			e.extend(cell)
		} else {
			e.set(cell)
		}
	}
	for _, name := range row.Untold {
		e.set(&expectedCell{Cell: records.Cell{Field: f.field(name)}, call: step.Index, isUntold: true, ifEmpty: f.stateIfEmpty(step)})
	}
}

// stateIfEmpty says what becomes of a call that sent an untold value, if the cell is empty.
func (f *follower) stateIfEmpty(step Step) State {
	switch {
	case f.Stored.IsGrid && f.Stored.HasEmptyFormula:
		return Shown
	case f.Stored.IsGrid, step.Records.Operation != run.UpdateRows:
		return Doubtful
	}
	return Unread // the update may have been meant to empty it, by removing the last of a list
}

func (f *follower) expectationOf(step Step, row run.SentRow) *expectation {
	key := f.keyOf(step, row)
	// In a grid, a new row may take the number of one that has moved.
	if earlier := f.byKey[key]; earlier != nil && !Adds(step.Records) {
		return earlier
	}
	e := &expectation{first: step, id: row.ID, where: f.cells(row.Where)}
	f.expected = append(f.expected, e)
	if key != "" {
		f.byKey[key] = e
	}
	if !e.isNew() {
		f.lastOldRowChange = step.Index
	}
	return e
}

// allowFor lets the rows that an unanswered call names be as it would have left them.
func (f *follower) allowFor(step Step) {
	if step.Records.Operation == run.DropTable {
		f.lastAnyRowChange = max(f.lastAnyRowChange, step.Index)
	}
	for _, row := range step.Records.Rows {
		if e := f.byKey[f.keyOf(step, row)]; e != nil {
			f.allowForRow(step, row, e)
		}
	}
}

func (f *follower) allowForRow(step Step, row run.SentRow, e *expectation) {
	e.mayBeDeleted = e.mayBeDeleted || step.Records.Operation == run.DeleteRows
	for _, sent := range f.cells(row.Values) {
		if cell := e.cell(sent.Field.Name); cell != nil {
			cell.others = append(cell.others, sent.Value)
			cell.Field.Grows = cell.Field.Grows || step.Records.Operation == run.ExtendRows
		}
	}
	for _, cell := range e.cells {
		isNamed := slices.ContainsFunc(row.Untold, func(name string) bool { return f.field(name).Name == cell.Field.Name })
		cell.isUntold = cell.isUntold || isNamed || step.Records.Lossy
	}
}
