package checks

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/internal/document"
)

// word is a word, a figure, an address, a Chinese character or a mark, with all else that is part of what it says.
type word struct {
	text string
	// span says how the word is set, and what it links to.
	span       *document.Span
	beginsLine bool
}

// sentence is a sentence's words, without its full stop.
type sentence []word

// objectMark stands in a text for a mention, a formula or the like, which is one word whatever it holds.
const objectMark = "\uFFFC"

var wordPattern = sync.OnceValue(func() *regexp.Regexp {
	const address, figure, letters = `https?://[!-~]*[\w/]`, `\d+(?:[.,:]\d+)+`, `(?:[^\P{L}\p{Han}]|[\pM\pN_])+`
	const part = `(?:` + figure + `|` + letters + `)`
	return regexp.MustCompile(address + `|[-+−]?` + part + `(?:[-./@'’]?` + part + `)*|\S`)
})

// sentencesOf cuts a text into sentences, and those into words.
func sentencesOf(text document.Text) (sentences []sentence) {
	flat := flatten(text)
	for start, source := range citation.Sentences(flat.written) {
		end := start + len(strings.TrimRight(source, ".。!！ \t\n"))
		if words := flat.wordsBetween(start, end); len(words) > 0 {
			sentences = append(sentences, words)
		}
	}
	return sentences
}

// byLine cuts sentences further, wherever a line begins.
func byLine(sentences []sentence) (lines []sentence) {
	for _, words := range sentences {
		for i, w := range words {
			if i == 0 || w.beginsLine {
				lines = append(lines, nil)
			}
			lines[len(lines)-1] = append(lines[len(lines)-1], w)
		}
	}
	return lines
}

// flatText is a text as one string. Each of its spans lasts until the offset that ends has for it.
type flatText struct {
	written string
	spans   []*document.Span
	ends    []int
}

// flatten joins the spans that differ in nothing but their words, since a service may cut a word anywhere.
func flatten(text document.Text) (flat flatText) {
	var written strings.Builder
	for i, span := range text {
		if span.Kind == document.Words {
			written.WriteString(span.Text)
		} else {
			written.WriteString(objectMark)
		}
		if i+1 == len(text) || !areSetAlike(span, text[i+1]) {
			flat.spans, flat.ends = append(flat.spans, &text[i]), append(flat.ends, written.Len())
		}
	}
	flat.written = written.String()
	return flat
}

func areSetAlike(a, b document.Span) bool {
	a.Text, b.Text = "", ""
	return a == b && a.Kind == document.Words
}

// wordsBetween returns the words between two offsets. No word crosses from one span into another.
func (f flatText) wordsBetween(from, to int) (words sentence) {
	previousEnd := from
	for from < to {
		n, _ := slices.BinarySearch(f.ends, from+1)
		until := min(f.ends[n], to)
		for _, at := range wordPattern().FindAllStringIndex(f.written[from:until], -1) {
			start, end := from+at[0], from+at[1]
			beginsLine := strings.Contains(f.written[previousEnd:start], "\n")
			words, previousEnd = append(words, word{text: f.written[start:end], span: f.spans[n], beginsLine: beginsLine}), end
		}
		from = until
	}
	return words
}
