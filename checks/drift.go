package checks

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
)

// Drift is what a document has lost of the text that was accepted.
//
// Text that is lost, changed or moved is drift, and so is a changed title.
// Ordinary use is not: added blocks, rows, columns, cells, sentences, remarks, links and lines of code,
// and boxes that were ticked or cleared.
// The zero Drift says that all the accepted text still stands.
type Drift struct {
	// TitleChanged says that the accepted title no longer stands.
	TitleChanged bool
	// Differences lists the losses in the body, in the order of the accepted text.
	// One that is Unsure may only be out of sight, in embedded content that was not read.
	Differences []compare.Difference
	// Additions lists the text that was added. It is no drift, and is there to be shown.
	Additions []compare.Difference
}

// FindDrift sets a document's present text beside the text that was accepted. identify may be nil.
// Both were read from the same place, so nothing is forgiven as an importer's loss.
func FindDrift(accepted, now document.Document, identify compare.Identify) Drift {
	// The cells of sheets can be compared only if they were read at the acceptance.
	comparesCells := !slices.ContainsFunc(accepted.Blocks, isUnreadSheet)
	before, after := forDrift(accepted, comparesCells), forDrift(now, comparesCells)
	spellOutAddresses(before.Blocks, after.Blocks)
	spellOutCaptions(before.Blocks, after.Blocks)
	carryTitleOver(before, after)
	dropInsertedColumns(before.Blocks, after.Blocks)
	drift := Drift{TitleChanged: !keepsTitle(now, accepted.Title)}
	differences := compare.Documents(before, after, compare.Options{Identify: identify}).Differences
	for _, edits := range neighbouringEdits(differences) {
		drift.add(edits)
	}
	return drift
}

// add sorts some neighbouring edits into losses and additions.
func (d *Drift) add(edits []compare.Difference) {
	keepsAll := onlyAdd(edits...)
	for _, diff := range edits {
		switch {
		case diff.Harmless:
		case keepsAll && diff.Kind == compare.Missing: // its text stands in one of the additions
		case keepsAll || diff.OnlyAdds() || onlyAdd(diff):
			d.Additions = append(d.Additions, diff)
		default:
			d.Differences = append(d.Differences, diff)
		}
	}
}

func isUnreadSheet(b document.Block) bool {
	return b.Kind == document.Embed && b.Object == document.Sheet
}

// forDrift returns a copy of a document with every box cleared. With comparesCells, its sheets become ordinary tables.
func forDrift(d document.Document, comparesCells bool) document.Document {
	d.Blocks = slices.Clone(d.Blocks)
	for i := range d.Blocks {
		block := &d.Blocks[i]
		block.Done = false
		if block.Kind != document.Table {
			continue
		}
		block.Rows = withClearedBoxes(block.Rows)
		if comparesCells {
			block.Object = ""
		}
	}
	return d
}

// carryTitleOver gives the accepted text the present title where both have it as a heading, so that a new title is judged only once.
func carryTitleOver(accepted, now document.Document) {
	old, present := indexOfTitle(accepted.Blocks, accepted.Title), indexOfTitle(now.Blocks, now.Title)
	if old >= 0 && present >= 0 && indexOfTitle(now.Blocks, accepted.Title) < 0 {
		accepted.Blocks[old] = now.Blocks[present]
	}
}

// indexOfTitle returns the first top-level heading that says what a title does, or -1.
func indexOfTitle(blocks []document.Block, title string) int {
	return slices.IndexFunc(blocks, func(b document.Block) bool { return b.Level == 1 && isSameTitle(b.String(), title) })
}

// keepsTitle reports whether the accepted title still stands: as the title, beside a label such as "[Final]", or as a heading.
// A file's title is its first heading, and stops being the title when text is added above it.
func keepsTitle(now document.Document, accepted string) bool {
	if isUntitled(accepted) {
		return true
	}
	if isSameTitle(now.Title, accepted) || indexOfTitle(now.Blocks, accepted) >= 0 {
		return true
	}
	before, after, isThere := strings.Cut(now.Title, accepted)
	labelEnd, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(before))
	labelStart, _ := utf8.DecodeRuneInString(strings.TrimSpace(after))
	return isThere && setsApart(labelEnd) && setsApart(labelStart)
}

// setsApart reports whether the character beside a title keeps a label from changing what it says. RuneError stands for none.
func setsApart(r rune) bool { return r == utf8.RuneError || unicode.In(r, unicode.Ps, unicode.Pe) }
