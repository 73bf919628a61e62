package compare

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// pair is a draft, a stored document, and all the differences between them, as [codes] writes them.
type pair struct {
	draft, stored blocks
	want          string
}

func expectAll(t *testing.T, pairs map[string]pair) {
	for name, test := range pairs {
		t.Run(name, func(t *testing.T) { expect(t, test.draft, test.stored, onPlatform, test.want) })
	}
}

// paragraphs makes a paragraph of each text.
func paragraphs(texts ...string) blocks {
	all := make(blocks, len(texts))
	for n, text := range texts {
		all[n] = p(text)
	}
	return all
}

func TestText(t *testing.T) {
	// Each is the content of one paragraph on either side.
	tests := map[string]struct {
		draft, stored document.Text
		want          string
	}{
		"spacing and width":          {draft: spans("延迟 P99，约 １２ ms"), stored: spans("延迟P99, 约12\u00a0 ms\u200b")},
		"beside Chinese punctuation": {draft: spans("Q3： 120 万，\n3 次"), stored: spans("Q3:120万，3 次")},
		"Unicode form":               {draft: spans("café"), stored: spans("cafe\u0301")},
		"other runs and styles":      {draft: spans("a b ", mono("c")), stored: spans("a", " ", "b c")},
		"another app's id":           {draft: spans(person("ou_1")), stored: spans(person("ou_2"))},
		"spaces in a formula":        {draft: spans(latex("a + b")), stored: spans(latex("a+b\n"))},
		"address linked":             {draft: spans("www.a.org"), stored: spans(linked("www.a.org", "http://www.a.org"))},
		"link encoded": {
			draft:  spans(linked("a", "https://a.org/中?q=a+b")),
			stored: spans(linked("a", "https://A.org/%E4%B8%AD?q=a%2Bb")),
		},
		"local links":              {draft: spans(linked("a", "b.md"), linked("c", "#d")), stored: spans(linked("a", "http://b.md"), "c")},
		"mail link given a scheme": {draft: spans(linked("us", "mailto:a@a.org")), stored: spans(linked("us", "https://mailto:a@a.org"))},
		"wiki link resolved":       {draft: spans(linked("a", wikiURL)), stored: spans(linked("a", docURL+"?from=x"))},
		"address became a mention": {draft: spans("见" + docURL + "里"), stored: spans("见", mention("Plan", docURL), "里")},
		"two previews":             {draft: spans("http://a http://a"), stored: spans(mention("A", "http://a"), " ", mention("A", "http://a"))},
		"mention by a bare id":     {draft: spans(mention("", identify(docURL))), stored: spans(mention("Plan", docURL))},

		"letter case":              {draft: spans("Yes"), stored: spans("yes"), want: "changed"},
		"space inside words":       {draft: spans("not able"), stored: spans("notable"), want: "changed"},
		"space after a price":      {draft: spans("$5 is not able"), stored: spans("$5 is notable"), want: "changed"},
		"space beside a mention":   {draft: spans(docURL + " not able"), stored: spans(mention("Plan", docURL), " notable"), want: "changed"},
		"space inside a number":    {draft: spans("1, 200"), stored: spans("1,200"), want: "changed"},
		"beside ASCII punctuation": {draft: spans(mono("push origin :main")), stored: spans(mono("push origin:main")), want: "changed"},
		"width in inline code":     {draft: spans(mono("f(a，b)")), stored: spans(mono("f(a,b)")), want: "changed"},
		"struck out":               {draft: spans("go on"), stored: spans(struck("go on")), want: "changed"},
		"prices became a formula":  {draft: spans("月费$5，年费$50"), stored: spans("月费", latex("5，年费"), "50"), want: "changed"},
		"formula kept as text":     {draft: spans(latex("a + b")), stored: spans("$a+b$"), want: "changed"},
		"a class is no footnote":   {draft: spans("[^a]"), stored: spans("[^b]"), want: "changed"},
		"link added to words":      {draft: spans("this"), stored: spans(linked("this", "http://a.org")), want: "changed"},
		"link dropped":             {draft: spans(linked("this", "http://a.org")), stored: spans("this"), want: "changed"},
		"link on other words": {
			draft:  spans(linked("a", "http://a.org"), " b"),
			stored: spans("a ", linked("b", "http://a.org")),
			want:   "changed",
		},
		"mention of another": {draft: spans(docURL), stored: spans(mention("Plan", "https://docs.example/docx/Other")), want: "changed"},
		"mention typed":      {draft: spans(person("ou_1")), stored: spans("@"), want: "changed"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) { expect(t, blocks{p(test.draft)}, blocks{p(test.stored)}, onPlatform, test.want) })
	}
}

