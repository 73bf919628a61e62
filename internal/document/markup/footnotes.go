package markup

import (
	"fmt"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// note is one footnote definition.
type note struct {
	label string
	// number counts the notes in the order in which the text first refers to them. It is 0 if nothing does.
	number int
	// tables is how many tables stand around the definition.
	tables int
	blocks []document.Block
}

// footnotes collects a draft's footnote definitions, and gives them back in both of the forms that importers store.
// One that knows footnotes numbers them and moves them to the end. One that does not leaves them as they were typed.
type footnotes struct {
	all []*note
	// placed is how many of all have been given back as typed.
	placed int
	// size counts the blocks of all notes.
	size int
}

func (f *footnotes) begin(label string, number, tables int) *note {
	n := &note{label: label, number: number, tables: tables}
	f.all = append(f.all, n)
	return n
}

func (f *footnotes) add(n *note, block document.Block) {
	n.blocks = append(n.blocks, block)
	f.size++
}

// takeTyped returns, as they were typed, the definitions that began since it was last called.
func (f *footnotes) takeTyped() []document.Block {
	var typed []document.Block
	for _, n := range f.all[f.placed:] {
		typed = append(typed, n.withPrefix("[^"+n.label+"]: ")...)
	}
	f.placed = len(f.all)
	return typed
}

// appendTo ends a draft's body with its numbered notes.
func (f *footnotes) appendTo(body []document.Block) []document.Block {
	typed, end := f.takeTyped(), len(body)
	slices.SortStableFunc(f.all, func(x, y *note) int { return x.number - y.number })
	for _, n := range f.all {
		if n.number == 0 || len(n.blocks) == 0 {
			continue
		}
		for _, block := range n.withPrefix(fmt.Sprintf("[%d]", n.number)) {
			block.IsFootnote = true
			body = append(body, block)
		}
	}
	if len(typed) == 0 {
		return body
	}
	if len(body) == end {
		body = append(body, document.Block{Kind: document.Paragraph}) // no block follows the definitions, so a blank one holds them
	}
	body[end].Definitions = typed
	return body
}

// withPrefix returns a copy of the note's blocks that starts with prefix.
func (n *note) withPrefix(prefix string) []document.Block {
	blocks := slices.Clone(n.blocks)
	if len(blocks) == 0 || blocks[0].Kind != document.Paragraph {
		blocks = slices.Insert(blocks, 0, document.Block{Kind: document.Paragraph})
	}
	blocks[0].Text = append(document.Plain(prefix), blocks[0].Text...)
	return blocks
}
