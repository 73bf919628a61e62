// Package markup reads drafts and pages into the document model.
//
// A draft is GFM, Lark-flavoured Markdown or lark-cli's XML. Each of these may
// hold the tags of the others, so Markdown is rendered to tags first and one
// builder reads them all.
package markup

import (
	"io"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/input"
)

// MaxSize is the limit on a draft or a local document.
const MaxSize = 32 * input.MiB

// Parse reads a draft in any dialect. Title is set only by a <title> tag.
func Parse(text string) (document.Document, error) {
	frontMatter, body := cutFrontMatter(strings.ReplaceAll(text, "\r\n", "\n"))
	parsed, err := parseBody(body)
	if len(parsed.Blocks) > 0 {
		parsed.Blocks[0].FrontMatter = frontMatter
	}
	return parsed, err
}

func parseBody(text string) (document.Document, error) {
	if strings.HasPrefix(strings.TrimSpace(text), "<") {
		// In XML every word stands inside a text element; in Markdown with tags, some do not.
		xml := builder{dialect: larkXML}
		if err := xml.read(text); err != nil || !xml.sawLooseText {
			return xml.document, err
		}
	}
	tags, err := renderMarkdown(text)
	if err != nil {
		return document.Document{}, err
	}
	b := builder{dialect: markdown}
	err = b.read(tags)
	return b.document, err
}

// ParseHTML reads the visible text of a web page.
func ParseHTML(r io.Reader) (document.Document, error) {
	page, err := io.ReadAll(r)
	if err != nil {
		return document.Document{}, err
	}
	b := builder{dialect: webPage}
	err = b.read(string(page))
	return b.document, err
}

// ParseFile reads a draft from a file.
func ParseFile(path string) (document.Document, error) {
	text, err := input.ReadText(path, MaxSize)
	if err != nil {
		return document.Document{}, err
	}
	parsed, err := Parse(text)
	if err != nil {
		return document.Document{}, &input.Error{File: path, Cause: err.Error(), Remedy: "check that it is the right file"}
	}
	return parsed, nil
}
