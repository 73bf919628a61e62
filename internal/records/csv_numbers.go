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
// 1,200 and 1.200 can each be read in two ways. They go by the other cells of their column, or else by those of the file.
func withDecimalCommas(grid Table, separator rune) Table {
	if separator != ';' {
		return grid
	}
	hasComma, hasPoint := columnsByDecimalMark(grid)
	if len(hasComma) == 0 {
		return grid
	}
	for _, row := range grid.Rows {
		for column, cell := range row.Values {
			text := strings.TrimSpace(cell.Text)
			takesComma := hasComma[column] || !hasPoint[column]
			if takesComma && commaNumber.MatchString(text) && strings.Map(commaToPoint, text) != text {
				row.Values[column] = Value{Kind: Number, Text: strings.Map(commaToPoint, text), Also: []string{text}}
			}
		}
	}
	return grid
}

// columnsByDecimalMark finds the columns that have a number which can be read in only one of the two ways.
func columnsByDecimalMark(grid Table) (hasComma, hasPoint map[string]bool) {
	hasComma, hasPoint = map[string]bool{}, map[string]bool{}
	for _, row := range grid.Rows {
		for column, cell := range row.Values {
			text := strings.TrimSpace(cell.Text)
			if !strings.ContainsAny(text, ",.") {
				continue
			}
			fitsComma, fitsPoint := commaNumber.MatchString(text), typedNumber.MatchString(text)
			if fitsComma && !fitsPoint && strings.Contains(text, ",") {
				hasComma[column] = true
			}
			if fitsPoint && !fitsComma {
				hasPoint[column] = true
			}
		}
	}
	return hasComma, hasPoint
}
