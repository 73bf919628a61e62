package markup

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// apply does what a start tag means: it sets what holds inside e, or adds what the tag stands for.
func (b *builder) apply(e *element, token html.Token) {
	attribute := func(names ...string) string {
		for _, a := range token.Attr {
			if slices.Contains(names, a.Key) {
				return cmp.Or(a.Val, a.Key)
			}
		}
		return ""
	}
	switch e.role {
	case heading:
		e.block.Kind, e.block.Level = document.Heading, int(e.name[1]-'0')
	case list:
		e.ordered = e.name == "ol"
	case item:
		e.items++
		b.item = document.Block{Kind: document.Bullet}
		if e.ordered {
			b.item.Kind = document.Ordered
		}
	case tick:
		if b.item.Kind != "" && attribute("type") == "checkbox" {
			b.item = document.Block{Kind: document.Todo, Done: attribute("checked") != ""}
		}
	case checkbox:
		e.block.Kind, e.block.Done = document.Todo, attribute("done") == "true"
	case preformatted:
		e.block.Kind, e.block.Source = document.Code, attribute("lang")
	case inlineCode:
		if outer := b.top(); e.block.Kind == document.Code {
			outer.block.Source = cmp.Or(outer.block.Source, strings.TrimPrefix(attribute("class"), "language-"))
		} else {
			e.span.Kind = document.InlineCode
		}
	case quote:
		e.block.Wrapper = document.Quote
	case callout:
		e.block.Wrapper = document.Callout
	case table:
		b.grid.begin()
	case row:
		b.grid.nextRow()
	case cell:
		across, _ := strconv.Atoi(attribute("colspan")) // none is one
		down, _ := strconv.Atoi(attribute("rowspan"))
		b.cells += b.grid.nextCell(across, down)
	case anchor:
		e.span.Link = attribute("href")
	case bookmark:
		b.text = document.Text{{Text: cmp.Or(attribute("name"), attribute("href")), Link: attribute("href")}}
		b.flush()
		e.muted = true
	case struck:
		e.span.Struck = true
	case superscript:
		e.span.Style = document.Superscript
	case subscript:
		e.span.Style = document.Subscript
	case underscored:
		e.span.Style = document.Underscored
	case footnote:
		number, _ := strconv.Atoi(attribute("number"))
		e.note, e.items, b.item = b.footnotes.begin(attribute("label"), number, b.grid.depth), 0, document.Block{}
	case footnoteMark:
		e.span.Footnote = attribute("label")
	case formula:
		e.span.Kind = document.Formula
	case lineBreak:
		b.words("\n")
	case rule:
		b.place(document.Block{Kind: document.Divider})
	case image:
		b.place(document.Block{Kind: document.Image, Source: cmp.Or(attribute("src", "href", "url", "token", "path"), "image")})
	case embed:
		b.place(document.Block{Kind: document.Embed, Object: embeds[e.name]})
		e.muted = true
	case mention:
		span := document.Span{Kind: document.UserMention, Link: attribute("id", "user-id")}
		if e.name == "mention-doc" || attribute("type") == "doc" {
			span = document.Span{Kind: document.DocMention, Link: attribute("token", "doc-id")}
		}
		b.text, e.muted = append(b.text, span), true
	case widget:
		b.text, e.muted = append(b.text, document.Span{Kind: document.Widget}), true
	case title:
		e.inTitle = true
	case hidden, concealed:
		e.muted = true
	}
}

// place adds a block without text. Feishu has no inline images, so one splits its paragraph.
func (b *builder) place(block document.Block) {
	b.flush()
	b.add(block)
}
