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

// Cell is one cell of a [Table].
type Cell struct {
	Text string
	// Outcome is the verdict or the status whose colour the text takes, if any.
	Outcome string
}

// VerdictCell returns a verdict's name in its colour.
func (s Style) VerdictCell(verdict receipt.Verdict) Cell {
	return Cell{Text: s.Verdict(verdict), Outcome: string(verdict)}
}

// StatusCell returns a status's name in its colour.
func (s Style) StatusCell(status receipt.Status) Cell {
	return Cell{Text: s.Status(status), Outcome: string(status)}
}

// Row adds a row.
func (t *Table) Row(cells ...Cell) {
	for i := range cells {
		cells[i].Text = receipt.Inert(t.Hide(cells[i].Text))
	}
	t.rows = append(t.rows, cells)
}

// Line adds a row without colour.
func (t *Table) Line(texts ...string) { t.Row(plainCells(texts)...) }

// Marked adds a row of which only the first cell has a colour.
func (t *Table) Marked(mark Cell, texts ...string) {
	t.Row(append([]Cell{mark}, plainCells(texts)...)...)
}

func plainCells(texts []string) []Cell {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = text
	}
	return cells
}

// gap is the space between two columns.
const gap = 2

func (t *Table) String() string {
	widths := t.columnWidths()
	var out strings.Builder
	for _, row := range t.rows {
		padded, last := row[:len(row)-1], row[len(row)-1]
		start, margin := t.Indent, len(t.Indent)
		for i, cell := range padded {
			start += t.paint(cell) + strings.Repeat(" ", widths[i]+gap-uniseg.StringWidth(cell.Text))
			margin += widths[i] + gap
		}
		for _, line := range fold(last.Text, t.Width-margin) {
			painted := t.paint(Cell{Text: line, Outcome: last.Outcome})
			out.WriteString(strings.TrimRight(start+painted, " ") + "\n")
			start = strings.Repeat(" ", margin)
		}
	}
	return out.String()
}

// columnWidths leaves out the last cell of each row, which is not padded.
func (t *Table) columnWidths() []int {
	var widths []int
	for _, row := range t.rows {
		for i, cell := range row[:len(row)-1] {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], uniseg.StringWidth(cell.Text))
		}
	}
	return widths
}

func (t *Table) paint(cell Cell) string {
	if cell.Outcome == "" {
		return cell.Text
	}
	return t.Paint(cell.Outcome, cell.Text)
}

// narrowest is the width below which folding makes text harder to read, not easier.
const narrowest = 30

// fold breaks text into lines of at most a width. A piece that is wider gets a line of its own.
func fold(text string, width int) []string {
	if width < narrowest {
		return []string{text}
	}
	var lines []string
	line := ""
	for _, piece := range unbreakablePieces(text) {
		fits := uniseg.StringWidth(strings.TrimRight(line+piece, " ")) <= width
		if line != "" && !fits {
			lines = append(lines, line)
			line = ""
		}
		line += piece
	}
	return append(lines, line)
}

// unbreakablePieces cuts text where Unicode allows a line to break. It never cuts a link, which must stay whole to be opened.
func unbreakablePieces(text string) []string {
	const atStart = -1 // uniseg's state for text that has nothing before it
	var pieces []string
	state := atStart
	for text != "" {
		var piece string
		if strings.HasPrefix(text, "http") {
			piece, _, _ = strings.Cut(text, " ")
			text, state = text[len(piece):], atStart
		} else {
			piece, text, _, state = uniseg.FirstLineSegmentInString(text, state)
		}
		pieces = append(pieces, piece)
	}
	return pieces
}
