package compare

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// subject returns the units that the difference is about: the draft's, or the document's if the draft lacks them.
func (d Difference) subject() []unit {
	if len(d.draft) > 0 {
		return d.draft
	}
	return d.stored
}

// Place returns the section and the number, from 1, of the first block concerned.
// It counts in the draft, or in the document for text that the draft lacks. The section is "" above the first heading.
func (d Difference) Place() (section string, block int) {
	first := d.subject()[0]
	if first.section != nil {
		section = first.section.String()
	}
	return section, first.block.First + 1
}

// Size says how many blocks differ or, within one table, how many rows.
func (d Difference) Size() phrase.Phrase {
	units := d.subject()
	first, last := units[0], units[len(units)-1]
	if first.kind == document.Table && first.isInBlockOf(last) {
		return phrase.Count(len(units), "%d table row", "%d table rows")
	}
	blocks := 1
	for n := 1; n < len(units); n++ {
		if !units[n].isInBlockOf(units[n-1]) {
			blocks++
		}
	}
	return phrase.Count(blocks, "%d block", "%d blocks")
}

// Kinds returns what the first restructured block was drafted as, and what it is stored as.
// It is for a [Restructured] difference only.
func (d Difference) Kinds() (drafted, stored document.Kind) {
	// A paragraph has no kind to lose, so any other block is the likelier one.
	at := max(slices.IndexFunc(d.draft, func(u unit) bool { return u.kind != document.Paragraph }), 0)
	return d.draft[at].block.Kind, d.stored[min(at, len(d.stored)-1)].block.Kind
}

// OnlyAdds reports whether all the drafted text still stands, with more beside or after it.
func (d Difference) OnlyAdds() bool {
	switch {
	case d.Kind != Changed:
		return d.Kind == Extra || d.Kind == Duplicated
	case d.draft[0].kind == document.Table:
		return slices.EqualFunc(d.draft, d.stored, d.keepsFilledCells)
	}
	return len(d.draft) == 1 && len(d.stored) == 1 && addsSentences(d.draft[0], d.stored[0])
}

// keepsFilledCells reports whether a row differs only in cells that were empty or not there.
func (d Difference) keepsFilledCells(drafted, stored unit) bool {
	written := func(cell document.Text) string { return document.Normalize(notation{links: d.links}.text(cell)) }
	for x, cell := range drafted.cells {
		if cell.IsBlank() {
			continue
		}
		if x >= len(stored.cells) || written(cell) != written(stored.cells[x]) {
			return false
		}
	}
	return true
}

// addsSentences reports whether the stored block goes on after the drafted one has ended its sentence.
// Words added to an unfinished sentence may change what it says.
func addsSentences(drafted, stored unit) bool {
	if drafted.kind == document.Code || drafted.block.Done != stored.block.Done {
		return false
	}
	added, keepsStart := strings.CutPrefix(stored.content, drafted.content)
	if !keepsStart || added == "" {
		return false
	}
	if strings.HasSuffix(drafted.content, ".") {
		return strings.HasPrefix(stored.words, drafted.words+" ") // "costs 3." is no sentence in "costs 3.5"
	}
	return strings.TrimRight(drafted.content, "。!?") != drafted.content
}

// Blocks returns the text concerned on both sides, as it was compared. Each row of a table is a block of its own.
func (d Difference) Blocks() (drafted, stored []document.Block) {
	return blocksOf(d.draft), blocksOf(d.stored)
}

func blocksOf(units []unit) []document.Block {
	blocks := make([]document.Block, len(units))
	for n, u := range units {
		blocks[n] = *u.block.Block
		if u.kind == document.Table {
			blocks[n].Rows = [][]document.Text{u.cells}
		}
	}
	return blocks
}
