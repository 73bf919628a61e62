// Package document is the one model that Feishu blocks, drafts, local files and
// web pages all become, and the normalizer under which they are compared.
package document

import (
	"iter"
	"slices"
	"strings"
)

// Limits on what is read into a document.
const (
	MaxBlocks = 200_000
	MaxDepth  = 100
)

// Document is a title and a flat list of blocks in reading order.
type Document struct {
	Title  string  `json:"title"`
	Blocks []Block `json:"blocks"`
}

// Kind is what a block is.
type Kind string

// The kinds of block.
const (
	Paragraph Kind = "paragraph"
	Heading   Kind = "heading"
	Bullet    Kind = "bullet"
	Ordered   Kind = "ordered"
	Todo      Kind = "todo"
	Code      Kind = "code"
	Table     Kind = "table"
	Image     Kind = "image"
	Divider   Kind = "divider"
	// Embed is an object whose content the document does not hold; Block.Object says which.
	Embed Kind = "embed"
)

// Wrapper is a container that sets blocks apart without changing what they say.
type Wrapper string

// The wrappers.
const (
	Quote   Wrapper = "quote"
	Callout Wrapper = "callout"
)

// Object is what an Embed block stands for.
type Object string

// The embedded objects.
const (
	Sheet      Object = "sheet"
	Base       Object = "base"
	Synced     Object = "synced block"
	Drawing    Object = "drawing" // a board, diagram, mind note or widget
	Attachment Object = "attachment"
	Frame      Object = "embedded page"
	ChatCard   Object = "chat card"
	Unknown    Object = "unknown block"
)

// Block is one paragraph, heading, list item, table or other unit of a document.
type Block struct {
	Kind Kind `json:"kind"`
	// Level is a heading's level, from 1.
	Level int `json:"level,omitempty"`
	// Depth counts the list items that the block stands inside.
	Depth   int     `json:"depth,omitempty"`
	Wrapper Wrapper `json:"wrapper,omitempty"`
	// Text is, for an Image, its caption.
	Text Text `json:"text,omitempty"`
	// Done is the state of a Todo.
	Done bool `json:"done,omitempty"`
	// Rows holds a Table's cells. Cells that a merged one covers are there, and empty.
	Rows [][]Text `json:"rows,omitempty"`
	// Object is set on an Embed, and on a Table that was read from a sheet.
	Object Object `json:"object,omitempty"`
	// Source is an Image's address or token, empty if nothing was uploaded, or a Code block's language.
	Source string `json:"source,omitempty"`

	// The remaining fields are set only on blocks read from Markdown. They are no part of the block's text.
	// They record how the draft was typed, because some importers store that instead of what it means.

	// FrontMatter is the YAML that opens the draft. It is set on the draft's first block.
	FrontMatter string `json:"front_matter,omitempty"`
	// Definitions holds the footnote definitions that stand just before this block, as typed: "[^label]: text".
	Definitions []Block `json:"definitions,omitempty"`
	// IsFootnote is set on the numbered footnotes, "[1]text", that are gathered at the draft's end.
	IsFootnote bool `json:"is_footnote,omitempty"`
}

// Text is inline content.
type Text []Span

// SpanKind is what a span is. The zero value is ordinary text.
type SpanKind string

// The kinds of span other than ordinary text.
const (
	InlineCode  SpanKind = "code"
	Formula     SpanKind = "formula"
	UserMention SpanKind = "user"     // Text is empty, Link the user's id
	DocMention  SpanKind = "document" // Text is the title, if known; in a draft Link is a bare token
	Picture     SpanKind = "image"    // in a table cell; Link is as Block.Source
	Embedded    SpanKind = "embed"    // in a table cell; Link is the Object
	Widget      SpanKind = "widget"   // a reminder, inline file or the like
)

// Style is a way of setting text that can change what it says. Bold, italics and colours cannot, and are not recorded.
type Style string

// The styles.
const (
	Superscript Style = "superscript"
	Subscript   Style = "subscript"
	// Underscored is a word that a draft typed as __word__. Markdown makes it bold, but it may be an identifier.
	Underscored Style = "underscored"
)

// Span is a stretch of inline content in one style.
type Span struct {
	Kind   SpanKind `json:"kind,omitempty"`
	Text   string   `json:"text,omitempty"`
	Link   string   `json:"link,omitempty"`
	Struck bool     `json:"struck,omitempty"`
	Style  Style    `json:"style,omitempty"`
	// Footnote is the label of the footnote that the span refers to. Text is then its number, such as "[1]".
	Footnote string `json:"footnote,omitempty"`
}

