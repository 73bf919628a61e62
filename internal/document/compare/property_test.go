package compare

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/property"
)

// vocabulary is so small that equal blocks are common.
var vocabulary = []document.Text{
	spans("延迟"), spans("成本，"), spans("café"), spans("P99"), spans("42"), spans("not"),
	spans(linked("来源", "https://a.org/x?y=1")), spans(struck("old"), " 新"),
}

var draftShapes = []func(document.Text) blocks{
	func(text document.Text) blocks { return blocks{p(text)} },
	func(text document.Text) blocks { return blocks{p(text), image("a.png")} },
	func(text document.Text) blocks { return blocks{quoted(text)} },
	func(text document.Text) blocks { return blocks{h(2, text.String())} },
	func(text document.Text) blocks { return blocks{bullet(text)} },
	func(text document.Text) blocks { return blocks{numbered(text)} },
	func(text document.Text) blocks { return blocks{todo(true, text.String())} },
	func(text document.Text) blocks { return blocks{code(text.String())} },
	func(text document.Text) blocks {
		figures := table("a|b|c", "|1|x", "2|3|y")
		figures.Rows[1][0] = text
		return blocks{p("表"), figures}
	},
}

func drawDraft(t *rapid.T) blocks {
	var draft blocks
	for range rapid.IntRange(1, 12).Draw(t, "blocks") {
		var text document.Text
		for _, word := range rapid.SliceOfN(rapid.SampledFrom(vocabulary), 1, 4).Draw(t, "words") {
			text = spans(text, word, " ")
		}
		shape := draftShapes[rapid.IntRange(0, len(draftShapes)-1).Draw(t, "shape")]
		draft = append(draft, shape(text[:len(text)-1])...)
	}
	return draft
}

// harmlessChanges are what a platform may make of one block.
var harmlessChanges = []func(document.Block) blocks{
	func(b document.Block) blocks { return blocks{b} },
	func(b document.Block) blocks { return blocks{p(), b} },
	respelled(norm.NFD.String),
	respelled(width.Widen.String),
	respelled(strings.NewReplacer(" ", "\u00a0 ", "延", " 延\u200b").Replace),
	func(b document.Block) blocks {
		b.Wrapper, b.Depth = document.Callout, b.Depth+1
		return blocks{b}
	},
	cutIntoRuns,
	splitInTwo,
	splitByColumns,
}

func respelled(change func(string) string) func(document.Block) blocks {
	return func(b document.Block) blocks {
		if b.Kind != document.Code {
			b.Text = slices.Clone(b.Text)
			for n := range b.Text {
				b.Text[n].Text = change(b.Text[n].Text)
			}
		}
		return blocks{b}
	}
}

func cutIntoRuns(b document.Block) blocks {
	var runs document.Text
	for _, span := range b.Text {
		for _, r := range span.Text {
			span.Text = string(r)
			runs = append(runs, span)
		}
	}
	b.Text = runs
	return blocks{b}
}

func splitInTwo(b document.Block) blocks {
	first, second := b, b
	switch {
	case b.Kind == document.Paragraph && len(b.Text) > 1:
		first.Text, second.Text = b.Text[:1], b.Text[1:]
	case b.Kind == document.Table:
		first.Rows, second.Rows = b.Rows[:2], [][]document.Text{b.Rows[0], b.Rows[2]}
	default:
		return blocks{b}
	}
	return blocks{first, second}
}

func splitByColumns(b document.Block) blocks {
	if b.Kind != document.Table {
		return blocks{b}
	}
	left, right := table(), table()
	for _, row := range b.Rows {
		left.Rows, right.Rows = append(left.Rows, row[:2]), append(right.Rows, []document.Text{row[0], row[2]})
	}
	return blocks{left, right}
}

