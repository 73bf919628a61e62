package feishu

import (
	"cmp"

	larkdocx "github.com/larksuite/oapi-sdk-go/v3/service/docx/v1"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// readText fills in block from a source that has text of its own, and reports whether it does.
func readText(source *larkdocx.Block, block *document.Block) bool {
	var text *larkdocx.Text
	kind := document.Paragraph
	switch blockType := value(source.BlockType); blockType {
	case typeText:
		text = source.Text
	case typeBullet:
		kind, text = document.Bullet, source.Bullet
	case typeOrdered:
		kind, text = document.Ordered, source.Ordered
	case typeCode:
		kind, text = document.Code, source.Code
	case typeTodo:
		kind, text, block.Done = document.Todo, source.Todo, value(value(value(source.Todo).Style).Done)
	case typeQuote:
		text, block.Wrapper = source.Quote, document.Quote
	case typeEquation:
		text = source.Equation
	case typeObjective:
		text = value(source.OkrObjective).Content
	case typeKeyResult:
		text = value(source.OkrKeyResult).Content
	case typeAgendaTitle:
		text = &larkdocx.Text{Elements: convert(value(source.AgendaItemTitle).Elements, asTextElement)}
	default:
		if blockType < typeHeading1 || blockType > typeHeading9 {
			return false
		}
		headings := [...]*larkdocx.Text{source.Heading1, source.Heading2, source.Heading3, source.Heading4, source.Heading5,
			source.Heading6, source.Heading7, source.Heading8, source.Heading9}
		kind, text, block.Level = document.Heading, headings[blockType-typeHeading1], blockType-typeHeading1+1
	}
	block.Kind, block.Text = kind, readElements(value(text).Elements)
	return true
}

func asTextElement(title *larkdocx.AgendaTitleElement) *larkdocx.TextElement {
	e := value(title)
	return &larkdocx.TextElement{TextRun: e.TextRun, MentionUser: e.MentionUser, MentionDoc: e.MentionDoc, Equation: e.Equation}
}

// readElements joins runs of one style, since the service cuts them anywhere.
func readElements(elements []*larkdocx.TextElement) (text document.Text) {
	for _, element := range elements {
		span, last := readElement(value(element)), len(text)-1
		if last >= 0 && continues(text[last], span) {
			text[last].Text += span.Text
		} else if span != (document.Span{}) {
			text = append(text, span)
		}
	}
	return text
}

// longRun keeps joining from becoming quadratic in a block of very many runs.
const longRun = 4096

func continues(before, span document.Span) bool {
	isWords := span.Kind == document.Words || span.Kind == document.InlineCode
	sameStyle := before.Kind == span.Kind && before.Link == span.Link && before.Struck == span.Struck
	return isWords && sameStyle && len(before.Text) < longRun
}

func readElement(e larkdocx.TextElement) document.Span {
	var span document.Span
	var style *larkdocx.TextElementStyle
	switch {
	case e.TextRun != nil:
		style = e.TextRun.TextElementStyle
		span = document.Span{Text: value(e.TextRun.Content), Link: value(value(value(style).Link).Url)}
		if value(value(style).InlineCode) {
			span.Kind = document.InlineCode
		}
	case e.MentionDoc != nil:
		style = e.MentionDoc.TextElementStyle
		address := cmp.Or(value(e.MentionDoc.Url), value(e.MentionDoc.Token))
		span = document.Span{Kind: document.DocMention, Text: value(e.MentionDoc.Title), Link: address}
	case e.LinkPreview != nil:
		style = e.LinkPreview.TextElementStyle
		span = document.Span{Kind: document.DocMention, Text: value(e.LinkPreview.Title), Link: value(e.LinkPreview.Url)}
	case e.MentionUser != nil:
		style = e.MentionUser.TextElementStyle
		span = document.Span{Kind: document.UserMention, Link: value(e.MentionUser.UserId)}
	case e.Equation != nil:
		style = e.Equation.TextElementStyle
		span = document.Span{Kind: document.Formula, Text: value(e.Equation.Content)}
	default:
		span.Kind = document.Widget
	}
	span.Link, span.Struck = decodeAddress(span.Link), value(value(style).Strikethrough)
	return span
}
