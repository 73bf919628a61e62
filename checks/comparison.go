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

// partsAround returns the parts that a difference concerns, with one more on either side.
func (c comparison) partsAround(diff compare.Difference) []draft.Part {
	return c.parts[max(diff.InDraft.From-1, 0):min(diff.InDraft.To+1, len(c.parts))]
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
	if d.Want.Within != nil {
		if section, holdsHeading := d.findSectionIn(given.expected); holdsHeading {
			given.expected = section.body
		}
	}
	given = d.compare(given, d.body)
	if given.isPart && len(d.writes) > 0 {
		d.compareBesidePart(given)
	}
	d.comparisons = []comparison{given}
	for _, diff := range given.Differences {
		d.mismatches = append(d.mismatches, mismatch{diff: &diff, isWarning: diff.Harmless, doubt: draft.NoCall})
	}
}

// compareBesidePart looks for the run's writes too, since a draft that is only a part says nothing of the others.
// Where the part itself is not there, the appends that carried it are not reported a second time.
func (d *delivered) compareBesidePart(given comparison) {
	d.compareWithWrites()
	d.followed = nil
	counts := func(call int) bool { return given.Holds() || d.calls[call].Mode == run.InPlace }
	d.mismatches = slices.DeleteFunc(d.mismatches, func(m mismatch) bool { return !slices.ContainsFunc(m.calls, counts) })
	// An append whose text the log lacks is taken to be the part, and the part shows whether it landed.
	d.unfollowed = slices.DeleteFunc(d.unfollowed, func(w reconcile.Write) bool { return w.Mode != run.InPlace })
}

// isDraftAPart reports whether the given draft stands for only some of the document.
func (d *delivered) isDraftAPart() bool {
	if d.Want.DraftMode != "" {
		return d.Want.DraftMode == criteria.Part
	}
	return draft.OnlyAppend(d.writes) && !d.appendedTheSection()
}

// appendedTheSection reports whether the run wrote the heading of the task's section, and so all that stands under it.
func (d *delivered) appendedTheSection() bool {
	return d.Want.Within != nil && slices.ContainsFunc(d.writes, func(w reconcile.Write) bool {
		_, holdsHeading := d.findSectionIn(w.Blocks)
		return holdsHeading
	})
}

// matchesDraft reports whether the user gave all the text that the task is about, and the document or its section holds just that.
func (d *delivered) matchesDraft() bool {
	return d.hasGivenDraft() && !d.comparisons[0].isPart && d.comparisons[0].Holds()
}

// matchesWholeDraft is [delivered.matchesDraft] for a task that is about the whole document.
func (d *delivered) matchesWholeDraft() bool { return d.Want.Within == nil && d.matchesDraft() }

// runsOwnBlocks returns the blocks that are the run's to answer for, and whether they are fewer than all that the task is about.
func (d *delivered) runsOwnBlocks() (blocks []document.Block, isPart bool) {
	if len(d.comparisons) != 1 || d.Want.Within != nil {
		return d.body, false
	}
	c := d.comparisons[0]
	if c.isPart && d.isPartAllThatWasWritten() {
		return c.Region, true
	}
	holdsEarlierText := slices.ContainsFunc(c.parts, func(p draft.Part) bool { return p.Origin == draft.Earlier })
	if c.isPart || !holdsEarlierText {
		return d.body, false
	}
	return d.newBlocks(c), true
}

// isPartAllThatWasWritten takes a given part at the user's word. A rebuilt one must hold every write, and all must be appends.
func (d *delivered) isPartAllThatWasWritten() bool {
	return d.followed == nil || d.followed.OnlyAppended && d.followed.Obstacle == draft.NoCall
}

// newBlocks returns the document's blocks that stand where the run put text.
func (d *delivered) newBlocks(c comparison) (blocks []document.Block) {
	next := 0
	for _, diff := range c.Alignment {
		isNew := slices.ContainsFunc(c.partsOf(diff), func(p draft.Part) bool { return p.Origin == draft.Sent || p.IsGap() })
		if isNew && diff.InDocument.To > next {
			blocks, next = append(blocks, d.whole[max(diff.InDocument.From, next):diff.InDocument.To]...), diff.InDocument.To
		}
	}
	return blocks
}
