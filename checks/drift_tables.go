package checks

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// boxClearer clears the boxes in a table, where they are part of a cell's text.
var boxClearer = strings.NewReplacer("[x]", "[ ]", "[X]", "[ ]")

func withClearedBoxes(rows [][]document.Text) [][]document.Text {
	cleared := make([][]document.Text, len(rows))
	for y, row := range rows {
		for _, cell := range row {
			cell = slices.Clone(cell)
			for i := range cell {
				cell[i].Text = boxClearer.Replace(cell[i].Text)
			}
			cleared[y] = append(cleared[y], cell)
		}
	}
	return cleared
}

// dropInsertedColumns takes the columns that were put among the accepted ones out of the present tables.
// They would otherwise make every row look changed. The nth table is set only beside the nth accepted one.
func dropInsertedColumns(accepted, now []document.Block) {
	var headers [][]document.Text
	for _, block := range accepted {
		if len(block.Rows) > 0 {
			headers = append(headers, block.Rows[0])
		}
	}
	for i := range now {
		if len(now[i].Rows) == 0 || len(headers) == 0 {
			continue
		}
		if kept, isWidened := findColumns(headers[0], now[i].Rows[0]); isWidened {
			now[i].Rows = onlyColumns(now[i].Rows, kept)
		}
		headers = headers[1:]
	}
}

// findColumns returns where the cells of an accepted header stand in a wider one, if they all do, in their order.
func findColumns(accepted, now []document.Text) (at []int, isWidened bool) {
	for x, cell := range now {
		if len(at) < len(accepted) && document.Normalize(cell.String()) == document.Normalize(accepted[len(at)].String()) {
			at = append(at, x)
		}
	}
	return at, len(at) == len(accepted) && len(now) > len(accepted)
}

func onlyColumns(rows [][]document.Text, columns []int) [][]document.Text {
	narrowed := make([][]document.Text, len(rows))
	for y, row := range rows {
		for _, x := range columns {
			if x < len(row) {
				narrowed[y] = append(narrowed[y], row[x])
			}
		}
	}
	return narrowed
}
