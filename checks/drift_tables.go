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
// It changes the rows of now in place.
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
		for _, x := range slices.Backward(insertedColumns(headers[0], now[i].Rows[0])) {
			dropColumn(now[i].Rows, x)
		}
		headers = headers[1:]
	}
}

// insertedColumns returns where a header has new cells before the last accepted one. It returns none unless all those are there, in order.
func insertedColumns(accepted, now []document.Text) (inserted []int) {
	for x, cell := range now {
		if len(accepted) == 0 {
			break
		}
		if document.Normalize(cell.String()) == document.Normalize(accepted[0].String()) {
			accepted = accepted[1:]
		} else {
			inserted = append(inserted, x)
		}
	}
	if len(accepted) > 0 {
		return nil
	}
	return inserted
}

func dropColumn(rows [][]document.Text, x int) {
	for y, row := range rows {
		if x < len(row) {
			rows[y] = slices.Delete(row, x, x+1)
		}
	}
}
