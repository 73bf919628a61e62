package render

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// Table lines up columns of untrusted text, wide characters included. The last column is folded to the terminal.
type Table struct {
	Style
	Indent string
	rows   [][]Cell
}

// Cell is text, and the verdict or status whose colour it takes, if any.
type Cell struct{ Text, Outcome string }

// Row adds a row.
func (t *Table) Row(cells ...Cell) {
	for i := range cells {
		cells[i].Text = receipt.Inert(t.Hide(cells[i].Text))
	}
	t.rows = append(t.rows, cells)
}

// Line adds a row without colour.
func (t *Table) Line(texts ...string) {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = text
	}
	t.Row(cells...)
}

func (t *Table) String() string {
	var widths []int
	for _, row := range t.rows {
		for i, cell := range row[:len(row)-1] {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], uniseg.StringWidth(cell.Text))
		}
	}
	var out strings.Builder
	for _, row := range t.rows {
		line, margin := t.Indent, len(t.Indent)
		for i, cell := range row[:len(row)-1] {
			line += t.paint(cell) + strings.Repeat(" ", widths[i]+2-uniseg.StringWidth(cell.Text))
			margin += widths[i] + 2
		}
		last := row[len(row)-1]
		for _, last.Text = range fold(last.Text, t.Width-margin) {
			out.WriteString(strings.TrimRight(line+t.paint(last), " ") + "\n")
			line = strings.Repeat(" ", margin)
		}
	}
	return out.String()
}

func (t *Table) paint(cell Cell) string {
	if cell.Outcome == "" {
		return cell.Text
	}
	return t.Paint(cell.Outcome, cell.Text)
}

// narrowest is the width below which folding makes text harder to read, not easier.
const narrowest = 30

// fold breaks text where Unicode allows, but never inside a link, which must stay one piece to be opened.
func fold(text string, width int) []string {
	if width < narrowest {
		return []string{text}
	}
	lines := []string{""}
	for state := -1; text != ""; {
		var piece string
		if end := strings.IndexByte(text+" ", ' '); strings.HasPrefix(text, "http") {
			piece, text, state = text[:end], text[end:], -1
		} else {
			piece, text, _, state = uniseg.FirstLineSegmentInString(text, state)
		}
		if last := &lines[len(lines)-1]; *last == "" || uniseg.StringWidth(strings.TrimRight(*last+piece, " ")) <= width {
			*last += piece
		} else {
			lines = append(lines, piece)
		}
	}
	return lines
}
