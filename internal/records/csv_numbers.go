package records

import (
	"regexp"
	"strings"
	"unicode"
)

// commaNumber matches a number as it is written where the comma is the decimal mark: 1200,5 or 1.200,50 or 15 300.
var commaNumber = regexp.MustCompile(`^-?(0|[1-9]\d*|[1-9]\d{0,2}([.\p{Zs}]\d{3})+)(,\d+)?$`)

// commaToPoint rewrites such a number as JSON has it.
func commaToPoint(r rune) rune {
	switch {
	case r == ',':
		return '.'
	case r == '.' || unicode.IsSpace(r):
		return -1
	}
	return r
}

// withDecimalCommas reads decimal commas where semicolons set the cells apart, since that is why they do.
// 1,200 and 1.200 can each be read in two ways, and go by the other cells of their column.
func withDecimalCommas(grid Table, separator rune) Table {
	if separator != ';' {
		return grid
	}
	columns := columnsWithDecimalComma(grid)
	for _, row := range grid.Rows {
		for column, cell := range row.Values {
			text := strings.TrimSpace(cell.Text)
			if columns[column] && strings.ContainsFunc(text, isNumberMark) && commaNumber.MatchString(text) {
				row.Values[column] = Value{Kind: Number, Text: strings.Map(commaToPoint, text), Also: []string{text}}
			}
		}
	}
	return grid
}

func isNumberMark(r rune) bool { return commaToPoint(r) != r }

// columnsWithDecimalComma finds the columns in which some comma cannot be one between thousands.
func columnsWithDecimalComma(grid Table) map[string]bool {
	columns := map[string]bool{}
	for _, row := range grid.Rows {
		for column, cell := range row.Values {
			text := strings.TrimSpace(cell.Text)
			if !columns[column] && strings.Contains(text, ",") {
				columns[column] = commaNumber.MatchString(text) && !typedNumber.MatchString(text)
			}
		}
	}
	return columns
}
