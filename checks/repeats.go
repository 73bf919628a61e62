package checks

import (
	"strings"
	"unicode/utf8"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Three blocks in a row, of this many characters together, do not repeat by chance.
const (
	repeatBlocks = 3
	repeatLength = 50
)

// line is a block that shows something, reduced to what tells it from another.
type line struct {
	identity string
	// index is its place among all the blocks, and length the number of its characters.
	index, length int
}

// firstRepeat returns where a run of blocks begins to stand for the second time, or -1.
func firstRepeat(blocks []document.Block) int {
	var lines []line
	for i, block := range blocks {
		if !block.IsBlank() {
			lines = append(lines, line{identity: identity(block), index: i, length: utf8.RuneCountInString(strings.TrimSpace(block.String()))})
		}
	}
	firstSeen := make(map[[repeatBlocks]string]int, len(lines))
	for n := 0; n+repeatBlocks <= len(lines); n++ {
		start := [repeatBlocks]string{lines[n].identity, lines[n+1].identity, lines[n+2].identity}
		first, seen := firstSeen[start]
		if !seen {
			firstSeen[start] = n
		} else if isLongRepeat(lines[first:n], lines[n:]) {
			return lines[n].index
		}
	}
	return -1
}

// isLongRepeat reports whether two stretches begin alike for long enough to rule out chance.
func isLongRepeat(earlier, later []line) bool {
	length := 0
	for n := range min(len(earlier), len(later), repeatLength) {
		if earlier[n].identity != later[n].identity {
			return false
		}
		length += later[n].length
		if n+1 >= repeatBlocks && length >= repeatLength {
			return true
		}
	}
	return false
}

func identity(block document.Block) string {
	parts := []string{string(block.Kind), block.Tick(), document.Normalize(block.String())}
	for span := range document.Links([]document.Block{block}) {
		parts = append(parts, span.Link)
	}
	return strings.Join(parts, "\x00")
}