func TestStructure(t *testing.T) {
	expectAll(t, map[string]pair{
		"blank blocks":     {draft: blocks{p("a"), divider()}, stored: blocks{p(" "), p("a"), bullet("")}},
		"title heading":    {draft: blocks{h(1, "Report"), p("a")}, stored: blocks{p("a")}},
		"another H1":       {draft: blocks{h(1, "Plan"), p("a")}, stored: blocks{p("a")}, want: "missing"},
		"merged":           {draft: paragraphs("one.", "two.", "three."), stored: paragraphs("one. two.", "three."), want: "(restructured)"},
		"split item":       {draft: blocks{bullet("one two")}, stored: blocks{bullet("one"), p("two")}, want: "(restructured)"},
		"heading level":    {draft: blocks{h(2, "a")}, stored: blocks{h(3, "a")}, want: "(restructured)"},
		"sort of list":     {draft: blocks{numbered("a")}, stored: blocks{bullet("a")}, want: "(restructured)"},
		"wrapper":          {draft: blocks{quoted("a")}, stored: blocks{callout("a")}, want: "(restructured)"},
		"code split":       {draft: blocks{code("a\n b")}, stored: blocks{code("a"), code(" b")}, want: "(restructured)"},
		"code's line ends": {draft: blocks{code("a \nb\n")}, stored: blocks{code("a\nb")}},

		"space lost in merging": {draft: paragraphs("now here", "b"), stored: paragraphs("nowhere b"), want: "changed"},
		"numbers run together":  {draft: paragraphs("15", "20"), stored: paragraphs("1520"), want: "changed"},
		"code reindented":       {draft: blocks{code("a\n b")}, stored: blocks{code("a\nb")}, want: "changed"},
		"ticked":                {draft: blocks{todo(false, "a")}, stored: blocks{todo(true, "a")}, want: "changed"},
		"tick lost":             {draft: blocks{todo(false, "a")}, stored: blocks{bullet("a")}, want: "restructured"},
		"swallowed by a fence":  {draft: blocks{p("a")}, stored: blocks{code("a")}, want: "restructured"},
		"swallowed by heading":  {draft: blocks{h(2, "one"), p("two")}, stored: blocks{h(2, "one two")}, want: "restructured"},
		"items merged":          {draft: blocks{bullet("one"), bullet("two")}, stored: blocks{bullet("one two")}, want: "restructured"},
		"list lost":             {draft: blocks{bullet("a"), bullet("b")}, stored: paragraphs("a", "b"), want: "restructured"},
		"two kinds lost":        {draft: blocks{h(2, "a"), bullet("b")}, stored: paragraphs("a", "b"), want: "restructured restructured"},
		"image as typed":        {draft: blocks{image("a.png")}, stored: paragraphs("![x](a.png)"), want: "restructured"},
		"list as typed": {
			draft:  blocks{numbered("first step"), numbered("second step")},
			stored: paragraphs("1. first step", "2. second step"),
			want:   "restructured",
		},
	})
}

func TestTables(t *testing.T) {
	plans := blocks{table("plan|ms", "a|1", "b|2")}
	expectAll(t, map[string]pair{
		"empty rows and columns": {draft: plans, stored: blocks{table("plan|ms|", "a|1|", "||", "b|2|")}},
		"continued":              {draft: plans, stored: blocks{table("plan|ms", "a|1"), table("plan|ms", "b|2")}, want: "(restructured)"},
		"cells swapped":          {draft: plans, stored: blocks{table("plan|ms", "a|2", "b|1")}, want: "changed"},
		"cells merged":           {draft: plans, stored: blocks{table("plan|ms", "a1|", "b|2")}, want: "changed"},
		"cell shifted":           {draft: blocks{table("a|b", "|1")}, stored: blocks{table("a|b", "1|")}, want: "changed"},
		"rows lost":              {draft: plans, stored: blocks{table("plan|ms")}, want: "missing"},
		"rows swapped":           {draft: plans, stored: blocks{table("plan|ms", "b|2", "a|1")}, want: "moved"},
		"as typed":               {draft: plans, stored: paragraphs("| plan | ms |\n|-|-|\n| a | 1 |\n| b | 2 |"), want: "restructured"},
		"code in a cell":         {draft: blocks{oneCell(mono("a\n b"))}, stored: blocks{oneCell(mono("a\nb"))}, want: "changed"},
	})
}

