package citation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

var (
	// numberMark is "[1]", "[1, 3]" or "[1-3]" in a sentence, in any kind of bracket.
	numberMark  = lazyPattern(`[\[［【〔]\^?\d{1,3}(?:\s*[-–~,，、]\s*\d{1,3})*[\]］】〕]`)
	numberRange = lazyPattern(`(\d+)(?:\s*[-–~]\s*(\d+))?`)
	// bracketedLabel is the "[1]" that opens an entry anywhere, and typedLabel the "1." that does so under a heading of references.
	bracketedLabel   = lazyPattern(`[\[［【〔]\^?(\d{1,3})[\]］】〕]`)
	typedLabel       = lazyPattern(`(?m)^\s*(\d{1,3})(?:[.)]\s|[、．）]|\.\pL|\.$)`)
	referenceHeading = lazyPattern(`(?i)^[\d\s\pP一二三四五六七八九十]*(?:参考(?:资料|文献|链接|来源)?|(?:资料|数据|信息|引用)?来源|引用|注释|脚注|延伸阅读|` +
		`references?|sources?|citations?|bibliography|(?:foot|end)notes|works cited|further reading)[\s\pP]*$`)
)

// references holds the numbered entries of a document's lists of references.
type references struct {
	// entries holds those of each number, in the document's order.
	entries map[int][]entry
	// isEntry holds the indexes of the blocks that belong to such a list, and so claim nothing.
	isEntry map[int]bool
}

type entry struct {
	block int
	urls  []string
}

// lookUp returns the sources of a number that a block carries. Sections may
// number their references afresh, so the next entry counts, and else the last.
func (r references) lookUp(number, block int) []string {
	entries := r.entries[number]
	if len(entries) == 0 {
		return nil
	}
	next, _ := slices.BinarySearchFunc(entries, block, func(e entry, block int) int { return e.block - block })
	return entries[min(next, len(entries)-1)].urls
}

func (r references) add(number, block int, urls []string) {
	r.entries[number] = append(r.entries[number], entry{block: block, urls: urls})
	r.isEntry[block] = true
}

// referenceReader collects references from blocks that it is given in order.
type referenceReader struct {
	references
	// inSection says that the last heading was one such as "References".
	inSection bool
	// position is the number of the last item of an ordered list under that heading.
	position int
}

func readReferences(blocks []document.Block) references {
	r := referenceReader{references: references{entries: map[int][]entry{}, isEntry: map[int]bool{}}}
	for at, block := range blocks {
		if !block.IsBlank() && block.Kind != document.Code {
			r.read(block, at)
		}
	}
	if len(r.entries) == 0 {
		r.addClosingList(blocks)
	}
	return r.references
}

func (r *referenceReader) read(block document.Block, at int) {
	opensSection := isReferenceHeading(block)
	if opensSection || block.Kind == document.Heading {
		r.inSection, r.position = opensSection, 0
		return
	}
	if label := r.labelOf(block.Text); label != nil {
		r.addLabelled(block.Text, at, label)
		return
	}
	switch {
	case !r.inSection:
	case block.Kind == document.Ordered && block.Depth == 0:
		r.position++
		r.add(r.position, at, urlsIn(block.Text))
	case block.Depth > 0 && r.position > 0: // it goes on with the item above
		entries := r.entries[r.position]
		last := &entries[len(entries)-1]
		last.urls = append(last.urls, urlsIn(block.Text)...)
		r.isEntry[at] = true
	case block.IsItem():
		r.isEntry[at] = true
	}
}

// isReferenceHeading also takes a paragraph such as "References:" for a heading.
func isReferenceHeading(block document.Block) bool {
	const longest = 100
	text := block.Text.String()
	if len(text) >= longest || block.IsItem() {
		return false
	}
	return referenceHeading().MatchString(text) && len(urlsIn(block.Text)) == 0
}

// labelOf returns the pattern of the number that opens an entry, and nil for a text that is no entry.
func (r *referenceReader) labelOf(text document.Text) *regexp.Regexp {
	words := text.String()
	label := bracketedLabel()
	if r.inSection && typedLabel().MatchString(words) {
		label = typedLabel()
	}
	first := label.FindStringIndex(strings.TrimSpace(words))
	opensWithLabel := first != nil && first[0] == 0
	if !opensWithLabel || len(urlsIn(text)) == 0 {
		return nil
	}
	return label
}

// addLabelled reads a block that opens with a label. Lines that were joined leave several entries in one block.
func (r references) addLabelled(text document.Text, at int, label *regexp.Regexp) {
	// A mark follows each link, so that the links between two labels can be counted.
	var joined strings.Builder
	for _, p := range pieces(text) {
		joined.WriteString(withoutMarks.Replace(p.text))
		if p.url != "" {
			joined.WriteString(bareMark)
		}
	}
	marked := joined.String() + " " // so that even a label at the very end has a body
	bodies := label.Split(marked, -1)
	urls := urlsIn(text)[strings.Count(bodies[0], bareMark):]
	for i, found := range label.FindAllStringSubmatch(marked, -1) {
		number, _ := strconv.Atoi(found[1])
		count := strings.Count(bodies[i+1], bareMark)
		r.add(number, at, slices.Clip(urls[:count]))
		urls = urls[count:]
	}
}

// addClosingList takes an ordered list of links that ends the document for its references, if the text carries numbers.
func (r references) addClosingList(blocks []document.Block) {
	start := len(blocks)
	for start > 0 && isNumberedLink(blocks[start-1]) {
		start--
	}
	if start == len(blocks) || !slices.ContainsFunc(blocks[:start], carriesNumber) {
		return
	}
	for i, block := range blocks[start:] {
		r.add(i+1, start+i, urlsIn(block.Text))
	}
}

func isNumberedLink(block document.Block) bool {
	return block.Kind == document.Ordered && len(urlsIn(block.Text)) > 0
}

func carriesNumber(block document.Block) bool {
	return block.Kind != document.Code && numberMark().MatchString(block.String())
}

// numbersIn returns 1, 2, 3 and 5 for "[1-3, 5]".
func numbersIn(mark string) []int {
	var numbers []int
	for _, found := range numberRange().FindAllStringSubmatch(mark, -1) {
		first, _ := strconv.Atoi(found[1])
		last, _ := strconv.Atoi(found[2]) // 0 for a single number
		for number := first; number <= max(first, last); number++ {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
