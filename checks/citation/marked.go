package citation

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Citations stand in a marked text as these characters, which Unicode keeps out of all real text.
const (
	// linkStart and linkEnd enclose the words of a link.
	linkStart = "\uFDD0"
	linkEnd   = "\uFDD1"
	// bareMark takes the place of a citation that adds no words to its sentence, such as "[1]" or an address.
	bareMark = "\uFDD2"
)

var (
	withoutMarks = strings.NewReplacer(linkStart, "", linkEnd, "", bareMark, "")
	// markText is a link's text that is no part of the sentence, such as "[1]", "source" or the address again.
	markText = lazyPattern(`(?i)^[\s\pP^↗]*(?:\d{1,3}|[¹²³⁰⁴-⁹①-⑳]+|(?:` + pointerWords + `)\s*\d*|https?://\S+|www\.\S+)?[\s\pP]*$`)
)

// lazyPattern compiles a pattern when it is first used, so that a command which checks no citation does not pay for it.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// marked is a block's text as one string, which can be cut into sentences without losing where its citations stand.
type marked struct {
	text string
	// sources holds the addresses of each linkStart and bareMark, in order.
	sources [][]string
}

// mark puts marks in the place of a text's citations. lookUp returns the sources of a number such as the one in "[1]".
func mark(text document.Text, lookUp func(number int) []string) marked {
	var m marked
	var out strings.Builder
	all := pieces(text)
	for i, p := range all {
		words := withoutMarks.Replace(p.text) // a document may not bring marks of its own
		switch {
		case p.isCode:
			out.WriteString(words)
		case p.url == "":
			out.WriteString(m.markNumbers(words, lookUp))
		case markText().MatchString(words) && !isLinkedFigure(all, i):
			m.sources = append(m.sources, []string{p.url})
			out.WriteString(bareMark)
		default:
			// Each sentence of a long link gets marks of its own.
			for _, sentence := range Sentences(words) {
				m.sources = append(m.sources, []string{p.url})
				out.WriteString(linkStart + sentence + linkEnd)
			}
		}
	}
	m.text = out.String()
	return m
}

// markNumbers replaces each "[1]" that leads to a source with a bare mark, and notes the sources.
func (m *marked) markNumbers(words string, lookUp func(number int) []string) string {
	return numberMark().ReplaceAllStringFunc(words, func(written string) string {
		var urls []string
		for _, number := range numbersIn(written) {
			urls = append(urls, lookUp(number)...)
		}
		if len(urls) == 0 {
			return written
		}
		m.sources = append(m.sources, urls)
		return bareMark
	})
}

// isLinkedFigure tells the linked figure of "it took 42 minutes" or "97%" from a footnote's number.
func isLinkedFigure(all []piece, at int) bool {
	text := all[at].text
	isPercentage := strings.ContainsAny(text, "%％") && !strings.Contains(text, "/") // an address has both
	if isPercentage {
		return true
	}
	isNumber := text != "" && strings.TrimFunc(text, unicode.IsDigit) == ""
	if !isNumber || at == 0 || at+1 == len(all) {
		return false
	}
	before, after := strings.TrimSpace(all[at-1].text), strings.TrimSpace(all[at+1].text)
	followsWord := before != "" && closingPunctuation(before) == ""
	precedesWord := strings.IndexFunc(after, isWordRune) == 0
	return followsWord && precedesWord
}

// sentences cuts the text into sentences, and gives each the sources of its marks.
func (m marked) sentences() []sentence {
	var all []sentence
	sources := m.sources
	for _, text := range Sentences(m.text) {
		count := strings.Count(text, linkStart) + strings.Count(text, bareMark)
		s := sentence{text: strings.TrimSpace(text)}
		if count > 0 {
			s = readCiting(s.text, len(all) == 0)
		}
		for _, urls := range sources[:count] {
			s.urls = append(s.urls, urls...)
		}
		sources = sources[count:]
		s.isPointer = s.isPointer || !hasWords(s.text)
		all = append(all, s)
	}
	return all
}

// closingPunctuation returns the punctuation that a text ends in.
func closingPunctuation(text string) string {
	return text[len(strings.TrimRightFunc(text, unicode.IsPunct)):]
}

func hasWords(text string) bool { return strings.ContainsFunc(text, isWordRune) }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
