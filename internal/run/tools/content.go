package tools

import (
	"html"
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/link"
)

// body returns the text that the entry finds in a call, in a draft dialect. Parts of it may be missing.
func (c *Catalogue) body(m match) (text string, given bool) {
	e := m.entry
	if value := m.first(e.Content); value.Exists() {
		if value.Type != gjson.String {
			return Truncated, true
		}
		return value.Str, true
	}
	if value := m.first(e.JSON); value.Exists() {
		return c.formats[e.Format].render(value), true
	}
	if name := m.first(e.ContentFile); name.Exists() {
		return m.readFile(name.String()), true
	}
	return "", false
}

// content returns the text that a call sent. If the call needs one and none is given, the log has lost it.
func (c *Catalogue) content(m match, needed bool) (content string, lossy bool) {
	if m.holds(m.entry.Lossy) || m.doubtful || !m.args.IsObject() {
		return "", true
	}
	text, given := c.body(m)
	if !given {
		return "", needed
	}
	if !isWhole(text) {
		return "", true
	}
	return strings.Clone(text), false
}

// attachment returns the name of the file that a send carried, given as a path or an address.
func (m match) attachment() string {
	file := m.name(m.entry.File)
	if address, isLink := link.Web(file); isLink {
		file = address.Path
	}
	if file == "" || m.entry.section.IDs.Upload.fits(file) {
		return ""
	}
	return path.Base(strings.ReplaceAll(file, `\`, "/"))
}

// titleIn returns the title with which a body in the XML dialect begins.
func titleIn(content string) string {
	rest, opened := strings.CutPrefix(strings.TrimSpace(content), "<title>")
	title, _, closed := strings.Cut(rest, "</title>")
	if !opened || !closed || !isWhole(title) {
		return ""
	}
	return strings.Clone(html.UnescapeString(strings.TrimSpace(title)))
}
