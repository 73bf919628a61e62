package compare

import (
	"regexp"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// lookahead bounds how many units, on both sides together, are skipped to find a changed unit's partner.
const lookahead = 12

// leftovers holds, for each side, the indexes of some units that are not yet accounted for. They ascend.
type leftovers struct{ draft, stored []int }

// take removes the first units of each side, and adds them to taken.
func (l *leftovers) take(count position, taken *leftovers) {
	taken.draft, l.draft = append(taken.draft, l.draft[:count.draft]...), l.draft[count.draft:]
	taken.stored, l.stored = append(taken.stored, l.stored[:count.stored]...), l.stored[count.stored:]
}

// recordPairs accounts for all that is still left in a gap. It goes down both sides and pairs the units that are alike.
// The units that it passes over between two pairs have no partner.
func (a *aligner) recordPairs(g gap, draftedIDs map[int]bool) {
	left := leftovers{draft: a.draft.unexplained(g.draft), stored: a.stored.unexplained(g.stored)}
	around := surroundings{open: g.open, embeds: a.distinctEmbeds(left.stored), draftedIDs: draftedIDs}

	var unpaired leftovers
	for len(left.draft) > 0 && len(left.stored) > 0 {
		pair, skipped, found := a.nearestPair(g, left)
		if !found {
			left.take(position{draft: 1, stored: 1}, &unpaired)
			continue
		}
		left.take(skipped, &unpaired)
		a.recordUnpaired(unpaired, pair.at, around)
		unpaired = leftovers{}
		a.record(pair)
		left = leftovers{draft: left.draft[len(pair.draft):], stored: left.stored[len(pair.stored):]}
	}
	left.take(position{draft: len(left.draft), stored: len(left.stored)}, &unpaired)
	a.recordUnpaired(unpaired, position{draft: g.draft.to, stored: g.stored.to}, around)
}

// nearestPair finds the units that belong together and need the fewest others to be skipped.
func (a *aligner) nearestPair(g gap, left leftovers) (pair Difference, skipped position, found bool) {
	for total := range lookahead {
		for inDraft := range total + 1 {
			skipped = position{draft: inDraft, stored: total - inDraft}
			if skipped.draft >= len(left.draft) || skipped.stored >= len(left.stored) {
				continue
			}
			rest := leftovers{draft: left.draft[skipped.draft:], stored: left.stored[skipped.stored:]}
			pair, found = a.pairAtStart(g.from(position{draft: rest.draft[0], stored: rest.stored[0]}))
			if found && !a.hasBetterPartner(pair, rest) {
				return pair, skipped, true
			}
		}
	}
	return Difference{}, position{}, false
}

// hasBetterPartner reports whether the side with more units left has a likelier partner for the other in its next unit.
func (a *aligner) hasBetterPartner(pair Difference, rest leftovers) bool {
	if pair.Kind != Changed || len(rest.draft) == len(rest.stored) {
		return false
	}
	other := pair.at
	if len(rest.draft) > len(rest.stored) {
		other.draft = rest.draft[1]
	} else {
		other.stored = rest.stored[1]
	}
	return a.similarity(other) > a.similarity(pair.at)
}

// pairAtStart reports whether the first stored units of g are what became of its first drafted ones, and says how they differ.
func (a *aligner) pairAtStart(g gap) (Difference, bool) {
	if d, found := a.sameText(g); found {
		return d, true
	}
	at := g.start()
	drafted, stored := a.draft.units[at.draft], a.stored.units[at.stored]
	lostKind := drafted.kind != document.Paragraph && drafted.kind != stored.kind
	pair := a.difference(Changed, only(at.draft), only(at.stored))
	if lostKind {
		pair.Kind = Restructured
	}

	if drafted.kind == document.Image {
		return pair, stored.kind == document.Image || showsImageAsText(stored, drafted.block.Source)
	}
	if !drafted.isText() || !stored.isText() {
		return pair, false
	}
	similarity := a.similarity(at)
	if lostKind && stored.kind == document.Paragraph && similarity > 0 {
		// A list, a table or code may have been stored as its Markdown source.
		if typed, found := a.regroup(g, lettersWithoutMarkup); found {
			return typed, true
		}
	}
	return pair, similarity >= similarEnough
}

func showsImageAsText(u unit, source string) bool {
	return u.isText() && (strings.Contains(u.content, "![") || strings.Contains(u.content, source))
}

// typedMarks matches the marks of Markdown that hold letters or digits: a list's number, a fence's language, a tick.
var typedMarks = regexp.MustCompile("(?m)^\\s*(?:\\d+[.)] |```\\w*|[-*] \\[[ xX]\\])")

// lettersWithoutMarkup is equal for a block and for its Markdown source.
func lettersWithoutMarkup(u unit) string {
	var all strings.Builder
	for _, text := range u.texts() {
		all.WriteString(typedMarks.ReplaceAllString(text.String(), ""))
	}
	return document.Letters(all.String())
}
