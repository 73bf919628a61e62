package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/draft"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// comparison sets some expected blocks beside the document.
type comparison struct {
	compare.Result
	expected []document.Block
	// parts says where each expected block comes from. It is nil unless they were rebuilt from the run.
	parts []draft.Part
	// isPart says that the blocks need only stand somewhere in the document.
	isPart bool
}

// partsOf returns the parts that a difference concerns. For added text, they are the gaps at its place.
func (c comparison) partsOf(diff compare.Difference) []draft.Part {
	if c.parts == nil {
		return nil
	}
	return c.parts[diff.InDraft.From:diff.InDraft.To]
}

// compare sets a comparison's blocks or parts beside some of the document.
func (d *delivered) compare(c comparison, stored []document.Block) comparison {
	options := compare.Options{Part: c.isPart, Losses: d.read.Losses, Identify: d.Identify}
	if c.parts != nil {
		c.expected, options.Groups = draft.Blocks(c.parts), groupsOf(c.parts)
	}
	c.Result = compare.Documents(document.Document{Blocks: c.expected}, document.Document{Title: d.title, Blocks: stored}, options)
	return c
}

// groupsOf numbers the parts, so that the run's text, earlier text and text in doubt never share a finding.
func groupsOf(parts []draft.Part) []int {
	groups := make([]int, len(parts))
	for i := 1; i < len(parts); i++ {
		isAlike := parts[i].Origin == parts[i-1].Origin && parts[i].BlurredBy == parts[i-1].BlurredBy
		groups[i] = groups[i-1] + one(!isAlike)
	}
	return groups
}

// isLoss reports whether a difference takes something from the expected text, rather than adding to it.
func isLoss(diff compare.Difference) bool { return diff.IsFault() && !diff.OnlyAdds() }

func (d *delivered) compareWithDraft() {
	if !d.hasGivenDraft() {
		d.compareWithWrites()
		return
	}
	given := comparison{expected: d.Draft.Blocks, isPart: d.isDraftAPart()}
	if given.isPart {
		d.compareWithEdits()
	}
	if d.Want.Within != nil {
		if section, holdsHeading := d.findSectionIn(given.expected); holdsHeading {
			given.expected = section.body
		}
	}
	given = d.compare(given, d.body)
	d.comparisons = []comparison{given}
	for _, diff := range given.Differences {
		d.mismatches = append(d.mismatches, mismatch{diff: &diff, isWarning: diff.Harmless, doubt: draft.NoCall})
	}
}

// compareWithEdits looks for the run's edits in place, of which a draft that is only a part says nothing.
func (d *delivered) compareWithEdits() {
	isEdit := func(call int) bool { return d.calls[call].Mode == run.InPlace }
	if !slices.ContainsFunc(d.writes, func(w reconcile.Write) bool { return isEdit(w.Index) }) {
		return
	}
	d.compareWithWrites()
	d.followed = nil
	d.mismatches = slices.DeleteFunc(d.mismatches, func(m mismatch) bool { return !slices.ContainsFunc(m.calls, isEdit) })
}

// isDraftAPart reports whether the given draft stands for only some of the document.
func (d *delivered) isDraftAPart() bool {
	if d.Want.DraftMode != "" {
		return d.Want.DraftMode == criteria.Part
	}
	isNoAppend := func(w reconcile.Write) bool { return w.StartsOver() || w.Mode != run.Append }
	onlyAppended := len(d.writes) > 0 && !slices.ContainsFunc(d.writes, isNoAppend)
	return onlyAppended && !d.appendedTheSection()
}

// appendedTheSection reports whether the run wrote the heading of the task's section, and so all that stands under it.
func (d *delivered) appendedTheSection() bool {
	return d.Want.Within != nil && slices.ContainsFunc(d.writes, func(w reconcile.Write) bool {
		_, holdsHeading := d.findSectionIn(w.Blocks)
		return holdsHeading
	})
}

// matchesWholeDraft reports whether the user gave the text of the whole document, and it holds just that.
func (d *delivered) matchesWholeDraft() bool {
	return d.hasGivenDraft() && d.Want.Within == nil && !d.comparisons[0].isPart && d.comparisons[0].Holds()
}

// matchesDraftOfSection reports the same of the one section that the task is about.
func (d *delivered) matchesDraftOfSection() bool {
	return d.hasGivenDraft() && d.Want.Within != nil && !d.comparisons[0].isPart && d.comparisons[0].Holds()
}

// runsOwnBlocks returns the blocks that are the run's to answer for, and whether they are fewer than all that the task is about.
func (d *delivered) runsOwnBlocks() (blocks []document.Block, isPart bool) {
	if len(d.comparisons) != 1 || d.Want.Within != nil {
		return d.body, false
	}
	c := d.comparisons[0]
	if c.isPart && (d.followed == nil || d.followed.OnlyAppended && d.followed.Obstacle == draft.NoCall) {
		return c.Region, true
	}
	if c.isPart || !slices.ContainsFunc(c.parts, func(p draft.Part) bool { return p.Origin == draft.Earlier }) {
		return d.body, false
	}
	next := 0
	for _, diff := range c.Alignment {
		isNew := slices.ContainsFunc(c.partsOf(diff), func(p draft.Part) bool { return p.Origin == draft.Sent || p.IsGap() })
		if isNew && diff.InDocument.To > next {
			blocks, next = append(blocks, d.whole[max(diff.InDocument.From, next):diff.InDocument.To]...), diff.InDocument.To
		}
	}
	return blocks, true
}
