package reconcile

import (
	"iter"
	"slices"
	"strings"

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

// Text is the letters and digits of some blocks, for asking whether they hold other blocks' words.
type Text string

// TextOf reduces blocks to their letters and digits.
func TextOf(blocks []document.Block) Text {
	var all strings.Builder
	for _, block := range blocks {
		all.WriteString(document.Letters(block.String()))
	}
	return Text(all.String())
}

// Holds reports whether the words of all the blocks stand in t, in order.
func (t Text) Holds(blocks []document.Block) bool {
	rest := string(t)
	for _, block := range blocks {
		var found bool
		if _, rest, found = strings.Cut(rest, document.Letters(block.String())); !found {
			return false
		}
	}
	return true
}

// Overlap reports whether most of one text stands in the other.
func Overlap(a, b []document.Block) bool {
	inA, inB := shingles{}, shingles{}
	inA.add(a)
	inB.add(b)
	return shareWordless(a, b) || inA.share(b) > 0.5 || inB.share(a) > 0.5
}

// shareWordless reports whether one side has no words, and both have an image or the like.
func shareWordless(a, b []document.Block) bool {
	has := func(blocks []document.Block) bool {
		return slices.ContainsFunc(blocks, func(b document.Block) bool { return !b.IsBlank() && document.Letters(b.String()) == "" })
	}
	return has(a) && has(b) && (TextOf(a) == "" || TextOf(b) == "")
}

// CarriesSameText reports whether a later call holds most of the text of an earlier one.
func CarriesSameText(earlier, later run.Call) bool {
	paragraph := func(call run.Call) []document.Block {
		return []document.Block{{Kind: document.Paragraph, Text: document.Plain(call.Content)}}
	}
	held := shingles{}
	held.add(paragraph(later))
	return held.share(paragraph(earlier)) > 0.5 || earlier.Content != "" && TextOf(paragraph(later)).Holds(paragraph(earlier))
}
