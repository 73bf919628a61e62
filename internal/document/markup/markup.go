// Package markup reads drafts and web pages into the document model.
//
// A draft is GFM, Lark- or Notion-flavoured Markdown, or lark-cli's XML. Each may hold the tags of the others,
// so all are read as tags in the end. Markdown takes three steps:
//
//  1. Lines that GFM would misread are rewritten (lines.go), and the limits are checked (limits.go).
//  2. goldmark renders the result to tags (markdown.go), a block at a time (flatten.go) and within limits (budget.go).
//  3. The builder turns tags into blocks (builder.go). tags.go says what each tag is, and elements.go what it does.
//
// XML and web pages take only the last. Notion-flavoured Markdown has first steps of its own (notion.go).
package markup

import (
	"errors"
	"io"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/input"
)

// Parse reads a draft in any dialect. Title is set only by a <title> tag. YAML front matter is not part of the text.
// Any text is a draft, so it fails only past a limit.
func Parse(text string) (document.Document, error) {
	if strings.Count(text, "\n") > maxLines {
		return document.Document{}, errTooManyLines
	}
	frontMatter, body := cutFrontMatter(strings.ReplaceAll(text, "\r\n", "\n"))
	parsed, err := parseBody(body)
	if len(parsed.Blocks) > 0 {
		parsed.Blocks[0].FrontMatter = strings.Clone(frontMatter) // or it would keep the whole draft in memory
	}
	return parsed, err
}

func parseBody(text string) (document.Document, error) {
	if looksLikeNotion(text) {
		return parseNotion(text)
	}
	// Markdown may start with a tag too. Only reading on tells the two apart.
	if strings.HasPrefix(strings.TrimSpace(text), "<") {
		parsed, err := build(text, larkXML)
		if !errors.Is(err, errNotXML) {
			return parsed, err
		}
	}
	tags, err := renderMarkdown(text)
	if err != nil {
		return document.Document{}, err
	}
	return build(tags, markdown)
}

// ParseHTML reads the visible text of a web page.
func ParseHTML(r io.Reader) (document.Document, error) {
	page, err := io.ReadAll(r)
	if err != nil {
		return document.Document{}, err
	}
	return build(string(page), webPage)
}

// ParseFile reads a draft from a file.
func ParseFile(path string) (document.Document, error) {
	text, err := input.ReadText(path, MaxSize)
	if err != nil {
		return document.Document{}, err
	}
	parsed, err := Parse(text)
	if err != nil {
		return document.Document{}, &input.Error{File: path, Cause: err.Error(), Remedy: "check that it is the right file, or split it"}
	}
	return parsed, nil
}
