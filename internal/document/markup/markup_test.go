package markup

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// outline writes a document on one line, each block as kind:text.
func outline(d document.Document) string {
	var parts []string
	if d.Title != "" {
		parts = append(parts, "title:"+d.Title)
	}
	for _, b := range d.Blocks {
		parts = append(parts, outlineOfBlock(b))
	}
	return strings.Join(parts, " ¶ ")
}

func outlineOfBlock(b document.Block) string {
	var out strings.Builder
	if b.Wrapper != "" {
		out.WriteString(string(b.Wrapper) + "/")
	}
	out.WriteString(strings.Repeat(">", b.Depth) + string(b.Kind))
	if b.Done {
		out.WriteString("(done)")
	}
	out.WriteString(":" + string(b.Object) + outlineOfText(b.Text))
	for _, row := range b.Rows {
		cells := make([]string, len(row))
		for x, cell := range row {
			cells[x] = outlineOfText(cell)
		}
		out.WriteString("[" + strings.Join(cells, "|") + "]")
	}
	return out.String()
}

// outlineOfText writes ~struck~, $formula$, text<link> and style(text).
func outlineOfText(text document.Text) string {
	var out strings.Builder
	for _, span := range text {
		switch {
		case span.Struck:
			out.WriteString("~" + span.Text + "~")
		case span.Kind == document.Formula:
			out.WriteString("$" + span.Text + "$")
		case span.Link != "":
			out.WriteString(span.Text + "<" + span.Link + ">")
		case span.Style != document.Unstyled:
			out.WriteString(span.Style.String() + "(" + span.Text + ")")
		default:
			out.WriteString(span.Text)
		}
	}
	return out.String()
}

var dialects = map[string]struct{ source, want string }{
	"heading and paragraph": {
		source: "## Plan\n\nShip *it* &amp; \\*rest\\*.",
		want:   "heading:Plan ¶ paragraph:Ship it & *rest*.",
	},
	"nested lists": {
		source: "1. one\n   - two\n\n   more\n2. three",
		want:   "ordered:one ¶ >bullet:two ¶ >paragraph:more ¶ ordered:three",
	},
	"tasks": {source: "- [x] a\n\t- [ ] b", want: "todo(done):a ¶ >todo:b"},
	"code keeps tags and indentation": {
		source: "```go\n<callout>\n  x {align=\"left\"}\n```",
		want:   "code:<callout>\n  x {align=\"left\"}",
	},
	"table": {source: "| a | b |\n|---|---|\n| 1<br>2 | ![](x.png) |", want: "table:[a|b][1\n2|<x.png>]"},
	"image splits its paragraph": {
		source: "see ![alt](x.png) here",
		want:   "paragraph:see ¶ image: ¶ paragraph:here",
	},
	"bold beside CJK punctuation": {source: "**注意（一）：**停机", want: "paragraph:注意（一）：停机"},
	"unpaired bold stays":         {source: "2**3 次", want: "paragraph:2**3 次"},
	"ranges are not struck":       {source: "3~5 天或 7~9 天，~~取消~~", want: "paragraph:3~5 天或 7~9 天，~取消~"},
	"comments":                    {source: "a <!-- x --> b\n\n<!--\n# hidden\n\ntext\n-->", want: "paragraph:a  b"},
	"words in angle brackets": {
		source: "cp <source> <file> as List<String>",
		want:   "paragraph:cp <source> <file> as List<String>",
	},
	"formula": {
		source: `so $a_1 * b_2 * \{c\}$ for $5 and $10`,
		want:   `paragraph:so $a_1 * b_2 * \{c\}$ for $5 and $10`,
	},
	"display formula": {source: "$$\na\n- b\n$$", want: "paragraph:$a - b$"},
	"footnote":        {source: "Yes[^n].\n\n[^n]: Why.", want: "paragraph:Yes[1]. ¶ paragraph:[1]Why."},
	"footnotes by first use": {
		source: "[^a]: A.\n\nb[^b] a[^a]\n\n[^b]: B.\n[^c]: C.",
		want:   "paragraph:b[1] a[2] ¶ paragraph:[1]B. ¶ paragraph:[2]A.",
	},
	"front matter": {source: "---\ntitle: T\n---\n\na", want: "paragraph:a"},
	"front matter of several entries": {
		source: "---\r\n标题: T\r\nTags:\r\n  - x\r\n\r\nBy: K\r\n...\r\n<p>a</p>",
		want:   "paragraph:a",
	},
	"note between dividers": {
		source: "---\n\nnote: wait\n\n---",
		want:   "divider: ¶ paragraph:note: wait ¶ divider:",
	},
	"note that is YAML by chance": {
		source: "---\nNote: do not forward\n\n---",
		want:   "divider: ¶ paragraph:Note: do not forward ¶ divider:",
	},
	"list between dividers":        {source: "---\n- a\n- b\n---", want: "divider: ¶ bullet:a ¶ bullet:b ¶ divider:"},
	"front matter that never ends": {source: "---\ntitle: T", want: "divider: ¶ paragraph:title: T"},
	"identifiers keep their underscores": {
		source: "__main__.py, x.__doc__, __init__ and __call__()",
		want:   "paragraph:__main__.py, x.__doc__, __init__ and __call__()",
	},
	"underscores that are bold": {
		source: "__so__ __very much__ ___so___ end.__Note__(a)",
		want:   "paragraph:underscored(so) very much so end.underscored(Note)(a)",
	},
	"raised and lowered": {
		source: "10<sup>6</sup> H<sub>2</sub>O",
		want:   "paragraph:10superscript(6) Hsubscript(2)O",
	},
	"raised, and never closed":     {source: "<p>a<sup>b</p><p>c</p>", want: "paragraph:ab ¶ paragraph:c"},
	"pipes in a cell's code":       {source: "|`a\\|b` *`\\|\\|`* c\\|d|\n|-|", want: "table:[a|b || c|d]"},
	"footnote in an image's words": {source: "![a[^b]](u)\n\n[^b]: c", want: "image: ¶ paragraph:[1]c"},
	"quote":                        {source: "> a\n>\n> - b", want: "quote/paragraph:a ¶ quote/bullet:b"},
	"callout holds Markdown": {
		source: "<callout emoji=\"bulb\">\n**a**\n- b\n</callout>\nc {align=\"center\"}",
		want:   "callout/paragraph:a ¶ callout/bullet:b ¶ paragraph:c",
	},
	"indented Lark table": {
		source: "<lark-table>\n  <lark-tr>\n    <lark-td>\n      **a**\n    </lark-td>\n    <lark-td>b</lark-td>\n  </lark-tr>\n</lark-table>",
		want:   "table:[a|b]",
	},
	"Lark inline tags": {
		source: `<text color="red">a</text> <mention-doc token="T">x</mention-doc>` + "\n\n" + `<iframe url="u"/>` + "\n\nb",
		want:   "paragraph:a <T> ¶ embed:embedded page ¶ paragraph:b",
	},
	"tags left open": {
		source: "<mention-user id=\"u\"> a\n\n<whiteboard type=\"blank\">\n\nthe <title> of a<b and c>d",
		want:   "paragraph:<u> a ¶ embed:drawing ¶ paragraph:the <title> of a<b and c>d",
	},
	"table in an item":     {source: "- a\n\n  |b|\n  |-|", want: "bullet:a ¶ >table:[b]"},
	"title above Markdown": {source: "<title>T</title>\n\n# a", want: "title:T ¶ heading:a"},
	"XML is not Markdown": {
		source: "<title>T</title><p>*a* &lt; b</p>\n<ol><li>c<ul><li>d</li></ul></li></ol>" +
			"<pre lang=\"go\"><code>x\n y</code></pre>",
		want: "title:T ¶ paragraph:*a* < b ¶ ordered:c ¶ >bullet:d ¶ code:x\n y",
	},
	"merged cells": {
		source: `<table><tr><td rowspan="2">a</td><td colspan="2">b</td></tr><tr><td>c</td><td>d</td></tr></table>`,
		want:   "table:[a|b|][|c|d]",
	},
}

