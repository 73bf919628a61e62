package draft

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// cellPosition is an offset in the key of one cell.
type cellPosition struct{ row, column, offset int }

// cellsOf returns the cells in which a place within a table starts and ends.
func cellsOf(p place) (start, end cellPosition) {
	offset := 0
	for y, row := range p.in.Parts[p.first].Rows {
		for x, cell := range row {
			size := len(keyOfText(cell))
			if offset <= p.from && p.from < offset+size {
				start = cellPosition{row: y, column: x, offset: p.from - offset}
			}
			if offset < p.to && p.to <= offset+size {
				end = cellPosition{row: y, column: x, offset: p.to - offset}
			}
			offset += size
		}
	}
	return start, end
}

// span says how a place covers a table.
type span struct {
	table      document.Block
	start, end cellPosition
}

func spanOf(p place) span {
	s := span{table: p.in.Parts[p.first].Block}
	s.table.Rows = slices.Clone(s.table.Rows)
	s.start, s.end = cellsOf(p)
	return s
}

func (s span) isWholeCells() bool {
	return s.start.offset == 0 && s.end.offset == len(keyOfText(s.table.Rows[s.end.row][s.end.column]))
}

func (s span) isWholeRows() bool {
	before, after := s.table.Rows[s.start.row][:s.start.column], s.table.Rows[s.end.row][s.end.column+1:]
	return s.isWholeCells() && len(withoutEmptyEnd(before)) == 0 && len(withoutEmptyEnd(after)) == 0
}

// replaceInTable follows an edit to some rows, to some cells of one row, or to words in one cell.
func (e edit) replaceInTable(p place) ([]Part, bool) {
	s, rows := spanOf(p), e.content.rows()
	selectsCells := !p.isLiteral && e.selected.rows() != nil
	isOneRow := s.start.row == s.end.row
	switch {
	case selectsCells && s.isWholeRows() && (rows != nil || strings.TrimSpace(e.Content) == ""):
		s.table.Rows = slices.Replace(s.table.Rows, s.start.row, s.end.row+1, s.padded(rows)...)
	case selectsCells && s.isWholeCells() && isOneRow && len(rows) == 1 && len(rows[0]) == s.end.column-s.start.column+1:
		s.replaceCells(rows[0]...)
	case !selectsCells && isOneRow && s.start.column == s.end.column && rows == nil:
		s.replaceCells(e.replaceInCell(p, s))
	default:
		return nil, false
	}
	return []Part{e.madeFrom(s.table, p.parts())}, true
}

func (e edit) replaceInCell(p place, s span) document.Text {
	before, within, after := cut(s.table.Rows[s.start.row][s.start.column], s.start.offset, s.end.offset)
	before, after = e.withoutSelectedSpace(before, after)
	var words document.Text
	for _, block := range e.Blocks {
		words = words.AddLine(block.AsCellText())
	}
	if e.content.isOneLine() && e.content.namesKind() && holdsWords(e.Blocks[0]) { // in a cell, "-" and "1." are words
		words = document.Plain(strings.TrimSpace(e.Content))
	}
	if p.isLiteral {
		words = e.styled(within, words)
	}
	return slices.Concat(before, document.Plain(leadingSpace(e.Content)), words, document.Plain(trailingSpace(e.Content)), after)
}

func (s span) replaceCells(cells ...document.Text) {
	row := slices.Clone(s.table.Rows[s.start.row])
	copy(row[s.start.column:], cells)
	s.table.Rows[s.start.row] = row
}

// padded gives rows the table's width.
func (s span) padded(rows [][]document.Text) [][]document.Text {
	width := len(s.table.Rows[0])
	for y, row := range rows {
		rows[y] = slices.Concat(row, make([]document.Text, max(width-len(row), 0)))
	}
	return rows
}

// insertRows follows an edit that puts rows before or after the row of a place, and reports whether it was one.
func (e edit) insertRows(p place, isAfter bool) (table Part, isFollowed bool) {
	if e.Opaque || p.first != p.last || p.in.Parts[p.first].Kind != document.Table || !e.content.looksLikeRows() {
		return table, false
	}
	s, rows := spanOf(p), e.content.rows()
	at := s.start.row
	if isAfter {
		at = s.end.row + 1
	}
	s.table.Rows = slices.Insert(s.table.Rows, at, s.padded(rows)...)
	return e.madeFrom(s.table, p.parts()), rows != nil
}
