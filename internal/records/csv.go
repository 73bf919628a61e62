package records

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// ErrTooLarge is returned for a table that is past [MaxRows] or [MaxCells].
var ErrTooLarge = phrase.Errorf("it has over 100,000 rows or over 2,000,000 cells")

// ParseCSV reads a grid whose cells are set apart by commas, semicolons or tabs. Lines end in \n.
func ParseCSV(text string) (Table, error) {
	// Excel names the separator in a first line of its own.
	if hint, rest, _ := strings.Cut(text, "\n"); len(hint) == len("sep=;") && strings.HasPrefix(hint, "sep=") {
		return parseCSV(rest, rune(hint[len(hint)-1]))
	}
	return parseCSV(text, separatorOf(text))
}

func newCSVReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	// People type 5" and `a, "b"` without a thought for quoting.
	reader.LazyQuotes, reader.TrimLeadingSpace = true, separator != '\t'
	return reader
}

func parseCSV(text string, separator rune) (Table, error) {
	grid, reader := newGrid(), newCSVReader(text, separator)
	for {
		start := reader.InputOffset()
		line, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return grid.Table, nil
		}
		if err != nil {
			return Table{}, err
		}
		number, _ := reader.FieldPos(0)
		if leavesQuoteOpen(text[start:reader.InputOffset()], line) {
			return Table{}, &csv.ParseError{StartLine: number, Line: number, Err: phrase.Errorf("a quotation mark is never closed")}
		}
		grid.add(number, len(line), func(column int) Value { return cellOf(line[column], separator) })
		if grid.isTooLarge() {
			return Table{}, ErrTooLarge
		}
	}
}

// leavesQuoteOpen finds a cell that has swallowed the lines after it, which would hide their rows.
func leavesQuoteOpen(source string, cells []string) bool {
	return strings.Count(source, `"`)%2 == 1 && strings.Contains(strings.Join(cells, ""), "\n")
}

// decimalComma matches a number such as 1.200,50. With exactly three digits after the comma and no dot, it could be thousands.
var decimalComma = regexp.MustCompile(`^-?((0|[1-9]\d*),(\d\d?|\d{4,})|0,\d+|[1-9]\d{0,2}(\.\d{3})+,\d+)$`)

// cellOf reads a decimal comma where semicolons set the cells apart, since that is why they do.
func cellOf(text string, separator rune) Value {
	if separator == ';' && decimalComma.MatchString(text) {
		number := NumberOf(strings.NewReplacer(".", "", ",", ".").Replace(text))
		number.Also = []string{text}
		return number
	}
	return TypedOf(text)
}

// separatorOf returns the mark that cuts most of the first lines into the same number of cells.
func separatorOf(text string) rune {
	const sample = 50
	best, bestLines := ',', 0
	for _, separator := range "\t;," {
		reader, linesByWidth, total := newCSVReader(text, separator), map[int]int{}, 0
		for ; total < sample; total++ {
			line, err := reader.Read()
			if err != nil {
				break
			}
			linesByWidth[len(line)]++
		}
		for width, lines := range linesByWidth {
			if width > 1 && lines > bestLines && linesByWidth[1]*2 <= total {
				best, bestLines = separator, lines
			}
		}
	}
	return best
}
