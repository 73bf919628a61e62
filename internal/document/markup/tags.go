package markup

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

type dialect int

const (
	markdown dialect = iota
	larkXML
	webPage
)

// role is what a tag does.
type role int

const (
	unknownTag role = iota
	style           // changes only looks
	division        // ends the block before it
	paragraph
	heading
	list
	item
	checkbox
	tick // the checkbox of a GFM task item
	preformatted
	inlineCode
	quote
	callout
	table
	row
	cell
	anchor
	bookmark
	struck
	superscript
	subscript
	underscored
	footnote     // a definition
	footnoteMark // a reference to one
	lineBreak
	rule
	image
	formula
	mention
	widget
	embed
	title
	hidden    // such as a script
	concealed // by an attribute
)

var roles = func() map[string]role {
	byName := map[string]role{}
	for r, names := range map[role]string{
		style:        "b strong i em u ins span text font mark small big kbd abbr thead tbody tfoot colgroup col",
		division:     "div grid column details summary center figure figcaption caption dl dt dd section article header footer main aside nav",
		paragraph:    "p",
		heading:      "h1 h2 h3 h4 h5 h6 h7 h8 h9",
		list:         "ul ol",
		item:         "li",
		checkbox:     "checkbox",
		tick:         "input",
		preformatted: "pre",
		inlineCode:   "code",
		quote:        "blockquote quote-container",
		callout:      "callout",
		table:        "table lark-table",
		row:          "tr lark-tr",
		cell:         "td th lark-td",
		anchor:       "a",
		bookmark:     "bookmark",
		struck:       "del s strike",
		superscript:  "sup",
		subscript:    "sub",
		underscored:  underscoredTag,
		footnote:     footnoteTag,
		footnoteMark: footnoteMarkTag,
		lineBreak:    "br",
		rule:         "hr",
		image:        "img image",
		formula:      "latex equation",
		mention:      "mention-user mention-doc cite",
		widget:       "reminder time button",
		embed:        "sheet bitable whiteboard file source iframe chat-card",
		title:        "title",
		hidden:       "script style noscript template svg textarea",
	} {
		for name := range strings.FieldsSeq(names) {
			byName[name] = r
		}
	}
	return byName
}()

var embeds = map[string]document.Object{
	"sheet": document.Sheet, "bitable": document.Base, "whiteboard": document.Drawing,
	"file": document.Attachment, "source": document.Attachment, "iframe": document.Frame, "chat-card": document.ChatCard,
}

// roleOf says what a tag means in the dialect. Some tags are also words that
// people put in angle brackets, as in "cp <source> <file>"; they need an attribute.
func (d dialect) roleOf(name string, hasAttributes bool) role {
	r := roles[name]
	switch {
	case d == webPage && name == "iframe":
		return hidden
	case d == webPage && (r == embed || r == widget || r == mention || r == tick):
		return style
	case d == markdown && r == hidden, d != markdown && (r == footnote || r == footnoteMark || r == underscored):
		return unknownTag
	case d == markdown && !hasAttributes && (r == embed || r == widget || r == mention || r == tick || r == image || name == "text"):
		return unknownTag
	}
	return r
}

// isVoid reports whether an element of that role never has content.
func (r role) isVoid() bool { return r == lineBreak || r == rule || r == image || r == tick }

// isBlock reports whether the element's start and end each end a block.
func (r role) isBlock() bool {
	switch r {
	case division, paragraph, heading, list, item, checkbox, preformatted, quote, callout, table, row, cell, rule, bookmark, footnote:
		return true
	}
	return false
}

// holdsText reports whether lark-cli's XML puts words directly inside such an element.
func holdsText(name string) bool {
	switch roles[name] {
	case paragraph, heading, item, checkbox, preformatted, title, formula:
		return true
	}
	return name == "td" || name == "th" || name == "blockquote"
}

// ends reports whether the start of such an element ends an open one, as HTML allows.
func (r role) ends(open role) bool {
	return r == open && (r == item || r == row || r == cell || r == anchor) || r == row && open == cell
}
