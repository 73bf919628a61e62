package compare

import (
	"cmp"
	"slices"
)

// position is the index of a unit on each side.
type position struct{ draft, stored int }

// interval is a half-open range of one side's units.
type interval struct{ from, to int }

func (i interval) len() int { return i.to - i.from }

// only returns the interval of the unit at index, and emptyAt the empty one just before it.
func only(index int) interval    { return interval{from: index, to: index + 1} }
func emptyAt(index int) interval { return interval{from: index, to: index} }

// gap is a stretch of the draft, and the stretch of the document that should hold it.
type gap struct {
	draft, stored interval
	// open marks a gap at either end of a part. Its stored side runs on into text that is not the draft's, and is never extra.
	open bool
}

func (g gap) start() position { return position{draft: g.draft.from, stored: g.stored.from} }

func (g gap) hasBothSides() bool { return g.draft.len() > 0 && g.stored.len() > 0 }

// from returns the rest of the gap.
func (g gap) from(start position) gap {
	g.draft.from, g.stored.from = start.draft, start.stored
	return g
}

// side is the units of the draft or of the document, and what is known about each.
type side struct {
	units []unit
	// explained marks the units that a recorded difference or match accounts for.
	explained []bool
	// fingerprints are computed when they are first needed.
	fingerprints []*fingerprint
}

func newSide(units []unit) side {
	return side{units: units, explained: make([]bool, len(units)), fingerprints: make([]*fingerprint, len(units))}
}

func (s *side) all() interval { return interval{from: 0, to: len(s.units)} }

func (s *side) in(i interval) []unit { return s.units[i.from:i.to] }

// unexplained returns the indexes of the units in i that nothing accounts for yet.
func (s *side) unexplained(i interval) []int {
	var indexes []int
	for n := i.from; n < i.to; n++ {
		if !s.explained[n] {
			indexes = append(indexes, n)
		}
	}
	return indexes
}

// aligner accounts for every unit of both sides exactly once, by recording matches and differences.
type aligner struct {
	draft, stored side
	links         *links
	recorded      []Difference
	// regroupSteps is what is left of the bound on [aligner.regroup], which contrived input could make quadratic.
	regroupSteps int
}

func newAligner(draft, stored []unit, links *links) *aligner {
	const baseSteps, stepsPerUnit = 1000, 64
	return &aligner{
		draft:        newSide(draft),
		stored:       newSide(stored),
		links:        links,
		recorded:     make([]Difference, 0, len(draft)),
		regroupSteps: baseSteps + stepsPerUnit*(len(draft)+len(stored)),
	}
}

// difference makes a difference without recording it.
func (a *aligner) difference(kind Kind, draft, stored interval) Difference {
	return Difference{
		Kind:   kind,
		draft:  a.draft.in(draft),
		stored: a.stored.in(stored),
		at:     position{draft: draft.from, stored: stored.from},
		links:  a.links,
	}
}

func (a *aligner) record(d Difference) {
	for n := range d.draft {
		a.draft.explained[d.at.draft+n] = true
	}
	for n := range d.stored {
		a.stored.explained[d.at.stored+n] = true
	}
	a.recorded = append(a.recorded, d)
}

func (a *aligner) haveSameID(at position) bool {
	return a.draft.units[at.draft].id == a.stored.units[at.stored].id
}

// inOrder returns all that was recorded, in the draft's order. Added text comes before the drafted unit that follows it.
func (a *aligner) inOrder() []Difference {
	hasDraft := func(d Difference) int { return min(len(d.draft), 1) }
	slices.SortStableFunc(a.recorded, func(x, y Difference) int {
		return cmp.Or(x.at.draft-y.at.draft, hasDraft(x)-hasDraft(y), x.at.stored-y.at.stored)
	})
	return a.recorded
}

// alignExactly aligns the draft with a stretch of the document that should hold nothing else.
func (a *aligner) alignExactly(stored interval) {
	rest := a.matchStart(gap{draft: a.draft.all(), stored: stored}, a.record)
	rest = a.matchEnd(rest)
	a.explain(a.matchInside(rest))
}

// matchStart passes over the text that is the same from the start of g, however it is cut into blocks.
// It visits each match, and returns the rest of g. For a harmless conversion, nothing is left.
func (a *aligner) matchStart(g gap, visit func(Difference)) gap {
	for g.hasBothSides() {
		d, found := a.sameText(g)
		if !found || d.Kind == Restructured && !d.Harmless {
			break
		}
		visit(d)
		g = g.from(d.end())
	}
	return g
}

// matchEnd records the units that are equal at the end of g, and returns the rest of g.
func (a *aligner) matchEnd(g gap) gap {
	for g.hasBothSides() {
		last := position{draft: g.draft.to - 1, stored: g.stored.to - 1}
		if !a.haveSameID(last) {
			break
		}
		a.record(a.judgeMatch(last))
		g.draft.to, g.stored.to = last.draft, last.stored
	}
	return g
}

// matchInside records the equal units in g that keep their order, and returns the gaps between them.
func (a *aligner) matchInside(g gap) []gap {
	var gaps []gap
	for _, between := range a.splitAt(g, a.uniqueMatches(g)) {
		gaps = append(gaps, a.splitAt(between, a.repeatedMatches(between))...)
	}
	return gaps
}

// splitAt records the matches, and returns the gaps around them.
func (a *aligner) splitAt(g gap, matches []position) []gap {
	var gaps []gap
	addGapBefore := func(end position) {
		if before := g; end != g.start() {
			before.draft.to, before.stored.to = end.draft, end.stored
			gaps = append(gaps, before)
		}
	}
	for _, at := range matches {
		addGapBefore(at)
		match := a.judgeMatch(at)
		a.record(match)
		g = g.from(match.end())
	}
	addGapBefore(position{draft: g.draft.to, stored: g.stored.to})
	return gaps
}

// explain accounts for all units in the gaps.
func (a *aligner) explain(gaps []gap) {
	for n, g := range gaps {
		if !g.open {
			gaps[n] = a.matchStart(g, a.record)
		}
	}
	a.makeRoomFor(gaps)
	a.recordMoves(gaps)
	draftedIDs := idsOf(a.draft.units)
	for _, g := range gaps {
		a.recordPairs(g, draftedIDs)
	}
}

// makeRoomFor grows the record once, by the most that the gaps can add. Growing a long one step by step would take far more memory.
func (a *aligner) makeRoomFor(gaps []gap) {
	most := 0
	for _, g := range gaps {
		most += g.draft.len() + g.stored.len()
	}
	a.recorded = slices.Grow(a.recorded, most)
}

func idsOf(units []unit) map[int]bool {
	ids := make(map[int]bool, len(units))
	for _, u := range units {
		ids[u.id] = true
	}
	return ids
}
