package compare

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

func (d Difference) subject() []unit {
	if len(d.draft) > 0 {
		return d.draft
	}
	return d.stored
}

// Place returns the section and the number of the first block concerned: in
// the draft, or in the document for text that the draft lacks.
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
	if first.kind == document.Table && first.block == last.block {
		return phrase.Count(len(units), "%d table row", "%d table rows")
	}
	return phrase.Count(len(slices.CompactFunc(slices.Clone(units), func(x, y unit) bool { return x.block == y.block })), "%d block", "%d blocks")
}

// Kinds returns what the first restructured block was drafted as, and what it is stored as.
func (d Difference) Kinds() (drafted, stored document.Kind) {
	at := max(slices.IndexFunc(d.draft, func(u unit) bool { return u.kind != document.Paragraph }), 0)
	return d.draft[at].block.Kind, d.stored[min(at, len(d.stored)-1)].block.Kind
}

// OnlyAdds reports whether all the drafted text still stands, with more beside or after it.
func (d Difference) OnlyAdds() bool {
	if d.Kind == Changed && d.draft[0].kind == document.Table {
		return slices.EqualFunc(d.draft, d.stored, d.keepsCells)
	}
	if d.Kind != Changed || len(d.draft) != 1 || len(d.stored) != 1 {
		return d.Kind == Extra || d.Kind == Duplicated
	}
	x, y := d.draft[0], d.stored[0]
	endsSentence := strings.TrimRight(x.content, "。!?") != x.content || strings.HasSuffix(x.content, ".") && strings.HasPrefix(y.words, x.words+" ")
	return endsSentence && x.kind != document.Code && x.block.Done == y.block.Done && len(y.content) > len(x.content) && strings.HasPrefix(y.content, x.content)
}

// keepsCells reports whether a row differs only in cells that were empty or not there.
func (d Difference) keepsCells(drafted, stored unit) bool {
	showText := notation{links: d.links}.text
	for n, cell := range drafted.cells {
		if !cell.IsBlank() && (n >= len(stored.cells) || document.Normalize(showText(cell)) != document.Normalize(showText(stored.cells[n]))) {
			return false
		}
	}
	return true
}

// Blocks returns the text concerned on both sides, with each row of a table as a block.
func (d Difference) Blocks() (drafted, stored []document.Block) {
	blocks := func(units []unit) []document.Block {
		all := make([]document.Block, len(units))
		for n, u := range units {
			if all[n] = *u.block.Block; u.kind == document.Table {
				all[n].Rows = [][]document.Text{u.cells}
			}
		}
		return all
	}
	return blocks(d.draft), blocks(d.stored)
}
