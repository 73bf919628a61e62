package rows

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// checkTable checks that the table is there for each successful call, with the fields that it made.
func (f *follower) checkTable() {
	for _, step := range f.Steps {
		switch {
		case step.Outcome != run.OK || step.Index < f.lastDrop:
		case step.Read.State == evidence.Absent:
			f.checkGoneTable(step)
		case !step.Read.Known():
			f.land(step.Index, Unread, step.Read.Why())
		case step.Records.Operation == run.DropTable && step.Index == f.Steps[len(f.Steps)-1].Index:
			f.report(Fault{Kind: NotDeleted, Call: step.Index})
		default:
			f.checkFields(step)
		}
	}
}

// checkGoneTable allows for an address that names one row, which goes when the row is deleted.
func (f *follower) checkGoneTable(step Step) {
	deletesAll := func(e *expectation) bool { return e.id == "" && len(e.where) == 0 && (e.isDeleted || e.mayBeDeleted) }
	if step.Index == f.lastDrop || slices.ContainsFunc(f.expected, deletesAll) {
		f.IsDropped = true
		return
	}
	f.report(Fault{Kind: NoTable, Call: step.Index})
}

func (f *follower) checkFields(step Step) {
	for _, name := range step.Records.Fields {
		if !f.hasField(name) {
			f.reportNoField(step.Index, name, records.Row{})
		}
	}
}

func (f *follower) reportNoField(call int, name string, row records.Row) {
	if f.hidesFields() {
		f.land(call, Unread, f.Stored.Hidden)
		return
	}
	f.report(Fault{Kind: NoField, Call: call, Field: f.field(name), Row: row})
}

func (f *follower) hidesFields() bool {
	return f.Stored.Hidden != nil && f.Stored.Hidden.Cause == evidence.Hidden
}

// checkRows checks the rows that have ids first, so that none of them is taken for one that is known only by its values.
func (f *follower) checkRows() {
	var byValues []*expectation
	for _, e := range f.expected {
		switch {
		case !e.last.Read.Known():
		case e.id == "" && !e.isNew():
			f.checkPicked(e)
		case e.id == "" || f.mayHaveMoved(e):
			byValues = append(byValues, e)
		default:
			f.checkByID(e)
		}
	}
	for _, e := range byValues {
		f.checkByValues(e)
	}
	f.reportGone()
}

// mayHaveMoved reports whether a row that was added to a grid is not at its number. Somebody may have sorted the rows since.
func (f *follower) mayHaveMoved(e *expectation) bool {
	if !f.Stored.IsGrid || e.first.Records.Operation != run.AddRows || signature(e.told()) == "" {
		return false
	}
	row, _ := f.find(e.id)
	return f.Comparer.Holds(row, e.told()) == records.Different
}

// find returns the row with an id, or why there is none. A grid has every row.
func (f *follower) find(id string) (records.Row, *evidence.Problem) {
	if at, isThere := f.positions[id]; isThere {
		return f.Stored.Rows[at], nil
	}
	if f.Stored.IsGrid {
		return records.Row{ID: id}, nil
	}
	return records.Row{}, cmp.Or(f.Stored.Unread[id], f.Stored.Hidden, &evidence.Problem{Cause: evidence.NotFound})
}

func (f *follower) checkByID(e *expectation) {
	row, why := f.find(e.id)
	isBlankInGrid := f.Stored.IsGrid && len(row.Values) == 0 && signature(e.told()) != ""
	switch {
	case why != nil && why.Cause != evidence.NotFound:
		f.noteUnread(e, why)
	case why != nil || isBlankInGrid:
		f.noteGone(e, NoDoubt)
	case e.isDeleted:
		f.report(Fault{Kind: NotDeleted, Call: e.last.Index, Row: row})
	default:
		if at, isStored := f.positions[e.id]; isStored && e.isNew() {
			f.unclaimed.Take(at)
		}
		f.checkCells(e, row)
	}
}

