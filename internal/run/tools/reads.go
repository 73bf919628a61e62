package tools

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/blocks"
)

// omission matches what frameworks write in place of the middle of a long output. Inside a string, it leaves the JSON valid.
var omission = lazyRegexp(`(?i)\d+ (?:tokens|chars|characters|lines|bytes) (?:truncated|omitted)|[\[(]truncated[\])]`)

// describeRead adds what a read saw of a document, and remembers the blocks that it showed.
func (c *Catalogue) describeRead(m match, call run.Call) run.Call {
	e := m.entry
	if call.Outcome != run.OK || len(e.Document) == 0 {
		return call
	}
	call.Revision = m.name(e.Revision)
	text, given := c.body(m)
	if !given && m.filtered && len(e.Content) > 0 {
		text = m.result.Str // a filter such as jq -r leaves the bare text
	}
	text = e.documentIn(text)
	isCut := containsAny(text, []string{"runcated", "omitted"}) && omission().MatchString(text)
	if text == "" || isCut || m.holds(e.Lossy) {
		return call
	}
	// Without its arguments, nobody knows whether a call asked for only a part.
	askedForAll := m.args.IsObject() && !m.doubtful && !m.holds(e.Partial)
	view := blocks.View{Whole: askedForAll && !m.filtered, Contiguous: m.holds(e.Contiguous) && !m.filtered, Excerpt: e.Excerpt}
	c.blocks.Show(m.documentNames(call), text, view)
	if view.Whole && isWhole(text) {
		call.Content = strings.Clone(text)
	}
	return call
}

// documentIn returns the part of a read's text that is the document, or "" if that is not there whole.
func (e *entry) documentIn(text string) string {
	if e.ContentTag == "" {
		return text
	}
	_, rest, _ := strings.Cut(text, "<"+e.ContentTag+">\n")
	if end := strings.LastIndex(rest, "</"+e.ContentTag+">"); end >= 0 {
		return rest[:end]
	}
	if empty := "<" + e.EmptyTag + ">"; e.EmptyTag != "" && rest == "" && strings.Contains(text, empty) {
		return empty
	}
	return ""
}

// documentNames lists every id and link that a call and its answer give the document.
func (m match) documentNames(call run.Call) []string {
	names := []string{call.Document}
	for _, path := range m.entry.Document {
		if name := m.name(Paths{path}); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
