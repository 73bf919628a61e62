package markup

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// builder turns a stream of tags into blocks. It works on tokens, not on an
// HTML tree, because HTML's repair rules would rename and move Feishu's tags.
type builder struct {
	dialect      dialect
	document     document.Document
	sawLooseText bool

	source    source
	open      []element
	text      document.Text // of the block being read
	item      document.Block
	grid      grid
	cells     int
	footnotes footnotes
}

// element is an open tag with all that holds inside it.
type element struct {
	name  string
	role  role
	block document.Block // what text in here becomes
	span  document.Span
	items int   // enclosing list items
	note  *note // the footnote that it stands in
	muted bool  // its text is not shown
	// inText says that an element for words encloses this one.
	inText, inTitle, ordered bool
}

func (b *builder) read(text string) error {
	b.source = source{text: text, lastEnd: map[string]int{}}
	b.open = []element{{block: document.Block{Kind: document.Paragraph}}}
	tokens := html.NewTokenizer(strings.NewReader(text))
	for {
		kind := tokens.Next()
		b.source.offset += len(tokens.Raw())
		switch kind {
		case html.ErrorToken:
			b.closeFrom(1)
			b.flush()
			b.document.Blocks = b.footnotes.appendTo(b.document.Blocks)
			if errors.Is(tokens.Err(), io.EOF) {
				return nil
			}
			return tokens.Err()
		case html.TextToken:
			b.words(string(tokens.Text()))
		case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
			b.tag(tokens)
		}
		switch {
		case b.dialect == larkXML && b.sawLooseText:
			return nil
		case len(b.open) > 4*document.MaxDepth: // a level of a list is several tags
			return errTooDeep
		case len(b.document.Blocks)+b.cells+b.footnotes.size > document.MaxBlocks:
			return errTooLong
		}
	}
}

func (b *builder) top() *element { return &b.open[len(b.open)-1] }

func (b *builder) tag(tokens *html.Tokenizer) {
	raw := string(tokens.Raw())
	token := tokens.Token()
	r := b.roleOf(&token)
	if r != title && r != hidden || token.Type == html.SelfClosingTagToken {
		tokens.NextIsNotRawText()
	}
	switch {
	case token.Type == html.EndTagToken && b.close(token.Data):
	case r == unknownTag:
		if b.dialect == markdown {
			b.words(raw) // such as List<String>
		}
	case token.Type == html.EndTagToken:
		if r.isBlock() {
			b.flush()
		}
	case r == style && token.Data != "text":
	case r == paragraph && b.dialect != larkXML || r == division && b.dialect == webPage:
		b.flush() // not tracked: these are left open, or closed across other tags
	default:
		b.start(token, r)
		if r.isVoid() || token.Type == html.SelfClosingTagToken {
			b.closeFrom(len(b.open) - 1)
		}
	}
}

// roleOf is the dialect's role for a tag, but for one that is never closed: that must not swallow what follows.
func (b *builder) roleOf(token *html.Token) role {
	r := b.dialect.roleOf(token.Data, len(token.Attr) > 0)
	switch {
	case token.Type != html.StartTagToken || r.isVoid() || r == unknownTag && b.dialect != webPage:
	case (r == superscript || r == subscript) && b.dialect != markdown && !b.source.endsNext(token.Data):
		return style
	case b.dialect == webPage:
		if (isHidden(token) || b.top().muted && r != hidden) && b.source.endsLater(token.Data) {
			return concealed
		}
	case r == embed || r == mention || r == widget || r == bookmark:
		if !b.source.endsNext(token.Data) {
			token.Type = html.SelfClosingTagToken
		}
	case b.dialect != markdown:
	case r == title && (len(b.text) > 0 || !b.source.endsNext(token.Data)), r == table && len(b.text) > 0 && !strings.HasSuffix(b.text[len(b.text)-1].Text, "\n"),
		!b.source.endsLater(token.Data):
		return unknownTag // a word in angle brackets
	}
	return r
}

func (b *builder) start(token html.Token, r role) {
	for r.ends(b.top().role) {
		b.closeFrom(len(b.open) - 1)
	}
	if r.isBlock() {
		b.flush()
	}
	e := *b.top()
	e.name, e.role, e.inText = token.Data, r, e.inText || holdsText(token.Data)
	if !e.muted {
		b.apply(&e, token)
	}
	b.open = append(b.open, e)
}

// close ends the innermost element of that name, and reports whether there was one.
func (b *builder) close(name string) bool {
	for i, e := range slices.Backward(b.open) {
		if e.name == name {
			b.closeFrom(i)
			return true
		}
	}
	return false
}

func (b *builder) closeFrom(depth int) {
	for len(b.open) > depth {
		e := *b.top()
		if e.role.isBlock() {
			b.flush()
		}
		b.open = b.open[:len(b.open)-1]
		switch {
		case e.muted:
		case e.role == item:
			b.item = document.Block{}
		case e.role == table:
			if rows := b.grid.end(); rows != nil {
				b.add(document.Block{Kind: document.Table, Rows: rows})
			}
		}
	}
}

func (b *builder) words(text string) {
	switch e := b.top(); {
	case e.muted:
	case e.inTitle:
		b.document.Title = cmp.Or(b.document.Title, strings.TrimSpace(text))
	case len(b.text) == 0 && e.block.Kind != document.Code && strings.TrimSpace(text) == "":
	default:
		b.sawLooseText = b.sawLooseText || !e.inText && strings.TrimSpace(text) != ""
		span := e.span
		span.Text = text
		b.text = append(b.text, span)
	}
}

// flush ends the block being read.
func (b *builder) flush() {
	text := b.text
	b.text = nil
	if text.IsBlank() {
		return
	}
	block := b.top().block
	last := &text[len(text)-1]
	if block.Kind == document.Code {
		last.Text = strings.TrimSuffix(last.Text, "\n")
	} else {
		text[0].Text = strings.TrimLeft(text[0].Text, " \t\n")
		last.Text = strings.TrimRight(last.Text, " \t\n")
	}
	block.Text = text
	b.add(block)
}

func (b *builder) add(block document.Block) {
	block.Wrapper, block.Depth = b.top().block.Wrapper, b.top().items
	if b.item.Kind != "" && block.Kind == document.Paragraph {
		block.Kind, block.Done, block.Depth = b.item.Kind, b.item.Done, block.Depth-1
		b.item = document.Block{}
	}
	if note := b.top().note; note != nil && b.grid.depth <= note.tables {
		b.footnotes.add(note, block)
		return
	}
	if b.grid.depth == 0 || !b.grid.write(block.AsCellText()) {
		block.Definitions = b.footnotes.takeTyped()
		b.document.Blocks = append(b.document.Blocks, block)
	}
}
