package conversion

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// mayHaveFootnotesInPlace reports whether the draft defines footnotes, and the document shows a footnote's label.
func mayHaveFootnotesInPlace(draft, stored []document.Block) bool {
	definesFootnote := func(b document.Block) bool { return len(b.Definitions) > 0 }
	showsLabel := func(b document.Block) bool { return strings.Contains(b.String(), "[^") }
	return slices.ContainsFunc(draft, definesFootnote) && slices.ContainsFunc(stored, showsLabel)
}

// withFootnotesInPlace returns the draft as an importer that does not know footnotes reads it:
// references keep their labels, and definitions stay where they were typed.
func withFootnotesInPlace(draft []document.Block) []Block {
	var side []Block
	for _, block := range asGiven(draft) {
		for n := range block.Definitions {
			side = append(side, Block{Block: &block.Definitions[n], First: block.First, Last: block.Last})
		}
		if !block.IsFootnote {
			side = append(side, block)
		}
	}
	for n := range side {
		side[n].rewrite(withLabels)
	}
	return side
}

func withLabels(text document.Text) document.Text {
	text = slices.Clone(text)
	for n, span := range text {
		if span.Footnote != "" {
			text[n].Text = "[^" + span.Footnote + "]"
		}
	}
	return text
}