func TestOrder(t *testing.T) {
	expectAll(t, map[string]pair{
		"nothing":      {},
		"all lost":     {draft: paragraphs("a", "b"), want: "missing"},
		"all extra":    {stored: paragraphs("a", "b"), want: "extra"},
		"batch twice":  {draft: paragraphs("a", "b", "c"), stored: paragraphs("a", "b", "c", "b", "c"), want: "duplicated"},
		"one of equal": {draft: paragraphs("a", "x", "a", "y", "a"), stored: paragraphs("a", "x", "y", "a"), want: "missing"},
		"section moved": {
			draft:  blocks{h(2, "A"), p("a"), h(2, "B"), p("b"), p("c"), p("d")},
			stored: blocks{h(2, "B"), p("b"), p("c"), p("d"), h(2, "A"), p("a")},
			want:   "moved",
		},
		"three faults": {
			draft:  paragraphs("a", "the rate is 12 a day", "b", "c"),
			stored: paragraphs("a", "new", "the rate is 13 a day", "b"),
			want:   "extra changed missing",
		},
		"the likelier partner": {
			draft:  paragraphs("the rate of the first shop is 12", "the rate of the second shop is 40"),
			stored: paragraphs("the rate of the second shop is 41"),
			want:   "missing changed",
		},
		"footnotes of a draft that a ledger holds": {
			draft:  paragraphs("a[1]", "[1]because"),
			stored: paragraphs("a[^why]", "[^why]: because"),
		},
	})
}

func TestUnreadContent(t *testing.T) {
	withSheet := blocks{p("a"), embed(document.Sheet)}
	readSheet := table("plan|ms")
	readSheet.Object = document.Sheet
	unreadCell := oneCell("a", document.Span{Kind: document.Embedded, Link: string(document.Synced)})
	expectAll(t, map[string]pair{
		"is not extra":        {draft: blocks{p("a")}, stored: withSheet},
		"may hold a table":    {draft: blocks{p("a"), table("plan|ms")}, stored: withSheet, want: "missing?"},
		"holds no code":       {draft: blocks{p("a"), code("b")}, stored: withSheet, want: "missing"},
		"is somewhere else":   {draft: blocks{table("plan|ms"), p("a")}, stored: withSheet, want: "missing"},
		"in a cell":           {draft: blocks{oneCell("a b")}, stored: blocks{unreadCell}, want: "changed?"},
		"a sheet was drafted": {draft: withSheet, stored: blocks{p("a"), readSheet}},
		"a board is extra":    {draft: blocks{p("a")}, stored: blocks{p("a"), embed(document.Drawing)}, want: "extra"},
	})
}

func TestPart(t *testing.T) {
	heading, first, last := h(2, "Risks"), p("the index is rebuilt on Monday"), p("none other")
	draft, lastWeek, old := blocks{heading, first, last}, blocks{heading, p("budget"), last}, p("old")
	tests := map[string]outcome{
		"after a like section": {stored: slices.Concat(lastWeek, draft, paragraphs("footer"))},
		"merged":               {stored: append(lastWeek, heading, p("the index is rebuilt on Monday none other")), want: "(restructured)"},
		"cut short":            {stored: blocks{old, heading, first}, want: "missing"},
		"changed":              {stored: blocks{old, heading, p("the index is rebuilt on Friday"), last}, want: "changed"},
		"broken up":            {stored: blocks{heading, old, first, last}, want: "extra"},
		"absent":               {stored: blocks{old}, want: "missing"},
		"twice":                {stored: slices.Concat(draft, blocks{old}, draft), want: "duplicated"},
		"its start twice":      {stored: slices.Concat(blocks{heading, first}, draft), want: "duplicated"},
		"its end twice":        {stored: slices.Concat(lastWeek, draft, blocks{last}), want: "duplicated"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) { expect(t, draft, test.stored, partOnPlatform, test.want) })
	}
	t.Run("a table after a like one", func(t *testing.T) {
		added := table("plan|ms", "b|2")
		expect(t, blocks{added}, blocks{table("plan|ms", "a|1"), added}, partOnPlatform, "")
	})
	t.Run("region", func(t *testing.T) {
		region := run(draft, tests["after a like section"].stored, partOnPlatform).Region
		if fmt.Sprint(region) != fmt.Sprint(draft) {
			t.Errorf("got %v", region)
		}
	})
}

