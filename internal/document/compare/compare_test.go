package compare

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
)

func parse(t testing.TB, source string) document.Document {
	parsed, err := markup.Parse(strings.ReplaceAll(source, " ¶ ", "\n\n"))
	if err != nil {
		t.Skip(err)
	}
	return parsed
}

// codes lists the differences: harmless ones in brackets, unsure ones with a question mark.
func codes(result Result) string {
	var all []string
	for _, d := range result.Differences {
		switch {
		case d.Harmless:
			all = append(all, "("+string(d.Kind)+")")
		case d.Unsure:
			all = append(all, string(d.Kind)+"?")
		default:
			all = append(all, string(d.Kind))
		}
	}
	return strings.Join(all, " ")
}

const header = "| plan | ms |\n|-|-|\n"

var wholeCases = []struct{ name, draft, stored, want string }{
	{"spacing and width", "延迟 P99，约 １２ ms", "延迟P99, 约12\u00a0 ms\u200b", ""},
	{"style", "a **b** `c`", "*a* b c", ""},
	{"title heading", "# T ¶ a", "<title>T</title> ¶ a", ""},
	{"other leading heading", "# U ¶ a", "<title>T</title> ¶ a", "missing"},
	{"address linked by the platform", "see www.a.org", "see [www.a.org](http://www.a.org)", ""},
	{"link added to words", "see this", "see [this](http://a.org)", "changed"},
	{"link encoding", "[a](https://a.org/中?q=a+b)", "[a](https://A.org/%E4%B8%AD?q=a%2Bb)", ""},
	{"link moved to other words", "[a](https://a.org) b", "a [b](https://a.org)", "changed"},
	{"relative link", "[a](b.md) [c](#d)", "[a](http://b.md) c", ""},
	{"wiki link resolved", "[a](" + wikiURL + ")", "[a](" + docURL + "?from=x)", ""},
	{"address became a mention", "see " + docURL, `see <mention-doc token="Doc000000000000000000000001"/>`, ""},
	{"formula kept as text", `$a + b$`, `\$a+b\$`, "changed"},
	{"prices became a formula", "$5 or $10", "<latex>5 or </latex>10", "changed"},
	{"letter case", "Yes", "yes", "changed"},
	{"space inside words", "not able", "notable", "changed"},
	{"space inside a number", "1, 200", "1,200", "changed"},
	{"width in inline code", "`f(a，b)`", "`f(a,b)`", "changed"},
	{"space lost in merged text", "now here ¶ b", "nowhere b", "changed"},
	{"space beside ASCII punctuation", "`push origin :main`", "`push origin:main`", "changed"},
	{"space beside Chinese punctuation", "**Q3：** 120 万，\n3 次", "Q3:120万，3 次", ""},
	{"numbers run together", "15 ¶ 20", "1520", "changed"},
	{"Chinese prices became a formula", "月费$5，年费$50", "月费<latex>5，年费</latex>50", "changed"},
	{"footnote left as typed", "a[^why] ¶ [^why]: because", `a\[^why\] ¶ \[^why\]: because`, ""},
	{"a character class is no footnote", `\[^a\]`, `\[^b\]`, "changed"},
	{"paragraph swallowed by a fence", "a", "```\na\n```", "restructured"},
	{"tick in a cell", "<table><tr><td><checkbox done=\"true\">a</checkbox></td></tr></table>", "<table><tr><td><checkbox>a</checkbox></td></tr></table>", "changed"},
	{"strike", "go on", "~~go on~~", "changed"},
	{"tick", "- [ ] a", "- [x] a", "changed"},
	{"tick lost", "- [ ] a", "- a", "restructured"},
	{"merged", "one. ¶ two. ¶ three.", "one. two. ¶ three.", "(restructured)"},
	{"split item", "- one two", "- one ¶   two", "(restructured)"},
	{"items merged", "- one\n- two", "- one two", "restructured"},
	{"heading swallows text", "## one ¶ two", "## one two", "restructured"},
	{"heading level", "## a ¶ b", "### a ¶ b", "(restructured)"},
	{"list became paragraphs", "- a\n- b\n- c", "a ¶ b ¶ c", "restructured"},
	{"list stored as typed", "1. first step\n2. second step", `1\. first step ¶ 2\. second step`, "restructured"},
	{"table stored as typed", header + "| a | 1 |", `\| plan \| ms \|<br>\|-\|-\|<br>\| a \| 1 \|`, "restructured"},
	{"image stored as typed", "![x](a.png)", `!\[x\](a.png)`, "restructured"},
	{"code split", "```\na\n b\n```", "```\na\n```\n```\n b\n```", "(restructured)"},
	{"code reindented", "```\na\n b\n```", "```\na\nb\n```", "changed"},
	{"table continued", header + "| a | 1 |\n| b | 2 |", header + "| a | 1 | ¶ " + header + "| b | 2 |", "(restructured)"},
	{"cells shifted", header + "| | 1 |", header + "| 1 | |", "changed"},
	{"cells swapped", header + "| a | 1 |\n| b | 2 |", header + "| a | 2 |\n| b | 1 |", "changed"},
	{"rows lost", header + "| a | 1 |\n| b | 2 |", header, "missing"},
	{"section moved", "## A ¶ a ¶ ## B ¶ b ¶ c ¶ d", "## B ¶ b ¶ c ¶ d ¶ ## A ¶ a", "moved"},
	{"batch twice", "a ¶ b ¶ c", "a ¶ b ¶ c ¶ b ¶ c", "duplicated"},
	{"two faults", "a ¶ the rate is 12 a day ¶ b ¶ c", "a ¶ new ¶ the rate is 13 a day ¶ b", "extra changed missing"},
	{"table in an unread sheet", "a ¶ " + header, `a ¶ <sheet token="x"/>`, "missing?"},
	{"a sheet holds no code", "a ¶ ```\nb\n```", `a ¶ <sheet token="x"/>`, "missing"},
	{"an unread sheet is not extra", "a", `a ¶ <sheet token="x"/>`, ""},
	{"diagram drawn", "a ¶ ```mermaid\nb\n```", `a ¶ <whiteboard token="x"/>`, ""},
}

