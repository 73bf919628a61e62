package compare

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/property"
)

// requireVisibleDifferences fails if a receipt would show a fault's two sides alike.
func requireVisibleDifferences(t rapid.TB, result Result) {
	t.Helper()
	for _, d := range result.Differences {
		expected, observed := phrase.Printer{}.Contrast(d.Texts())
		if !d.Harmless && document.Visible(expected) == document.Visible(observed) {
			t.Fatalf("%s: both sides show %q", d.Kind, expected)
		}
	}
}

func TestTexts(t *testing.T) {
	tests := map[string]struct {
		draft, stored      blocks
		expected, observed string
	}{
		"a figure": {
			draft: blocks{p("in 300 ms")}, expected: "in 300 ms",
			stored: blocks{p("in 800 ms")}, observed: "in 800 ms",
		},
		"prices and a formula": {
			draft: blocks{p("$109 to $84")}, expected: "$109 to $84",
			stored: blocks{p(latex("109 to "), "84")}, observed: "<latex>109 to </latex>84",
		},
		"strikethrough and tildes": {
			draft: blocks{p(struck("old"))}, expected: "<del>old</del>",
			stored: blocks{p("~~old~~")}, observed: "~~old~~",
		},
		"a link's target, beside a link that is not kept": {
			draft: blocks{p(linked("a", "a.md"), linked("b", "https://b.org"))}, expected: "ab<https://b.org>",
			stored: blocks{p("a", linked("b", "https://c.org"))}, observed: "ab<https://c.org>",
		},
		"a tick": {
			draft: blocks{todo(false, "pay")}, expected: "[ ] pay",
			stored: blocks{todo(true, "pay")}, observed: "[x] pay",
		},
		"the space that matters": {
			draft: blocks{p("约 12 not"), p("able"), p("to do")}, expected: "约 12 not\nable\nto␣do",
			stored: blocks{p("约12 not able todo")}, observed: "约12 not able todo",
		},
		"indentation": {
			draft: blocks{code("if a:\n  b")}, expected: "··b",
			stored: blocks{code("if a:\n\tb")}, observed: "→b",
		},
		"width in inline code": {
			draft: blocks{p("call ", mono("f(a,b)"))}, expected: "f(a,b)",
			stored: blocks{p("call ", mono("f(a，b)"))}, observed: "f(a，<U+FF0C>b)",
		},
		"a kind": {
			draft: blocks{h(2, "Plan")}, expected: "[heading] Plan",
			stored: blocks{p("Plan")}, observed: "[paragraph] Plan",
		},
		"much that is missing": {
			draft: blocks{p("a"), p("b"), image("c"), p("d")}, expected: "a ¶ b ¶ [image] ¶ …",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			expected, observed := onlyDifference(t, test.draft, test.stored).Texts()
			if expected != test.expected || observed != test.observed {
				t.Errorf("got %q and %q", expected, observed)
			}
		})
	}
}

// lookalikes are groups of inline content that a quotation could write the same way.
var lookalikes = [][]document.Text{
	{spans(latex("x^2")), spans("$x^2$"), spans("$$x^2$$"), spans(latex("x ^2\n")), spans("<latex>x^2</latex>")},
	{spans("$5 or $6"), spans(latex("5 or "), "6"), spans("$5or$6")},
	{spans(struck("a")), spans("~~a~~"), spans("<del>a</del>"), spans("a"), spans(struck("a"), struck(" "))},
	{spans(linked("a", "http://a")), spans("a<http://a>"), spans(linked("a", "http://b")), spans(linked(" ", "http://a"), "a")},
	{spans(linked("a", "a.md")), spans(linked("a", "b.md")), spans("a<a.md>"), spans(linked("a.md", "a.md")), spans("a.md")},
	{spans(mention("P", docURL)), spans(docURL), spans("P<" + docURL + ">"), spans(linked("P", wikiURL)), spans(mention("P", "other"))},
	{spans(person("ou_1")), spans("@"), spans(document.Span{Kind: document.Widget}), spans("")},
	{spans(picture("a.png")), spans(picture("b.png")), spans("[image]")},
	{spans("not able"), spans("notable"), spans("not  able"), spans("not\nable"), spans("not\u200bable"), spans("not\u00a0able")},
	{spans("1, 2"), spans("1,2"), spans("1，2"), spans("1,\n2"), spans("延 迟"), spans("延迟")},
	{spans(mono("a,b")), spans(mono("a，b")), spans(mono("a\n b")), spans(mono("a\n\u3000b")), spans(mono("a\nb")), spans("a,b")},
	{spans("café"), spans("cafe\u0301"), spans("ｃａｆé"), spans("a | b"), spans("a ¶ b"), spans("[x] a")},
	{spans("[^a]: b"), spans("[^b]: a"), spans("[^a]"), spans("[^b]"), spans("[1]"), spans("[1] b")},
	{spans(strings.Repeat("The same long words come before and after. ", 5))},
}

var blockShapes = []func(x, y document.Text) blocks{
	func(x, y document.Text) blocks { return blocks{p(x, y)} },
	func(x, y document.Text) blocks { return blocks{p(x), p(y)} },
	func(x, y document.Text) blocks { return blocks{bullet(x, y)} },
	func(x, y document.Text) blocks { return blocks{{Kind: document.Todo, Text: spans(x, y)}} },
	func(x, y document.Text) blocks { return blocks{{Kind: document.Todo, Done: true, Text: spans(x, y)}} },
	func(x, y document.Text) blocks { return blocks{code(spans(x, y).String())} },
	func(x, y document.Text) blocks { return blocks{code(x.String()), code(y.String())} },
	func(x, y document.Text) blocks { return blocks{oneCell(x, y)} },
	func(x, y document.Text) blocks { return blocks{oneCell(x, " | ", y)} },
	func(x, y document.Text) blocks {
		return blocks{{Kind: document.Table, Rows: [][]document.Text{{x, y}}}}
	},
	func(x, y document.Text) blocks {
		return blocks{{Kind: document.Table, Rows: [][]document.Text{{x}, {y}}}}
	},
	func(x, y document.Text) blocks { return blocks{image(x.String()), p(y)} },
}

// drawLookalikes returns two texts in which some pieces were swapped for others of their group.
func drawLookalikes(t *rapid.T) (drafted, stored document.Text) {
	for _, group := range rapid.SliceOfN(rapid.SampledFrom(lookalikes), 1, 3).Draw(t, "groups") {
		piece := rapid.SampledFrom(group).Draw(t, "piece")
		drafted = slices.Concat(drafted, piece)
		if rapid.Bool().Draw(t, "swap") {
			piece = rapid.SampledFrom(group).Draw(t, "lookalike")
		}
		stored = slices.Concat(stored, piece)
	}
	return drafted, stored
}

func TestEveryFaultIsVisible(t *testing.T) {
	shapes := rapid.IntRange(0, len(blockShapes)-1)
	property.Check(t, func(t *rapid.T) {
		var draft, stored blocks
		for range rapid.IntRange(1, 6).Draw(t, "blocks") {
			draftedX, storedX := drawLookalikes(t)
			draftedY, storedY := drawLookalikes(t)
			shape := shapes.Draw(t, "shape")
			draft = append(draft, blockShapes[shape](draftedX, draftedY)...)
			if rapid.Bool().Draw(t, "reshape") {
				shape = shapes.Draw(t, "stored shape")
			}
			stored = append(stored, blockShapes[shape](storedX, storedY)...)
		}
		for _, options := range []Options{onPlatform, partOnPlatform, inFile} {
			requireVisibleDifferences(t, run(draft, stored, options))
		}
	})
}
