package web

import (
	"bytes"
	"context"
	"fmt"
	"mime"
	"net/http"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// A page with fewer characters than this may be only the shell of a script or a sign-in form.
const thinPage = 400

var errNoText = &evidence.Problem{Cause: evidence.Unsupported, Detail: "it shows no text"}

// content is a response's body as a reader sees it.
type content struct {
	document.Document
	published evidence.Date
	partial   bool
}

func readContent(ctx context.Context, response *http.Response) (content, error) {
	body, problem := rest.ReadBody(response, maxBody)
	if problem != nil {
		return content{}, problem
	}
	return parseContent(ctx, body, response.Header.Get("Content-Type"))
}

func parseContent(ctx context.Context, body []byte, contentType string) (content, error) {
	mediaType, _, _ := mime.ParseMediaType(contentType)
	if mediaType == "" || strings.HasSuffix(mediaType, "/octet-stream") {
		mediaType, _, _ = mime.ParseMediaType(http.DetectContentType(body))
	}
	var parse func([]byte) (content, error)
	switch mediaType {
	case "application/pdf":
		return parsePDF(ctx, body)
	case "text/html", "application/xhtml+xml":
		parse = parseHTML
	case "text/markdown":
		parse = parseMarkdown
	case "text/plain":
		parse = parseText
	default:
		return content{}, &evidence.Problem{Cause: evidence.Unsupported, Detail: mediaType}
	}
	encoding, _, _ := charset.DetermineEncoding(body, contentType)
	text, err := encoding.NewDecoder().Bytes(body)
	if err != nil {
		return content{}, &evidence.Problem{Cause: evidence.Unsupported, Detail: err.Error()}
	}
	parsed, err := parse(text)
	if err != nil {
		return content{}, &evidence.Problem{Cause: evidence.TooLarge, Detail: err.Error()}
	}
	return parsed, nil
}

func parseHTML(page []byte) (content, error) {
	parsed, err := markup.ParseHTML(bytes.NewReader(page))
	if err != nil {
		return content{}, err
	}
	length := 0
	for _, block := range parsed.Blocks {
		length += utf8.RuneCountInString(block.String())
	}
	found := readMetadata(page)
	return content{parsed, found.published, found.paywalled || found.interactive && length < thinPage}, nil
}

func parseMarkdown(text []byte) (content, error) {
	parsed, err := markup.Parse(string(text))
	return content{Document: parsed}, err
}

// parseText takes an empty line to end a paragraph, for plain text is mostly wrapped.
func parseText(text []byte) (content, error) {
	var parsed content
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n\n") {
		if len(parsed.Blocks) == document.MaxBlocks {
			return content{}, fmt.Errorf("there are more than %d paragraphs", document.MaxBlocks)
		}
		parsed.add(paragraph)
	}
	return parsed, nil
}

func (c *content) add(paragraph string) {
	if paragraph = strings.TrimSpace(paragraph); paragraph != "" {
		c.Blocks = append(c.Blocks, document.Block{Kind: document.Paragraph, Text: document.Plain(paragraph)})
	}
}

// PageOf returns a document as a source: its text, without what is struck out, and a line for each paragraph or table row.
func PageOf(source document.Document) evidence.Page {
	var page evidence.Page
	var text strings.Builder
	write := func(spans document.Text, end string) {
		for _, span := range spans {
			if !span.Struck {
				text.WriteString(strings.ReplaceAll(span.Text, "\n", " "))
			}
		}
		text.WriteString(end)
	}
	for _, block := range source.Blocks {
		page.Partial = page.Partial || block.IsUnread()
		write(block.Text, "\n")
		for _, row := range block.Rows {
			for _, cell := range row {
				write(cell, " | ")
			}
			text.WriteString("\n")
		}
	}
	body := strings.TrimSpace(text.String())
	if body == "" {
		page.Text = evidence.Of("", errNoText)
		return page
	}
	if len(body) > maxText {
		body, page.Partial = strings.ToValidUTF8(body[:maxText], ""), true
	}
	page.Text = evidence.Of(strings.TrimSpace(source.Title+"\n"+body), nil)
	return page
}
