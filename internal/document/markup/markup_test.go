package markup

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// outline writes a document on one line: kind:text, with ~struck~, text<link> and $formula$.
func outline(d document.Document) string {
	inline := func(text document.Text) (s string) {
		for _, span := range text {
			switch {
			case span.Struck:
				s += "~" + span.Text + "~"
			case span.Kind == document.Formula:
				s += "$" + span.Text + "$"
			case span.Link != "":
				s += span.Text + "<" + span.Link + ">"
			default:
				s += span.Text
			}
		}
		return s
	}
	var parts []string
	if d.Title != "" {
		parts = append(parts, "title:"+d.Title)
	}
	for _, b := range d.Blocks {
		part := strings.Repeat(">", b.Depth) + string(b.Kind)
		if b.Wrapper != "" {
			part = string(b.Wrapper) + "/" + part
		}
		if b.Done {
			part += "(done)"
		}
		part += ":" + string(b.Object) + inline(b.Text)
		for _, row := range b.Rows {
			cells := make([]string, len(row))
			for i, cell := range row {
				cells[i] = inline(cell)
			}
			part += "[" + strings.Join(cells, "|") + "]"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ¶ ")
}

var dialects = []struct{ name, source, want string }{
	{"heading and paragraph", "## Plan\n\nShip *it* &amp; \\*rest\\*.", "heading:Plan ¶ paragraph:Ship it & *rest*."},
	{"nested lists", "1. one\n   - two\n\n   more\n2. three", "ordered:one ¶ >bullet:two ¶ >paragraph:more ¶ ordered:three"},
	{"tasks", "- [x] a\n\t- [ ] b", "todo(done):a ¶ >todo:b"},
	{"code keeps tags and indentation", "```go\n<callout>\n  x {align=\"left\"}\n```", "code:<callout>\n  x {align=\"left\"}"},
	{"table", "| a | b |\n|---|---|\n| 1<br>2 | ![](x.png) |", "table:[a|b][1\n2|<x.png>]"},
	{"image splits its paragraph", "see ![alt](x.png) here", "paragraph:see ¶ image: ¶ paragraph:here"},
	{"bold beside CJK punctuation", "**注意（一）：**停机", "paragraph:注意（一）：停机"},
	{"unpaired bold stays", "2**3 次", "paragraph:2**3 次"},
	{"ranges are not struck", "3~5 天或 7~9 天，~~取消~~", "paragraph:3~5 天或 7~9 天，~取消~"},
	{"comments", "a <!-- x --> b\n\n<!--\n# hidden\n\ntext\n-->", "paragraph:a  b"},
	{"words in angle brackets", "cp <source> <file> as List<String>", "paragraph:cp <source> <file> as List<String>"},
	{"formula", `so $a_1 * b_2 * \{c\}$ for $5 and $10`, `paragraph:so $a_1 * b_2 * \{c\}$ for $5 and $10`},
	{"display formula", "$$\na\n- b\n$$", "paragraph:$a - b$"},
	{"footnote", "Yes[^n].\n\n[^n]: Why.", "paragraph:Yes[1]. ¶ paragraph:[1]Why."},
	{"footnotes by first use", "[^a]: A.\n\nb[^b] a[^a]\n\n[^b]: B.\n[^c]: C.", "paragraph:b[1] a[2] ¶ paragraph:[1]B. ¶ paragraph:[2]A."},
	{"front matter", "---\ntitle: T\n---\n\na", "paragraph:a"},
	{"front matter of several entries", "---\r\n标题: T\r\nTags:\r\n  - x\r\n\r\nBy: K\r\n...\r\n<p>a</p>", "paragraph:a"},
	{"note between dividers", "---\n\nnote: wait\n\n---", "divider: ¶ paragraph:note: wait ¶ divider:"},
	{"note that is YAML by chance", "---\nNote: do not forward\n\n---", "divider: ¶ paragraph:Note: do not forward ¶ divider:"},
	{"list between dividers", "---\n- a\n- b\n---", "divider: ¶ bullet:a ¶ bullet:b ¶ divider:"},
	{"front matter that never ends", "---\ntitle: T", "divider: ¶ paragraph:title: T"},
	{"identifiers keep their underscores", "__main__.py, x.__doc__, __init__ and __call__()", "paragraph:__main__.py, x.__doc__, __init__ and __call__()"},
	{"underscores that are bold", "__so__ __very much__ ___so___ end.__Note__(a)", "paragraph:so very much so end.Note(a)"},
	{"quote", "> a\n>\n> - b", "quote/paragraph:a ¶ quote/bullet:b"},
	{"callout holds Markdown", "<callout emoji=\"bulb\">\n**a**\n- b\n</callout>\nc {align=\"center\"}", "callout/paragraph:a ¶ callout/bullet:b ¶ paragraph:c"},
	{"indented Lark table", "<lark-table>\n  <lark-tr>\n    <lark-td>\n      **a**\n    </lark-td>\n    <lark-td>b</lark-td>\n  </lark-tr>\n</lark-table>", "table:[a|b]"},
	{"Lark inline tags", `<text color="red">a</text> <mention-doc token="T">x</mention-doc>` + "\n\n" + `<iframe url="u"/>` + "\n\nb", "paragraph:a <T> ¶ embed:embedded page ¶ paragraph:b"},
	{"tags left open", "<mention-user id=\"u\"> a\n\n<whiteboard type=\"blank\">\n\nthe <title> of a<b and c>d", "paragraph:<u> a ¶ embed:drawing ¶ paragraph:the <title> of a<b and c>d"},
	{"table in an item", "- a\n\n  |b|\n  |-|", "bullet:a ¶ >table:[b]"},
	{"title above Markdown", "<title>T</title>\n\n# a", "title:T ¶ heading:a"},
	{"XML is not Markdown", "<title>T</title><p>*a* &lt; b</p>\n<ol><li>c<ul><li>d</li></ul></li></ol><pre lang=\"go\"><code>x\n y</code></pre>", "title:T ¶ paragraph:*a* < b ¶ ordered:c ¶ >bullet:d ¶ code:x\n y"},
	{"merged cells", `<table><tr><td rowspan="2">a</td><td colspan="2">b</td></tr><tr><td>c</td><td>d</td></tr></table>`, "table:[a|b|][|c|d]"},
}

func TestParse(t *testing.T) {
	for _, test := range dialects {
		t.Run(test.name, func(t *testing.T) {
			parsed, err := Parse(test.source)
			if got := outline(parsed); err != nil || got != test.want {
				t.Errorf("got %q, %v\nwant %q", got, err, test.want)
			}
		})
	}
}

func TestParseHTMLKeepsOnlyVisibleText(t *testing.T) {
	parsed, err := ParseHTML(strings.NewReader(`<html><head><title>T</title><style>p{}</style></head><body><script>a<b</script>
		<h1>H</h1><div style="display: none"><div>x</div>y</div><p>on <time>Monday</time><p>next<ul><li>a<li>b</ul><table><tr><td>1<td>2<tr><td>3</table>`))
	want := "title:T ¶ heading:H ¶ paragraph:on Monday ¶ paragraph:next ¶ bullet:a ¶ bullet:b ¶ table:[1|2][3]"
	if got := outline(parsed); err != nil || got != want {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
}

func TestLimits(t *testing.T) {
	for source, want := range map[string]error{
		strings.Repeat("> ", 5000) + "a": errTooDeep,
		strings.Repeat("- ", 5000) + "a": errTooDeep,
		strings.Repeat(" ", 500) + "- a": errTooDeep,
		strings.Repeat("[a](", 5000):     errTooManyLinks,
		strings.Repeat("[a]: b\n", 6000): errTooManyDefined,
		strings.Repeat("|a", 999) + "\n" + strings.Repeat("|-", 999) + strings.Repeat("\n|b", 999): errTooLong,
		strings.Repeat("<callout>", 5000):                      errTooDeep,
		strings.Repeat("<p>a</p>", document.MaxBlocks+1):       errTooLong,
		"<table>" + strings.Repeat("<td colspan=99999>", 3000): errTooLong,
	} {
		if _, err := Parse(source); fmt.Sprint(err) != want.Error() {
			t.Errorf("%.20s...: got %v, want %v", source, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range dialects {
		f.Add(test.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		parsed, _ := Parse(source)
		for _, block := range parsed.Blocks {
			if block.Kind == "" || block.Depth < 0 {
				t.Errorf("malformed block %+v", block)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	source := strings.Repeat("## 方案\n\n延迟为 **42 ms**，见[基准](https://example.org/a)。\n\n- 一\n- 二\n\n", 5000)
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		if _, err := Parse(source); err != nil {
			b.Fatal(err)
		}
	}
}