func TestParse(t *testing.T) {
	for name, test := range dialects {
		t.Run(name, func(t *testing.T) {
			parsed, err := Parse(test.source)
			if got := outline(parsed); err != nil || got != test.want {
				t.Errorf("got %q, %v\nwant %q", got, err, test.want)
			}
		})
	}
}

func TestParseRecordsHowADraftWasTyped(t *testing.T) {
	got, err := Parse("---\ntitle: T\n---\nUp[^a]\n\n[^a]: Why.\n\nEnd\n\n[^b]: Unused.")
	paragraph := func(text ...document.Span) document.Block {
		return document.Block{Kind: document.Paragraph, Text: text}
	}
	words := func(text string) document.Span { return document.Span{Text: text} }

	first := paragraph(words("Up"), document.Span{Text: "[1]", Footnote: "a"})
	first.FrontMatter = "title: T"
	second := paragraph(words("End"))
	second.Definitions = []document.Block{paragraph(words("[^a]: "), words("Why."))}
	note := paragraph(words("[1]"), words("Why."))
	note.IsFootnote, note.Definitions = true, []document.Block{paragraph(words("[^b]: "), words("Unused."))}

	if diff := cmp.Diff([]document.Block{first, second, note}, got.Blocks); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestParseHTMLKeepsOnlyVisibleText(t *testing.T) {
	parsed, err := ParseHTML(strings.NewReader(`<html><head><title>T</title><style>p{}</style></head><body><script>a<b</script>
		<h1>H</h1><div style="display: none"><div>x</div>y</div><p>on <time>Monday</time><p>next
		<ul><li>a<li>b</ul><table><tr><td>1<td>2<tr><td>3</table>`))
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
	f.Add("__a__\x80")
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
