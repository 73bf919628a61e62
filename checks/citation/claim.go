package citation

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Claim is a sentence and the sources that cover it.
type Claim struct {
	// Sentence is without its citation marks, and without words that only name a source.
	Sentence string
	// URLs holds at least one address. Each is written as [Find] returns it.
	URLs []string
}

// Claims returns the sentences that cite something, in order. A citation covers the sentences
// that it stands in or directly follows, and an entry in a list of references those that carry its number.
func Claims(blocks []document.Block, identify Identify) []Claim {
	r := claimReader{references: readReferences(blocks), sources: findSources(blocks, identify)}
	for at, block := range blocks {
		r.readBlock(block, at)
	}
	return slices.DeleteFunc(r.claims, func(c Claim) bool { return len(c.URLs) == 0 })
}

type claimReader struct {
	references references
	sources    *sourceList
	// claims holds every sentence so far, with or without sources.
	claims []Claim
	// afterSentence says that nothing stands between the last of them and what is read next.
	afterSentence bool
}

func (r *claimReader) readBlock(block document.Block, at int) {
	switch {
	case block.IsBlank():
	case block.Kind == document.Code || r.references.isEntry[at]:
		r.afterSentence = false
	case block.Kind == document.Table:
		for _, row := range block.Rows {
			r.readRow(row, at)
		}
	case len(block.Text) == 0: // such as an image or a divider
		r.afterSentence = false
	default:
		r.readProse(block, at)
	}
}

func (r *claimReader) readProse(block document.Block, at int) {
	var waiting []string // sources that stand before their sentence
	for i, s := range r.sentences(block.Text, at) {
		// A list item that is only a link is further reading, while "Source:" points back.
		pointsBack := i > 0 || !block.IsItem() || s.isIntroduced
		switch {
		case !s.isPointer:
			r.add(s.text, append(waiting, s.urls...))
			waiting = nil
			r.afterSentence = true
		case r.afterSentence && pointsBack:
			r.cover(s.urls)
		default:
			waiting = append(waiting, s.urls...)
			r.afterSentence = false
		}
	}
	if block.Kind == document.Heading {
		r.afterSentence = false
	}
}

// readRow lets a cell that only points to sources cover the cells that cite none, read as one sentence.
func (r *claimReader) readRow(row []document.Text, at int) {
	var uncited, rowURLs []string
	for _, cell := range row {
		var urls []string
		onlyPoints := true
		for _, s := range r.sentences(cell, at) {
			urls = append(urls, s.urls...)
			onlyPoints = onlyPoints && s.isPointer
		}
		switch {
		case len(urls) == 0:
			uncited = append(uncited, cell.String())
		case onlyPoints:
			rowURLs = append(rowURLs, urls...)
		default:
			r.afterSentence = false
			r.readProse(document.Block{Text: cell}, at)
		}
	}
	if text := strings.Join(uncited, " | "); hasWords(text) {
		r.add(text, rowURLs)
	}
	r.afterSentence = false
}

func (r *claimReader) sentences(text document.Text, at int) []sentence {
	lookUp := func(number int) []string { return r.references.lookUp(number, at) }
	return mark(text, lookUp).sentences()
}

func (r *claimReader) add(text string, urls []string) {
	r.claims = append(r.claims, Claim{Sentence: text})
	r.cover(urls)
}

// cover adds sources to the last sentence.
func (r *claimReader) cover(urls []string) {
	last := &r.claims[len(r.claims)-1]
	for _, address := range urls {
		first := r.sources.add(address)
		if !slices.Contains(last.URLs, first) {
			last.URLs = append(last.URLs, first)
		}
	}
}
