package conversion

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// row is a table's row.
type row = []document.Text

// headerTree holds the drafted tables' headers. Each step down the tree is one cell.
type headerTree struct {
	next map[string]*headerTree
	// isWhole says that a drafted header ends here.
	isWhole bool
}

func (t *headerTree) add(header row) {
	for _, cell := range header {
		name := cellName(cell)
		if t.next == nil {
			t.next = map[string]*headerTree{}
		}
		if t.next[name] == nil {
			t.next[name] = &headerTree{}
		}
		t = t.next[name]
	}
	t.isWhole = true
}

// follow returns where the cells lead from t, or nil if no drafted header goes on that way.
func (t *headerTree) follow(cells row) *headerTree {
	for _, cell := range cells {
		if t == nil {
			break
		}
		t = t.next[cellName(cell)]
	}
	return t
}

func (t *headerTree) holds(header row) bool {
	end := t.follow(header)
	return end != nil && end.isWhole
}

func cellName(cell document.Text) string { return document.Letters(cell.String()) }

// joinWideTables puts a table together that was stored as several, each with the first column and some of the others.
// Stored tables are joined only if their headers add up to a drafted one.
func (r *Reading) joinWideTables() {
	drafted := &headerTree{}
	for _, block := range r.Draft {
		if hasHeader(block) {
			drafted.add(block.Rows[0])
		}
	}
	var side []Block
	for rest := r.Stored; len(rest) > 0; {
		rows, used, isJoined := joinColumns(rest, drafted)
		if isJoined {
			table := Block{Block: rest[0].Block, First: rest[0].First, Last: rest[used-1].Last, Rejoined: true}
			table.edit().Rows = rows
			side = append(side, table)
		} else {
			side = append(side, rest[:used]...)
		}
		rest = rest[used:]
	}
	r.Stored = side
}

func hasHeader(b Block) bool {
	return b.Kind == document.Table && len(b.Rows) > 0 && len(b.Rows[0]) > 0
}

// joinColumns tries to make one drafted table of the tables that blocks start with.
// Whether or not it can, used is how many blocks need not be tried again, and is at least 1.
func joinColumns(blocks []Block, drafted *headerTree) (rows []row, used int, isJoined bool) {
	if !hasHeader(blocks[0]) {
		return nil, 1, false
	}
	rows, used = longTable(blocks)
	width, place := len(rows[0]), drafted.follow(rows[0])
	for place != nil {
		part, size := longTable(blocks[used:])
		// A part that was drafted as a table of its own stays one.
		if len(part) != len(rows) || len(part[0]) < 2 || drafted.holds(part[0]) {
			break
		}
		further := place.follow(part[0][1:])
		if further == nil {
			break
		}
		for y := range rows {
			rows[y] = extendRow(rows[y], width, part[y])
		}
		width, place, used, isJoined = width+len(part[0])-1, further, used+size, true
	}
	return rows, used, isJoined && place.isWhole
}

// longTable returns the rows of the table that blocks start with, and of those that go on below it under the same header.
// It passes over blank blocks. The rows may be appended to.
func longTable(blocks []Block) (rows []row, used int) {
	for n, block := range blocks {
		var more []row
		switch {
		case hasHeader(block) && rows == nil:
			more = block.Rows
		case hasHeader(block) && slices.EqualFunc(block.Rows[0], rows[0], sameCell):
			more = block.Rows[1:]
		case block.IsBlank():
			continue
		default:
			return rows, used
		}
		for _, cells := range more {
			rows = append(rows, slices.Clip(cells))
		}
		used = n + 1
	}
	return rows, used
}

// extendRow adds a later part's cells to a row that is width cells wide so far.
// The repeated first cell is dropped only if it does repeat. Otherwise it stays, and the row differs from the draft's.
func extendRow(cells row, width int, part row) row {
	cells = append(cells, make(row, max(width-len(cells), 0))...)
	if len(part) > 0 && sameCell(cells[0], part[0]) {
		part = part[1:]
	}
	return append(cells, part...)
}

// sameCell reports whether one stored cell repeats another, however each is cut into spans.
func sameCell(a, b document.Text) bool {
	looks := func(cell document.Text) []document.Span {
		var all []document.Span
		for _, span := range cell {
			if span.Kind == document.Picture {
				span.Link = "" // each copy is uploaded by itself
			}
			span.Text = ""
			all = append(all, span)
		}
		return slices.Compact(all)
	}
	if a.IsBlank() && b.IsBlank() {
		return true
	}
	return document.Normalize(a.String()) == document.Normalize(b.String()) && slices.Equal(looks(a), looks(b))
}
