package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

func hasAcceptedText(d *delivered) bool { return d.Accepted != nil }

// judgeChanges fails on drift in the text that was delivered. Every other change is a warning.
func judgeChanges(d *delivered, r *report) {
	drift := FindDrift(d.Accepted.Document, d.read.Content.Value.Document, d.Identify)
	watched, isWhole := d.watchedSpan()
	if drift.TitleChanged {
		message := phrase.Of("the title was changed")
		if isWhole {
			r.fail("changed", message).shows(d.Accepted.Title, d.title).advise(d.restoreOrAccept())
		} else {
			r.warn("changed", message).shows(d.Accepted.Title, d.title)
		}
	}
	for _, diff := range drift.Differences {
		if isWhole || disturbs(diff, watched) {
			reportDrift(d, r, diff)
		} else {
			reportChange(r, receipt.Pass, diff, phrase.Of("%s outside the delivered part", describeChange(diff)))
		}
	}
	for _, diff := range drift.Additions {
		reportChange(r, receipt.Pass, diff, describeAddition(diff))
	}
}

// watchedSpan returns the blocks of the accepted text that the task delivered, where those are not all of it.
// The rest of a shared page is for others to edit.
func (d *delivered) watchedSpan() (span compare.Span, isWhole bool) {
	switch {
	case d.Want.Keeps == criteria.KeepsAll:
		return span, true
	case d.Want.Within != nil:
		section, isThere := d.findSectionIn(d.Accepted.Blocks)
		return compare.Span{From: section.at, To: section.at + 1 + len(section.body)}, !isThere
	case !d.hasGivenDraft() || !d.isDraftAPart():
		return span, true
	}
	options := compare.Options{Part: true, Losses: d.read.Losses, Identify: d.Identify}
	part := compare.Documents(*d.Draft, d.Accepted.Document, options)
	if !part.Holds() || len(part.Alignment) == 0 {
		return span, true // a person accepted an edit of the part, so its bounds are no longer known
	}
	span = part.Alignment[0].InDocument
	for _, matched := range part.Alignment {
		span = compare.Span{From: min(span.From, matched.InDocument.From), To: max(span.To, matched.InDocument.To)}
	}
	return span, false
}

// disturbs reports whether a difference concerns a part of the accepted text. A part that moved as a whole is intact.
func disturbs(diff compare.Difference, part compare.Span) bool {
	touched := diff.InDraft
	if diff.Kind == compare.Moved && touched.From <= part.From && part.To <= touched.To {
		return false
	}
	return touched.From < part.To && part.From < touched.To
}

func reportDrift(d *delivered, r *report, diff compare.Difference) {
	if !diff.Unsure {
		if finding := reportChange(r, receipt.Fail, diff, describeChange(diff)); finding != nil {
			finding.advise(d.restoreOrAccept())
		}
		return
	}
	message := phrase.Of("%s of the accepted text may stand in embedded content that was not read", diff.Size())
	finding := reportChange(r, receipt.Unknown, diff, message)
	if finding == nil {
		return
	}
	finding.then(receipt.FixSetup, phrase.Of("Let the app read what %s embeds.", d.Address))
	if unread := d.read.Content.Value.Unread; len(unread) > 0 {
		finding.because(unread[0])
	}
}

// reportChange returns nil if there was no room for the finding.
func reportChange(r *report, status receipt.Status, diff compare.Difference, message phrase.Phrase) *Finding {
	code := string(diff.Kind)
	if r.countIfFull(status, code) {
		return nil
	}
	return r.add(status, code, message).at(sectionsOf(diff)).shows(diff.Texts())
}

func (d *delivered) restoreOrAccept() Advice {
	message := phrase.Of("Restore the accepted text. If the edit is fine, run: acceptcheck ledger accept %s --by NAME", d.Address)
	return Advice{Action: receipt.Repair, Message: message}
}

func describeChange(diff compare.Difference) phrase.Phrase {
	switch diff.Kind {
	case compare.Missing:
		return phrase.Of("%s removed", diff.Size())
	case compare.Moved:
		return phrase.Of("%s moved", diff.Size())
	case compare.Restructured:
		return phrase.Of("%s rearranged", diff.Size())
	}
	return phrase.Of("%s edited", diff.Size())
}

func describeAddition(diff compare.Difference) phrase.Phrase {
	switch diff.Kind {
	case compare.Extra:
		return phrase.Of("%s added", diff.Size())
	case compare.Duplicated:
		return phrase.Of("%s repeated", diff.Size())
	}
	return phrase.Of("%s added to", diff.Size())
}

// sectionsOf names every section that a change touches.
func sectionsOf(diff compare.Difference) phrase.Phrase {
	const maxSections = 8
	first, block := diff.Place()
	blocks, stored := diff.Blocks()
	if len(blocks) == 0 {
		blocks = stored
	}
	names := []string{first}
	for _, b := range blocks {
		if b.Kind == document.Heading {
			names = append(names, b.String())
		}
	}
	var quoted []phrase.Phrase
	for _, name := range slices.Compact(names) {
		if name != "" {
			quoted = append(quoted, phrase.Of("%q", shortName(name)))
		}
	}
	switch {
	case len(quoted) == 0:
		return phrase.Of("block %d", block)
	case len(quoted) == 1:
		return phrase.Of("section %s", quoted[0])
	case len(quoted) > maxSections:
		quoted = append(quoted[:maxSections], phrase.Plain("…"))
	}
	return phrase.Of("sections %s", phrase.List(quoted...))
}
