package document

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// BlockBreak stands between blocks, or cells, in the texts given to [SpacingDifference].
const BlockBreak = "\u2029"

// separator is what stands between two visible characters. Of several, the greatest counts.
type separator int

const (
	nothing separator = iota
	space
	lineBreak
	blockBreak
)

// glyph is a visible character, whatever its width and accents.
type glyph struct {
	char rune
	// offset is where it starts in its text.
	offset int
	before separator
	// wide says that spaces beside it mean nothing, as in Chinese.
	wide bool
}

// SpacingDifference compares the spaces of two texts that have the same characters.
// It returns the offsets of the first character before which one has a space that matters, and the other has none.
// If the characters do differ, it returns the offsets of the first that does.
//
// A space beside a CJK character never matters. A break between blocks matters only inside a number.
// Where [Losses.MarkdownForms] is set, a line break beside punctuation does not matter either.
func SpacingDifference(a, b string, losses Losses) (inA, inB int, found bool) {
	if a == b {
		return 0, 0, false
	}
	x, y := glyphsOf(a), glyphsOf(b)
	for n := range min(len(x), len(y)) {
		if x[n].char != y[n].char || n > 0 && spacingMatters(x, y, n, losses) {
			return x[n].offset, y[n].offset, true
		}
	}
	return 0, 0, false
}

// spacingMatters reports whether x and y differ in meaning by what stands before their glyph n.
func spacingMatters(x, y []glyph, n int, losses Losses) bool {
	if (x[n].before == nothing) == (y[n].before == nothing) {
		return false
	}
	if x[n-1].wide || x[n].wide || y[n-1].wide || y[n].wide {
		return false
	}
	switch max(x[n].before, y[n].before) {
	case blockBreak:
		return joinsNumbers(x, n)
	case lineBreak:
		return !losses.MarkdownForms || joinsNumbers(x, n) || joinsWords(x, n)
	}
	return true
}

// joinsNumbers reports whether glyph n, put right after the one before, makes one number of two: 1520, 15.20 or 15-20.
func joinsNumbers(text []glyph, n int) bool {
	isDigit := func(n int) bool { return 0 <= n && n < len(text) && unicode.IsDigit(text[n].char) }
	isSign := func(n int) bool { return strings.ContainsRune(".,-/", text[n].char) }
	switch {
	case isSign(n - 1):
		return isDigit(n-2) && isDigit(n)
	case isSign(n):
		return isDigit(n-1) && isDigit(n+1)
	}
	return isDigit(n-1) && isDigit(n)
}

// joinsWords reports whether glyph n, put right after the one before, makes one word of two.
// An option, a path or a file name counts as a word: "install--user", "see/etc" and "edit.env" are joined.
func joinsWords(text []glyph, n int) bool {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }
	if !inWord(text[n-1].char) {
		return false
	}
	startsName := strings.ContainsRune("-/.@", text[n].char) && n+1 < len(text) && text[n+1].before == nothing
	return inWord(text[n].char) || startsName
}

// glyphsOf ends its list with a glyph for the end of the text, so that a text differs from a longer one.
func glyphsOf(text string) []glyph {
	glyphs := make([]glyph, 0, len(text)/2)
	before := nothing
	for offset, r := range text {
		if isBlank(r) {
			before = max(before, separatorOf(r))
			continue
		}
		for _, char := range baseForm(r) {
			if !unicode.Is(unicode.Mn, char) {
				glyphs = append(glyphs, glyph{char: char, offset: offset, before: before, wide: isWide(r)})
				before = nothing
			}
		}
	}
	return append(glyphs, glyph{char: -1, offset: len(text), before: blockBreak, wide: true})
}

func separatorOf(blank rune) separator {
	switch {
	case string(blank) == BlockBreak:
		return blockBreak
	case blank == '\n':
		return lineBreak
	case unicode.IsSpace(blank):
		return space
	}
	return nothing
}

// baseForm returns r at its ordinary width, with its accents apart.
func baseForm(r rune) string {
	if hasOtherForms(r) {
		return norm.NFD.String(width.Fold.String(string(r)))
	}
	return string(r)
}

// isWide reports whether r is a CJK character, or a sign of the width of one.
func isWide(r rune) bool {
	if unicode.IsLetter(r) || unicode.IsDigit(r) {
		return IsCJK(r) || width.LookupRune(r).Kind() == width.EastAsianHalfwidth
	}
	kind := width.LookupRune(r).Kind()
	return IsCJK(r) || kind == width.EastAsianFullwidth || kind == width.EastAsianHalfwidth
}
