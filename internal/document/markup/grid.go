package markup

import "github.com/acceptcheck/acceptcheck/internal/document"

// maxSpan bounds colspan and rowspan; Feishu's tables have at most 100 columns.
const maxSpan = 100

// grid collects a table's cells by row and column. A table inside a cell is only more text in that cell.
type grid struct {
	depth   int
	rows    [][]document.Text
	current int   // the column of the cell being read, or -1
	covered []int // by column, the first row that no merged cell above covers
}

func (g *grid) begin() {
	if g.depth == 0 {
		*g = grid{current: -1}
	}
	g.depth++
}

func (g *grid) nextRow() {
	if g.depth == 1 {
		g.rows, g.current = append(g.rows, nil), -1
	}
}

// nextCell starts a cell, and returns how many places in the row that took.
func (g *grid) nextCell(across, down int) int {
	if g.depth != 1 {
		return 0
	}
	if len(g.rows) == 0 {
		g.nextRow()
	}
	y := len(g.rows) - 1
	before := len(g.rows[y])
	for g.current = before; g.current < len(g.covered) && g.covered[g.current] > y; {
		g.current++
	}
	end := g.current + min(max(across, 1), maxSpan)
	g.rows[y] = append(g.rows[y], make([]document.Text, end-before)...)
	g.covered = append(g.covered, make([]int, max(end-len(g.covered), 0))...)
	for x := g.current; x < end; x++ {
		g.covered[x] = y + min(down, maxSpan)
	}
	return end - before
}

// write adds a line to the cell being read, and reports whether there is one.
func (g *grid) write(line document.Text) bool {
	if g.current < 0 {
		return false
	}
	cell := &g.rows[len(g.rows)-1][g.current]
	*cell = cell.AddLine(line)
	return true
}

// end returns the rows when the outermost table ends.
func (g *grid) end() [][]document.Text {
	if g.depth--; g.depth > 0 {
		return nil
	}
	return g.rows
}
