package web

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

var errNoText = &evidence.Problem{Cause: evidence.Unsupported, Detail: "it shows no text"}

// PageOf returns a document as a source: its text, without what is struck out, and a line for each paragraph or table row.
func PageOf(source document.Document) evidence.Page {
	var page evidence.Page
	var text strings.Builder
	for _, block := range source.Blocks {
		page.Partial = page.Partial || block.IsUnread()
		writeBlock(&text, block)
	}
	body := strings.TrimSpace(text.String())
	if body == "" {
		page.Text = evidence.Of("", errNoText)
		return page
	}
	if len(body) > maxText {
		body = strings.ToValidUTF8(body[:maxText], "") // the cut may fall inside a character
		page.Partial = true
	}
	page.Text = evidence.Of(strings.TrimSpace(source.Title+"\n"+body), nil)
	return page
}

func writeBlock(out *strings.Builder, block document.Block) {
	writeText(out, block.Text)
	out.WriteString("\n")
	for _, row := range block.Rows {
		for _, cell := range row {
			writeText(out, cell)
			out.WriteString(" | ")
		}
		out.WriteString("\n")
	}
}

func writeText(out *strings.Builder, text document.Text) {
	for _, span := range text {
		if !span.Struck {
			out.WriteString(strings.ReplaceAll(span.Text, "\n", " "))
		}
	}
}
