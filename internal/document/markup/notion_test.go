package markup

import (
	"strings"
	"testing"
)

func TestNotionDialect(t *testing.T) {
	for _, c := range [][2]string{
		{"one\ntwo\n---\n\tchild", "paragraph:one ¶ paragraph:two ¶ divider: ¶ paragraph:child"},
		{"## 1. Plan {color=\"blue\"}\n▶### Fold\n▶ More", "heading:1. Plan ¶ heading:Fold ¶ paragraph:More"},
		{"- a\n\t1. b\n\t\tc\n  - [x] d\nafter", "bullet:a ¶ >ordered:b ¶ >>paragraph:c ¶ >todo(done):d ¶ paragraph:after"},
		{"> one<br>two\n\t- in\nout", "quote/paragraph:one\ntwo ¶ quote/bullet:in ¶ paragraph:out"},
		{"<callout icon=\"💡\">\n\t- ~~a~~\n</callout>\nb", "callout/bullet:~a~ ¶ paragraph:b"},
		{"<details>\n<summary>S</summary>\n\tin\n</details>\n<empty-block/>", "paragraph:S ¶ paragraph:in"},
		{"<columns>\n\t<column>\n\t\t# A\n\t</column>\n</columns>", "heading:A"},
		{"<table header-row=\"true\">\n<tr>\n<td>**a**</td>\n<td></td>\n<td>\\|</td>\n</tr>\n</table>", "table:[a|||]"},
		{"| a | b |\n|---|---|\n| 1 | 2 |\nafter", "table:[a|b][1|2] ¶ paragraph:after"},
		{"- a\n\t```go\n\tif x {\n\t\t<b>\n\t```", "bullet:a ¶ >code:if x {\n\t<b>"},
		{"- a\n\t```go\nif x {\n\ty\n\t```", "bullet:a ¶ >code:if x {\n\ty"},
		{"$$\na*b\n$$\n$`c^2`$ costs \\$5 \\{color=\"x\"}", "paragraph:$a*b$ ¶ paragraph:$c^2$ costs $5 {color=\"x\"}"},
		{`See <mention-page url="{{https://x.test/1}}">Plan</mention-page>.[^https://x.test/2]`,
			"paragraph:See <https://x.test/1>.<https://x.test/2>"},
		{`<mention-user url="user://7"/> on <mention-date start="2027-03-01T09:00Z"/>`, "paragraph:<user://7> on 2027-03-01"},
		{"<page url=\"u\">Sub</page>\n<pdf src=\"u\">P</pdf>\n<table_of_contents/>", "embed:subpage ¶ embed:attachment"},
		{"<unknown url=\"u\" alt=\"embed\"/>\n<unknown url=\"u\" alt=\"bookmark\"/>", "embed:embedded page ¶ embed:placeholder"},
		{"List<String> and `<page url=\"u\"/>`", "paragraph:List<String> and <page url=\"u\"/>"},
	} {
		source, want := c[0], c[1]
		parsed, err := ParseAs(NotionDialect, source)
		if got := outline(parsed); err != nil || got != want {
			t.Errorf("%q gives %q, %v; want %q", source, got, err, want)
		}
	}
}

func TestNotionDialectIsRecognisedByItsOwnTags(t *testing.T) {
	for source, isNotion := range map[string]bool{
		"a\nb\n<empty-block/>":                       true,
		"a\nb\nAsk <mention-user url=\"user://7\"/>": true,
		"a\nb\n# Fold {toggle=\"true\"}":             true,
		"a\nb\n\n```\n<empty-block/>\n```":           false,
		"a\nb\n\nWrite `<mention-page url=\"u\"/>`":  false,
		"a\nb\n<callout emoji=\"💡\">\nc\n</callout>": false,
	} {
		parsed, err := Parse(source)
		if err != nil || (parsed.Blocks[0].String() == "a") != isNotion {
			t.Errorf("%q gives %q, %v", source, outline(parsed), err)
		}
	}
}

func TestNotionDialectHasLimits(t *testing.T) {
	var deep strings.Builder
	for depth := range 300 {
		deep.WriteString(strings.Repeat("\t", depth) + "- a\n")
	}
	wideTable := strings.Repeat("|a", 2000) + "\n" + strings.Repeat("|-", 2000) + strings.Repeat("\n|b", 2000)
	for _, source := range []string{deep.String(), strings.Repeat("[a](", 2000), strings.Repeat("a\n", 500_000), wideTable} {
		if _, err := ParseAs(NotionDialect, source); err == nil {
			t.Errorf("%.20q was read", source)
		}
	}
}

func FuzzNotionDialect(f *testing.F) {
	f.Add("- [x] a {color=\"red\"}\n\t```\n\tb\n\t```\n| a |\n|-|\n$$\nc\n$$\n<page url=\"u\">d</page> $`e`$ [^https://x.test]")
	f.Fuzz(func(t *testing.T, source string) {
		const last = "\nTheEnd"
		parsed, err := ParseAs(NotionDialect, source+last)
		if err == nil && !strings.Contains(source, "<") && !strings.Contains(outline(parsed), last[1:]) {
			t.Errorf("%q swallows the line after it: %q", source, outline(parsed))
		}
	})
}
