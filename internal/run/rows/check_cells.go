package rows

import "github.com/acceptcheck/acceptcheck/internal/records"

// checkCells checks the values of a row that was found.
func (f *follower) checkCells(e *expectation, row records.Row) {
	e.isThere = true
	if e.isNew() {
		f.Made = append(f.Made, row)
	}
	faults := len(f.Faults)
	if e.isNew() && e.first.Records.Lossy && f.Stored.IsBlank(row) {
		f.report(Fault{Kind: Missing, Call: e.first.Index, Row: row})
	}
	for _, cell := range e.cells {
		if cell.isUntold {
			f.checkUntold(cell, row)
		} else {
			f.checkCell(cell, row)
		}
	}
	if len(f.Faults) == faults {
		f.Confirmed++
	}
}

// checkUntold checks what can be checked of a value that the log cannot tell: that something is there.
func (f *follower) checkUntold(cell *expectedCell, row records.Row) {
	switch {
	case !cell.Field.ValueIn(row).IsEmpty():
	case cell.ifEmpty == Doubtful && f.mayBeHidden(cell.Field):
		f.land(cell.call, Unread, f.Stored.Hidden)
	case cell.ifEmpty == Doubtful:
		f.report(Fault{Kind: Changed, Call: cell.call, Row: row, Field: cell.Field, Doubt: ValueUntold})
	default:
		f.land(cell.call, cell.ifEmpty, nil)
	}
}

func (f *follower) checkCell(cell *expectedCell, row records.Row) {
	name, got := cell.Field.Name, cell.Field.ValueIn(row)
	answer := f.Comparer.Compare(cell.Value, got, cell.Field)
	for _, other := range cell.others {
		answer = max(answer, f.Comparer.Compare(other, got, cell.Field))
	}
	fault := Fault{Kind: Changed, Call: cell.call, Row: row, Field: cell.Field, Want: cell.Value}
	switch {
	case answer == records.Same:
	case !f.hasField(name):
		f.reportNoField(cell.call, name, row)
	case got.IsEmpty() && f.mayBeHidden(cell.Field):
		f.land(cell.call, Unread, f.Stored.Hidden)
	case answer == records.Unclear:
		fault.Doubt = Incomparable
		f.report(fault)
	default:
		f.report(fault)
	}
}

// mayBeHidden reports whether a field could look empty only because its values are kept from the reader.
func (f *follower) mayBeHidden(field records.Field) bool {
	isEmpty, isKnown := f.emptyFields[field.Name]
	if !isKnown {
		isEmpty = f.hidesFields() && f.Stored.IsEmptyThroughout(field)
		f.emptyFields[field.Name] = isEmpty
	}
	return isEmpty
}