// noteUnread notes, for every call that had a say in a row, that it could not be read.
func (f *follower) noteUnread(e *expectation, why *evidence.Problem) {
	f.land(e.last.Index, Unread, why)
	for _, cell := range e.cells {
		if !e.isDeleted {
			f.land(cell.call, Unread, why)
		}
	}
}

func (f *follower) noteGone(e *expectation, doubt Doubt) {
	if !e.isDeleted && !e.mayBeDeleted {
		e.doubt, f.gone = doubt, append(f.gone, e)
	}
}

// reportGone reports the rows that are not there, unless a later call has added them again.
func (f *follower) reportGone() {
	if len(f.gone) == 0 {
		return
	}
	addedBy := map[string][]int{}
	for _, e := range f.expected {
		if key := signature(e.told()); e.isNew() && e.isThere && key != "" {
			addedBy[key] = append(addedBy[key], e.first.Index)
		}
	}
	for _, e := range f.gone {
		key := signature(e.told())
		calls := addedBy[key]
		isAddedLater := len(calls) > 0 && calls[len(calls)-1] > e.first.Index
		if e.isNew() && isAddedLater {
			addedBy[key] = calls[:len(calls)-1]
			continue
		}
		f.report(Fault{Kind: Missing, Call: e.first.Index, Row: asRow(e.id, slices.Concat(e.where, e.told())), Doubt: e.doubt})
	}
}

// checkPicked checks the rows that a call picked by their values, or all that stand at its address.
func (f *follower) checkPicked(e *expectation) {
	picked, isClear := f.pick(e.where)
	switch {
	case !isClear:
		f.report(Fault{Kind: Missing, Call: e.last.Index, Row: asRow("", e.where), Doubt: Incomparable})
	case len(picked) == 0 && e.last.Read.Value.Hidden != nil:
		f.noteUnread(e, e.last.Read.Value.Hidden)
	case len(picked) == 0:
		f.noteGone(e, NoDoubt)
	case e.isDeleted:
		f.report(Fault{Kind: NotDeleted, Call: e.last.Index, Row: picked[0]})
	default:
		for _, row := range picked {
			f.checkCells(e, row)
		}
	}
}

// pick returns the rows that hold some cells, and whether that could be told of every row.
func (f *follower) pick(where []records.Cell) (picked []records.Row, isClear bool) {
	// A misspelt field would pick nothing, and so pass for a deletion.
	isOfNoField := func(cell records.Cell) bool {
		_, exists := f.finder.Find(cell.Field.Name)
		return !exists && !cell.Value.IsEmpty()
	}
	if len(f.Stored.Rows) > 0 && slices.ContainsFunc(where, isOfNoField) {
		return nil, false
	}
	for at, answer := range f.all.Find(where) {
		if answer == records.Unclear {
			return nil, false
		}
		picked = append(picked, f.Stored.Rows[at])
	}
	return picked, true
}

func (f *follower) checkByValues(e *expectation) {
	if signature(e.told()) == "" {
		f.noteUnread(e, nil)
		return
	}
	row, answer := f.takeNew(e.told())
	switch {
	case answer == records.Same:
		f.checkCells(e, row)
	case e.id != "":
		f.checkByID(e)
	case e.last.Read.Value.Hidden != nil:
		f.noteUnread(e, e.last.Read.Value.Hidden)
	default:
		f.noteGone(e, f.doubtOfAbsence(e.first, answer))
	}
}

// takeNew takes a row that holds the cells, and is not known to be from before the run.
func (f *follower) takeNew(cells []records.Cell) (records.Row, records.Answer) {
	for {
		at, answer := f.unclaimed.TakeOne(cells)
		if answer != records.Same {
			return records.Row{}, answer
		}
		row := f.Stored.Rows[at]
		if row.Created.IsZero() || !row.Created.Before(f.Began) {
			return row, answer
		}
	}
}

// doubtOfAbsence allows for a run that found its row by other means, and changed it.
func (f *follower) doubtOfAbsence(step Step, answer records.Answer) Doubt {
	switch {
	case answer == records.Unclear:
		return Incomparable
	case max(f.lastOldRowChange, f.lastAnyRowChange) > step.Index:
		return LaterCall
	}
	return NoDoubt
}
