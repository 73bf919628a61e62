package markup

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// dialect is a language that the builder reads as tags.
type dialect int

const (
	markdown dialect = iota // GFM or Lark-flavoured Markdown, once it is rendered
	larkXML
	webPage
)

// role is what a tag does.
type role int

const (
	unknownTag role = iota
	style           // changes only looks
	division        // only ends the block before it
	paragraph
	heading
	list
	item
	checkbox // a task in XML
	tick     // the box of a task in GFM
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
	underscored  // a word typed as __word__
	footnote     // a footnote's definition
	footnoteMark // a reference to a footnote
	lineBreak
	rule
	image
	formula
	mention
	widget
	embed
	title
	hidden    // is never shown, as a script is not
	concealed // would be shown, but for an attribute
)

var tagsByRole = map[role]string{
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
	embed:        "sheet bitable whiteboard file source iframe chat-card subpage-block placeholder-block",
	title:        "title",
	hidden:       "script style noscript template svg textarea",
}

var rolesByTag = func() map[string]role {
	roles := map[string]role{}
	for r, names := range tagsByRole {
		for name := range strings.FieldsSeq(names) {
			roles[name] = r
		}
	}
	return roles
}()

var embeds = map[string]document.Object{
	"sheet":      document.Sheet,
	"bitable":    document.Base,
	"whiteboard": document.Drawing,
	"file":       document.Attachment,
	"source":     document.Attachment,
	"iframe":     document.Frame,
	"chat-card":  document.ChatCard,

	"subpage-block":     document.Subpage,
	"placeholder-block": document.Placeholder,
}

// roleOf says what a tag means in the dialect.
func (d dialect) roleOf(name string, hasAttributes bool) role {
	r := rolesByTag[name]
	switch {
	case d == markdown:
		return roleInMarkdown(name, r, hasAttributes)
	case r == underscored, r == footnote, r == footnoteMark: // only our Markdown renderer writes these
		return unknownTag
	case d == webPage:
		return roleInWebPage(name, r)
	}
	return r
}

// roleInMarkdown allows for the words that people put in angle brackets, as in "cp <source> <file>".
// A tag that could be such a word needs an attribute.
func roleInMarkdown(name string, r role, hasAttributes bool) role {
	needsAttribute := name == "text" || slices.Contains([]role{embed, widget, mention, tick, image}, r)
	if r == hidden || needsAttribute && !hasAttributes {
		return unknownTag
	}
	return r
}

// roleInWebPage allows for the tags that Lark's dialects took from HTML and gave another meaning, such as <time> and <cite>.
func roleInWebPage(name string, r role) role {
	if name == "iframe" {
		return hidden
	}
	if slices.Contains([]role{embed, widget, mention, tick}, r) {
		return style
	}
	return r
}

// isVoid reports whether an element of that role never has content.
func (r role) isVoid() bool { return r == lineBreak || r == rule || r == image || r == tick }

// isObject reports whether the element stands for something that its attributes name, whatever words it holds.
func (r role) isObject() bool { return r == embed || r == mention || r == widget || r == bookmark }

// isBlock reports whether the element's start and end each end a block.
func (r role) isBlock() bool {
	switch r {
	case division, paragraph, heading, list, item, checkbox, preformatted, quote, callout, table, row, cell, rule, bookmark, footnote:
		return true
	}
	return false
}

// ends reports whether the start of such an element ends an open one. HTML lets these end tags be left out.
func (r role) ends(open role) bool {
	switch r {
	case item, cell, anchor:
		return open == r
	case row:
		return open == row || open == cell
	}
	return false
}

// isTextElement reports whether lark-cli's XML puts words directly inside such an element.
func isTextElement(name string) bool {
	switch rolesByTag[name] {
	case paragraph, heading, item, checkbox, preformatted, title, formula:
		return true
	}
	return name == "td" || name == "th" || name == "blockquote"
}
