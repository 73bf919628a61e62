package checks

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
)

// neighbouringEdits groups the differences that follow one another with no unchanged text between them.
// The comparison may take a block that grew much for one that was removed and another that was added.
func neighbouringEdits(differences []compare.Difference) (groups [][]compare.Difference) {
	for i, diff := range differences {
		if i == 0 || !isEdit(diff) || !isEdit(differences[i-1]) || !differences[i-1].Touches(diff) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], diff)
	}
	return groups
}

// isEdit reports whether a difference is one of words, and not of their place or their blocks.
func isEdit(diff compare.Difference) bool {
	return diff.Kind != compare.Moved && diff.Kind != compare.Restructured
}

// onlyAdd reports whether all the accepted blocks of some neighbouring edits still stand among the present ones, in their order.
func onlyAdd(edits ...compare.Difference) bool {
	var accepted, now []document.Block
	for _, diff := range edits {
		if !isEdit(diff) {
			return false
		}
		before, after := diff.Blocks()
		accepted, now = append(accepted, before...), append(now, after...)
	}
	return standInOrder(accepted, now, keepsBlock)
}

// standInOrder reports whether each accepted item is kept by a present one of its own, in the same order.
func standInOrder[T any](accepted, now []T, keeps func(accepted, now T) bool) bool {
	for _, item := range accepted {
		at := slices.IndexFunc(now, func(present T) bool { return keeps(item, present) })
		if at < 0 {
			return false
		}
		now = now[at+1:]
	}
	return true
}

// keepsBlock reports whether a block, or a row of a table, still says all that it said.
func keepsBlock(accepted, now document.Block) bool {
	isSameKind := accepted.Kind == now.Kind && accepted.Level == now.Level && accepted.Object == now.Object
	if !isSameKind || accepted.Depth != now.Depth || accepted.Source != now.Source {
		return false
	}
	// This spares taking a long block apart once for each of many short ones.
	if len(now.Text.String()) < len(accepted.Text.String())/2 {
		return false
	}
	switch accepted.Kind {
	case document.Code:
		return standInOrder(linesOfCode(accepted), linesOfCode(now), func(a, b string) bool { return a == b })
	case document.Table:
		return keepsCells(accepted.Rows[0], now.Rows[0])
	}
	return keepsText(accepted.Text, now.Text)
}

// linesOfCode keeps each line's indentation, which may be part of what it means.
func linesOfCode(code document.Block) (lines []string) {
	for line := range strings.Lines(code.Text.String()) {
		if line = strings.TrimRight(line, " \t\r\n"); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func keepsCells(accepted, now []document.Text) bool {
	for x, cell := range accepted {
		var present document.Text
		if x < len(now) {
			present = now[x]
		}
		if !keepsText(cell, present) {
			return false
		}
	}
	return true
}
