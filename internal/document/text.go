package document

import (
	"slices"
	"strings"
)

// Text is inline content: a block's words, or a table's cell.
// Sources cut it into spans anywhere, even inside a word, so only the joined text has a meaning. A line break is "\n".
type Text []Span

// SpanKind is what a span is. Like [Style] it takes one byte, because a document may have millions of spans.
// Both are stored by name.
type SpanKind uint8

// The kinds of span.
const (
	// Words is ordinary text.
	Words SpanKind = iota
	// InlineCode is also what a code block becomes in a table cell.
	InlineCode
	// Formula has LaTeX as its Text, without dollar signs.
	Formula
	// UserMention has no Text. Its Link is the user's id.
	UserMention
	// DocMention has the document's title as its Text, if that is known. Its Link is an address or a bare id.
	DocMention
	// Picture is an image in a table cell. Its Link is as [Block.Source].
	Picture
	// Embedded is an embedded object in a table cell. Its Link is the [Object].
	Embedded
	// Widget is a reminder, an inline file or the like. It has no Text.
	Widget
)

// Style is a way of setting text that can change what it says. Bold, italics and colours cannot, and are not recorded.
type Style uint8

// The styles.
const (
	Unstyled Style = iota
	Superscript
	Subscript
	// Underscored is a word that a draft typed as __word__. Markdown makes it bold, but it may be an identifier.
	Underscored
)

// Span is a stretch of inline content in one style.
type Span struct {
	Kind SpanKind `json:"kind,omitempty"`
	Text string   `json:"text,omitempty"`
	// Link is the address that the span links to, unless its kind says otherwise. See [Span.IsLink].
	Link   string `json:"link,omitempty"`
	Struck bool   `json:"struck,omitempty"`
	Style  Style  `json:"style,omitempty"`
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
		isOnlyWords := span.Kind == Words || span.Kind == InlineCode
		if !isOnlyWords || strings.TrimFunc(span.Text, isBlank) != "" {
			return false
		}
	}
	return true
}

// HasUnread reports whether a table cell holds an object that may show text that could not be read.
func (t Text) HasUnread() bool { return slices.ContainsFunc(t, Span.IsUnread) }

// AddLine returns t with another line below it. Like append, it may reuse t's memory.
func (t Text) AddLine(line Text) Text {
	if len(t) > 0 && len(line) > 0 {
		t = append(t, Span{Text: "\n"})
	}
	return append(t, line...)
}

// IsPlain reports whether the span is only words, with no link, style or other meaning.
func (s Span) IsPlain() bool { return s == Span{Text: s.Text} }

// IsUnread is [Block.IsUnread] for what stands in a table cell.
func (s Span) IsUnread() bool { return s.Kind == Embedded && Object(s.Link).IsUnread() }

// IsLink reports whether the span links to something or mentions a document.
func (s Span) IsLink() bool {
	return s.Link != "" && s.Kind != Picture && s.Kind != UserMention && s.Kind != Embedded
}