func TestWhole(t *testing.T) {
	for _, test := range wholeCases {
		t.Run(test.name, func(t *testing.T) {
			if got := codes(Documents(parse(t, test.draft), parse(t, test.stored), Options{Identify: identify, Losses: document.Converted})); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestPart(t *testing.T) {
	const draft = "## Risks ¶ the index is rebuilt on Monday ¶ none other"
	const lastWeek = "## Risks ¶ budget ¶ none other ¶ "
	for stored, want := range map[string]string{
		lastWeek + draft + " ¶ footer":                                    "",
		lastWeek + "## Risks ¶ the index is rebuilt on Monday none other": "(restructured)",
		"old ¶ ## Risks ¶ the index is rebuilt on Monday":                 "missing",
		"old ¶ ## Risks ¶ the index is rebuilt on Friday ¶ none other":    "changed",
		"## Risks ¶ old ¶ the index is rebuilt on Monday ¶ none other":    "extra",
		"old":                              "missing",
		draft + " ¶ old ¶ " + draft:        "duplicated",
		lastWeek + draft + " ¶ none other": "duplicated",
	} {
		if got := codes(Documents(parse(t, draft), parse(t, stored), Options{Part: true})); got != want {
			t.Errorf("in %q: got %q, want %q", stored, got, want)
		}
	}
}

func TestOnlyAdds(t *testing.T) {
	const draft = "It works. ¶ " + header + "| a | |"
	for stored, want := range map[string]bool{
		draft + " ¶ Seen.": true,
		strings.Replace(draft, "works.", "works. I agree.", 1):     true,
		strings.Replace(draft, "works", "never works", 1):          false,
		"It works. ¶ | plan | ms | by |\n|-|-|-|\n| a | 1 | Kim |": true,
		"It works. ¶ " + header + "| b | 1 |":                      false,
	} {
		if got := Documents(parse(t, draft), parse(t, stored), Options{}).Differences; len(got) != 1 || got[0].OnlyAdds() != want {
			t.Errorf("%q: want %t", stored, want)
		}
	}
}

func TestTextsShowTheDifference(t *testing.T) {
	long := strings.Repeat("word ", 100)
	d := Documents(parse(t, "## Cost ¶ "+long+"300 ms"), parse(t, "## Cost ¶ "+long+"800 ms"), Options{}).Differences[0]
	expected, observed := d.Texts()
	section, block := d.Place()
	if !strings.HasSuffix(expected, "300 ms") || !strings.HasSuffix(observed, "800 ms") || section != "Cost" || block != 2 {
		t.Errorf("got %q and %q at %q, block %d", expected, observed, section, block)
	}
}

func FuzzDocuments(f *testing.F) {
	for _, test := range wholeCases {
		f.Add(test.draft, test.stored, false)
	}
	f.Fuzz(func(t *testing.T, draft, stored string, part bool) {
		x, y := parse(t, draft), parse(t, stored)
		result := Documents(x, y, Options{Part: part})
		result.Rows()
		for _, d := range result.Differences {
			d.Texts()
			d.Size()
		}
		if got := codes(Documents(x, x, Options{})); got != "" {
			t.Errorf("a draft differs from itself: %s", got)
		}
	})
}

func BenchmarkShuffled(b *testing.B) {
	const n = 20_000
	var draft, stored document.Document
	for i := range n {
		line := func(i int) document.Block {
			return document.Block{Kind: document.Paragraph, Text: document.Plain(fmt.Sprintf("第 %d 条：节点的延迟为 %d ms。", i, i*13%211))}
		}
		draft.Blocks, stored.Blocks = append(draft.Blocks, line(i)), append(stored.Blocks, line(i*7919%n))
	}
	for b.Loop() {
		Documents(draft, stored, Options{})
	}
}
