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
	stops   = ".!?。！？"
	closers = `"'”’」』)）`
	// A quotation mark that stays open for longer than so many bytes is a stray one.
	longestQuotation = 1200
)

var abbreviations = strings.Fields("mr mrs ms dr prof gov sen rep rev gen st jr sr v vs inc ltd co corp no fig al approx jan feb aug sep sept oct nov dec")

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

func sentenceLength(text string) int {
	quotedUntil, checkedUntil := 0, 0
	for i, r := range text {
		_, size := utf8.DecodeRuneInString(text[i:])
		next := i + size
		if closer := closerOf(r); closer != "" && i >= quotedUntil {
			if length := strings.Index(text[next:min(len(text), next+longestQuotation)], closer); length >= 0 {
				quotedUntil = next + length + len(closer)
			}
		}
		if i < checkedUntil || !strings.ContainsRune(stops, r) {
			continue
		}
		rest := strings.TrimLeft(text[next:], stops+closers+linkEnd)
		end := len(text) - len(rest)
		if checkedUntil = end; end < quotedUntil {
			continue
		}
		if marks := trailingMarks(rest); marks > 0 && (r >= utf8.RuneSelf || !endsInAbbreviation(text[:i])) || endsSentence(text[:i], r, rest) {
			return end + marks
		}
	}
	return len(text)
}

// trailingMarks measures the citations that follow a full stop, bare or in brackets: they belong to its sentence.
func trailingMarks(text string) int {
	rest := text
	for {
		next := strings.TrimLeft(rest, " ,，、")
		if after, ok := strings.CutPrefix(next, point); ok {
			rest = after
		} else if inside := leadingAside(next); isPointer(inside) {
			rest = next[len(inside):]
		} else {
			return len(text) - len(rest)
		}
	}
}

func leadingAside(text string) string {
	if first, _ := utf8.DecodeRuneInString(text); !strings.ContainsRune("(（[【", first) {
		return ""
	}
	return bracketed().FindString(text[:min(len(text), longestQuotation)])
}

func closerOf(r rune) string {
	switch r {
	case '“':
		return "”"
	case '「':
		return "」"
	case '《':
		return "》"
	case '"':
		return `"`
	}
	return ""
}

// endsSentence tells a full stop from the point in "3.5", "e.g." or "Dr. Li".
func endsSentence(before string, stop rune, after string) bool {
	if stop >= utf8.RuneSelf {
		return true
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	if !unicode.IsSpace(next) {
		return strings.HasPrefix(after, linkStart) || document.IsCJK(next) && (stop != '.' || document.IsCJK(last))
	}
	next, _ = utf8.DecodeRuneInString(strings.TrimLeftFunc(after, unicode.IsSpace))
	return strings.HasSuffix(before, point) || !unicode.IsLower(next) && (stop != '.' || !endsInAbbreviation(before))
}

func endsInAbbreviation(text string) bool {
	word := text[len(strings.TrimRightFunc(text, isLatinLetter)):]
	isInitial := len(word) == 1 && (word != strings.ToLower(word) || strings.HasSuffix(text, "."+word))
	return isInitial || slices.Contains(abbreviations, strings.ToLower(word))
}

func isLatinLetter(r rune) bool { return unicode.Is(unicode.Latin, r) }
