package notion

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// richText is inline content. Notion cuts it into items wherever the style changes, and after 2,000 characters.
type richText []textItem

// textItem is a stretch of text: as a document holds it, and as Notion spells it out in a title.
type textItem struct {
	span  document.Span
	plain string
}

// UnmarshalJSON reads a list of items.
func (r *richText) UnmarshalJSON(data []byte) error {
	*r = readRichText(gjson.ParseBytes(data))
	return nil
}

func readRichText(items gjson.Result) (text richText) {
	if !items.IsArray() {
		return nil
	}
	for _, item := range items.Array() {
		members := item.Map()
		plain := stringOf(members["plain_text"])
		text = append(text, textItem{span: readSpan(members, plain), plain: plain})
	}
	return text
}

func readSpan(item map[string]gjson.Result, plain string) document.Span {
	style, mention := item["annotations"], item["mention"]
	span := document.Span{Text: plain, Link: absolute(stringOf(item["href"])), Struck: style.Get("strikethrough").Bool()}
	mentioned := mention.Get("type").Str
	switch {
	case item["type"].Str == "equation":
		span.Kind = document.Formula
	case mentioned == "user":
		span.Kind, span.Text, span.Link = document.UserMention, "", string(parseID(mention.Get("user.id").Str))
	case mentioned == "date":
		span.Text = document.Days(stringOf(mention.Get("date.start")), stringOf(mention.Get("date.end")))
	case mentioned != "" && span.Link != "": // a page, a database or a preview, which shows whatever title its target has
		span.Kind = document.DocMention
	case style.Get("code").Bool():
		span.Kind = document.InlineCode
	}
	return span
}

func (r richText) String() string {
	var joined strings.Builder
	for _, item := range r {
		joined.WriteString(item.plain)
	}
	return joined.String()
}

func (r richText) text() (text document.Text) {
	for _, item := range r {
		text = append(text, item.span)
	}
	return text
}

// absolute completes a link within the workspace, which Notion stores without its host.
func absolute(address string) string {
	if !strings.HasPrefix(address, "/") {
		return address
	}
	whole := "https://www.notion.so" + address
	if ref, _ := parse(whole); ref.ID == "" {
		return address
	}
	return whole
}
