package compare

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// lookahead is how many units may be skipped to find a changed unit's partner.
const lookahead = 12

// findMoves pairs the units that are left over on both sides and say the same.
func (a *aligner) findMoves(gaps []gap) {
	spare := map[int][]int{}
	for _, g := range gaps {
		for j := g.stored.from; j < g.stored.to; j++ {
			spare[a.stored[j].id] = append(spare[a.stored[j].id], j)
		}
	}
	var last Difference
	for _, g := range gaps {
		for i := g.draft.from; i < g.draft.to; i++ {
			if a.draftDone[i] {
				continue
			}
			// A moved stretch goes on for as long as its text does, however that is grouped.
			if j := last.j + len(last.stored); last.Kind == Moved && i == last.i+len(last.draft) && j < len(a.stored) && !a.storedDone[j] {
				if d, ok := a.sameText(gap{draft: span{i, g.draft.to}, stored: span{j, len(a.stored)}}); ok {
					last, last.Kind, last.Harmless = d, Moved, false
					a.record(last)
					continue
				}
			}
			places := spare[a.draft[i].id]
			for len(places) > 0 && a.storedDone[places[0]] {
				places = places[1:]
			}
			if spare[a.draft[i].id] = places; len(places) > 0 {
				last = a.between(Moved, span{i, i + 1}, span{places[0], places[0] + 1})
				a.record(last)
			}
		}
	}
}

// explain accounts for all that is still left in a gap.
func (a *aligner) explain(g gap, inDraft map[int]bool) {
	var unread []unit
	left := func(s span, done []bool) (indexes []int) {
		for n := s.from; n < s.to; n++ {
			if !done[n] {
				indexes = append(indexes, n)
			}
		}
		return indexes
	}
	is, js := left(g.draft, a.draftDone), left(g.stored, a.storedDone)
	for _, j := range js {
		if u := a.stored[j]; u.kind == document.Embed && !slices.ContainsFunc(unread, func(v unit) bool { return v.id == u.id }) {
			unread = append(unread, u)
		}
	}

	var lost, added []int
	settle := func(at match) {
		a.explainUnpaired(lost, added, at, leftovers{g.open, unread, inDraft})
		lost, added = nil, nil
	}
	for len(is) > 0 && len(js) > 0 {
		d, skipI, skipJ := a.nextPair(g, is, js)
		lost, added = append(lost, is[:skipI]...), append(added, js[:skipJ]...)
		is, js = is[skipI+len(d.draft):], js[skipJ+len(d.stored):]
		if d.draft != nil {
			settle(match{d.i, d.j})
			a.record(d)
		}
	}
	lost, added = append(lost, is...), append(added, js...)
	settle(match{g.draft.to, g.stored.to})
}

// nextPair finds the nearest units that belong together, and how many to skip on each side. If there are none it skips one of each.
func (a *aligner) nextPair(g gap, is, js []int) (d Difference, skipI, skipJ int) {
	for distance := range lookahead {
		for skipI = max(0, distance-len(js)+1); skipI <= min(distance, len(is)-1); skipI++ {
			skipJ = distance - skipI
			g.draft.from, g.stored.from = is[skipI], js[skipJ]
			if d, ok := a.pair(g); ok && !a.fitsBetterLater(d, is[skipI:], js[skipJ:]) {
				return d, skipI, skipJ
			}
		}
	}
	return Difference{}, 1, 1
}

// fitsBetterLater reports whether the longer side's next unit is the likelier partner.
func (a *aligner) fitsBetterLater(d Difference, is, js []int) bool {
	if d.Kind != Changed || len(is) == len(js) {
		return false
	}
	if len(is) > len(js) {
		return a.likeness(is[1], d.j) > a.likeness(d.i, d.j)
	}
	return a.likeness(d.i, js[1]) > a.likeness(d.i, d.j)
}

