package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// section is where a wanted section was found.
type section struct {
	criteria.Section
	// at is its heading's index, or -1.
	at int
	// inOrder says that it is one of the most sections that stand in the wanted order.
	inOrder bool
	body    []document.Block
}

func (s section) name() phrase.Phrase { return phrase.Of("section %q", s.Heading.Text) }

func asksForSections(d *delivered) bool { return len(d.Want.Sections) > 0 || d.Want.Within != nil }

func judgeSections(d *delivered, r *report) {
	if d.Want.Within != nil {
		judgeWithin(d, r)
	}
	if d.lacksSection {
		return
	}
	sections := findSections(d.Want.Sections, d.body)
	for _, s := range sections {
		// A heading that is asked for twice, and stands once, is missing rather than moved.
		isTaken := !s.inOrder && slices.ContainsFunc(sections, func(other section) bool { return other.inOrder && other.at == s.at })
		switch {
		case s.at < 0 || isTaken:
			d.reportMissingSection(r, s, d.body)
		case !s.inOrder:
			d.flaw(r, "moved", phrase.Of("%s is out of order", s.name())).at(place("", s.at+1))
		case isEmpty(s.body):
			empty := lack{code: "empty", message: phrase.Of("%s is empty", s.name()), resumeAt: s.name()}
			empty.hidden = hides(s.body, document.Paragraph)
			d.lacks(r, empty).at(place("", s.at+1))
		}
	}
}

func (d *delivered) reportMissingSection(r *report, s section, searched []document.Block) {
	missing := lack{code: "missing", message: phrase.Of("%s is missing", s.name()), resumeAt: s.name()}
	missing.hidden = hides(searched, document.Heading)
	d.lacks(r, missing).shows(s.Heading.Text, "")
}

// chain is a series of wanted sections that stand in order. It is a list from its last link backwards.
type chain struct {
	// wanted is the section's index in the criteria, and at its heading's index in the document.
	wanted, at int
	length     int
	before     *chain
}

// findSections finds the wanted sections so that as many as possible stand in order.
func findSections(wanted []criteria.Section, blocks []document.Block) []section {
	found := make([]section, len(wanted))
	// longest[n] is the longest chain, among the headings so far, of sections before the nth.
	longest := make([]*chain, len(wanted)+1)
	for n := range longest {
		longest[n] = &chain{}
	}
	for n := range wanted {
		found[n] = section{Section: wanted[n], at: -1}
	}
	for at, block := range blocks {
		// Going backwards keeps one heading from standing for two sections of one chain.
		for n := len(wanted) - 1; n >= 0 && isHeading(block); n-- {
			if wanted[n].Heading.IsHeading(block.String()) {
				found[n].at = at
				extend(longest, n, at)
			}
		}
	}
	for link := longest[len(wanted)]; link.length > 0; link = link.before {
		found[link.wanted].at, found[link.wanted].inOrder = link.at, true
	}
	for n, s := range found {
		if s.at >= 0 {
			found[n].body = blocks[s.at+1 : endOfSection(blocks, s.at)]
		}
	}
	return found
}

// extend records that the nth wanted section has a heading at an index.
func extend(longest []*chain, n, at int) {
	next := &chain{wanted: n, at: at, length: longest[n].length + 1, before: longest[n]}
	for later := n + 1; later < len(longest) && longest[later].length < next.length; later++ {
		longest[later] = next
	}
}

// endOfSection returns the index of the next heading of the same level or above, or else the end.
func endOfSection(blocks []document.Block, heading int) int {
	for i := heading + 1; i < len(blocks); i++ {
		if isHeading(blocks[i]) && blocks[i].Level <= blocks[heading].Level {
			return i
		}
	}
	return len(blocks)
}

func isHeading(b document.Block) bool { return b.Kind == document.Heading && !b.IsBlank() }

// isEmpty reports whether nothing but headings is known to stand in blocks.
func isEmpty(blocks []document.Block) bool {
	return !slices.ContainsFunc(blocks, func(b document.Block) bool { return b.Kind != document.Heading && !b.IsBlank() && !b.IsUnread() })
}

// placeOf names a block by its number, and by the heading above it.
func placeOf(blocks []document.Block, at int) phrase.Phrase {
	for _, block := range slices.Backward(blocks[:at+1]) {
		if isHeading(block) {
			return place(block.String(), at+1)
		}
	}
	return place("", at+1)
}
