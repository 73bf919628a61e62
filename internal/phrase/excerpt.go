package phrase

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// excerpt is text that a [Printer] shortens once it has taken the secrets out.
type excerpt struct {
	text  string
	limit int
}

// Excerpt returns a phrase that shows text on one line of at most limit characters.
func Excerpt(text string, limit int) Phrase {
	return Phrase{format: "%s", args: []any{excerpt{text: text, limit: limit}}}
}

func shorten(text string, limit int) string {
	var kept []rune
	for word := range strings.FieldsSeq(text) {
		if len(kept) > 0 {
			kept = append(kept, ' ')
		}
		for _, r := range word {
			if len(kept) >= limit {
				return string(kept[:limit-1]) + "…"
			}
			kept = append(kept, r)
		}
	}
	return string(kept)
}

const (
	// quotationLength is the most characters that a finding quotes of each side.
	quotationLength = 160
	// contextLength is how many characters a quotation keeps before a difference that stands far into its text.
	contextLength = 30
)

// Contrast returns short quotations of what was expected and what was observed, cut so that they show where the two differ.
func (p Printer) Contrast(expected, observed string) (shownExpected, shownObserved string) {
	x, y := []rune(p.Hide(expected)), []rune(p.Hide(observed))
	i, j, found := firstDifference(x, y)
	if !found {
		i = commonPrefix(x, y) // the spacing or the width is all that differs
		j = i
	}
	return quoteFrom(x, i), quoteFrom(y, j)
}

// firstDifference passes over spacing and character width, which are seldom what a finding is about.
func firstDifference(x, y []rune) (i, j int, found bool) {
	for {
		i, j = skipSpace(x, i), skipSpace(y, j)
		if i == len(x) || j == len(y) {
			return i, j, i < len(x) || j < len(y)
		}
		if x[i] != y[j] && width.Fold.String(string(x[i])) != width.Fold.String(string(y[j])) {
			return i, j, true
		}
		i, j = i+1, j+1
	}
}

func skipSpace(text []rune, at int) int {
	for at < len(text) && unicode.IsSpace(text[at]) {
		at++
	}
	return at
}

func commonPrefix(x, y []rune) (length int) {
	for length < min(len(x), len(y)) && x[length] == y[length] {
		length++
	}
	return length
}

func quoteFrom(text []rune, difference int) string {
	if difference <= 2*contextLength {
		return shorten(string(text), quotationLength)
	}
	return shorten("…"+string(text[difference-contextLength:]), quotationLength)
}
