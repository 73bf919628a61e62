package blocks

import (
	"slices"
)

const (
	maxColumns         = 100
	maxCells           = 2000
	minColumnWidth     = 50
	defaultColumnWidth = 100
)

// tableProperty is the shape of a table. Its cells are the table's children, row by row.
type tableProperty struct {
	Rows         int   `json:"row_size"`
	Columns      int   `json:"column_size"`
	Widths       []int `json:"column_width,omitempty"`
	HeaderRow    bool  `json:"header_row"`
	HeaderColumn bool  `json:"header_column,omitempty"`
	// Spans has an entry for each cell on the wire. In a block it is nil, and merged says the same.
	Spans []span `json:"merge_info"`

	merged []area
}

type span struct {
	Rows    int `json:"row_span"`
	Columns int `json:"col_span"`
}

// position is a cell, or only its row or its column.
type position struct {
	Row    int `json:"row_index"`
	Column int `json:"column_index"`
}

// area is a rectangle of cells. Bottom and Right are the first row and column outside it.
type area struct {
	Top    int `json:"row_start_index"`
	Bottom int `json:"row_end_index"`
	Left   int `json:"column_start_index"`
	Right  int `json:"column_end_index"`
}

func (a area) overlaps(b area) bool {
	sharesRows := a.Top < b.Bottom && b.Top < a.Bottom
	sharesColumns := a.Left < b.Right && b.Left < a.Right
	return sharesRows && sharesColumns
}

func (a area) contains(b area) bool {
	holdsRows := a.Top <= b.Top && b.Bottom <= a.Bottom
	holdsColumns := a.Left <= b.Left && b.Right <= a.Right
	return holdsRows && holdsColumns
}

// isRange reports whether start and end select at least one of so many rows or columns, and nothing else.
func isRange(start, end, count int) bool { return 0 <= start && start < end && end <= count }

func (t tableProperty) checkSize() error {
	switch {
	case t.Rows < 1 || t.Columns < 1:
		return ErrInvalid
	case t.Columns > maxColumns:
		return ErrColumns
	case t.Rows > maxCells/t.Columns:
		return ErrCells
	}
	return nil
}

// withSpans returns the property as the API writes it. The top left cell of a merged area carries its size.
func (t tableProperty) withSpans() tableProperty {
	t.Spans = slices.Repeat([]span{{Rows: 1, Columns: 1}}, t.Rows*t.Columns)
	for _, a := range t.merged {
		t.Spans[a.Top*t.Columns+a.Left] = span{Rows: a.Bottom - a.Top, Columns: a.Right - a.Left}
	}
	return t
}

// widths returns a new list with the width of each column.
func (t tableProperty) widths() []int {
	widths := slices.Repeat([]int{defaultColumnWidth}, t.Columns)
	copy(widths, t.Widths)
	return widths
}

func emptyCells(count int) []*Block {
	cells := make([]*Block, count)
	for i := range cells {
		cells[i] = New(Cell, nil, emptyText())
	}
	return cells
}
