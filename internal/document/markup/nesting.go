package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// readTag opens or closes an element. Real drafts and pages leave tags open, and put words in angle brackets.
// Neither may swallow the text that follows.
func (b *builder) readTag(tokens *html.Tokenizer) {
	typed := string(tokens.Raw())
	tag := tokens.Token()
	r := b.roleOf(tag)
	hasContent := tag.Type == html.StartTagToken && !b.standsAlone(tag, r)
	// After some tags, such as <iframe>, the tokenizer reads no others. Only a title and a script need that.
	if !hasContent || r != title && r != hidden {
		tokens.NextIsNotRawText()
	}

	if tag.Type == html.EndTagToken && b.closeElement(tag.Data) {
		return
	}
	switch {
	case r == unknownTag:
		if b.dialect == markdown {
			b.addWords(typed) // such as List<String>
		}
	case tag.Type == html.EndTagToken || !b.isTracked(tag, r):
		if r.isBlock() {
			b.endBlock()
		}
	default:
		b.openElement(tag, r)
		if !hasContent {
			b.closeFrom(len(b.open) - 1)
		}
	}
}

// roleOf returns the dialect's role for a tag, unless the tag's place shows that it has another.
func (b *builder) roleOf(tag html.Token) role {
	r := b.dialect.roleOf(tag.Data, len(tag.Attr) > 0)
	if tag.Type != html.StartTagToken || r.isVoid() {
		return r
	}
	switch {
	case b.dialect == markdown && b.isWordInBrackets(tag, r):
		return unknownTag
	case b.dialect == webPage && b.isConcealed(tag, r):
		return concealed
	case b.dialect != markdown && (r == superscript || r == subscript) && !b.ahead.endsNext(tag.Data):
		return style
	}
	return r
}

// isWordInBrackets reports whether a start tag in Markdown is only text, as in "the <title> of a page".
func (b *builder) isWordInBrackets(tag html.Token, r role) bool {
	if r == unknownTag || r.isObject() {
		return false
	}
	if !b.ahead.endsLater(tag.Data) {
		return true
	}
	hasWordsBefore := len(b.text) > 0
	switch r {
	case title:
		return hasWordsBefore || !b.ahead.endsNext(tag.Data)
	case table:
		// A table starts a line. The end tag that was found may belong to a real one further down.
		return hasWordsBefore && !strings.HasSuffix(b.text[len(b.text)-1].Text, "\n")
	}
	return false
}

// isConcealed reports whether a page does not show an element, by its own attributes or because it stands in a hidden one.
func (b *builder) isConcealed(tag html.Token, r role) bool {
	standsInHidden := b.innermost().isHidden && r != hidden
	return (standsInHidden || slices.ContainsFunc(tag.Attr, hidesElement)) && b.ahead.endsLater(tag.Data)
}

func hidesElement(a html.Attribute) bool {
	if a.Key == "style" {
		return strings.Contains(strings.ReplaceAll(strings.ToLower(a.Val), " ", ""), "display:none")
	}
	return a.Key == "hidden"
}

// standsAlone reports whether a start tag has no content. Drafts often leave out an object's end tag.
func (b *builder) standsAlone(tag html.Token, r role) bool {
	return r.isVoid() || b.dialect != webPage && r.isObject() && !b.ahead.endsNext(tag.Data)
}

// isTracked reports whether an element is kept on the stack.
// Those that change nothing inside them are not, because they are often left open or closed across other tags.
func (b *builder) isTracked(tag html.Token, r role) bool {
	switch r {
	case style:
		return tag.Data == "text" // without attributes, its end tag would be taken for a word
	case paragraph:
		return b.dialect == larkXML // there it tells words that are in place from loose ones
	case division:
		return b.dialect != webPage
	}
	return true
}

func (b *builder) openElement(tag html.Token, r role) {
	for r.ends(b.innermost().role) {
		b.closeFrom(len(b.open) - 1)
	}
	if r.isBlock() {
		b.endBlock()
	}
	e := *b.innermost()
	e.name, e.role = tag.Data, r
	e.inTextElement = e.inTextElement || isTextElement(tag.Data)
	if !e.isHidden {
		b.begin(&e, tag.Attr)
	}
	b.open = append(b.open, e)
}

// closeElement ends the innermost element of that name, and reports whether there was one.
func (b *builder) closeElement(name string) bool {
	for depth, e := range slices.Backward(b.open) {
		if e.name == name {
			b.closeFrom(depth)
			return true
		}
	}
	return false
}

// closeFrom ends the element at that depth of the stack, and all inside it.
func (b *builder) closeFrom(depth int) {
	for len(b.open) > depth {
		e := *b.innermost()
		if e.role.isBlock() {
			b.endBlock()
		}
		b.open = b.open[:len(b.open)-1]
		switch {
		case e.isHidden:
		case e.role == item:
			b.newItem = document.Block{}
		case e.role == table:
			if rows := b.grid.end(); rows != nil {
				b.addBlock(document.Block{Kind: document.Table, Rows: rows})
			}
		}
	}
}
