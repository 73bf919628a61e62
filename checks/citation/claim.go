package citation

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Claim is a sentence and the sources that cover it.
type Claim struct {
	// Sentence is without its citation marks.
	Sentence string
	// URLs are spelt as in [Find].
	URLs []string
}

// Claims returns the sentences that cite something, in order. A citation covers the sentences
// that it stands in or directly follows, and an entry in a list of references those that carry its number.
func Claims(blocks []document.Block, identify Identify) []Claim {
	r := claimReader{references: readReferences(blocks), sources: findSources(blocks, identify)}
	for at, block := range blocks {
		switch {
		case block.IsBlank():
		case block.Kind == document.Code || r.references.blocks[at] || len(block.Text) == 0 && block.Kind != document.Table:
			r.follows = false
		case block.Kind == document.Table:
			for _, row := range block.Rows {
				r.readRow(row, at)
			}
		default:
			r.readProse(block, at)
		}
	}
	return slices.DeleteFunc(r.claims, func(c Claim) bool { return len(c.URLs) == 0 })
}

type claimReader struct {
	references references
	sources    *sourceList
	// claims holds every sentence so far, and follows says that what comes next directly follows the last.
	claims  []Claim
	follows bool
}

func (r *claimReader) readProse(block document.Block, at int) {
	var leading []string
	for i, s := range r.sentences(block.Text, at) {
		// A bare list of links is further reading, while "Source:" points back.
		pointsBack := i > 0 || !block.IsItem() || s.introduced
		switch {
		case !s.pointer:
			r.add(s.text, append(leading, s.urls...))
			leading, r.follows = nil, true
		case r.follows && pointsBack:
			r.cover(s.urls)
		default:
			leading, r.follows = append(leading, s.urls...), false
		}
	}
	r.follows = r.follows && block.Kind != document.Heading
}

// readRow lets a cell that only points to sources cover the cells that cite none, read as one sentence.
func (r *claimReader) readRow(row []document.Text, at int) {
	var uncited, urls []string
	for _, cell := range row {
		sentences := r.sentences(cell, at)
		switch {
		case !slices.ContainsFunc(sentences, func(s sentence) bool { return len(s.urls) > 0 }):
			uncited = append(uncited, cell.String())
		case slices.ContainsFunc(sentences, func(s sentence) bool { return !s.pointer }):
			r.follows = false
			r.readProse(document.Block{Text: cell}, at)
		default:
			for _, s := range sentences {
				urls = append(urls, s.urls...)
			}
		}
	}
	if text := strings.Join(uncited, " | "); strings.ContainsFunc(text, isWordRune) {
		r.add(text, urls)
	}
	r.follows = false
}

func (r *claimReader) sentences(text document.Text, at int) []sentence {
	return mark(text, func(number int) []string { return r.references.lookUp(number, at) }).sentences()
}

func (r *claimReader) add(text string, urls []string) {
	r.claims = append(r.claims, Claim{Sentence: text})
	r.cover(urls)
}

// cover adds sources to the last sentence.
func (r *claimReader) cover(urls []string) {
	last := &r.claims[len(r.claims)-1]
	for _, address := range urls {
		if first := r.sources.add(address); !slices.Contains(last.URLs, first) {
			last.URLs = append(last.URLs, first)
		}
	}
}
