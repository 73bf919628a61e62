// Package starter writes first criteria from a document or a table that is as it should be.
package starter

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// maxSections keeps the file short enough to read.
const maxSections = 30

// Criteria returns commented YAML that the document passes. draft, if set, is the file that it came from.
func Criteria(d document.Document, draft string, printer phrase.Printer) string {
	w := &writer{printer: printer}
	w.line("# " + printer.Sayf("Check a delivery with: acceptcheck verify LINK -c THIS_FILE"))
	w.line("version: 1")
	w.line("document:")
	w.rules(d)
	w.suggestions(cmp.Or(draft, "report.md"))
	return w.out.String()
}

// writer writes YAML by hand, since an encoder cannot write keys that are commented out.
type writer struct {
	printer phrase.Printer
	out     strings.Builder
}

func (w *writer) line(text string) { w.out.WriteString(text + "\n") }

func (w *writer) commented(text string, comment phrase.Phrase) {
	w.line(text + "  # " + w.printer.Say(comment))
}

// rules writes what the document shows by itself: its title and its sections.
func (w *writer) rules(d document.Document) {
	hasTitle := document.Fold(d.Title) != ""
	if hasTitle {
		w.commented("  title: "+w.matcher(d.Title), phrase.Of("may hold {{date}}, {{week}} and the like"))
	}
	headings := sections(d)
	if len(headings) > 0 {
		w.commented("  sections:", phrase.Of("headings, in this order, none empty"))
	}
	for _, heading := range headings[:min(len(headings), maxSections)] {
		w.line("    - " + w.matcher(heading))
	}
	if !hasTitle && len(headings) == 0 {
		w.line("  draft_mode: whole") // the default, since the key above may not be empty
	}
}

// suggestions writes further rules, commented out.
func (w *writer) suggestions(draft string) {
	w.commented("  # draft: "+w.quoted(draft), phrase.Of("compare every block with this text"))
	w.line("  # forbids: [TODO]")
	w.commented("  # readers: [lead@example.com]", phrase.Of("who must be able to open it"))
	w.commented("  # updated_within: 24h", phrase.Of("so that last week's document does not pass"))
	w.line("# notify:")
	w.commented("#   - chat: Team", phrase.Of("a message there must link to it"))
	w.commented(`#   - chat: "#team"`, phrase.Of("a channel in Slack"))
}

// matcher returns a matcher for exactly this text. Double braces would be read as a variable, so text that has them becomes a pattern.
func (w *writer) matcher(text string) string {
	text = w.printer.Hide(strings.TrimSpace(text))
	if strings.Contains(text, "{{") {
		return "{regex: " + strconv.Quote(regexp.QuoteMeta(text)) + "}"
	}
	return strconv.Quote(strings.Join(strings.Fields(text), " "))
}

// sections returns the headings of the highest level that has several. A single heading above them is most likely a title.
// If no level has several, it returns the highest heading.
func sections(d document.Document) []string {
	byLevel := map[int][]string{}
	for _, heading := range filledHeadings(d) {
		folded := document.Fold(heading.String())
		if folded != "" && folded != document.Fold(d.Title) {
			byLevel[heading.Level] = append(byLevel[heading.Level], heading.String())
		}
	}
	levels := slices.Sorted(maps.Keys(byLevel))
	if len(levels) == 0 {
		return nil
	}
	for _, level := range levels {
		if len(byLevel[level]) > 1 {
			return byLevel[level]
		}
	}
	return byLevel[levels[0]]
}

// filledHeadings returns the headings that have something under them, since criteria may not ask for an empty section.
func filledHeadings(d document.Document) []document.Block {
	var filled, stillEmpty []document.Block
	for _, block := range d.Blocks {
		if block.IsBlank() || block.IsUnread() {
			continue
		}
		if block.Kind != document.Heading {
			filled = append(filled, stillEmpty...)
			stillEmpty = nil
			continue
		}
		// A heading ends the sections of its own level and below.
		stillEmpty = slices.DeleteFunc(stillEmpty, func(h document.Block) bool { return h.Level >= block.Level })
		stillEmpty = append(stillEmpty, block)
	}
	return filled
}
