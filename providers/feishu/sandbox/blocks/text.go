package blocks

import (
	"net/url"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

const (
	alignLeft = 1
	// docxObject is the obj_type of a mention of a document.
	docxObject = 22
	// minSplitRun is the length, in characters, from which a run is broken in the middle.
	minSplitRun = 8
)

// NewPage returns the root of a document, whose text is the title.
func NewPage(id, title string, body []*Block) *Block {
	payload := Object{"elements": []Object{textRun(document.Span{Text: title})}, "style": Object{"align": alignLeft}}
	page := New(Page, payload, body...)
	page.ID = id
	return page
}

func emptyText() *Block { return textBlock(Text, nil, Object{}) }

// textBlock returns a block of a type that holds text. Even an empty one has an element.
func textBlock(t Type, text document.Text, style Object) *Block {
	var elements []Object
	for _, span := range text {
		elements = append(elements, elementsOf(span)...)
	}
	if len(elements) == 0 {
		elements = []Object{textRun(document.Span{})}
	}
	style["align"] = alignLeft
	return New(t, Object{"elements": elements, "style": style})
}

func elementsOf(span document.Span) []Object {
	switch span.Kind {
	case document.Picture: // an image is a block of its own
		return nil
	case document.Formula:
		return []Object{{"equation": Object{"content": span.Text + "\n"}}}
	case document.UserMention:
		return []Object{{"mention_user": Object{"user_id": span.Link}}}
	case document.DocMention:
		mention := Object{"token": span.Link, "obj_type": docxObject, "url": Site + "/docx/" + span.Link, "title": span.Text}
		return []Object{{"mention_doc": mention}}
	case document.Widget:
		return []Object{{"undefined": Object{}}}
	}
	at := splitPoint(span.Text)
	if at == 0 {
		return []Object{textRun(span)}
	}
	head, tail := span, span
	head.Text = span.Text[:at]
	tail.Text = span.Text[at:]
	return []Object{textRun(head), textRun(tail)}
}

// splitPoint returns where to break a text into two runs, or 0 to leave it whole.
// Real runs break anywhere, even inside a word, and most often before the last line. A reader must not count on whole ones.
func splitPoint(text string) int {
	if lastBreak := strings.LastIndex(text, "\n"); lastBreak >= 0 {
		return lastBreak + 1
	}
	characters := []rune(text)
	if len(characters) < minSplitRun {
		return 0
	}
	return len(string(characters[:len(characters)/2]))
}

func textRun(span document.Span) Object {
	style := Object{
		"bold":          false,
		"italic":        false,
		"underline":     false,
		"strikethrough": span.Struck,
		"inline_code":   span.Kind == document.InlineCode,
	}
	if span.Link != "" { // Feishu percent-encodes the whole address, and writes a space as %20
		style["link"] = Object{"url": strings.ReplaceAll(url.QueryEscape(span.Link), "+", "%20")}
	}
	return Object{"text_run": Object{"content": span.Text, "text_element_style": style}}
}
