// Package conversion accounts for what importers do to the parts of Markdown that a platform has no block for.
//
// It rewrites the two sides before they are compared, so that a sound conversion leaves them equal. A rewrite
// changes only form, and never drops words. A fault inside a converted part is therefore still there to be found.
package conversion

import (
	"iter"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Block is a block as it is to be compared.
type Block struct {
	// Block is the caller's own, or a rewritten copy. The caller's is never changed.
	*document.Block
	// First and Last are the indexes, in the caller's list, of the blocks that it stands for.
	First, Last int
	// Drawn marks a drafted diagram whose source the document does not hold. A picture or a board may stand in its place.
	Drawn bool
	// Rejoined marks a stored table that was put together from several.
	Rejoined bool
}

// Reading is one way to understand how a draft became a document.
type Reading struct {
	Draft, Stored []Block
	// FootnotesInPlace says that the draft's footnotes are given as they were typed, and not by number.
	FootnotesInPlace bool
}

// Readings returns the ways in which the draft may have been imported, the likeliest first. There is at least one.
func Readings(draft, stored []document.Block, losses document.Losses) []Reading {
	var readings []Reading
	if losses.MarkdownForms && mayHaveFootnotesInPlace(draft, stored) {
		readings = append(readings, Reading{Draft: withFootnotesInPlace(draft), Stored: asGiven(stored), FootnotesInPlace: true})
	}
	readings = append(readings, Reading{Draft: asGiven(draft), Stored: asGiven(stored)})

	for n := range readings {
		r := &readings[n]
		r.Draft, r.Stored = withoutFrontMatter(r.Draft, stored), withoutFrontMatter(r.Stored, draft)
		r.spellOutScripts()
		if losses.MarkdownForms {
			r.dropTypedDividers()
			r.convertAlerts()
			r.closeLooseBold()
			r.keepUnderscores()
			r.markDrawnDiagrams()
			r.joinWideTables()
		}
	}
	return readings
}

func asGiven(blocks []document.Block) []Block {
	side := make([]Block, len(blocks))
	for n := range blocks {
		side[n] = Block{Block: &blocks[n], First: n, Last: n}
	}
	return side
}

// edit gives b a copy of its content that may be changed. Spans and cells are still shared.
func (b *Block) edit() *document.Block {
	b.Block = new(*b.Block)
	return b.Block
}

// rewrite replaces b's text, or each of its cells, by what change makes of it. change must not alter its argument.
func (b *Block) rewrite(change func(document.Text) document.Text) {
	if b.Kind == document.Code {
		return
	}
	if text := change(b.Text); !slices.Equal(text, b.Text) {
		b.edit().Text = text
	}
	if len(b.Rows) == 0 {
		return
	}
	rows := make([][]document.Text, len(b.Rows))
	for y, row := range b.Rows {
		rows[y] = make([]document.Text, len(row))
		for x, cell := range row {
			rows[y][x] = change(cell)
		}
	}
	b.edit().Rows = rows
}

// prose yields the text and the cells of all blocks but code.
func prose(side []Block) iter.Seq[document.Text] {
	return func(yield func(document.Text) bool) {
		for _, block := range side {
			if block.Kind == document.Code {
				continue
			}
			for text := range block.Texts() {
				if !yield(text) {
					return
				}
			}
		}
	}
}

// hasSpan reports whether any span of the side's prose passes the test.
func hasSpan(side []Block, test func(document.Span) bool) bool {
	for text := range prose(side) {
		if slices.ContainsFunc(text, test) {
			return true
		}
	}
	return false
}
