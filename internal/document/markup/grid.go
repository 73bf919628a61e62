package markup

import "github.com/acceptcheck/acceptcheck/internal/document"

const (
	// maxSpan bounds colspan and rowspan; Feishu's tables have at most 100 columns.
	maxSpan  = 100
	noColumn = -1
)

// grid collects a table's cells by row and column. A table inside a cell is only more text in that cell.
type grid struct {
	// depth counts the open tables.
	depth int
	rows  [][]document.Text
	// column is that of the cell being read, or noColumn.
	column int
	// freeFrom holds, by column, the first row that no merged cell above covers.
	freeFrom []int
	// size counts the cells of all tables so far.
	size int
}

func (g *grid) begin() {
	if g.depth == 0 {
		g.rows, g.column, g.freeFrom = nil, noColumn, nil
	}
	g.depth++
}

func (g *grid) nextRow() {
	if g.depth == 1 {
		g.rows, g.column = append(g.rows, nil), noColumn
	}
}

// nextCell starts a cell that spans so many columns and rows. The places that merged cells cover become empty cells.
func (g *grid) nextCell(columns, rows int) {
	if g.depth != 1 {
		return
	}
	if len(g.rows) == 0 {
		g.nextRow()
	}
	y := len(g.rows) - 1
	g.column = len(g.rows[y])
	for g.column < len(g.freeFrom) && g.freeFrom[g.column] > y {
		g.column++
	}

	end := g.column + min(max(columns, 1), maxSpan)
	added := end - len(g.rows[y])
	g.rows[y] = append(g.rows[y], make([]document.Text, added)...)
	g.size += added

	g.freeFrom = append(g.freeFrom, make([]int, max(end-len(g.freeFrom), 0))...)
	for x := g.column; x < end; x++ {
		g.freeFrom[x] = y + min(rows, maxSpan)
	}
}

func (g *grid) inCell() bool { return g.depth > 0 && g.column != noColumn }

// write adds a line to the cell being read.
func (g *grid) write(line document.Text) {
	cell := &g.rows[len(g.rows)-1][g.column]
	*cell = cell.AddLine(line)
}

// end returns the rows when the outermost table ends, and nil when one inside it does.
func (g *grid) end() [][]document.Text {
	g.depth--
	if g.depth > 0 {
		return nil
	}
	return g.rows
}
