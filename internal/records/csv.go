package records

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// ErrTooLarge is returned for a table that is past [MaxRows] or [MaxCells].
var ErrTooLarge = errors.New("it has over 100,000 rows or over 2,000,000 cells")

// maxRowBytes bounds one row of a CSV file. The reader takes some forty bytes for each cell, however empty.
const maxRowBytes = 4 * input.MiB

var errLongRow = errors.New("a row is over 4 MiB long")

// ParseCSV reads a grid whose cells are set apart by commas, semicolons or tabs. Lines end in \n.
func ParseCSV(text string) (Table, error) {
	// Excel names the separator in a first line of its own.
	if hint, rest, _ := strings.Cut(text, "\n"); len(hint) == len("sep=;") && strings.HasPrefix(hint, "sep=") {
		return parseCSV(rest, rune(hint[len(hint)-1]))
	}
	return parseCSV(text, separatorOf(text))
}

func newCSVReader(source io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(source)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	// People type 5" and `a, "b"` without a thought for quoting.
	reader.LazyQuotes, reader.TrimLeadingSpace = true, separator != '\t'
	return reader
}

func parseCSV(text string, separator rune) (Table, error) {
	source := &io.LimitedReader{R: strings.NewReader(text)}
	grid, reader := newGrid(), newCSVReader(source, separator)
	for {
		source.N = maxRowBytes
		start := reader.InputOffset()
		line, err := reader.Read()
		switch {
		case source.N == 0:
			return Table{}, errLongRow
		case errors.Is(err, io.EOF):
			return withDecimalCommas(grid.Table, separator), nil
		case err != nil:
			return Table{}, err
		}
		number, _ := reader.FieldPos(0)
		if leavesQuoteOpen(text[start:reader.InputOffset()], line) {
			return Table{}, &csv.ParseError{StartLine: number, Line: number, Err: errors.New("a quotation mark is never closed")}
		}
		grid.add(number, len(line), func(column int) Value { return TypedOf(line[column]) })
		if grid.isTooLarge() {
			return Table{}, ErrTooLarge
		}
	}
}

// leavesQuoteOpen finds a cell that has swallowed the lines after it, which would hide their rows.
func leavesQuoteOpen(source string, cells []string) bool {
	return strings.Count(source, `"`)%2 == 1 && strings.Contains(strings.Join(cells, ""), "\n")
}

// separatorOf returns the mark that cuts most of the first lines into the same number of cells.
func separatorOf(text string) rune {
	const sample = 50
	best, bestLines := ',', 0
	for _, separator := range "\t;," {
		reader := newCSVReader(strings.NewReader(text[:min(len(text), maxRowBytes)]), separator)
		linesByWidth, total := map[int]int{}, 0
		for ; total < sample; total++ {
			line, err := reader.Read()
			if err != nil {
				break
			}
			linesByWidth[len(line)]++
		}
		cutsMostLines := linesByWidth[1]*2 <= total
		for width, lines := range linesByWidth {
			if cutsMostLines && width > 1 && lines > bestLines {
				best, bestLines = separator, lines
			}
		}
	}
	return best
}
