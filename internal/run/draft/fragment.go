package draft

import (
	"regexp"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// fragment is a piece of a draft, as an edit selects or sends it. It may begin and end anywhere, even inside a block.
type fragment struct {
	raw, dialect string
	blocks       []document.Block
}

var bareCheckbox = regexp.MustCompile(`^\[[ xX]\] `)

func readFragment(dialect, raw string) fragment {
	text := raw
	if bareCheckbox.MatchString(raw) { // it lacks the dash of its list item
		text = "- " + raw
	}
	parsed, _ := markup.ParseAs(dialect, text) // one that is past a limit has no blocks, and is found nowhere
	return fragment{raw: raw, dialect: dialect, blocks: parsed.Blocks}
}

// contentOf reads what a write sends as a fragment.
func contentOf(w reconcile.Write) fragment {
	if bareCheckbox.MatchString(w.Content) {
		return readFragment(w.Dialect, w.Content)
	}
	return fragment{raw: w.Content, dialect: w.Dialect, blocks: w.Blocks}
}

// hasMarkup reports whether the fragment is more than the words that it shows.
func (f fragment) hasMarkup() bool { return keyOfString(f.raw) != keyOfBlocks(f.blocks) }

var leftoverMarkup = regexp.MustCompile(`</?\w+[ >]|\w="|\]\(|\*\*|~~`)

// hasBrokenMarkup reports whether its words still hold markup, as they do if the fragment cuts through a tag or a link.
func (f fragment) hasBrokenMarkup() bool {
	for _, block := range f.blocks {
		if block.Kind != document.Code && leftoverMarkup.MatchString(block.String()) {
			return true
		}
	}
	return false
}

// namesKind reports whether the fragment starts with the mark of a heading, a list item or another kind of block.
func (f fragment) namesKind() bool {
	return len(f.blocks) > 0 && f.blocks[0].Kind != document.Paragraph
}

// headingLevel returns the level of the heading that the fragment is. Without one, any heading may be meant.
func (f fragment) headingLevel() int {
	const highest = 1
	if len(f.blocks) == 0 {
		return highest
	}
	return max(f.blocks[0].Level, highest)
}

func (f fragment) isOneLine() bool { return !strings.Contains(strings.TrimSpace(f.raw), "\n") }

// looksLikeRows reports whether the fragment could be rows or cells of a table, without the rest of it.
func (f fragment) looksLikeRows() bool {
	raw := strings.TrimSpace(f.raw)
	if strings.HasPrefix(raw, "<tr") || strings.HasPrefix(raw, "<td") || strings.HasPrefix(raw, "<th") {
		return true
	}
	isWholeTable := len(f.blocks) > 0 && f.blocks[0].Kind == document.Table
	for line := range strings.Lines(raw) {
		if !strings.Contains(line, "|") {
			return false
		}
	}
	return raw != "" && !isWholeTable
}

// rows reads the fragment as rows of a table, without the empty cells at their ends. It returns nil if it is none.
func (f fragment) rows() [][]document.Text {
	raw, blocks, madeUp := strings.TrimSpace(f.raw), f.blocks, 0
	switch {
	case !f.looksLikeRows():
	case strings.HasPrefix(raw, "<tr"):
		blocks = readFragment(f.dialect, "<table>"+raw+"</table>").blocks
	case strings.HasPrefix(raw, "<t"):
		blocks = readFragment(f.dialect, "<table><tr>"+raw+"</tr></table>").blocks
	default: // Markdown needs a header to see a table
		width := 0
		for line := range strings.Lines(raw) {
			width = max(width, strings.Count(line, "|")+1)
		}
		blocks, madeUp = readFragment(f.dialect, strings.Repeat("|x", width)+"|\n"+strings.Repeat("|-", width)+"|\n"+raw).blocks, 1
	}
	if len(blocks) != 1 || blocks[0].Kind != document.Table || len(blocks[0].Rows) <= madeUp {
		return nil
	}
	var rows [][]document.Text
	for _, row := range blocks[0].Rows[madeUp:] {
		rows = append(rows, withoutEmptyEnd(row))
	}
	return rows
}

func withoutEmptyEnd(cells []document.Text) []document.Text {
	for len(cells) > 0 && cells[len(cells)-1].IsBlank() {
		cells = cells[:len(cells)-1]
	}
	return cells
}
