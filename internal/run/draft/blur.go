package draft

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// blur notes that a write may have changed some parts. One that was refused changed nothing.
func blur(parts []Part, w reconcile.Write) {
	for i := 0; i < len(parts) && w.Outcome != run.Refused; i++ {
		parts[i].BlurredBy = w.Index
	}
}

func blurBefore(parts []Part, call int) {
	for i := range parts {
		if parts[i].Call < call {
			parts[i].BlurredBy = call
		}
	}
}

// BlurAllBefore notes that a call may have changed anything that was there when it was made.
func (d *Draft) BlurAllBefore(call int) {
	for _, s := range d.stretches() {
		blurBefore(s.Parts, call)
	}
}

// blurAround blurs what an edit may have touched, although its selection stands nowhere whole in the known text.
func (d *Draft) blurAround(e edit) {
	selected := slices.Concat(e.selected.blocks, readFragment(e.Dialect, e.Edit.Until).blocks)
	d.dropLooseWithin(e)
	for _, s := range d.stretches() {
		for i := range s.Parts {
			if s.mayOverlap(i, selected) {
				blur(s.Parts[i:i+1], e.Write)
			}
		}
	}
	switch {
	case e.Edit.Until != "":
		d.blurOpenRange(e)
	case e.Edit.Heading != "":
		d.blurAfterGaps(e)
	}
	// A range or a section in a gap may hold any text whose place is not known.
	for i := 0; i < len(d.Loose) && e.Edit.Until+e.Edit.Heading != ""; i++ {
		blur(d.Loose[i].Parts, e.Write)
	}
}

// dropLooseWithin forgets the loose text that stands whole in an edit's selection, since the edit takes it away.
func (d *Draft) dropLooseWithin(e edit) {
	selected := keyOfBlocks(e.selected.blocks)
	d.Loose = slices.DeleteFunc(d.Loose, func(s *Stretch) bool { return strings.Contains(selected, keyOfBlocks(Blocks(s.Parts))) })
}

// mayOverlap reports whether a part could share text with a selection.
func (s *Stretch) mayOverlap(i int, selected []document.Block) bool {
	own := lettersWithLinks(s.Parts[i].Block)
	return own != "" && slices.ContainsFunc(selected, func(block document.Block) bool {
		other := lettersWithLinks(block)
		if other == "" {
			return false
		}
		// Loose words stand inside unknown text, so a selection may begin or end within them.
		crossesEdge := s.IsInline && (endsWithStartOf(own, other) || endsWithStartOf(other, own))
		return strings.Contains(own, other) || strings.Contains(other, own) || crossesEdge
	})
}

func lettersWithLinks(block document.Block) string {
	texts := []string{block.String()}
	for span := range document.Links([]document.Block{block}) {
		texts = append(texts, span.Link)
	}
	return document.Letters(strings.Join(texts, ""))
}

// endsWithStartOf reports whether the end of one text is the start of another.
func endsWithStartOf(first, second string) bool {
	const least, most = 2, 1000 // bytes
	for n := least; n <= min(len(first), len(second), most); n++ {
		if strings.HasSuffix(first, second[:n]) {
			return true
		}
	}
	return false
}

// blurOpenRange blurs the placed parts between the earliest start and the latest end that a range could have.
func (d *Draft) blurOpenRange(e edit) {
	parts, start, end := d.Placed.Parts, e.selected.blocks, readFragment(e.Dialect, e.Edit.Until).blocks
	first, last := len(parts), -1
	for i, part := range parts {
		if part.IsGap() || d.Placed.mayOverlap(i, start) {
			first = min(first, i)
		}
		if part.IsGap() || d.Placed.mayOverlap(i, end) {
			last = i
		}
	}
	if first <= last {
		blur(parts[first:last+1], e.Write)
	}
}

// blurAfterGaps blurs what follows each gap up to the next heading that ends a section, which may have begun in the gap.
func (d *Draft) blurAfterGaps(e edit) {
	level, isOpen := e.selected.headingLevel(), false
	for i, part := range d.Placed.Parts {
		isOpen = part.IsGap() || isOpen && !endsSection(part, level)
		if isOpen {
			blur(d.Placed.Parts[i:i+1], e.Write)
		}
	}
}
