package markup

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// element is an open tag, with all that holds inside it. It starts as a copy of the element around it.
type element struct {
	name string
	role role
	// block and span are the models for the blocks and the words inside the element.
	block document.Block
	span  document.Span
	// listDepth counts the list items around the element.
	listDepth int
	// note is the footnote that the element stands in, or nil.
	note *note

	// isHidden says that nothing inside the element is shown.
	isHidden      bool
	inTitle       bool
	inOrderedList bool
	// inTextElement says that XML allows words here.
	inTextElement bool
}

// attributes are a tag's.
type attributes []html.Attribute

// get returns the value of the first attribute with any of the names, or "". One without a value has its name as the value.
func (all attributes) get(names ...string) string {
	for _, a := range all {
		if slices.Contains(names, a.Key) {
			return cmp.Or(a.Val, a.Key)
		}
	}
	return ""
}

// number returns an attribute's value, or 0 if that is no number.
func (all attributes) number(name string) int {
	n, _ := strconv.Atoi(all.get(name))
	return n
}

// begin does what a start tag means: it sets what holds inside e, or adds what the tag stands for.
// A role belongs to at most one of the four groups.
func (b *builder) begin(e *element, attrs attributes) {
	b.beginBlock(e, attrs)
	b.beginListOrTable(e, attrs)
	b.beginSpan(e, attrs)
	b.beginObject(e, attrs)
}

func (b *builder) beginBlock(e *element, attrs attributes) {
	switch e.role {
	case heading:
		e.block.Kind, e.block.Level = document.Heading, int(e.name[1]-'0')
	case checkbox:
		e.block.Kind, e.block.Done = document.Todo, attrs.get("done") == "true"
	case preformatted:
		e.block.Kind, e.block.Source = document.Code, attrs.get("lang")
	case quote:
		e.block.Wrapper = document.Quote
	case callout:
		e.block.Wrapper = document.Callout
	case footnote:
		// A footnote is no part of the list item in which it is defined.
		e.listDepth, b.newItem = 0, document.Block{}
		e.note = b.footnotes.begin(attrs.get("label"), attrs.number("number"), b.grid.depth)
	case title:
		e.inTitle = true
	case hidden, concealed:
		e.isHidden = true
	}
}

func (b *builder) beginListOrTable(e *element, attrs attributes) {
	switch e.role {
	case list:
		e.inOrderedList = e.name == "ol"
	case item:
		e.listDepth++
		b.newItem = document.Block{Kind: document.Bullet}
		if e.inOrderedList {
			b.newItem.Kind = document.Ordered
		}
	case tick:
		if b.newItem.Kind != "" && attrs.get("type") == "checkbox" {
			b.newItem = document.Block{Kind: document.Todo, Done: attrs.get("checked") != ""}
		}
	case table:
		b.grid.begin()
	case row:
		b.grid.nextRow()
	case cell:
		b.grid.nextCell(attrs.number("colspan"), attrs.number("rowspan"))
	}
}

func (b *builder) beginSpan(e *element, attrs attributes) {
	switch e.role {
	case inlineCode:
		if e.block.Kind != document.Code {
			e.span.Kind = document.InlineCode
			return
		}
		// In <pre><code class="language-go">, the inner tag names the language of the outer.
		pre := &b.innermost().block
		pre.Source = cmp.Or(pre.Source, strings.TrimPrefix(attrs.get("class"), "language-"))
	case anchor:
		e.span.Link = attrs.get("href")
	case struck:
		e.span.Struck = true
	case formula:
		e.span.Kind = document.Formula
	case superscript:
		e.span.Style = document.Superscript
	case subscript:
		e.span.Style = document.Subscript
	case underscored:
		e.span.Style = document.Underscored
	case footnoteMark:
		e.span.Footnote = attrs.get("label")
	case lineBreak:
		b.addWords("\n")
	}
}

// beginObject adds what a tag stands for. Words inside an object's tag, such as a mention's name, are not the draft's to say.
func (b *builder) beginObject(e *element, attrs attributes) {
	switch e.role {
	case rule:
		b.addWordless(document.Block{Kind: document.Divider})
	case image:
		// An empty source would mean that an upload failed.
		source := cmp.Or(attrs.get("src", "href", "url", "token", "path"), "image")
		b.addWordless(document.Block{Kind: document.Image, Source: source})
	case embed:
		b.addWordless(document.Block{Kind: document.Embed, Object: embeds[e.name]})
	case bookmark:
		b.text = b.text[:0]
		b.addSpan(document.Span{Text: cmp.Or(attrs.get("name"), attrs.get("href")), Link: attrs.get("href")})
		b.endBlock()
	case mention:
		b.addSpan(mentionOf(e.name, attrs))
	case widget:
		b.addSpan(document.Span{Kind: document.Widget})
	}
	if e.role.isObject() {
		e.isHidden = true
	}
}

func mentionOf(tag string, attrs attributes) document.Span {
	if tag == "mention-doc" || attrs.get("type") == "doc" {
		return document.Span{Kind: document.DocMention, Link: attrs.get("token", "doc-id")}
	}
	return document.Span{Kind: document.UserMention, Link: attrs.get("id", "user-id")}
}
