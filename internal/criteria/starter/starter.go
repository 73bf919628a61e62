// Package starter writes first criteria from a document or a table that is as it should be.
package starter

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// maxSections keeps the file short enough to read.
const maxSections = 30

// Model is a document that is as it should be, with what could be seen around it.
type Model struct {
	document.Document
	// File is the path by which the criteria would name it. It is empty unless it is a file.
	File string
	// Dates are when it was created and last edited, as far as those are known.
	Dates []time.Time
	// Parent is the link of the page above it. It is empty if none was seen.
	Parent string
	// Readers can all open it.
	Readers []evidence.Collaborator
}

// Criteria returns commented YAML that the model passes at the time now, in that time's zone.
func Criteria(model Model, now time.Time, printer phrase.Printer) string {
	w := &writer{printer: printer}
	w.line("# " + printer.Sayf("Check a delivery with: acceptcheck verify LINK -c THIS_FILE"))
	w.line("version: 1")
	w.line("document:")
	before := w.out.Len()
	day := w.title(model, now)
	if model.Parent != "" {
		w.commented("  under: "+w.quoted(model.Parent), phrase.Of("the page directly above it"))
	}
	w.sections(model.Document, day)
	w.tables(model.Blocks)
	w.readers(model.Readers)
	if w.out.Len() == before {
		w.line("  draft_mode: whole") // the default, since the key above may not be empty
	}
	w.suggestions(model)
	if !day.IsZero() {
		w.commented("# timezone: Asia/Shanghai", phrase.Of("where days and weeks begin; without it, each machine's own zone"))
	}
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

// title writes the title, with variables for the week and the date that the model's own dates bear out.
// It returns the day that those stand for, or the zero time if it wrote none.
func (w *writer) title(model Model, now time.Time) time.Time {
	if document.Fold(model.Title) == "" {
		return time.Time{}
	}
	title := w.printer.Hide(strings.TrimSpace(model.Title))
	day := dayNamedBy(title, model.Dates, now.Location())
	switch {
	case day.IsZero():
		w.commented("  title: "+literal(title), phrase.Of("may hold {{date}}, {{week}} and the like"))
	case namesBoth(title, day, now):
		w.commented("  title: "+dated(title, now), phrase.Of("filled in on the day of the check, or as of --as-of"))
		return now
	default:
		// The model is of an earlier week or day, so it would not pass with variables.
		w.line("  title: " + literal(title))
		w.commented("  # title: "+dated(title, day),
			phrase.Of("use this line for new documents; this one then needs --as-of %s", day.Format(time.DateOnly)))
	}
	return time.Time{}
}

// sections writes the headings. Those that name the title's day or week get its variables.
func (w *writer) sections(d document.Document, day time.Time) {
	headings := sections(d)
	if len(headings) > 0 {
		w.commented("  sections:", phrase.Of("headings, in this order, none empty"))
	}
	for _, heading := range headings[:min(len(headings), maxSections)] {
		w.line("    - " + dated(w.printer.Hide(strings.TrimSpace(heading)), day))
	}
}

func (w *writer) tables(blocks []document.Block) {
	count := 0
	for _, block := range blocks {
		if block.Kind == document.Table && !block.IsBlank() {
			count++
		}
	}
	if count > 0 {
		w.commented("  blocks: {table: "+strconv.Itoa(count)+"}", phrase.Of("at least this many"))
	}
}

func (w *writer) readers(readers []evidence.Collaborator) {
	// Double braces would be read as a variable.
	readers = slices.DeleteFunc(slices.Clone(readers), func(c evidence.Collaborator) bool { return strings.Contains(c.Who, "{{") })
	if len(readers) > 0 {
		w.commented("  readers:", phrase.Of("who must be able to open it"))
	}
	for _, reader := range readers {
		line := "    - " + w.quoted(reader.Who)
		if reader.Name != "" {
			line += "  # " + w.quoted(reader.Name) // quoted, so that a name cannot end the comment
		}
		w.line(line)
	}
}

// suggestions writes further rules, commented out.
func (w *writer) suggestions(model Model) {
	w.commented("  # draft: "+w.quoted(cmp.Or(model.File, "report.md")), phrase.Of("compare every block with this text"))
	w.line("  # forbids: [TODO]")
	if model.File == "" && model.Parent == "" {
		w.commented("  # under: LINK", phrase.Of("the folder or the page that it must stand in"))
	}
	if len(model.Readers) == 0 {
		w.commented("  # readers: [lead@example.com]", phrase.Of("who must be able to open it"))
	}
	w.commented("  # updated_within: 24h", phrase.Of("so that last week's document does not pass"))
	w.line("# notify:")
	w.commented("#   - chat: Team", phrase.Of("a message there must link to it"))
	w.commented(`#   - chat: "#team"`, phrase.Of("a channel in Slack"))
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
