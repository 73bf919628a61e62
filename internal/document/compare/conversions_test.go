package compare

import (
	"slices"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// outcome is a stored document, and all the differences that it must have.
type outcome struct {
	stored blocks
	want   string
}

// conversionCase is a draft, what importers soundly make of it, and faults of the same shape.
type conversionCase struct {
	draft  string
	sound  map[string]outcome
	faulty map[string]outcome
}

var conversionCases = map[string]conversionCase{
	"front matter": {
		draft: "---\ntitle: Tea\ndate: 2026-03-01\n---\n\nTea sold well.",
		sound: map[string]outcome{
			"dropped":           {stored: blocks{p("Tea sold well.")}},
			"kept as a heading": {stored: blocks{divider(), h(2, "title: Teadate: 2026-03-01"), p("Tea sold well.")}},
			"kept as typed":     {stored: blocks{p("--- title: Tea"), p("date: 2026-03-01"), p("---"), p("Tea sold well.")}},
		},
		faulty: map[string]outcome{
			"only it was kept": {stored: blocks{divider(), h(2, "title: Tea\ndate: 2026-03-01")}, want: "missing"},
			"other text":       {stored: blocks{divider(), h(2, "title: Rice"), p("Tea sold well.")}, want: "extra"},
		},
	},
	"note between two dividers": {
		draft:  "---\n\nDo not forward.\n\n---\n\nTea sold well.",
		sound:  map[string]outcome{"kept": {stored: blocks{divider(), p("Do not forward."), divider(), p("Tea sold well.")}}},
		faulty: map[string]outcome{"dropped": {stored: blocks{p("Tea sold well.")}, want: "missing"}},
	},
	"divider": {
		draft: "One.\n\n---\n\nTwo.\n\n***\n\nThree.",
		sound: map[string]outcome{"typed": {stored: blocks{p("One."), p("---"), p("Two."), p("***"), p("Three.")}}},
		faulty: map[string]outcome{
			"in place of text": {stored: blocks{p("One."), p("---"), p("---"), p("Three.")}, want: "missing"},
			"with words":       {stored: blocks{p("One."), p("--- cut ---"), p("Two."), p("Three.")}, want: "extra"},
		},
	},
	"no divider": {
		draft:  "One.\n\nTwo.",
		faulty: map[string]outcome{"typed": {stored: blocks{p("One."), p("---"), p("Two.")}, want: "extra"}},
	},
	"diagram": {
		draft: "Flow:\n\n```mermaid\ngraph LR\n  Order --> Ship\n```\n\nThat is all.",
		sound: map[string]outcome{
			"a board":   {stored: blocks{p("Flow:"), embed(document.Drawing), p("That is all.")}},
			"a picture": {stored: blocks{p("Flow:"), image("token"), p("That is all.")}},
			"code":      {stored: blocks{p("Flow:"), code("graph LR\n  Order --> Ship"), p("That is all.")}},
		},
		faulty: map[string]outcome{
			"dropped":        {stored: blocks{p("Flow:"), p("That is all.")}, want: "missing"},
			"never uploaded": {stored: blocks{p("Flow:"), image(""), p("That is all.")}, want: "changed"},
			"elsewhere":      {stored: blocks{p("Flow:"), p("That is all."), image("token")}, want: "moved"},
			"a file":         {stored: blocks{p("Flow:"), embed(document.Attachment), p("That is all.")}, want: "missing extra"},
			"other code":     {stored: blocks{p("Flow:"), code("graph LR\n  Order --> Shop"), p("That is all.")}, want: "changed"},
		},
	},
	"diagrams beside an image": {
		draft: "```plantuml\nA -> B\n```\n\n![](a.png)\n\n```Mermaid\ngraph TD\n```",
		sound: map[string]outcome{
			"all pictures":     {stored: blocks{image("1"), image("2"), image("3")}},
			"one left as code": {stored: blocks{embed(document.Drawing), image("2"), code("graph TD")}},
		},
		faulty: map[string]outcome{
			"one dropped":       {stored: blocks{image("1"), image("2")}, want: "missing"},
			"the image a board": {stored: blocks{image("1"), embed(document.Drawing), image("3")}, want: "changed"},
		},
	},
	"code that is no diagram": {
		draft:  "```go\nship(order)\n```",
		faulty: map[string]outcome{"a picture": {stored: blocks{image("token")}, want: "missing extra"}},
	},
	"soft break": {
		draft: "1. **Caching**:\n   Keeps a.pdf\n   [2] and 15.\n   20 more\n   answers",
		sound: map[string]outcome{
			"dropped beside punctuation": {stored: blocks{numbered("Caching:Keeps a.pdf[2] and 15. 20 more answers")}},
		},
		faulty: map[string]outcome{
			"words joined":    {stored: blocks{numbered("Caching:Keeps a.pdf[2] and 15. 20 moreanswers")}, want: "changed"},
			"numbers joined":  {stored: blocks{numbered("Caching:Keeps a.pdf[2] and 15.20 more answers")}, want: "changed"},
			"a space dropped": {stored: blocks{numbered("Caching:Keeps a.pdf[2]and 15. 20 more answers")}, want: "changed"},
		},
	},
	"footnotes": {
		draft: "Up[^b], not down[^a].\n\n[^a]:In units.\n[^b]: By a tenth.\n\n## Next\n\nGrow.\n\n[^c]: Never used.",
		sound: map[string]outcome{
			"numbered": {stored: blocks{p("Up[1], not down[2]."), h(2, "Next"), p("Grow."), p("[1]By a tenth."), p("[2] In units.")}},
			"labelled, at the end": {
				stored: blocks{p("Up[^b], not down[^a]."), h(2, "Next"), p("Grow."), p("[^b]: By a tenth."), p("[^a]: In units.")},
			},
			"in place": {stored: footnotesInPlace("Up[^b], not down[^a].", p("[^a]:In units."), p("[^b]: By a tenth."))},
			"in place, merged": {
				stored: footnotesInPlace("Up[^b], not down[^a].", p("[^a]:In units.[^b]: By a tenth.")),
				want:   "(restructured)",
			},
		},
		faulty: map[string]outcome{
			"one lost":    {stored: footnotesInPlace("Up[^b], not down[^a].", p("[^a]: In units.")), want: "missing"},
			"one changed": {stored: footnotesInPlace("Up[^b], not down[^a].", p("[^a]: In units."), p("[^b]: By a third.")), want: "changed"},
			"marks swapped": {
				stored: footnotesInPlace("Up[^a], not down[^b].", p("[^a]: In units."), p("[^b]: By a tenth.")),
				want:   "changed",
			},
			"a mark lost": {stored: footnotesInPlace("Up, not down[^a].", p("[^a]: In units."), p("[^b]: By a tenth.")), want: "changed"},
			"all lost":    {stored: blocks{p("Up[1], not down[2]."), h(2, "Next"), p("Grow.")}, want: "missing"},
		},
	},
	"footnote that another write refers to": {
		draft:  "Grow.\n\n[^a]: In units.",
		sound:  map[string]outcome{"in place": {stored: blocks{p("Grow."), p("[^a]: In units.")}}},
		faulty: map[string]outcome{"changed": {stored: blocks{p("Grow."), p("[^a]: In euros.")}, want: "changed"}},
	},
	"wide table": {
		draft: "|Item|Jan|Feb|Mar|Apr|\n|-|-|-|-|-|\n|Tea|1||3|4|\n|Rice|5|6|7|8|",
		sound: map[string]outcome{
			"in two": {stored: blocks{januaryAndFebruary, p(""), table("Item|Mar|Apr", "Tea|3|4", "Rice|7|8")}, want: "(restructured)"},
			"in three": {
				stored: blocks{januaryAndFebruary, table("Item|Mar", "Tea|3", "Rice|7"), table("Item|Apr", "Tea|4", "Rice|8")},
				want:   "(restructured)",
			},
			"also by rows": {
				stored: blocks{
					table("Item|Jan|Feb", "Tea|1|"), table("Item|Jan|Feb", "Rice|5|6"),
					table("Item|Mar|Apr", "Tea|3|4"), table("Item|Mar|Apr", "Rice|7|8"),
				},
				want: "(restructured)",
			},
		},
		faulty: map[string]outcome{
			"a wrong cell": {stored: blocks{januaryAndFebruary, table("Item|Mar|Apr", "Tea|3|4", "Rice|7|9")}, want: "(restructured) changed"},
			"a wrong name": {stored: blocks{januaryAndFebruary, table("Item|Mar|Apr", "Rice|3|4", "Tea|7|8")}, want: "(restructured) changed"},
			"a part lost":  {stored: blocks{januaryAndFebruary}, want: "changed"},
			"a row lost":   {stored: blocks{januaryAndFebruary, table("Item|Mar|Apr", "Tea|3|4")}, want: "changed extra"},
		},
	},
	"two tables with one first column": {
		draft:  "|Item|Jan|\n|-|-|\n|Tea|1|\n\n|Item|Feb|\n|-|-|\n|Tea|2|",
		sound:  map[string]outcome{"kept apart": {stored: blocks{table("Item|Jan", "Tea|1"), table("Item|Feb", "Tea|2")}}},
		faulty: map[string]outcome{"one lost": {stored: blocks{table("Item|Jan", "Tea|1")}, want: "missing"}},
	},
	"alert": {
		draft: "> [!WARNING]\n> Closed on Monday.\n>\n> Call first.\n\n> [!tip]\n>\n> Come early.",
		sound: map[string]outcome{
			"a callout": {stored: blocks{callout("Closed on Monday."), callout("Call first."), callout("Come early.")}},
			"a quote":   {stored: blocks{quoted("[!WARNING] Closed on Monday."), quoted("Call first."), quoted("[!tip]"), quoted("Come early.")}},
		},
		faulty: map[string]outcome{
			"other words": {stored: blocks{callout("Closed on Sunday."), callout("Call first."), callout("Come early.")}, want: "changed"},
			"no callout, and no mark": {
				stored: blocks{quoted("Closed on Monday."), quoted("Call first."), callout("Come early.")},
				want:   "changed",
			},
		},
	},
	"bold with a space inside its marks": {
		draft: "**下载 - **只需一步。\n\nSee **the [plan](https://a.org) **now.\n\nOr** never**.",
		sound: map[string]outcome{
			"read as bold": {stored: blocks{p("下载 - 只需一步。"), p("See the ", linked("plan", "https://a.org"), " now."), p("Or never.")}},
			"read as text": {stored: blocks{p("**下载 - **只需一步。"), p("See **the ", linked("plan", "https://a.org"), " **now."), p("Or** never**.")}},
		},
		faulty: map[string]outcome{
			"words lost": {stored: blocks{p("只需一步。"), p("See the ", linked("plan", "https://a.org"), " now."), p("Or never.")}, want: "changed"},
		},
	},
	"bold that ends in a space, before more bold": {
		draft: "**下载 - **只需**一步**。",
		sound: map[string]outcome{"read as bold": {stored: blocks{p("下载 - 只需一步。")}}},
	},
	"escaped asterisks": {
		draft:  `Type \*\*a b\*\* for bold.`,
		faulty: map[string]outcome{"swallowed": {stored: blocks{p("Type a b for bold.")}, want: "changed"}},
	},
	"asterisks that are no bold": {
		draft: "2 ** 3 ** 4\n\nand\n\nf(**a) or g(x, **b)\n\nor\n\n`**a **`",
		faulty: map[string]outcome{
			"swallowed": {stored: blocks{p("2 3 4"), p("and"), p("f(a) or g(x, b)"), p("or"), p(mono("a"))}, want: "changed changed changed"},
		},
	},
	"a word between underscores": {
		draft: "Call __reset__ first.\n\n|__size__|\n|-|",
		sound: map[string]outcome{
			"kept as sent": {stored: blocks{p("Call __reset__ first."), table("__size__")}},
			"made bold":    {stored: blocks{p("Call ", "reset", " first."), table("size")}},
		},
		faulty: map[string]outcome{
			"half kept":    {stored: blocks{p("Call reset__ first."), table("size")}, want: "changed"},
			"another word": {stored: blocks{p("Call __resets__ first."), table("size")}, want: "changed"},
		},
	},
	"underscores shown and used": {
		draft:  "`__so__` gives __so__",
		sound:  map[string]outcome{"made bold": {stored: blocks{p(mono("__so__"), " gives so")}}},
		faulty: map[string]outcome{"swallowed in code": {stored: blocks{p(mono("so"), " gives so")}, want: "changed"}},
	},
	"identifiers": {
		draft: "入口在 __main__.py 里。\n\n|Queue::__size__|\n|-|",
		sound: map[string]outcome{"kept as sent": {stored: blocks{p("入口在 __main__.py 里。"), table("Queue::__size__")}}},
		faulty: map[string]outcome{
			"swallowed from a file's name": {stored: blocks{p("入口在 ", "main", ".py 里。"), table("Queue::__size__")}, want: "changed"},
			"swallowed from a method":      {stored: blocks{p("入口在 __main__.py 里。"), table("Queue::size")}, want: "changed"},
		},
	},
	"formulas": {
		draft: "Loss: $x^2$ per row.\n\n$$\n\\hat{y} = w x\n$$",
		sound: map[string]outcome{"formulas": {stored: blocks{p("Loss: ", latex("x^2\n"), " per row."), p(latex(`\hat{y}=w x`))}}},
		faulty: map[string]outcome{
			"shown as source": {stored: blocks{p("Loss: $x^2$ per row."), p("$$\n\\hat{y} = w x\n$$")}, want: "changed changed"},
		},
	},
	"dollar signs that are no formula": {
		draft: "cd $HOME/$USER\n\nUS$5/HK$ each\n\nfrom $$ to $$$",
		sound: map[string]outcome{"kept": {stored: blocks{p("cd $HOME/$USER"), p("US$5/HK$ each"), p("from $$ to $$$")}}},
	},
	"superscript": {
		draft: "10<sup>6</sup> rows\n\nand\n\n|x<sup>a+b</sup>|\n|-|\n\nor\n\n101<sub>2</sub>",
		faulty: map[string]outcome{
			"flattened": {stored: blocks{p("106 rows"), p("and"), table("xa+b"), p("or"), p("1012")}, want: "changed changed changed"},
		},
	},
	"superscript that Unicode has": {
		draft:  "10<sup>-6</sup> m",
		sound:  map[string]outcome{"in those characters": {stored: blocks{p("10⁻⁶ m")}}},
		faulty: map[string]outcome{"another power": {stored: blocks{p("10⁻⁹ m")}, want: "changed"}},
	},
	"raised text that reads the same flat": {
		draft: "On the 1<sup>st</sup>, Acme<sup>®</sup> sold H<sub>2</sub>O.<sup>[3]</sup>",
		sound: map[string]outcome{"flattened": {stored: blocks{p("On the 1st, Acme® sold H2O.[3]")}}},
	},
}

var januaryAndFebruary = table("Item|Jan|Feb", "Tea|1|", "Rice|5|6")

func footnotesInPlace(first string, definitions ...document.Block) blocks {
	return slices.Concat(blocks{p(first)}, definitions, blocks{h(2, "Next"), p("Grow."), p("[^c]: Never used.")})
}

func TestSoundConversionsAreForgiven(t *testing.T) {
	for name, test := range conversionCases {
		for variant, o := range test.sound {
			t.Run(name+"/"+variant, func(t *testing.T) {
				draft := markdown(t, test.draft)
				expect(t, draft, o.stored, onPlatform, o.want)
				expect(t, draft, slices.Concat(blocks{p("Last week.")}, o.stored, blocks{p("Footer.")}), partOnPlatform, o.want)
			})
		}
	}
}

func TestFaultsInConversionsAreFound(t *testing.T) {
	for name, test := range conversionCases {
		for variant, o := range test.faulty {
			t.Run(name+"/"+variant, func(t *testing.T) { expect(t, markdown(t, test.draft), o.stored, onPlatform, o.want) })
		}
	}
}

func TestRegionHoldsAllPartsOfAWideTable(t *testing.T) {
	draft := blocks{table("Item|Jan|Feb", "Tea|1|2")}
	stored := blocks{p("Last week."), table("Item|Jan", "Tea|1"), table("Item|Feb", "Tea|2"), p("Footer.")}
	if region := run(draft, stored, partOnPlatform).Region; len(region) != 2 || region[1].String() != stored[2].String() {
		t.Errorf("got %v", region)
	}
}

// A ledger may hold a local file's blocks from before styles and front matter were recognised.
func TestEarlierReadingOfAFileEqualsTodays(t *testing.T) {
	earlier := blocks{divider(), h(2, "title: Tea"), p("10", "6", " rows")}
	expect(t, earlier, markdown(t, "---\ntitle: Tea\n---\n10<sup>6</sup> rows"), inFile, "")
}
