package compare

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare/internal/conversion"
)

// unit is what gets aligned: a block, or one row of a table.
type unit struct {
	block conversion.Block
	// section is the heading above the unit, or the unit's own block if that is a heading. It may be nil.
	section *document.Block
	// kind is the block's kind, but that both sorts of list are [document.Bullet].
	kind document.Kind
	// cells is a table row, without the empty cells at its end.
	cells []document.Text
	// opensTable marks the first row of a table.
	opensTable bool

	// id is equal for units, of either side, that have the same content in the same kind of block.
	id int
	// content and words are as in [normalText]. In a row, they run through all cells. Of code, words is the normalized code.
	content, words string
}

func (u unit) hasIDOf(other unit) bool { return u.id == other.id }

// isInBlockOf reports whether the two are one block, or rows of one table.
func (u unit) isInBlockOf(other unit) bool { return u.block.Block == other.block.Block }

// isText reports whether the unit has words, which could be merged with its neighbours' or split up.
func (u unit) isText() bool { return u.kind != document.Image && u.kind != document.Embed }

// texts returns a row's cells, or a block's text.
func (u unit) texts() []document.Text {
	if u.kind == document.Table {
		return u.cells
	}
	return []document.Text{u.block.Text}
}

// isPicture reports whether the unit is something that a diagram can be drawn as, or such a diagram.
func (u unit) isPicture() bool {
	return u.block.Drawn || u.kind == document.Image || u.block.Object == document.Drawing
}

// cutter cuts both sides of one comparison into units.
type cutter struct {
	links *links
	// title is the stored document's.
	title string
	// footnoteLabels are the labels of the typed footnotes that are to be numbered.
	footnoteLabels map[string]bool
	// joinTables takes a table that repeats the header of the one before it for more of that one.
	joinTables bool
	// sheetsAreEmbeds says that the draft asks for a sheet, and not for the cells in it.
	sheetsAreEmbeds bool
	// picturesAreAlike gives images, boards and drawn diagrams one id, since any of the first two may be the third.
	picturesAreAlike bool

	ids map[unitKey]int
}

// unitKey is equal for units that get one id.
type unitKey struct {
	kind    document.Kind
	done    bool
	content string
}

// cut returns the units of one side. It leaves out blank blocks, dividers, and a heading that became the title.
func (c *cutter) cut(side []conversion.Block) []unit {
	n := normalizer{links: c.links, footnotes: newFootnoteNumbers(c.footnoteLabels), replaceMentioned: c.links.replaceMentioned}
	units := make([]unit, 0, len(side))
	titleAt := titleHeading(side, c.title)
	var section *document.Block
	const noTable = -1
	headerAbove := noTable // the id of the header of the table just before

	for at, block := range side {
		if at == titleAt || block.IsBlank() {
			continue
		}
		if block.Kind == document.Heading {
			section = block.Block
		}
		u := unit{block: block, section: section, kind: c.kindOf(block)}
		if u.kind != document.Table {
			units, headerAbove = append(units, c.withContent(u, n)), noTable
			continue
		}
		rows := c.rows(u, n)
		if c.joinTables && rows[0].id == headerAbove && len(rows) > 1 {
			rows = rows[1:]
		} else {
			headerAbove = rows[0].id
		}
		rows[0].opensTable = true
		units = append(units, rows...)
	}
	return units
}

func (c *cutter) kindOf(block conversion.Block) document.Kind {
	switch {
	case block.Object == document.Sheet && c.sheetsAreEmbeds:
		return document.Embed
	case block.Kind == document.Ordered:
		return document.Bullet
	}
	return block.Kind
}

// rows returns a unit for each row of a table that is not blank.
func (c *cutter) rows(table unit, n normalizer) []unit {
	var rows []unit
	for _, cells := range table.block.Rows {
		for len(cells) > 0 && cells[len(cells)-1].IsBlank() {
			cells = cells[:len(cells)-1]
		}
		if len(cells) > 0 {
			row := table
			row.cells = cells
			rows = append(rows, c.withContent(row, n))
		}
	}
	return rows
}

// withContent fills in a unit's content, words and id.
func (c *cutter) withContent(u unit, n normalizer) unit {
	var key string // all that makes units of one kind differ
	switch u.kind {
	case document.Image:
		u.content, key = pictureMark, c.links.imageSource(u.block.Source)
	case document.Embed:
		u.content, key = pictureMark, string(u.block.Object)
	case document.Code:
		key = document.NormalizeCode(u.block.String())
		u.content, u.words = withoutSpace(key), key
	case document.Table:
		contents, words := make([]string, len(u.cells)), make([]string, len(u.cells))
		for x, cell := range u.cells {
			normal := n.normalize(cell)
			contents[x], words[x] = normal.content, normal.words
		}
		u.content, u.words, key = strings.Join(contents, ""), strings.Join(words, document.BlockBreak), strings.Join(contents, cellMark)
	default:
		normal := n.normalize(u.block.Text)
		u.content, u.words, key = normal.content, normal.words, normal.content
	}

	wholeKey := unitKey{kind: u.kind, done: u.block.Done, content: key}
	if c.picturesAreAlike && u.isPicture() {
		wholeKey = unitKey{content: pictureMark}
	}
	id, known := c.ids[wholeKey]
	if !known {
		id = len(c.ids)
		c.ids[wholeKey] = id
	}
	u.id = id
	return u
}

// titleHeading returns the index of the H1 that may have become the title, or -1. It is a leading H1, or the only one.
func titleHeading(side []conversion.Block, title string) int {
	isH1 := func(b conversion.Block) bool { return b.Kind == document.Heading && b.Level == 1 }
	at := slices.IndexFunc(side, isH1)
	if at < 0 || document.Normalize(side[at].String()) != document.Normalize(title) {
		return -1
	}
	leads := !slices.ContainsFunc(side[:at], func(b conversion.Block) bool { return !b.IsBlank() })
	isOnly := !slices.ContainsFunc(side[at+1:], isH1)
	if leads || isOnly {
		return at
	}
	return -1
}
