package compare

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// surroundings is what bears on the units of one gap that have no partner.
type surroundings struct {
	// open is as in [gap].
	open bool
	// embeds holds one of each sort of embedded object that is left over in the gap. Missing text could stand inside one.
	embeds []unit
	// draftedIDs holds the ids of all the draft's units.
	draftedIDs map[int]bool
}

func (a *aligner) distinctEmbeds(stored []int) []unit {
	var embeds []unit
	for _, j := range stored {
		u := a.stored.units[j]
		if u.kind == document.Embed && !slices.ContainsFunc(embeds, u.hasIDOf) {
			embeds = append(embeds, u)
		}
	}
	return embeds
}

// recordUnpaired accounts for the units without a partner that stand just before next.
func (a *aligner) recordUnpaired(unpaired leftovers, next position, around surroundings) {
	lost, added := a.withoutExplained(unpaired, around)
	unsure := len(lost) > 0 && a.allCouldBeHidden(lost, around.embeds)

	if !unsure && a.isRewrite(lost, added) {
		for n := range lost {
			a.record(a.difference(Changed, only(lost[n]), only(added[n])))
		}
		return
	}
	for _, i := range lost {
		missing := a.difference(Missing, only(i), emptyAt(next.stored))
		missing.Unsure = unsure
		a.record(missing)
	}
	for _, j := range added {
		switch u := a.stored.units[j]; {
		case unsure && u.kind == document.Embed: // it may be part of what the missing text became
		case around.draftedIDs[u.id]:
			a.record(a.difference(Duplicated, emptyAt(next.draft), only(j)))
		default:
			a.record(a.difference(Extra, emptyAt(next.draft), only(j)))
		}
	}
}

// withoutExplained returns the units without a partner that need one.
func (a *aligner) withoutExplained(unpaired leftovers, around surroundings) (lost, added []int) {
	lost = slices.DeleteFunc(unpaired.draft, func(i int) bool { return a.draft.units[i].block.Object == document.Placeholder })
	hasPlaceholder := len(lost) < len(unpaired.draft)
	added = slices.DeleteFunc(unpaired.stored, func(j int) bool {
		u := a.stored.units[j]
		// Nobody knows what unread content holds, and a subpage is listed in its parent without being written there.
		isNeverExtra := u.block.IsUnread() || u.block.Object == document.Subpage
		return around.open || isNeverExtra || hasPlaceholder && !around.draftedIDs[u.id]
	})
	return lost, added
}

func (a *aligner) allCouldBeHidden(lost []int, embeds []unit) bool {
	for _, i := range lost {
		kind := a.draft.units[i].kind
		if !slices.ContainsFunc(embeds, func(embed unit) bool { return embed.block.MayHold(kind) }) {
			return false
		}
	}
	return true
}

// isRewrite reports whether one block, or some rows of one table, gave way to as many of the same kind.
// That is a change, however little the texts have in common.
func (a *aligner) isRewrite(lost, added []int) bool {
	if len(lost) == 0 || len(lost) != len(added) {
		return false
	}
	first, last := a.draft.units[lost[0]], a.draft.units[lost[len(lost)-1]]
	return first.isInBlockOf(last) && first.kind == a.stored.units[added[0]].kind
}
