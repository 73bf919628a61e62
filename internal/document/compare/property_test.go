package compare

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/property"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// drafts generates Markdown from so few words that equal blocks are common.
var drafts = rapid.Custom(func(t *rapid.T) string {
	words := rapid.Custom(func(t *rapid.T) string {
		word := rapid.SampledFrom([]string{"延迟", "成本，", "café", "P99", "42", "not", "**bold**", "[来源](https://a.org/x?y=1)", "~~old~~ 新"})
		return strings.Join(rapid.SliceOfN(word, 1, 4).Draw(t, "words"), " ")
	})
	shapes := rapid.SampledFrom([]string{"%s", "%s", "%s", "## %s", "- %s", "1. %s", "- [x] %s", "> %s", "```\n%s\n```", "%s\n\n![](a.png)", "表\n\n| a | b |\n|-|-|\n| %s | 1 |\n| 2 | 3 |"})
	block := rapid.Custom(func(t *rapid.T) string { return fmt.Sprintf(shapes.Draw(t, "shape"), words.Draw(t, "text")) })
	return strings.Join(rapid.SliceOfN(block, 1, 12).Draw(t, "blocks"), "\n\n")
})

func respell(b document.Block, change func(string) string) []document.Block {
	if b.Kind != document.Code {
		b.Text = slices.Clone(b.Text)
		for i := range b.Text {
			b.Text[i].Text = change(b.Text[i].Text)
		}
	}
	return []document.Block{b}
}

var harmless = []func(document.Block) []document.Block{
	func(b document.Block) []document.Block { return []document.Block{b} },
	func(b document.Block) []document.Block { return respell(b, norm.NFD.String) },
	func(b document.Block) []document.Block { return respell(b, width.Widen.String) },
	func(b document.Block) []document.Block {
		return respell(b, strings.NewReplacer(" ", "\u00a0 ", "延", " 延\u200b").Replace)
	},
	func(b document.Block) []document.Block { return []document.Block{{Kind: document.Paragraph}, b} },
	func(b document.Block) []document.Block {
		b.Wrapper, b.Depth = document.Callout, b.Depth+1
		return []document.Block{b}
	},
	func(b document.Block) []document.Block { // runs cut anywhere
		var runs document.Text
		for _, span := range b.Text {
			for _, r := range span.Text {
				span.Text = string(r)
				runs = append(runs, span)
			}
		}
		b.Text = runs
		return []document.Block{b}
	},
	func(b document.Block) []document.Block { // a paragraph split, a table continued
		first, second := b, b
		switch {
		case b.Kind == document.Paragraph && len(b.Text) > 1:
			first.Text, second.Text = b.Text[:1], b.Text[1:]
		case b.Kind == document.Table:
			first.Rows, second.Rows = b.Rows[:2], [][]document.Text{b.Rows[0], b.Rows[2]}
		default:
			return []document.Block{b}
		}
		return []document.Block{first, second}
	},
}

func convert(t *rapid.T, blocks []document.Block) (stored document.Document) {
	for _, block := range blocks {
		last := len(stored.Blocks) - 1
		if last >= 0 && block.Kind == document.Paragraph && stored.Blocks[last].Kind == document.Paragraph && rapid.Bool().Draw(t, "merge") {
			stored.Blocks[last].Text = slices.Clone(stored.Blocks[last].Text).AddLine(block.Text)
			continue
		}
		stored.Blocks = append(stored.Blocks, harmless[rapid.IntRange(0, len(harmless)-1).Draw(t, "conversion")](block)...)
	}
	return stored
}

func harm(t *rapid.T, blocks []document.Block) []document.Block {
	at := rapid.IntRange(0, len(blocks)-1).Draw(t, "at")
	b := blocks[at]
	replacements := [][]document.Block{nil, {b, b}, {b, {Kind: document.Paragraph, Text: document.Plain("多余")}}}
	edited := func(edit func(*document.Block)) {
		c := b
		c.Text, c.Rows = slices.Clone(b.Text), slices.Clone(b.Rows)
		edit(&c)
		replacements = append(replacements, []document.Block{c})
	}
	if len(b.Text) > 0 {
		edited(func(c *document.Block) { c.Text[0].Text += "7" })
	}
	if b.Kind != document.Paragraph && len(b.Text) > 0 {
		edited(func(c *document.Block) { c.Kind, c.Done = document.Paragraph, false })
	}
	if b.Kind != document.Code && len(b.Text) > 0 {
		edited(func(c *document.Block) { c.Text[0].Struck = !c.Text[0].Struck })
		edited(func(c *document.Block) { c.Text[0].Link = "https://b.org" })
	}
	if b.Kind == document.Todo {
		edited(func(c *document.Block) { c.Done = false })
	}
	if b.Kind == document.Table {
		edited(func(c *document.Block) { c.Rows[1], c.Rows[2] = c.Rows[2], c.Rows[1] })
	}
	return slices.Concat(blocks[:at], replacements[rapid.IntRange(0, len(replacements)-1).Draw(t, "harm")], blocks[at+1:])
}

func faults(result Result) int {
	return len(slices.DeleteFunc(result.Differences, func(d Difference) bool { return d.Harmless }))
}

func TestHarmlessConversionsAreEqual(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		draft := parse(t, drafts.Draw(r, "draft"))
		stored := convert(r, draft.Blocks)
		if result := Documents(draft, stored, onPlatform); faults(result) > 0 {
			r.Fatalf("false alarm: %s", codes(result))
		}
		earlier := []document.Block{{Kind: document.Paragraph, Text: document.Plain("上周")}}
		stored.Blocks = slices.Concat(earlier, stored.Blocks, earlier)
		if result := Documents(draft, stored, partOnPlatform); faults(result) > 0 {
			r.Fatalf("false alarm in a part: %s", codes(result))
		}
	})
}

func TestOneHarmfulEditDiffers(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		draft := parse(t, drafts.Draw(r, "draft"))
		harmed := harm(r, draft.Blocks)
		if n := faults(Documents(draft, document.Document{Blocks: harmed}, Options{})); n != 1 {
			r.Fatalf("one fault gave %d findings", n)
		}
		if faults(Documents(draft, convert(r, harmed), Options{})) == 0 {
			r.Fatal("a harmless conversion hid the fault")
		}
	})
}
