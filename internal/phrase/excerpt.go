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

// remark is an excerpt that a [Printer] translates first.
type remark excerpt

// Remark is [Excerpt] for a stored text that is either a service's, or one of our own that the catalogue has.
func Remark(text string, limit int) Phrase {
	return Phrase{format: "%s", args: []any{remark{text: text, limit: limit}}}
}

// shorten puts one space between words, and ends with an ellipsis where it cuts.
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
	wanted, found := []rune(p.Hide(expected)), []rune(p.Hide(observed))
	inWanted, inFound := firstDifference(wanted, found)
	return quoteAround(wanted, inWanted), quoteAround(found, inFound)
}

// firstDifference returns the position in each text at which the two first differ.
// It passes over spacing and character width, unless nothing else differs.
func firstDifference(x, y []rune) (inX, inY int) {
	inX, inY = skipSpace(x, 0), skipSpace(y, 0)
	for inX < len(x) && inY < len(y) && isSameButForWidth(x[inX], y[inY]) {
		inX, inY = skipSpace(x, inX+1), skipSpace(y, inY+1)
	}
	if inX == len(x) && inY == len(y) {
		same := commonPrefix(x, y)
		return same, same
	}
	return inX, inY
}

// isSameButForWidth takes a full-width character, such as a Chinese bracket, for its narrow form.
func isSameButForWidth(a, b rune) bool {
	return a == b || width.Fold.String(string(a)) == width.Fold.String(string(b))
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

// quoteAround quotes a text from its start or, if the difference is far into it, from a little before that.
func quoteAround(text []rune, difference int) string {
	if difference <= 2*contextLength {
		return shorten(string(text), quotationLength)
	}
	return shorten("…"+string(text[difference-contextLength:]), quotationLength)
}
