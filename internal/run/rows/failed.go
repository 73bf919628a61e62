package rows

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// lookForFailed looks for the effect of each call that was refused, or got no answer.
func (f *follower) lookForFailed() {
	copies := f.countCopies()
	for _, step := range f.Steps {
		if step.Outcome == run.OK {
			continue
		}
		f.land(step.Index, Needless, nil)
		operation := step.Records.Operation
		namesNothing := len(step.Records.Rows)+len(step.Records.Fields) == 0
		deletes := operation == run.DropTable || operation == run.DeleteRows
		switch {
		case step.Index < f.lastDrop:
		case step.Read.State == evidence.Absent && deletes:
			f.land(step.Index, Shown, nil)
		case step.Read.State == evidence.Absent:
			f.land(step.Index, Absent, nil)
		case !step.Read.Known():
			f.land(step.Index, Unread, step.Read.Why())
		case operation == run.DropTable:
			f.land(step.Index, Absent, nil)
		case operation == run.AlterTable, step.Records.Lossy, namesNothing:
			f.land(step.Index, Unread, nil)
		case Adds(step.Records):
			f.lookForAdded(step, copies)
		default:
			f.lookForChanged(step)
		}
	}
}

// copyKey is equal for the rows that one request sent with the same values.
type copyKey struct {
	request   int
	signature string
}

// countCopies counts the rows that successful calls added, by their values as they were sent.
func (f *follower) countCopies() map[copyKey]int {
	copies := map[copyKey]int{}
	if !slices.ContainsFunc(f.Steps, func(step Step) bool { return step.Outcome != run.OK }) {
		return copies
	}
	for _, step := range f.Steps {
		for _, row := range step.Records.Rows {
			e := f.byKey[row.ID]
			wasDeleted := e != nil && e.isDeleted
			if step.Outcome == run.OK && Adds(step.Records) && !wasDeleted {
				copies[copyKey{request: step.Request, signature: signature(f.cells(row.Values))}]++
			}
		}
	}
	return copies
}

// lookForAdded looks for new rows by their values. Those that it finds are added to copies.
func (f *follower) lookForAdded(step Step, copies map[copyKey]int) {
	for _, name := range step.Records.Fields {
		f.land(step.Index, shownIf(f.hasField(name)), nil)
	}
	var lost []Fault
	meant, found := map[copyKey]int{}, map[copyKey][]records.Cell{}
	for _, row := range step.Records.Rows {
		cells := f.cells(row.Values)
		key := copyKey{request: step.Request, signature: signature(cells)}
		if key.signature == "" {
			f.land(step.Index, Unread, nil)
			continue
		}
		meant[key]++
		hasCopy := copies[key] >= meant[key]
		switch f.lookForRow(step, cells, hasCopy) {
		case Shown:
			copies[key], found[key] = copies[key]+1, cells
		case Absent:
			lost = append(lost, Fault{Kind: Missing, Call: step.Index, Row: asRow("", cells)})
		}
	}
	if step.Unanswered() && len(found) > 0 {
		// Half of it landed. To repeat the call, as one would if none had, would double that half.
		for _, fault := range lost {
			f.report(fault)
		}
	}
	if step.Unanswered() {
		f.lateRows = append(f.lateRows, lateRows{step: step, found: found})
	}
}

// lookForRow notes and returns what became of one row. hasCopy says that another call has put the same row there.
func (f *follower) lookForRow(step Step, cells []records.Cell, hasCopy bool) State {
	if hasCopy && step.Outcome == run.Refused {
		return Needless
	}
	row, answer := f.takeNew(cells)
	state, hidden := Absent, step.Read.Value.Hidden
	switch {
	case answer == records.Same && hasCopy:
		f.report(Fault{Kind: Doubled, Call: step.Index, Row: row})
		f.Made = append(f.Made, row)
		return Faulty
	case answer == records.Same:
		f.Made, f.Confirmed, state = append(f.Made, row), f.Confirmed+1, Shown
	case hidden != nil:
		state = Unread
	case hasCopy && answer == records.Different:
		state = Needless
	case step.Unanswered() && f.doubtOfAbsence(step, answer) != NoDoubt:
		state = Unread
	}
	f.land(step.Index, state, hidden)
	return state
}

func shownIf(isThere bool) State {
	if isThere {
		return Shown
	}
	return Absent
}

// lookForChanged looks at the rows that a call was to change or delete.
func (f *follower) lookForChanged(step Step) {
	for _, sent := range step.Records.Rows {
		later := f.byKey[f.keyOf(step, sent)]
		if later != nil && later.isDeleted && later.last.Index > step.Index {
			continue
		}
		found, why := f.rowsNamed(step, sent)
		switch {
		case why != nil:
			f.land(step.Index, Unread, why)
		case step.Records.Operation == run.DeleteRows:
			f.land(step.Index, shownIf(len(found) == 0), nil)
		case len(found) == 0:
			f.land(step.Index, Absent, nil)
		default:
			f.lookForValues(step, sent, found, later)
		}
	}
}

// rowsNamed returns the stored rows that a sent one stands for, or why they cannot be told.
func (f *follower) rowsNamed(step Step, sent run.SentRow) ([]records.Row, *evidence.Problem) {
	if sent.ID != "" {
		row, why := f.find(sent.ID)
		if why != nil && why.Cause == evidence.NotFound {
			return nil, nil
		}
		return []records.Row{row}, why
	}
	picked, isClear := f.pick(f.cells(sent.Where))
	switch {
	case !isClear:
		return nil, &evidence.Problem{Cause: evidence.Ambiguous}
	case len(picked) == 0:
		return nil, step.Read.Value.Hidden
	}
	return picked, nil
}

// lookForValues leaves out the fields that a later call has set again. later may be nil.
func (f *follower) lookForValues(step Step, sent run.SentRow, found []records.Row, later *expectation) {
	if len(sent.Untold) > 0 || len(sent.Values) == 0 {
		f.land(step.Index, Unread, nil)
	}
	for _, cell := range f.cells(sent.Values) {
		extends := step.Records.Operation == run.ExtendRows
		if later != nil && !extends && later.wasSetAfter(cell.Field.Name, step.Index) {
			continue
		}
		cell.Field.Grows = cell.Field.Grows || extends
		for _, row := range found {
			f.land(step.Index, f.stateOf(cell, row), nil)
		}
	}
}

// stateOf says whether a row shows one value of a failed call.
func (f *follower) stateOf(cell records.Cell, row records.Row) State {
	answer := f.Comparer.Compare(cell.Value, cell.Field.ValueIn(row), cell.Field)
	switch {
	case answer == records.Same:
		return Shown
	case answer == records.Unclear, f.mayBeHidden(cell.Field):
		return Unread
	}
	return Absent
}

func (e *expectation) wasSetAfter(field string, call int) bool {
	cell := e.cell(field)
	return cell != nil && cell.call > call
}
