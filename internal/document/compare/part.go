package compare

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// alignPart finds where in the document the draft stands, and aligns it there.
func (a *aligner) alignPart() {
	draft := span{0, len(a.draft)}
	if draft.len() == 0 {
		return
	}
	copies := a.wholeCopies()
	if len(copies) == 0 {
		start, slack := a.likeliestStart(), 8+draft.len()/4
		a.align(draft, span{max(start-slack, 0), min(start+draft.len()+slack, len(a.stored))}, true)
		return
	}
	a.align(draft, copies[0], false)
	if len(copies) > 1 {
		a.record(a.between(Duplicated, span{draft.to, draft.to}, copies[1]))
		return
	}
	// A batch that landed twice shows as the draft's start just before it, or its end just after.
	before, after := a.stored[:copies[0].from], a.stored[copies[0].to:]
	if n := overlap(before, a.draft); n > 0 {
		a.record(a.between(Duplicated, span{}, span{copies[0].from - n, copies[0].from}))
	}
	if n := overlap(a.draft, after); n > 0 {
		a.record(a.between(Duplicated, span{draft.to, draft.to}, span{copies[0].to, copies[0].to + n}))
	}
}

// overlap returns the length of a stretch of text that both ends first and starts second, or 0.
func overlap(first, second []unit) int {
	for n := 1; n <= min(len(first), len(second)); n++ {
		tail := first[len(first)-n:]
		if slices.EqualFunc(tail, second[:n], func(x, y unit) bool { return x.id == y.id }) && slices.ContainsFunc(tail, func(u unit) bool { return u.isText() && !u.block.Drawn }) {
			return n
		}
	}
	return 0
}

// maxTries bounds the search for a draft in a document that repeats itself.
const maxTries = 1000

// wholeCopies returns up to two places where the whole draft stands, harmless conversions aside.
func (a *aligner) wholeCopies() []span {
	join := func(units []unit) (string, []int) {
		var text strings.Builder
		starts := make([]int, len(units))
		for n, u := range units {
			starts[n] = text.Len()
			if u.block.Drawn {
				u.content = pictureMark
			}
			text.WriteString(u.content)
		}
		return text.String(), starts
	}
	wanted, _ := join(a.draft)
	text, starts := join(a.stored)

	var copies []span
	for j, tries := 0, 0; j < len(starts) && len(copies) < 2 && tries < maxTries; tries++ {
		at := strings.Index(text[starts[j]:], wanted)
		if at < 0 {
			break
		}
		skip, startsUnit := slices.BinarySearch(starts[j:], starts[j]+at)
		if j += skip; !startsUnit {
			continue
		}
		sound := true
		rest := a.walk(gap{draft: span{0, len(a.draft)}, stored: span{j, len(a.stored)}}, func(d Difference) {
			sound = sound && (d.Kind == Same || d.Harmless)
		})
		if sound && rest.draft.len() == 0 {
			copies, j = append(copies, span{j, rest.stored.from}), rest.stored.from
		} else {
			j++
		}
	}
	return copies
}

// likeliestStart returns the offset on which most equal units agree, the latest if several do.
// With no equal unit it is that of the unit most like the draft's first, or the document's end.
func (a *aligner) likeliestStart() int {
	const voters = 8 // of a unit's occurrences, the last few
	places := map[int][]int{}
	for j, u := range a.stored {
		places[u.id] = append(places[u.id], j)
	}
	votes := map[int]int{}
	best, most := len(a.stored), 0
	for i, u := range a.draft {
		for _, j := range places[u.id][max(len(places[u.id])-voters, 0):] {
			votes[j-i]++
			if n := votes[j-i]; n > most || n == most && j-i > best {
				best, most = j-i, n
			}
		}
	}
	for j, closest := 0, 0.5; most == 0 && j < len(a.stored); j++ {
		if likeness := a.likeness(0, j); likeness >= closest {
			best, closest = j, likeness
		}
	}
	return best
}

// openEnds marks the gaps before and after the draft's text, and trims them to what could still be the draft's.
func (a *aligner) openEnds(gaps []gap, draft span) {
	const slack = 2
	for n := range gaps {
		g := &gaps[n]
		first, last := g.draft.from == draft.from, g.draft.to == draft.to
		g.open = first || last
		switch {
		case first && !last:
			g.stored.from = max(g.stored.from, g.stored.to-g.draft.len()-slack)
		case last && !first:
			g.stored.to = min(g.stored.to, g.stored.from+g.draft.len()+slack)
		}
	}
}

// region returns the blocks from the first to the last that was taken for the draft's.
func (a *aligner) region(blocks []document.Block) []document.Block {
	first := slices.Index(a.storedDone, true)
	if first < 0 {
		return nil
	}
	last := len(a.storedDone) - 1
	for !a.storedDone[last] {
		last--
	}
	return blocks[a.stored[first].block.First : a.stored[last].block.Last+1]
}
