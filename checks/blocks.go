package checks

import (
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// blockCounters counts what each name under "blocks" stands for, in one block.
var blockCounters = map[string]func(previous, b document.Block) int{
	"table":   ofKind(document.Table),
	"code":    ofKind(document.Code),
	"heading": ofKind(document.Heading),
	"todo":    ofKind(document.Todo),
	"quote":   wrappedIn(document.Quote),
	"callout": wrappedIn(document.Callout),
	"list": func(previous, b document.Block) int {
		wasOutsideList := !previous.IsItem() && previous.Depth == 0
		return one(wasOutsideList && b.IsItem() && b.Depth == 0)
	},
	"image": func(_, b document.Block) (n int) {
		for _, span := range b.AsCellText() {
			n += one(span.Kind == document.Picture && span.Link != "")
		}
		return n
	},
}

// one counts something as 1 or as 0.
func one(counts bool) int {
	if counts {
		return 1
	}
	return 0
}

func ofKind(kind document.Kind) func(_, b document.Block) int {
	return func(_, b document.Block) int { return one(b.Kind == kind) }
}

func wrappedIn(wrapper document.Wrapper) func(previous, b document.Block) int {
	return func(previous, b document.Block) int { return one(b.Wrapper == wrapper && previous.Wrapper != wrapper) }
}

func hasBlockRules(c criteria.Content) bool { return len(c.Blocks) > 0 }

func asksForBlocks(d *delivered) bool { return d.asksAnywhere(hasBlockRules) }

func judgeBlocks(d *delivered, r *report) {
	for _, s := range d.scopes(r, hasBlockRules) {
		for _, name := range slices.Sorted(maps.Keys(s.Blocks)) {
			if count := countBlocks(s.blocks, name); count < s.Blocks[name] {
				message := phrase.Of("%s has too few of %q: %d, not %d", s.name, name, count, s.Blocks[name])
				d.lacks(r, lack{code: "missing", message: message, hidden: hides(s.blocks, document.Kind(name))})
			}
		}
	}
}

func countBlocks(blocks []document.Block, name string) (count int) {
	var previous document.Block
	for _, block := range blocks {
		if !block.IsBlank() {
			count += blockCounters[name](previous, block)
			previous = block
		}
	}
	return count
}