func (a *aligner) pair(g gap) (Difference, bool) {
	if d, ok := a.sameText(g); ok {
		return d, true
	}
	i, j := g.draft.from, g.stored.from
	x, y := a.draft[i], a.stored[j]
	d := a.between(Changed, span{i, i + 1}, span{j, j + 1})
	lostKind := x.kind != document.Paragraph && x.kind != y.kind
	if lostKind {
		d.Kind = Restructured
	}
	switch {
	case x.kind == document.Image && y.kind == document.Image:
		return d, true
	case x.kind == document.Image:
		return d, y.isText() && (strings.Contains(y.content, "![") || strings.Contains(y.content, x.block.Source))
	case !x.isText() || !y.isText():
		return d, false
	case lostKind && y.kind == document.Paragraph && a.likeness(i, j) > 0:
		if typed, ok := a.regroup(g, lettersOf); ok {
			return typed, true
		}
	}
	return d, a.likeness(i, j) >= 0.5
}

// leftovers is what bears on units that found no partner.
type leftovers struct {
	open    bool
	unread  []unit
	inDraft map[int]bool
}

// explainUnpaired accounts for the units that found no partner before a place.
func (a *aligner) explainUnpaired(lost, added []int, at match, l leftovers) {
	added = slices.DeleteFunc(added, func(j int) bool { return l.open || a.stored[j].block.IsUnread() })
	couldBeHidden := func(i int) bool {
		u := a.draft[i]
		return slices.ContainsFunc(l.unread, func(v unit) bool {
			return v.block.MayHold(u.kind)
		})
	}
	unsure := len(lost) > 0 && !slices.ContainsFunc(lost, func(i int) bool { return !couldBeHidden(i) })
	if !unsure && len(lost) == len(added) && len(lost) > 0 && a.draft[lost[0]].kind == a.stored[added[0]].kind &&
		(len(lost) == 1 || a.draft[lost[0]].block == a.draft[lost[len(lost)-1]].block) {
		for n, i := range lost {
			a.record(a.between(Changed, span{i, i + 1}, span{added[n], added[n] + 1}))
		}
		return
	}
	for _, i := range lost {
		d := a.between(Missing, span{i, i + 1}, span{at.j, at.j})
		d.Unsure = unsure
		a.record(d)
	}
	for _, j := range added {
		d := a.between(Extra, span{at.i, at.i}, span{j, j + 1})
		switch u := a.stored[j]; {
		case unsure && u.kind == document.Embed:
			continue
		case l.inDraft[u.id]:
			d.Kind = Duplicated
		}
		a.record(d)
	}
}

// fingerprint is the set of four-byte pieces at the start of a text, hashed.
type fingerprint [16]uint64

func fingerprintOf(cache []*fingerprint, units []unit, n int) *fingerprint {
	if cache[n] == nil {
		cache[n] = new(fingerprint)
		text := units[n].content
		var piece uint32
		for _, b := range []byte(text[:min(len(text), 400)]) {
			piece = piece<<8 | uint32(b)
			bit := piece * 2654435761 >> 22
			cache[n][bit/64] |= 1 << (bit % 64)
		}
	}
	return cache[n]
}

// likeness estimates, from 0 to 1, how much of their text two units share. One that was cut short counts as half alike.
func (a *aligner) likeness(i, j int) float64 {
	x, y := fingerprintOf(a.draftPrint, a.draft, i), fingerprintOf(a.storedPrint, a.stored, j)
	shared, total := 0, 1
	for n := range x {
		shared += bits.OnesCount64(x[n] & y[n])
		total += bits.OnesCount64(x[n]) + bits.OnesCount64(y[n])
	}
	likeness := float64(2*shared) / float64(total)
	if strings.HasPrefix(a.draft[i].content, a.stored[j].content) || strings.HasPrefix(a.stored[j].content, a.draft[i].content) {
		return max(likeness, 0.5)
	}
	return likeness
}
