package draft

import (
	"bytes"
	"slices"
	"sort"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// place is a range of a stretch: from an offset in the key of its first part, to one in the key of its last.
type place struct {
	in          *Stretch
	first, last int
	from, to    int
	// isLiteral says that the selection was found as it was typed, so that nothing in it is markup.
	isLiteral bool
}

func (p place) parts() []Part       { return p.in.Parts[p.first : p.last+1] }
func (p place) startsBlock() bool   { return p.from == 0 }
func (p place) endsBlock() bool     { return p.to == len(p.in.keyOf(p.last)) }
func (p place) isWholeBlocks() bool { return p.startsBlock() && p.endsBlock() }

func (p place) endsBefore(other place) bool {
	return p.in == other.in && (p.last < other.first || p.last == other.first && p.to <= other.from)
}

// locate returns the places that an edit selects in the known text. If they are not certain, it applies to at most one of them.
func (d *Draft) locate(e edit) (places []place, areCertain bool) {
	switch {
	case e.Edit.Heading != "":
		places = d.findSections(e.selected)
	case e.Edit.Blocks != "":
		places = slices.DeleteFunc(d.find(e.selected), func(p place) bool { return !p.isWholeBlocks() })
	case e.Edit.Until != "":
		places = d.findRanges(e.selected, readFragment(e.Dialect, e.Edit.Until))
	default:
		places = d.find(e.selected)
	}
	hasGap := func(p place) bool { return slices.ContainsFunc(p.parts(), Part.IsGap) }
	isEverywhere := e.Edit.Everywhere && e.Edit.Text != "" && e.Edit.Until == ""
	return places, (len(places) == 1 || isEverywhere) && !slices.ContainsFunc(places, hasGap)
}

// find returns the places where a fragment stands: as it was typed, or else as its markup reads.
func (d *Draft) find(f fragment) []place {
	words := strings.Join(strings.Fields(f.raw), " ")
	// Keys have no spaces, so "a part" is also found in "apart".
	typed := slices.DeleteFunc(d.findKey(keyOfString(f.raw)), func(p place) bool {
		return p.first == p.last && !strings.Contains(strings.Join(strings.Fields(p.words()), " "), words)
	})
	for i := range typed {
		typed[i].isLiteral = true
	}
	if len(typed) > 0 || !f.hasMarkup() && !f.looksLikeRows() && f.isOneLine() {
		return typed
	}
	if rows := f.rows(); rows != nil {
		return d.findKey(keyOfBlocks([]document.Block{{Kind: document.Table, Rows: rows}}))
	}
	return preferKind(d.findKey(keyOfBlocks(f.blocks)), f)
}

// words returns the words of a place within one part. Within a table, they are those of the cell that it starts in.
func (p place) words() string {
	offset := 0
	for text := range p.in.Parts[p.first].Texts() {
		size := len(keyOfText(text))
		if p.from < offset+size {
			_, within, _ := cut(text, p.from-offset, p.to-offset)
			return within.String()
		}
		offset += size
	}
	return ""
}

// preferKind keeps the places that start with the kind of block that a fragment names, if there are any.
func preferKind(places []place, f fragment) []place {
	if !f.namesKind() {
		return places
	}
	ofKind := slices.DeleteFunc(slices.Clone(places), func(p place) bool {
		return !p.startsBlock() || p.in.Parts[p.first].Kind != f.blocks[0].Kind
	})
	if len(ofKind) == 0 {
		return places
	}
	return ofKind
}

func (d *Draft) findKey(key string) (places []place) {
	if key == "" {
		return nil
	}
	for _, s := range d.stretches() {
		places = append(places, s.findKey(key)...)
	}
	return places
}

func (s *Stretch) findKey(key string) (places []place) {
	joined, starts := s.joined[:0], s.starts[:0]
	for i := range s.Parts {
		starts = append(starts, len(joined))
		joined = append(joined, s.keyOf(i)...)
	}
	s.joined, s.starts = joined, starts
	partAt := func(offset int) int { return sort.SearchInts(starts, offset+1) - 1 }
	for from := 0; ; from += len(key) {
		skipped := bytes.Index(joined[from:], []byte(key))
		if skipped < 0 {
			return places
		}
		from += skipped
		first, last := partAt(from), partAt(from+len(key)-1)
		places = append(places, place{in: s, first: first, last: last, from: from - starts[first], to: from + len(key) - starts[last]})
	}
}

// findRanges returns a place from each start to the first end after it.
func (d *Draft) findRanges(start, end fragment) (ranges []place) {
	ends := d.find(end)
	for _, p := range d.find(start) {
		if at := slices.IndexFunc(ends, p.endsBefore); at >= 0 {
			p.last, p.to = ends[at].last, ends[at].to
			ranges = append(ranges, p)
		}
	}
	return ranges
}

// findSections returns each section under a heading, with the heading.
func (d *Draft) findSections(heading fragment) (sections []place) {
	for _, p := range d.findKey(keyOfBlocks(heading.blocks)) {
		found := p.in.Parts[p.first]
		hasLevel := !heading.namesKind() || heading.headingLevel() == found.Level
		if found.Kind != document.Heading || !hasLevel || p.first != p.last || !p.isWholeBlocks() {
			continue
		}
		for p.last+1 < len(p.in.Parts) && !endsSection(p.in.Parts[p.last+1], found.Level) {
			p.last++
		}
		p.to = len(p.in.keyOf(p.last))
		sections = append(sections, p)
	}
	return sections
}

func endsSection(p Part, level int) bool { return p.Kind == document.Heading && p.Level <= level }
