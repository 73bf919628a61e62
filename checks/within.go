package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// findSectionIn returns the first section of some blocks under the heading that the criteria give as within.
func (d *delivered) findSectionIn(blocks []document.Block) (found section, isThere bool) {
	found = section{Section: criteria.Section{Heading: *d.Want.Within}}
	found.at = slices.IndexFunc(blocks, func(b document.Block) bool { return isHeading(b) && d.Want.Within.IsHeading(b.String()) })
	if found.at < 0 {
		return found, false
	}
	found.body = blocks[found.at+1 : endOfSection(blocks, found.at)]
	return found, true
}

// outsideSection returns the blocks that the task is not about.
func (d *delivered) outsideSection(blocks []document.Block) []document.Block {
	s, isThere := d.findSectionIn(blocks)
	if !isThere {
		return blocks
	}
	return slices.Concat(blocks[:s.at], blocks[s.at+1+len(s.body):])
}

// scopeName names what the checks of the text look at.
func (d *delivered) scopeName() phrase.Phrase {
	if d.Want.Within == nil {
		return phrase.Of("the document")
	}
	return phrase.Of("section %q", d.Want.Within.Text)
}

// leavesSectionToOthers reports whether a check has nothing to look at, and the sections check fails for that very reason.
func (d *delivered) leavesSectionToOthers(check Check) bool {
	advisory := d.Criteria.Advisory
	isDecisive := !d.skips("sections") && !slices.Contains(advisory, "sections") && !slices.Contains(advisory, "sections.missing")
	return d.lacksSection && check.JudgesText && check.ID != "sections" && isDecisive
}

// judgeWithin asks that the task's section stand in the document, and only once.
func judgeWithin(d *delivered, r *report) {
	first, isThere := d.findSectionIn(d.whole)
	if !isThere {
		d.reportMissingSection(r, first, d.whole)
		return
	}
	heading := d.whole[first.at]
	end := first.at + 1 + len(first.body)
	again := slices.IndexFunc(d.whole[end:], func(b document.Block) bool { return isHeading(b) && isSameTitle(b.String(), heading.String()) })
	if again < 0 {
		return
	}
	again += end
	if reconcile.Overlap(first.body, d.whole[again+1:endOfSection(d.whole, again)]) {
		d.flaw(r, "duplicated", phrase.Of("%s stands twice", first.name())).at(place("", again+1))
		return
	}
	message := phrase.Of("%s stands twice, with other text, and only the first was checked", first.name())
	r.unknown("duplicated", message).at(place("", again+1)).orElse(d.repair())
}