// drawConversion changes every block harmlessly, and merges some paragraphs.
func drawConversion(t *rapid.T, draft blocks) (stored blocks) {
	for _, block := range draft {
		last := len(stored) - 1
		canMerge := last >= 0 && block.Kind == document.Paragraph && stored[last].Kind == document.Paragraph
		if canMerge && rapid.Bool().Draw(t, "merge") {
			stored[last].Text = spans(stored[last].Text, "\n", block.Text)
			continue
		}
		change := harmlessChanges[rapid.IntRange(0, len(harmlessChanges)-1).Draw(t, "change")]
		stored = append(stored, change(block)...)
	}
	return stored
}

// harmfulChanges returns what single faults could make of a block.
func harmfulChanges(b document.Block) []blocks {
	changes := []blocks{nil, {b, b}, {b, p("多余")}}
	add := func(edit func(*document.Block)) {
		edited := b
		edited.Text, edited.Rows = slices.Clone(b.Text), slices.Clone(b.Rows)
		edit(&edited)
		changes = append(changes, blocks{edited})
	}
	switch b.Kind {
	case document.Image:
		return changes
	case document.Table:
		add(func(c *document.Block) { c.Rows[1], c.Rows[2] = c.Rows[2], c.Rows[1] })
		add(func(c *document.Block) { c.Rows[2] = table("2|3|z").Rows[0] })
		return changes
	case document.Todo:
		add(func(c *document.Block) { c.Done = false })
	}
	add(func(c *document.Block) { c.Text[0].Text += "7" })
	if b.Kind != document.Paragraph {
		add(func(c *document.Block) { c.Kind, c.Done = document.Paragraph, false })
	}
	if b.Kind != document.Code {
		add(func(c *document.Block) { c.Text[0].Struck = !c.Text[0].Struck })
		add(func(c *document.Block) { c.Text[0].Link = "https://b.org" })
	}
	return changes
}

func drawFault(t *rapid.T, draft blocks) blocks {
	at := rapid.IntRange(0, len(draft)-1).Draw(t, "at")
	return slices.Concat(draft[:at], rapid.SampledFrom(harmfulChanges(draft[at])).Draw(t, "fault"), draft[at+1:])
}

func countFaults(result Result) int {
	return len(slices.DeleteFunc(result.Differences, func(d Difference) bool { return d.Harmless }))
}

func TestHarmlessConversionsAreEqual(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		draft := drawDraft(t)
		stored := drawConversion(t, draft)
		if countFaults(run(draft, stored, onPlatform)) > 0 {
			t.Fatal("false alarm")
		}
		other := paragraphs("上周")
		if countFaults(run(draft, slices.Concat(other, stored, other), partOnPlatform)) > 0 {
			t.Fatal("false alarm in a part")
		}
	})
}

func TestOneFaultIsOneDifference(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		draft := drawDraft(t)
		harmed := drawFault(t, draft)
		if n := countFaults(run(draft, harmed, onPlatform)); n != 1 {
			t.Fatalf("one fault gave %d differences", n)
		}
		if countFaults(run(draft, drawConversion(t, harmed), onPlatform)) == 0 {
			t.Fatal("a harmless conversion hid the fault")
		}
	})
}

func TestEveryUnitIsAccountedForOnce(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		draft, stored := drawDraft(t), drawDraft(t)
		var drafted, kept []string
		for _, d := range run(draft, stored, inFile).Alignment {
			x, y := d.Blocks()
			drafted, kept = append(drafted, linesOf(x)...), append(kept, linesOf(y)...)
		}
		if !slices.Equal(drafted, linesOf(draft)) {
			t.Fatalf("the draft's side is %q", drafted)
		}
		if !slices.Equal(slices.Sorted(slices.Values(kept)), slices.Sorted(slices.Values(linesOf(stored)))) {
			t.Fatalf("the document's side is %q", kept)
		}
	})
}

// linesOf returns the text of each block, or of each row of a table.
func linesOf(all blocks) []string {
	var lines []string
	for _, block := range all {
		lines = append(lines, strings.Split(block.String(), "\n")...)
	}
	return lines
}
