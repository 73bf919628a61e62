package notion

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// richText is inline content. Notion cuts it into items wherever the style changes, and after 2,000 characters.
type richText []textItem

type textItem struct {
	Type        string
	PlainText   string `json:"plain_text"`
	Href        string
	Annotations struct{ Strikethrough, Code bool }
	Mention     struct {
		Type string
		User user
		Date dateRange
	}
}

// dateRange holds dates such as 2026-03-05, or times in RFC 3339. End may be empty.
type dateRange struct{ Start, End string }

func (r richText) String() string {
	var joined strings.Builder
	for _, item := range r {
		joined.WriteString(item.PlainText)
	}
	return joined.String()
}

func (r richText) text() document.Text {
	if len(r) == 0 {
		return nil
	}
	text := make(document.Text, len(r))
	for i, item := range r {
		text[i] = item.span()
	}
	return text
}

func (item textItem) span() document.Span {
	span := document.Span{Text: item.PlainText, Link: absolute(item.Href), Struck: item.Annotations.Strikethrough}
	switch {
	case item.Type == "equation":
		span.Kind = document.Formula
	case item.Mention.Type == "user":
		span.Kind, span.Text, span.Link = document.UserMention, "", string(item.Mention.User.ID)
	case item.Mention.Type == "date":
		span.Text = document.Days(item.Mention.Date.Start, item.Mention.Date.End)
	case item.Type == "mention" && span.Link != "": // a page, a database or a preview, which shows whatever title its target has
		span.Kind = document.DocMention
	case item.Annotations.Code:
		span.Kind = document.InlineCode
	}
	return span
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