// onlyDifference requires that there is exactly one.
func onlyDifference(t *testing.T, draft, stored blocks) Difference {
	t.Helper()
	result := run(draft, stored, onPlatform)
	if len(result.Differences) != 1 {
		t.Fatalf("got %q, want one difference", codes(result))
	}
	return result.Differences[0]
}

func TestOnlyAdds(t *testing.T) {
	sentence, row := p("It costs 3."), table("plan|ms", "a|")
	tests := map[string]struct {
		stored blocks
		want   bool
	}{
		"a block":           {stored: blocks{sentence, row, p("Seen.")}, want: true},
		"a sentence":        {stored: blocks{p("It costs 3. I agree."), row}, want: true},
		"cells":             {stored: blocks{sentence, table("plan|ms|by", "a|1|Kim")}, want: true},
		"a word":            {stored: blocks{p("It never costs 3."), row}},
		"more of a number":  {stored: blocks{p("It costs 3.5"), row}},
		"a cell overridden": {stored: blocks{sentence, table("plan|ms", "b|1")}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			if got := onlyDifference(t, blocks{sentence, row}, test.stored).OnlyAdds(); got != test.want {
				t.Errorf("got %t", got)
			}
		})
	}
}

func TestPlaceAndSize(t *testing.T) {
	draft := blocks{p(""), h(2, "Cost"), table("plan|ms", "a|1", "b|2"), p("End.")}
	for want, stored := range map[string]blocks{
		"Cost, block 3, 2 table rows": {h(2, "Cost"), table("plan|ms"), p("End.")},
		"Cost, block 3, 2 blocks":     {h(2, "Cost")},
		", block 1, 1 block":          slices.Concat(paragraphs("Extra."), draft),
	} {
		d := onlyDifference(t, draft, stored)
		section, block := d.Place()
		if got := fmt.Sprintf("%s, block %d, %s", section, block, phrase.Printer{}.Say(d.Size())); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestKindsAndBlocks(t *testing.T) {
	d := onlyDifference(t, blocks{p("Run"), code("make")}, paragraphs("Run make"))
	if drafted, stored := d.Kinds(); drafted != document.Code || stored != document.Paragraph {
		t.Errorf("got %s stored as %s", drafted, stored)
	}
	drafted, stored := onlyDifference(t, blocks{table("plan|ms", "a|1")}, blocks{table("plan|ms", "a|2")}).Blocks()
	if got := fmt.Sprint(drafted, stored); got != "[a | 1] [a | 2]" {
		t.Errorf("got %s", got)
	}
}

func TestRows(t *testing.T) {
	got := run(blocks{h(2, "Cost"), p("$5 or $6"), p("End.")}, blocks{h(2, "Cost"), p(latex("5 or "), "6")}, onPlatform).Rows()
	want := []Row{
		{Kind: Same, Heading: true, Draft: "Cost", Stored: "Cost"},
		{Kind: Changed, Draft: "$5 or $6", Stored: "<latex>5 or </latex>6"},
		{Kind: Missing, Draft: "End."},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func FuzzDocuments(f *testing.F) {
	for _, test := range conversionCases {
		f.Add(test.draft, strings.ReplaceAll(test.draft, "\n\n", "\n"), false)
		f.Add(test.draft, "a\n\n"+test.draft, true)
	}
	f.Fuzz(func(t *testing.T, drafted, kept string, part bool) {
		// Past a limit, Parse still returns blocks that are worth comparing.
		draft, _ := markup.Parse(drafted)
		stored, _ := markup.Parse(kept)
		result := Documents(draft, stored, Options{Part: part, Losses: document.Converted})
		requireVisibleDifferences(t, result)
		if len(result.Rows()) < len(result.Differences) {
			t.Error("a difference has no row")
		}
		for _, options := range []Options{inFile, onPlatform} {
			if result := Documents(draft, draft, options); len(result.Differences) > 0 {
				t.Errorf("a draft differs from itself: %s", codes(result))
			}
		}
	})
}

func BenchmarkDocuments(b *testing.B) {
	const n = 20_000
	line := func(i int) document.Block {
		return p(fmt.Sprintf("第 %d 条：节点的延迟为 %d ms。", i, i*13%211))
	}
	shapes := map[string]func(i int) document.Block{
		"equal":    line,
		"shuffled": func(i int) document.Block { return line(i * 7919 % n) },
		"reworded": func(i int) document.Block { return line(i + n) },
	}
	for name, storedLine := range shapes {
		draft, stored := make(blocks, n), make(blocks, n)
		for i := range n {
			draft[i], stored[i] = line(i), storedLine(i)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run(draft, stored, onPlatform)
			}
		})
	}
}
