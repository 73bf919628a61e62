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
	at    int
	moved bool
	body  []document.Block
}

func (s section) name() phrase.Phrase { return phrase.Of("section %q", s.Heading.Text) }

// sections finds the wanted sections so that as many as possible stand in order.
func (f *facts) sections() []section {
	type chain struct {
		wanted, at, length int
		before             *chain
	}
	found := make([]section, len(f.want.Sections))
	for n, wanted := range f.want.Sections {
		found[n] = section{Section: wanted, at: -1, moved: true}
	}
	// best[n] is the longest chain, among the headings so far, of sections before the nth.
	best := make([]*chain, len(found)+1)
	length := func(c *chain) int {
		if c == nil {
			return 0
		}
		return c.length
	}
	for at, block := range f.body {
		for n := len(found) - 1; n >= 0 && isHeading(block); n-- {
			if !found[n].Heading.IsHeading(block.String()) {
				continue
			}
			found[n].at = at
			next := &chain{n, at, length(best[n]) + 1, best[n]}
			for later := n + 1; later < len(best) && length(best[later]) < next.length; later++ {
				best[later] = next
			}
		}
	}
	for c := best[len(found)]; c != nil; c = c.before {
		found[c.wanted].at, found[c.wanted].moved = c.at, false
	}
	for n := range found {
		if s := &found[n]; s.at >= 0 {
			s.body = f.body[s.at+1:]
			if end := slices.IndexFunc(s.body, func(b document.Block) bool { return isHeading(b) && b.Level <= f.body[s.at].Level }); end >= 0 {
				s.body = s.body[:end]
			}
		}
	}
	return found
}

func judgeSections(f *facts, r *report) {
	sections := f.sections()
	for _, s := range sections {
		// A heading that is asked for twice, and stands once, is missing rather than moved.
		isTaken := s.moved && slices.ContainsFunc(sections, func(other section) bool { return !other.moved && other.at == s.at })
		switch {
		case s.at < 0 || isTaken:
			f.lacks(r, lack{code: "missing", message: phrase.Of("%s is missing", s.name()), hidden: hides(f.body, document.Heading), resumeAt: s.name()}).Expected = s.Heading.Text
		case s.moved:
			f.flaw(r, "moved", phrase.Of("%s is out of order", s.name())).at(place("", s.at+1))
		case isEmpty(s.body):
			f.lacks(r, lack{code: "empty", message: phrase.Of("%s is empty", s.name()), hidden: hides(s.body, document.Paragraph), resumeAt: s.name()}).at(place("", s.at+1))
		}
	}
}
