package compare

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
)

// This file lets tests write blocks out. A test that parsed both sides would not see a mistake that the parser makes in both.

type blocks = []document.Block

// spans makes inline content of strings, spans and other inline content.
func spans(parts ...any) document.Text {
	var text document.Text
	for _, part := range parts {
		switch part := part.(type) {
		case document.Span:
			text = append(text, part)
		case document.Text:
			text = append(text, part...)
		default:
			text = append(text, document.Span{Text: part.(string)})
		}
	}
	return text
}

func linked(text, address string) document.Span { return document.Span{Text: text, Link: address} }

func struck(text string) document.Span { return document.Span{Text: text, Struck: true} }

func mono(text string) document.Span { return document.Span{Kind: document.InlineCode, Text: text} }

func latex(text string) document.Span { return document.Span{Kind: document.Formula, Text: text} }

func person(id string) document.Span { return document.Span{Kind: document.UserMention, Link: id} }

func picture(source string) document.Span { return document.Span{Kind: document.Picture, Link: source} }

func mention(title, address string) document.Span {
	return document.Span{Kind: document.DocMention, Text: title, Link: address}
}

func p(parts ...any) document.Block {
	return document.Block{Kind: document.Paragraph, Text: spans(parts...)}
}

func h(level int, text string) document.Block {
	return document.Block{Kind: document.Heading, Level: level, Text: spans(text)}
}

func bullet(parts ...any) document.Block {
	return document.Block{Kind: document.Bullet, Text: spans(parts...)}
}

func numbered(parts ...any) document.Block {
	return document.Block{Kind: document.Ordered, Text: spans(parts...)}
}

func todo(done bool, text string) document.Block {
	return document.Block{Kind: document.Todo, Done: done, Text: spans(text)}
}

func code(text string) document.Block { return document.Block{Kind: document.Code, Text: spans(text)} }

func image(source string) document.Block { return document.Block{Kind: document.Image, Source: source} }

func embed(object document.Object) document.Block {
	return document.Block{Kind: document.Embed, Object: object}
}

func divider() document.Block { return document.Block{Kind: document.Divider} }

func inside(wrapper document.Wrapper, block document.Block) document.Block {
	block.Wrapper = wrapper
	return block
}

func callout(parts ...any) document.Block { return inside(document.Callout, p(parts...)) }

func quoted(parts ...any) document.Block { return inside(document.Quote, p(parts...)) }

// table makes a row of each string, whose cells are separated by "|".
func table(rows ...string) document.Block {
	block := document.Block{Kind: document.Table}
	for _, row := range rows {
		var cells []document.Text
		for cell := range strings.SplitSeq(row, "|") {
			cells = append(cells, spans(cell))
		}
		block.Rows = append(block.Rows, cells)
	}
	return block
}

// oneCell makes a table of a single cell.
func oneCell(parts ...any) document.Block {
	return document.Block{Kind: document.Table, Rows: [][]document.Text{{spans(parts...)}}}
}

// markdown parses a draft, for the tests that are about how a draft is typed.
func markdown(t testing.TB, source string) blocks {
	t.Helper()
	parsed, err := markup.Parse(source)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return parsed.Blocks
}

// Two links of an invented platform, which lead to one document.
const (
	docURL  = "https://docs.example/docx/Doc000000000000000000000001"
	wikiURL = "https://docs.example/wiki/Wiki00000000000000000000001"
)

var objectAddress = regexp.MustCompile(`^(?:https://docs\.example/\w+/)?(?:Doc00|Wiki0)(\d{22})(?:\?.*)?$`)

func identify(address string) string {
	if parts := objectAddress.FindStringSubmatch(address); parts != nil {
		return "Doc00" + parts[1]
	}
	return ""
}

var (
	onPlatform     = Options{Losses: document.Converted, Identify: identify}
	partOnPlatform = Options{Losses: document.Converted, Identify: identify, Part: true}
	inFile         = Options{Identify: identify}
)

func run(draft, stored blocks, options Options) Result {
	return Documents(document.Document{Blocks: draft}, document.Document{Title: "Report", Blocks: stored}, options)
}

// codes lists the kinds of the differences: harmless ones in brackets, unsure ones with a question mark.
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

// expect requires exactly these differences, as [codes] writes them. Neither side may be changed by the comparison.
func expect(t *testing.T, draft, stored blocks, options Options, want string) {
	t.Helper()
	before := fmt.Sprintf("%#v %#v", draft, stored)
	result := run(draft, stored, options)
	if got := codes(result); got != want {
		t.Errorf("got %q, want %q\n%+v", got, want, result.Rows())
	}
	if fmt.Sprintf("%#v %#v", draft, stored) != before {
		t.Error("the comparison changed its input")
	}
	requireVisibleDifferences(t, result)
}
