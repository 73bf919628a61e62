package compare

import (
	"cmp"
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// span is a half-open range of units.
type span struct{ from, to int }

func (s span) len() int { return s.to - s.from }

// gap is what stands between two aligned units, on each side.
type gap struct {
	draft, stored span
	// open says that the stored side runs on into text that is not the draft's business.
	open bool
}

// aligner accounts for every unit of both sides.
type aligner struct {
	draft, stored           []unit
	draftDone, storedDone   []bool
	found                   []Difference
	links                   *links
	draftPrint, storedPrint []*fingerprint
	// effort bounds the search for regrouped text, which contrived input could make quadratic.
	effort int
}

func newAligner(draft, stored []unit, links *links) *aligner {
	return &aligner{
		draft: draft, draftDone: make([]bool, len(draft)), draftPrint: make([]*fingerprint, len(draft)),
		stored: stored, storedDone: make([]bool, len(stored)), storedPrint: make([]*fingerprint, len(stored)),
		links: links, found: make([]Difference, 0, len(draft)), effort: 1000 + 64*(len(draft)+len(stored)),
	}
}

func (a *aligner) between(kind Kind, draft, stored span) Difference {
	return Difference{Kind: kind, links: a.links, i: draft.from, draft: a.draft[draft.from:draft.to], j: stored.from, stored: a.stored[stored.from:stored.to]}
}

func (a *aligner) record(d Difference) {
	for n := range d.draft {
		a.draftDone[d.i+n] = true
	}
	for n := range d.stored {
		a.storedDone[d.j+n] = true
	}
	a.found = append(a.found, d)
}

func (a *aligner) ordered() []Difference {
	slices.SortStableFunc(a.found, func(x, y Difference) int {
		return cmp.Or(x.i-y.i, min(len(x.draft), 1)-min(len(y.draft), 1), x.j-y.j)
	})
	return a.found
}

// align accounts for the units of two spans. With open ends, stored text before and after the draft's is left alone.
func (a *aligner) align(draft, stored span, openEnds bool) {
	whole := gap{draft: draft, stored: stored}
	if !openEnds {
		whole = a.walk(whole, a.record)
		for whole.draft.len() > 0 && whole.stored.len() > 0 && a.draft[whole.draft.to-1].id == a.stored[whole.stored.to-1].id {
			whole.draft.to--
			whole.stored.to--
			a.record(a.equal(whole.draft.to, whole.stored.to))
		}
	}
	var gaps []gap
	for _, between := range a.split(whole, a.anchors(whole)) {
		gaps = append(gaps, a.split(between, a.common(between))...)
	}
	if openEnds {
		a.openEnds(gaps, draft)
	}
	for n, g := range gaps {
		if !g.open {
			gaps[n] = a.walk(g, a.record)
		}
	}
	a.findMoves(gaps)
	inDraft := make(map[int]bool, len(a.draft))
	for _, u := range a.draft {
		inDraft[u.id] = true
	}
	for _, g := range gaps {
		a.explain(g, inDraft)
	}
}

// walk passes over text that is the same from the start of g, however it is
// grouped, and returns the rest. It alone accounts for a harmless conversion.
func (a *aligner) walk(g gap, visit func(Difference)) gap {
	for g.draft.len() > 0 && g.stored.len() > 0 {
		d, ok := a.sameText(g)
		if !ok || d.Kind == Restructured && !d.Harmless {
			break
		}
		visit(d)
		g.draft.from += len(d.draft)
		g.stored.from += len(d.stored)
	}
	return g
}

type match struct{ i, j int }

// split records matches as equal, and returns the gaps around them.
func (a *aligner) split(g gap, matches []match) []gap {
	var gaps []gap
	for _, m := range append(matches, match{g.draft.to, g.stored.to}) {
		if m.i > g.draft.from || m.j > g.stored.from {
			gaps = append(gaps, gap{draft: span{g.draft.from, m.i}, stored: span{g.stored.from, m.j}})
		}
		if m.i < g.draft.to {
			a.record(a.equal(m.i, m.j))
		}
		g.draft.from, g.stored.from = m.i+1, m.j+1
	}
	return gaps
}

// anchors returns the longest run, in order on both sides, of units that occur once on each.
func (a *aligner) anchors(g gap) []match {
	type sighting struct{ inDraft, inStored, j int }
	seen := make(map[int]sighting, g.draft.len())
	for _, u := range a.draft[g.draft.from:g.draft.to] {
		seen[u.id] = sighting{inDraft: seen[u.id].inDraft + 1}
	}
	for j := g.stored.from; j < g.stored.to; j++ {
		if s, ok := seen[a.stored[j].id]; ok {
			seen[a.stored[j].id] = sighting{s.inDraft, s.inStored + 1, j}
		}
	}

	type chain struct {
		match
		before *chain
	}
	var best []*chain // best[n] is the chain of n+1 matches that ends earliest
	for i := g.draft.from; i < g.draft.to; i++ {
		s := seen[a.draft[i].id]
		if s.inDraft != 1 || s.inStored != 1 {
			continue
		}
		next := &chain{match: match{i, s.j}}
		n, _ := slices.BinarySearchFunc(best, s.j, func(c *chain, j int) int { return c.j - j })
		if n > 0 {
			next.before = best[n-1]
		}
		if n == len(best) {
			best = append(best, next)
		}
		best[n] = next
	}
	matches := make([]match, len(best))
	for n := len(best) - 1; n >= 0; n-- {
		matches[n] = best[n].match
		if n > 0 {
			best[n-1] = best[n].before
		}
	}
	return matches
}

// common aligns the repeated units between two anchors.
func (a *aligner) common(g gap) []match {
	inDraft := make(map[int]bool)
	for _, u := range a.draft[g.draft.from:g.draft.to] {
		inDraft[u.id] = true
	}
	if !slices.ContainsFunc(a.stored[g.stored.from:g.stored.to], func(u unit) bool { return inDraft[u.id] }) {
		return nil
	}
	ids := func(units []unit) []rune {
		all := make([]rune, len(units))
		for n, u := range units {
			all[n] = rune(u.id)
		}
		return all
	}
	x, y := ids(a.draft[g.draft.from:g.draft.to]), ids(a.stored[g.stored.from:g.stored.to])
	var matches []match
	i, j := 0, 0
	for _, edit := range append(lcs.DiffRunes(x, y), lcs.Diff{Start: len(x)}) {
		for ; i < edit.Start && j < len(y); i, j = i+1, j+1 {
			if x[i] == y[j] {
				matches = append(matches, match{g.draft.from + i, g.stored.from + j})
			}
		}
		i, j = edit.End, edit.ReplEnd
	}
	return matches
}