// Plain returns text of one unstyled span.
func Plain(text string) Text { return Text{{Text: text}} }

// String joins the spans' own text.
func (t Text) String() string {
	if len(t) == 1 {
		return t[0].Text
	}
	var joined strings.Builder
	for _, span := range t {
		joined.WriteString(span.Text)
	}
	return joined.String()
}

// IsBlank reports whether there is nothing to see.
func (t Text) IsBlank() bool {
	for _, span := range t {
		if span.Kind != "" && span.Kind != InlineCode || strings.TrimFunc(span.Text, isBlank) != "" {
			return false
		}
	}
	return true
}

// AddLine returns t with another line below it.
func (t Text) AddLine(line Text) Text {
	if len(t) > 0 && len(line) > 0 {
		t = append(t, Span{Text: "\n"})
	}
	return append(t, line...)
}

// AsCellText returns what the block amounts to inside a table cell.
func (b Block) AsCellText() Text {
	switch b.Kind {
	case Image:
		return Text{{Kind: Picture, Link: b.Source}}
	case Embed:
		return Text{{Kind: Embedded, Link: string(b.Object)}}
	case Code:
		return Text{{Kind: InlineCode, Text: b.String()}}
	case Todo:
		return append(Plain(b.Tick()), b.Text...)
	}
	var all Text
	for text := range b.Texts() {
		all = all.AddLine(text)
	}
	return all
}

// Tick returns a Todo's state as Markdown writes it.
func (b Block) Tick() string {
	if b.Done {
		return "[x] "
	}
	return "[ ] "
}

// Texts yields the block's text, or a table's cells row by row.
func (b Block) Texts() iter.Seq[Text] {
	return func(yield func(Text) bool) {
		if len(b.Text) > 0 && !yield(b.Text) {
			return
		}
		for _, row := range b.Rows {
			for _, cell := range row {
				if !yield(cell) {
					return
				}
			}
		}
	}
}

// String returns the block's own text; a table has a line per row and " | " between cells.
func (b Block) String() string {
	if b.Kind != Table {
		return b.Text.String()
	}
	lines := make([]string, len(b.Rows))
	for i, row := range b.Rows {
		cells := make([]string, len(row))
		for j, cell := range row {
			cells[j] = cell.String()
		}
		lines[i] = strings.Join(cells, " | ")
	}
	return strings.Join(lines, "\n")
}

// IsBlank reports whether the block says and shows nothing.
func (b Block) IsBlank() bool {
	if b.Kind == Image || b.Kind == Embed {
		return false
	}
	for text := range b.Texts() {
		if !text.IsBlank() {
			return false
		}
	}
	return true
}

// IsItem reports whether the block is a list item of any sort.
func (b Block) IsItem() bool { return b.Kind == Bullet || b.Kind == Ordered || b.Kind == Todo }

// IsUnread reports whether the object may show text that could not be read.
func (o Object) IsUnread() bool { return o == Sheet || o == Base || o == Synced || o == Unknown }

// IsUnread reports whether the block is an object that may show text that could not be read.
func (b Block) IsUnread() bool { return b.Kind == Embed && b.Object.IsUnread() }

// IsUnread is [Block.IsUnread] for what stands in a table cell.
func (s Span) IsUnread() bool { return s.Kind == Embedded && Object(s.Link).IsUnread() }

// IsLink reports whether the span links to something or mentions a document.
func (s Span) IsLink() bool {
	return s.Link != "" && s.Kind != Picture && s.Kind != UserMention && s.Kind != Embedded
}

// MayHold reports whether a block of that kind could stand, unseen, inside b.
func (b Block) MayHold(kind Kind) bool {
	switch {
	case b.Kind == Table:
		return kind == Paragraph && slices.ContainsFunc(b.Rows, func(row []Text) bool {
			return slices.ContainsFunc(row, func(cell Text) bool { return slices.ContainsFunc(cell, Span.IsUnread) })
		})
	case b.Object == Sheet || b.Object == Base:
		return b.IsUnread() && (kind == Table || kind == Paragraph)
	}
	return b.IsUnread()
}

// Links yields the spans that link to something or mention a document.
func Links(blocks []Block) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for _, block := range blocks {
			for text := range block.Texts() {
				for _, span := range text {
					if span.IsLink() && !yield(span) {
						return
					}
				}
			}
		}
	}
}
