package reconcile

import (
	"index/suffixarray"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// shingleLength is long enough that lines made from one template share few shingles.
const shingleLength = 10

// shingles is the set of overlapping pieces of some text.
type shingles map[string]bool

func piecesOf(blocks []document.Block) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, block := range blocks {
			letters := []rune(document.Letters(block.String()))
			for i := 0; len(letters) > 0 && i <= max(len(letters)-shingleLength, 0); i++ {
				if !yield(string(letters[i:min(i+shingleLength, len(letters))])) {
					return
				}
			}
		}
	}
}

func (s shingles) add(blocks []document.Block) {
	for piece := range piecesOf(blocks) {
		s[piece] = true
	}
}

// share returns how much of the blocks' text is in the set, from 0 to 1.
func (s shingles) share(blocks []document.Block) float64 {
	held, all := 0, 0
	for piece := range piecesOf(blocks) {
		all++
		if s[piece] {
			held++
		}
	}
	return float64(held) / float64(max(all, 1))
}

// Share returns how much of the text of some blocks stands in others, from 0 to 1.
func Share(of, in []document.Block) float64 {
	held := shingles{}
	held.add(in)
	return held.share(of)
}

// LettersOf reduces blocks to their letters and digits.
func LettersOf(blocks []document.Block) string {
	var all strings.Builder
	for _, block := range blocks {
		all.WriteString(document.Letters(block.String()))
	}
	return all.String()
}

// Text answers whether some blocks hold the words of others. After a first pass over them, each answer is quick.
type Text struct {
	blocks map[string]bool
	// index finds words that were cut into other blocks. Most questions do not need it.
	index func() *suffixarray.Index
}

// TextOf prepares blocks for such questions.
func TextOf(blocks []document.Block) Text {
	t := Text{blocks: map[string]bool{"": true}}
	for _, block := range blocks {
		t.blocks[document.Letters(block.String())] = true
	}
	t.index = sync.OnceValue(func() *suffixarray.Index { return suffixarray.New([]byte(LettersOf(blocks))) })
	return t
}

// Holds reports whether the letters and digits of each of the blocks stand in the text.
func (t Text) Holds(blocks []document.Block) bool {
	return !slices.ContainsFunc(blocks, func(block document.Block) bool {
		letters := document.Letters(block.String())
		return !t.blocks[letters] && t.index().Lookup([]byte(letters), 1) == nil
	})
}

// Overlap reports whether most of one text stands in the other.
func Overlap(a, b []document.Block) bool {
	return shareWordless(a, b) || Share(a, b) > 0.5 || Share(b, a) > 0.5
}

// shareWordless reports whether one side has no words, and both have an image or the like.
func shareWordless(a, b []document.Block) bool {
	has := func(blocks []document.Block) bool {
		return slices.ContainsFunc(blocks, func(b document.Block) bool { return !b.IsBlank() && document.Letters(b.String()) == "" })
	}
	return has(a) && has(b) && (LettersOf(a) == "" || LettersOf(b) == "")
}

// CarriesSameText reports whether a later call holds most of the text of an earlier one.
func CarriesSameText(earlier, later run.Call) bool {
	paragraph := func(call run.Call) []document.Block {
		return []document.Block{{Kind: document.Paragraph, Text: document.Plain(call.Content)}}
	}
	isHeldWhole := earlier.Content != "" && strings.Contains(LettersOf(paragraph(later)), LettersOf(paragraph(earlier)))
	return isHeldWhole || Share(paragraph(earlier), paragraph(later)) > 0.5
}
