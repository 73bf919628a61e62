package compare

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// alignPart finds where in the document the draft stands, and aligns it there.
func (a *aligner) alignPart() {
	if len(a.draft.units) == 0 {
		return
	}
	copies := a.wholeCopies()
	if len(copies) == 0 {
		a.alignDamagedPart()
		return
	}
	a.alignExactly(copies[0])
	if len(copies) > 1 {
		a.record(a.difference(Duplicated, emptyAt(len(a.draft.units)), copies[1]))
		return
	}
	a.recordRepeatedEnds(copies[0])
}

// maxTries bounds each search for the draft, or for a piece of it, in a document that repeats itself.
const maxTries = 1000

// wholeCopies returns the first two places where the whole draft stands, harmless conversions aside.
// It searches the joined content, since the document may cut the draft into other blocks.
func (a *aligner) wholeCopies() []interval {
	wanted, _ := joinContent(a.draft.units)
	text, starts := joinContent(a.stored.units)

	var copies []interval
	next := 0 // the first stored unit at which a copy may still start
	for tries := 0; tries < maxTries && next < len(starts) && len(copies) < 2; tries++ {
		offset := strings.Index(text[starts[next]:], wanted)
		if offset < 0 {
			break
		}
		skipped, startsUnit := slices.BinarySearch(starts[next:], starts[next]+offset)
		next += skipped
		if !startsUnit {
			continue
		}
		if found, isWhole := a.copyAt(next); isWhole {
			copies, next = append(copies, found), found.to
		} else {
			next++
		}
	}
	return copies
}

// joinContent returns the units' content as one text, and the offset at which each unit starts.
func joinContent(units []unit) (text string, starts []int) {
	var joined strings.Builder
	starts = make([]int, len(units))
	for n, u := range units {
		starts[n] = joined.Len()
		if u.block.Drawn {
			joined.WriteString(pictureMark)
		} else {
			joined.WriteString(u.content)
		}
	}
	return joined.String(), starts
}

// copyAt reports whether the whole draft stands, without a fault, from that stored unit on. It records nothing.
func (a *aligner) copyAt(start int) (found interval, isWhole bool) {
	hasFault := false
	g := gap{draft: a.draft.all(), stored: interval{from: start, to: len(a.stored.units)}}
	rest := a.matchStart(g, func(d Difference) { hasFault = hasFault || d.IsFault() })
	return interval{from: start, to: rest.stored.from}, !hasFault && rest.draft.len() == 0
}

// recordRepeatedEnds finds a batch that landed twice. It shows as the draft's start just before the draft, or its end just after.
func (a *aligner) recordRepeatedEnds(part interval) {
	before, after := a.stored.units[:part.from], a.stored.units[part.to:]
	if n := overlap(before, a.draft.units); n > 0 {
		a.record(a.difference(Duplicated, emptyAt(0), interval{from: part.from - n, to: part.from}))
	}
	if n := overlap(a.draft.units, after); n > 0 {
		a.record(a.difference(Duplicated, emptyAt(len(a.draft.units)), interval{from: part.to, to: part.to + n}))
	}
}

// overlap returns the length of the shortest run of units that both ends first and starts second, or 0.
// A run must hold words, because on a platform any two pictures look the same.
func overlap(first, second []unit) int {
	hasWords := func(u unit) bool { return u.isText() && !u.isPicture() }
	tries := 0
	for n := 1; n <= min(len(first), len(second)) && tries < maxTries; n++ {
		tail := first[len(first)-n:]
		if !tail[0].hasIDOf(second[0]) {
			continue
		}
		if slices.EqualFunc(tail, second[:n], unit.hasIDOf) && slices.ContainsFunc(tail, hasWords) {
			return n
		}
		tries++
	}
	return 0
}

// alignDamagedPart aligns a draft that stands nowhere whole with the likeliest place, and some room around it.
func (a *aligner) alignDamagedPart() {
	size := len(a.draft.units)
	start, room := a.likeliestStart(), 8+size/4
	window := interval{from: max(start-room, 0), to: min(start+size+room, len(a.stored.units))}
	gaps := a.matchInside(gap{draft: a.draft.all(), stored: window})
	for n := range gaps {
		gaps[n] = a.openIfAtEnd(gaps[n])
	}
	a.explain(gaps)
}

// openIfAtEnd opens a gap before the draft's first match or after its last, and trims it to what could still be the draft's.
func (a *aligner) openIfAtEnd(g gap) gap {
	const room = 2
	isFirst, isLast := g.draft.from == 0, g.draft.to == len(a.draft.units)
	g.open = isFirst || isLast
	switch {
	case isFirst && !isLast:
		g.stored.from = max(g.stored.from, g.stored.to-g.draft.len()-room)
	case isLast && !isFirst:
		g.stored.to = min(g.stored.to, g.stored.from+g.draft.len()+room)
	}
	return g
}

// likeliestStart returns the index of the stored unit at which the draft most likely starts. It may be negative.
// Each pair of equal units votes for the start that it implies. Of two starts with as many votes, the later wins.
func (a *aligner) likeliestStart() int {
	const maxVotesPerUnit = 8
	places := map[int][]int{} // by id
	for j, u := range a.stored.units {
		places[u.id] = append(places[u.id], j)
	}
	votes := map[int]int{} // by start
	best, mostVotes := 0, 0
	for i, u := range a.draft.units {
		all := places[u.id]
		for _, j := range all[max(len(all)-maxVotesPerUnit, 0):] {
			start := j - i
			votes[start]++
			if votes[start] > mostVotes || votes[start] == mostVotes && start > best {
				best, mostVotes = start, votes[start]
			}
		}
	}
	if mostVotes == 0 {
		return a.mostSimilarStart()
	}
	return best
}

// mostSimilarStart returns the index of the stored unit that is most like the draft's first, or the document's end.
func (a *aligner) mostSimilarStart() int {
	best, closest := len(a.stored.units), similarEnough
	for j := range a.stored.units {
		if similarity := a.similarity(position{draft: 0, stored: j}); similarity >= closest {
			best, closest = j, similarity
		}
	}
	return best
}

// region returns the blocks from the first to the last that was taken for the draft's.
func (a *aligner) region(blocks []document.Block) []document.Block {
	first := slices.Index(a.stored.explained, true)
	if first < 0 {
		return nil
	}
	last := len(a.stored.explained) - 1
	for !a.stored.explained[last] {
		last--
	}
	return blocks[a.stored.units[first].block.First : a.stored.units[last].block.Last+1]
}
