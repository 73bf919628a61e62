package checks

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// judgeHealth finds what is wrong with any document, whatever it was meant to say.
func judgeHealth(f *facts, r *report) {
	blocks := f.body
	if f.part && f.comparison != nil {
		blocks = f.comparison.Region
		r.saw(receipt.FromContent, phrase.Of("only the delivered part was examined"))
	}
	if isEmpty(f.body) || len(blocks) > 0 && isEmpty(blocks) {
		message := phrase.Of("the document is empty")
		if slices.ContainsFunc(blocks, isHeading) {
			message = phrase.Of("nothing but headings was written")
		}
		f.lacks(r, lack{code: "empty", message: message, hidden: hides(f.body, document.Paragraph), from: 1, resumeAt: phrase.Of("the start")})
	}
	if title := document.Fold(f.Document.Value.Title); f.isFeishu() && (title == "" || strings.HasPrefix(title, "untitled") || strings.HasPrefix(title, "未命名")) {
		r.warn("untitled", phrase.Of("the document has no title of its own"))
	}

	for _, symptom := range symptoms {
		first, count := symptom.find(blocks)
		if count == 0 {
			continue
		}
		message := phrase.Of("%s, in %s", symptom.message, phrase.Count(count, "%d block", "%d blocks"))
		var finding *Finding
		if symptom.isWarning {
			finding = r.warn(symptom.code, message)
		} else {
			finding = f.flaw(r, symptom.code, message)
		}
		finding.at(placeOf(blocks, first)).shows("", blocks[first].String())
	}

	if at := firstRepeat(blocks); at >= 0 && (f.Draft == nil || !f.draftRepeatsToo()) {
		f.flaw(r, "duplicated", phrase.Of("a run of blocks stands twice")).at(placeOf(blocks, at)).shows("", blocks[at].String())
	}
}

func isHeading(b document.Block) bool { return b.Kind == document.Heading && !b.IsBlank() }

// isEmpty reports whether nothing but headings is known to stand in blocks.
func isEmpty(blocks []document.Block) bool {
	return !slices.ContainsFunc(blocks, func(b document.Block) bool { return b.Kind != document.Heading && !b.IsBlank() && !b.IsUnread() })
}

func placeOf(blocks []document.Block, at int) phrase.Phrase {
	for _, block := range slices.Backward(blocks[:at+1]) {
		if isHeading(block) {
			return place(block.String(), at+1)
		}
	}
	return place("", at+1)
}

// draftRepeatsToo reports whether the document's repeats are the draft's own.
func (f *facts) draftRepeatsToo() bool {
	has := func(kind compare.Kind) bool {
		return slices.ContainsFunc(f.comparison.Differences, func(d compare.Difference) bool { return d.Kind == kind })
	}
	return !has(compare.Duplicated) && (!has(compare.Extra) || firstRepeat(f.Draft.Blocks) >= 0)
}

// Three blocks in a row, of this many characters together, do not repeat by chance.
const (
	repeatBlocks = 3
	repeatLength = 50
)

// firstRepeat returns where a run of blocks begins to stand for the second time, or -1.
func firstRepeat(blocks []document.Block) int {
	var texts []string
	var places []int
	for i, block := range blocks {
		if !block.IsBlank() {
			texts, places = append(texts, identity(block)), append(places, i)
		}
	}
	firstSeen := make(map[[repeatBlocks]string]int, len(texts))
	for n := 0; n+repeatBlocks <= len(texts); n++ {
		run := [repeatBlocks]string(texts[n:])
		first, seen := firstSeen[run]
		if !seen {
			firstSeen[run] = n
			continue
		}
		for count, length := 0, 0; count < repeatLength && first+count < n && n+count < len(texts) && texts[first+count] == texts[n+count]; {
			length += utf8.RuneCountInString(strings.TrimSpace(blocks[places[n+count]].String()))
			if count++; count >= repeatBlocks && length >= repeatLength {
				return places[n]
			}
		}
	}
	return -1
}

func identity(block document.Block) string {
	parts := []string{string(block.Kind), block.Tick(), document.Normalize(block.String())}
	for span := range document.Links([]document.Block{block}) {
		parts = append(parts, span.Link)
	}
	return strings.Join(parts, "\x00")
}
