package web

import (
	"bytes"
	"context"
	"mime"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// A page with fewer characters than this may be only the shell of a script, or a teaser beside a sign-in box.
const thinPage = 400

// content is a response's body as a reader sees it.
type content struct {
	document.Document
	published evidence.Date
	// partial says that a reader may see more than the document holds.
	partial bool
	// unread is why the text of a page that opened cannot be had.
	unread error
	tags   tags
}

func parseContent(ctx context.Context, body []byte, contentType string) (content, error) {
	mediaType := mediaTypeOf(contentType, body)
	if mediaType == "application/pdf" {
		return parsePDF(ctx, body)
	}
	parse := textParser(mediaType)
	if parse == nil {
		return content{}, &evidence.Problem{Cause: evidence.Unsupported, Detail: mediaType}
	}
	text, err := encodingOf(body, contentType).NewDecoder().Bytes(body)
	if err != nil {
		return content{}, &evidence.Problem{Cause: evidence.Unsupported, Detail: err.Error()}
	}
	parsed, err := parse(text)
	if err != nil {
		return content{}, &evidence.Problem{Cause: evidence.TooLarge, Detail: err.Error()}
	}
	return parsed, nil
}

// mediaTypeOf returns the declared type or, if that says nothing, the one that the start of the body looks like.
func mediaTypeOf(contentType string, body []byte) string {
	mediaType, _, _ := mime.ParseMediaType(contentType)
	if mediaType == "" || strings.HasSuffix(mediaType, "/octet-stream") {
		mediaType, _, _ = mime.ParseMediaType(http.DetectContentType(body))
	}
	return mediaType
}

// isText reports whether a body is of a type that [textParser] knows. Given none of the body, it reports whether it could be.
func isText(contentType string, body []byte) bool {
	return textParser(mediaTypeOf(contentType, body)) != nil
}

// textParser returns the parser for a type of text, and nil for any other type.
func textParser(mediaType string) func(text []byte) (content, error) {
	switch mediaType {
	case "text/html", "application/xhtml+xml":
		return parseHTML
	case "text/markdown":
		return parseMarkdown
	case "text/plain":
		return parseText
	}
	return nil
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
	tags := readTags(page)
	mayBeShell := tags.interactive && length < thinPage
	return content{Document: parsed, published: tags.published, partial: tags.paywalled || mayBeShell, tags: tags}, nil
}

func parseMarkdown(text []byte) (content, error) {
	parsed, err := markup.Parse(string(text))
	return content{Document: parsed, tags: tagsOfText(text)}, err
}

// parseText takes an empty line to end a paragraph, for plain text is mostly wrapped.
func parseText(text []byte) (content, error) {
	parsed := content{tags: tagsOfText(text)}
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n\n") {
		if len(parsed.Blocks) == document.MaxBlocks {
			return content{}, phrase.Errorf("there are more than %d paragraphs", document.MaxBlocks)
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
