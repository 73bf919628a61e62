package reconcile

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// LinkedObjects lists the objects on platforms that some blocks link to or mention.
func LinkedObjects(blocks []document.Block, parse evidence.Parser) (objects []evidence.Ref) {
	for span := range document.Links(blocks) {
		if ref, ok := parse(span.Link); ok {
			objects = append(objects, ref)
		}
	}
	return objects
}

// PagesOnOneSide lists what only one of two texts links to, and could be a page. The other text may link to the document behind it.
func PagesOnOneSide(a, b []evidence.Ref) (pages []evidence.Ref) {
	const inA, inB = 1, 2
	sides := map[string]int{}
	for _, ref := range a {
		sides[ref.Key()] |= inA
	}
	for _, ref := range b {
		sides[ref.Key()] |= inB
	}
	for _, ref := range slices.Concat(a, b) {
		if ref.MayBePage() && sides[ref.Key()] != inA|inB {
			pages = append(pages, ref)
			sides[ref.Key()] = inA | inB // list it once
		}
	}
	return pages
}
