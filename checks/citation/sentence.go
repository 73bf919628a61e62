package citation

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

const (
	stops = ".!?。！？"
	// closers may follow the stop that ends a sentence.
	closers = `"'”’」』)）`
	// A quotation mark or a bracket that stays open for longer than so many bytes is a stray one.
	longestQuotation = 1200
)

var (
	abbreviations = strings.Fields(`mr mrs ms dr prof gov sen rep rev gen st jr sr v vs inc ltd co corp no fig al approx
		jan feb aug sep sept oct nov dec`)
	leadingBrackets = lazyPattern(`^` + brackets)
)

// Sentences cuts text after each sentence, leaving quotations and titles whole.
// It yields where each begins; joined, the parts are the text again.
func Sentences(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := 0; start < len(text); {
			end := start + sentenceLength(text[start:])
			if !yield(start, text[start:end]) {
				return
			}
			start = end
		}
	}
}

// sentenceLength returns the size in bytes of a text's first sentence.
func sentenceLength(text string) int {
	quotationEnd := 0 // of the latest quotation
	stopsEnd := 0     // of the latest run of stops and closers, such as `?!"`
	for i, r := range text {
		if i >= quotationEnd {
			quotationEnd = i + quotationLength(text[i:], r)
		}
		if i < stopsEnd || !strings.ContainsRune(stops, r) {
			continue
		}
		rest := strings.TrimLeft(text[i:], stops+closers+linkEnd)
		stopsEnd = len(text) - len(rest)
		if stopsEnd < quotationEnd {
			continue
		}
		citations := citationsLength(rest)
		if endsSentence(text[:i], r, rest, citations > 0) {
			return stopsEnd + citations
		}
	}
	return len(text)
}

// quotationLength measures the quotation or title that opens a text whose first character is given. It is 0 if there is none.
func quotationLength(text string, first rune) int {
	var closer string
	switch first {
	case '“':
		closer = "”"
	case '「':
		closer = "」"
	case '《':
		closer = "》"
	case '"':
		closer = `"`
	default:
		return 0
	}
	start := utf8.RuneLen(first)
	inside := strings.Index(text[start:min(len(text), start+longestQuotation)], closer)
	if inside < 0 {
		return 0
	}
	return start + inside + len(closer)
}

// citationsLength measures the citations that open a marked text, bare or in brackets. After a stop they belong to its sentence.
func citationsLength(text string) int {
	rest := text
	for {
		next := strings.TrimLeft(rest, " ,，、")
		citation := leadingCitation(next)
		if citation == "" {
			return len(text) - len(rest)
		}
		rest = next[len(citation):]
	}
}

func leadingCitation(text string) string {
	if strings.HasPrefix(text, bareMark) {
		return bareMark
	}
	if first, _ := utf8.DecodeRuneInString(text); !strings.ContainsRune("(（[【", first) {
		return ""
	}
	if inBrackets := leadingBrackets().FindString(text[:min(len(text), longestQuotation)]); isPointer(inBrackets) {
		return inBrackets
	}
	return ""
}

// endsSentence tells a full stop from the point in "3.5", "e.g." or "Dr. Li".
func endsSentence(before string, stop rune, after string, citationFollows bool) bool {
	if stop >= utf8.RuneSelf { // a Chinese stop has no other use
		return true
	}
	if citationFollows && !endsInAbbreviation(before) {
		return true
	}
	next, _ := utf8.DecodeRuneInString(after)
	if !unicode.IsSpace(next) {
		return strings.HasPrefix(after, linkStart) || endsChinese(before, stop, next)
	}
	if strings.HasSuffix(before, bareMark) {
		return true
	}
	next, _ = utf8.DecodeRuneInString(strings.TrimLeftFunc(after, unicode.IsSpace))
	if unicode.IsLower(next) {
		return false
	}
	return stop != '.' || !endsInAbbreviation(before)
}

// endsChinese reports whether a Western stop with no space after it is used as a Chinese one. That of "1.背景" is not.
func endsChinese(before string, stop, next rune) bool {
	if !document.IsCJK(next) {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	return stop != '.' || document.IsCJK(last)
}

func endsInAbbreviation(text string) bool {
	word := text[len(strings.TrimRightFunc(text, isLatinLetter)):]
	lower := strings.ToLower(word)
	if len(word) == 1 {
		isInitial, isLastOfSeveral := word != lower, strings.HasSuffix(text, "."+word) // as in "J. Smith" and "e.g."
		if isInitial || isLastOfSeveral {
			return true
		}
	}
	return slices.Contains(abbreviations, lower)
}

func isLatinLetter(r rune) bool { return unicode.Is(unicode.Latin, r) }
