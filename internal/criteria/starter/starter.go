// Package starter writes first criteria from a document that is as it should be.
package starter

import (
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
	var out strings.Builder
	line := func(text string, comment phrase.Phrase) {
		if !comment.IsZero() {
			text += "  # " + printer.Say(comment)
		}
		out.WriteString(text + "\n")
	}
	line("# "+printer.Sayf("Check a delivery with: acceptcheck verify LINK -c THIS_FILE"), phrase.Phrase{})
	line("version: 1\ndocument:", phrase.Phrase{})
	if document.Fold(d.Title) != "" {
		line("  title: "+matcher(d.Title), phrase.Of("may hold {{date}}, {{week}} and the like"))
	}
	headings := sections(d)
	if len(headings) > 0 {
		line("  sections:", phrase.Of("headings, in this order, none empty"))
	}
	for _, heading := range headings[:min(len(headings), maxSections)] {
		line("    - "+matcher(heading), phrase.Phrase{})
	}
	if len(headings) == 0 && document.Fold(d.Title) == "" {
		line("  draft_mode: whole", phrase.Phrase{}) // the key above must hold something
	}
	if draft == "" {
		draft = "report.md"
	}
	line("  # draft: "+strconv.Quote(draft), phrase.Of("compare every block with this text"))
	line("  # forbids: [TODO]", phrase.Phrase{})
	line("  # readers: [lead@example.com]", phrase.Of("who must be able to open it"))
	line("  # updated_within: 24h", phrase.Of("so that last week's document does not pass"))
	line("# notify:\n#   - chat: Team", phrase.Of("a message there must link to it"))
	return out.String()
}

// matcher quotes text so that it matches itself, braces and all.
func matcher(text string) string {
	text = strings.TrimSpace(text)
	if strings.Contains(text, "{{") {
		return "{regex: " + strconv.Quote(regexp.QuoteMeta(text)) + "}"
	}
	return strconv.Quote(strings.Join(strings.Fields(text), " "))
}

// sections returns the headings of the highest level that have something under them. A sole highest heading is a title.
func sections(d document.Document) []string {
	byLevel := map[int][]string{}
	var open []document.Block // headings with nothing under them so far
	for _, block := range d.Blocks {
		switch {
		case block.IsBlank() || block.IsUnread():
		case block.Kind == document.Heading:
			open = append(slices.DeleteFunc(open, func(h document.Block) bool { return h.Level >= block.Level }), block)
		default:
			for _, heading := range open {
				if text := heading.String(); document.Fold(text) != "" && document.Fold(text) != document.Fold(d.Title) {
					byLevel[heading.Level] = append(byLevel[heading.Level], text)
				}
			}
			open = nil
		}
	}
	var sole []string
	for level := range 10 {
		if len(byLevel[level]) > 1 {
			return byLevel[level]
		}
		if sole == nil {
			sole = byLevel[level]
		}
	}
	return sole
}
