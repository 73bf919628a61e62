// Package document is the one model that a platform's blocks, drafts, local files and web pages all become.
// It also holds the rules by which two texts count as the same.
//
// The model keeps what a text says, and drops how it looks: there is no bold, colour or alignment, and no list numbering.
//
// Ledgers and saved evidence hold a [Document] as JSON. Keys may be added, but none may go or change its meaning.
package document

import (
	"iter"
	"slices"
	"strings"
)

// Document is a title and a flat list of blocks in reading order.
// Nesting is recorded on each block, by its Depth and its Wrapper. Layout, such as columns, is not recorded.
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
	Subpage    Object = "subpage"
	Unknown    Object = "unknown block"
	// Placeholder stands only in a draft, for blocks that the platform already has and that its export does not spell out.
	Placeholder Object = "placeholder"
)

// Block is one paragraph, heading, list item, table or other part of a document.
//
// Its Kind says which fields are set. A Table has Rows, an Image has a Source, an Embed has an Object, and a Divider has
// nothing. Every other kind has Text. A block may be blank, and code that reads blocks should pass over those that are.
type Block struct {
	Kind Kind `json:"kind"`
	// Level is a heading's level, from 1.
	Level int `json:"level,omitempty"`
	// Depth counts the list items that the block stands inside.
	Depth int `json:"depth,omitempty"`
	// Wrapper is the innermost quote or callout that the block stands inside, if any.
	Wrapper Wrapper `json:"wrapper,omitempty"`
	// Text is the block's words, or the caption of an Image or an Embed.
	Text Text `json:"text,omitempty"`
	// Done is the state of a Todo.
	Done bool `json:"done,omitempty"`
	// Rows holds a Table's cells. Cells that a merged one covers are there, and empty.
	Rows [][]Text `json:"rows,omitempty"`
	// Object is set on an Embed, and on a Table that was read from a sheet.
	Object Object `json:"object,omitempty"`
	// Source is an Image's address or token, and is empty if nothing was uploaded. For Code it is the language,
	// and for an Embed the address, if known.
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

// AsCellText returns what the block amounts to inside a table cell.
func (b Block) AsCellText() Text {
	switch b.Kind {
	case Image:
		return Text{{Kind: Picture, Link: b.Source}}
	case Embed:
		if b.Object == Placeholder {
			return nil
		}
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

// MayHold reports whether a block of that kind could stand, unseen, inside b.
func (b Block) MayHold(kind Kind) bool {
	if b.Kind == Table {
		hasUnreadCell := func(row []Text) bool { return slices.ContainsFunc(row, Text.HasUnread) }
		return kind == Paragraph && slices.ContainsFunc(b.Rows, hasUnreadCell)
	}
	if !b.IsUnread() {
		return false
	}
	holdsOnlyCells := b.Object == Sheet || b.Object == Base
	return !holdsOnlyCells || kind == Table || kind == Paragraph
}

// Links yields the spans that link to something or mention a document.
func Links(blocks []Block) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for text := range allTexts(blocks) {
			for _, span := range text {
				if span.IsLink() && !yield(span) {
					return
				}
			}
		}
	}
}

func allTexts(blocks []Block) iter.Seq[Text] {
	return func(yield func(Text) bool) {
		for _, block := range blocks {
			for text := range block.Texts() {
				if !yield(text) {
					return
				}
			}
		}
	}
}
