package citation

import (
	"slices"
	"strconv"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

var (
	// numberMark is "[1]", "[1, 3]" or "[1-3]", in any width.
	numberMark  = lazyPattern(`[\[［【〔]\^?\d{1,3}(?:\s*[-–~,，、]\s*\d{1,3})*[\]］】〕]`)
	numberRange = lazyPattern(`(\d+)(?:\s*[-–~]\s*(\d+))?`)
	entryLabel  = lazyPattern(`[\[［【〔]\^?(\d{1,3})[\]］】〕]`)
	// typedNumber opens an entry only in a section of references.
	typedNumber      = lazyPattern(`(?m)^\s*(\d{1,3})(?:[.)]\s|[、．）]|\.\pL|\.$)`)
	referenceHeading = lazyPattern(`(?i)^[\d\s\pP一二三四五六七八九十]*(?:参考(?:资料|文献|链接|来源)?|(?:资料|数据|信息|引用)?来源|引用|注释|脚注|延伸阅读|` +
		`references?|sources?|citations?|bibliography|(?:foot|end)notes|works cited|further reading)[\s\pP]*$`)
)

// references holds the numbered entries of a document's lists of references.
type references struct {
	entries map[int][]entry
	// blocks holds the blocks that are entries, and so claim nothing.
	blocks map[int]bool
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

func readReferences(blocks []document.Block) references {
	r := references{map[int][]entry{}, map[int]bool{}}
	inSection, position := false, 0
	for at, block := range blocks {
		if block.IsBlank() || block.Kind == document.Code {
			continue
		}
		text := block.Text.String()
		if isTitle := len(text) < 100 && !block.IsItem() && referenceHeading().MatchString(text) && len(urlsIn(block.Text)) == 0; isTitle || block.Kind == document.Heading {
			inSection, position = isTitle, 0
			continue
		}
		switch {
		case r.addLabelled(block.Text, at, inSection):
		case inSection && block.Kind == document.Ordered && block.Depth == 0:
			position++
			r.add(position, at, urlsIn(block.Text))
		case inSection && block.Depth > 0 && position > 0:
			last := &r.entries[position][len(r.entries[position])-1]
			last.urls, r.blocks[at] = append(last.urls, urlsIn(block.Text)...), true
		case inSection && block.IsItem():
			r.blocks[at] = true
		}
	}
	if len(r.entries) == 0 {
		r.addClosingList(blocks)
	}
	return r
}

// addLabelled reads a block that opens with a number. Lines that were joined leave several entries in one.
func (r references) addLabelled(text document.Text, at int, inSection bool) bool {
	label := entryLabel()
	if inSection && typedNumber().MatchString(text.String()) {
		label = typedNumber()
	}
	if first := label.FindStringIndex(strings.TrimSpace(text.String())); first == nil || first[0] > 0 || len(urlsIn(text)) == 0 {
		return false
	}
	var joined strings.Builder
	var urls []string
	for _, p := range pieces(text) {
		joined.WriteString(unmarked.Replace(p.text))
		if p.url != "" {
			joined.WriteString(point)
			urls = append(urls, p.url)
		}
	}
	bodies := label.Split(joined.String()+" ", -1)
	urls = urls[strings.Count(bodies[0], point):]
	for i, found := range label.FindAllStringSubmatch(joined.String()+" ", -1) {
		number, _ := strconv.Atoi(found[1])
		count := strings.Count(bodies[i+1], point)
		r.add(number, at, slices.Clip(urls[:count]))
		urls = urls[count:]
	}
	return true
}

// addClosingList takes an ordered list of links that ends the document for its references, if the text carries numbers.
func (r references) addClosingList(blocks []document.Block) {
	start := len(blocks)
	for start > 0 && blocks[start-1].Kind == document.Ordered && len(urlsIn(blocks[start-1].Text)) > 0 {
		start--
	}
	if start < len(blocks) && slices.ContainsFunc(blocks[:start], func(b document.Block) bool { return b.Kind != document.Code && numberMark().MatchString(b.String()) }) {
		for at := start; at < len(blocks); at++ {
			r.add(at-start+1, at, urlsIn(blocks[at].Text))
		}
	}
}

func (r references) add(number, block int, urls []string) {
	r.entries[number], r.blocks[block] = append(r.entries[number], entry{block, urls}), true
}

func urlsIn(text document.Text) []string {
	var urls []string
	for _, p := range pieces(text) {
		if p.url != "" {
			urls = append(urls, p.url)
		}
	}
	return urls
}

// numbersIn spells out a numberMark.
func numbersIn(mark string) []int {
	var numbers []int
	for _, found := range numberRange().FindAllStringSubmatch(mark, -1) {
		first, _ := strconv.Atoi(found[1])
		last, _ := strconv.Atoi(found[2])
		for number := first; number <= max(first, last); number++ {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
