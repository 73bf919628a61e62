package document

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	x, y := newGlyphReader(a), newGlyphReader(b)
	for x.this.char == y.this.char && !spacingMatters(x, y, losses) {
		if x.this.char == noChar {
			return 0, 0, false
		}
		x.advance()
		y.advance()
	}
	return x.this.offset, y.this.offset, true
}

// spacingMatters reports whether x and y differ in meaning by what stands before the glyph that they are at.
func spacingMatters(x, y *glyphReader, losses Losses) bool {
	if (x.this.before == nothing) == (y.this.before == nothing) {
		return false
	}
	if x.last.wide || x.this.wide || y.last.wide || y.this.wide {
		return false
	}
	switch max(x.this.before, y.this.before) {
	case blockBreak:
		return x.joinsNumbers()
	case lineBreak:
		return !losses.MarkdownForms || x.joinsNumbers() || x.joinsWords()
	}
	return true
}

// glyphReader goes through a text's glyphs. It keeps only four, since a list of all would be thirty times the size of the text.
type glyphReader struct {
	beforeLast, last, this, next glyph

	text string
	// offset is how much of text has been read.
	offset int
	// pending holds the glyphs after next that one character of the text gave.
	pending []glyph
}

// noChar is the character of the glyphs before the start and after the end of a text. So a text differs from a longer one.
const noChar = -1

// newGlyphReader returns a reader that is at the text's first glyph.
func newGlyphReader(text string) *glyphReader {
	r := &glyphReader{text: text, next: glyph{char: noChar, wide: true}}
	r.advance()
	r.advance()
	return r
}

func (r *glyphReader) advance() {
	r.beforeLast, r.last, r.this = r.last, r.this, r.next
	if len(r.pending) == 0 {
		r.readCharacter()
	}
	r.next = r.pending[0]
	r.pending = slices.Delete(r.pending, 0, 1)
}

// readCharacter makes the glyphs of the next visible character pending, or the glyph for the end of the text.
func (r *glyphReader) readCharacter() {
	before := nothing
	for len(r.pending) == 0 && r.offset < len(r.text) {
		offset := r.offset
		typed, size := utf8.DecodeRuneInString(r.text[offset:])
		r.offset += size
		if isBlank(typed) {
			before = max(before, separatorOf(typed))
			continue
		}
		for _, char := range baseForm(typed) {
			if !unicode.Is(unicode.Mn, char) {
				r.pending = append(r.pending, glyph{char: char, offset: offset, before: before, wide: isWide(typed)})
				before = nothing
			}
		}
	}
	if len(r.pending) == 0 {
		r.pending = append(r.pending, glyph{char: noChar, offset: len(r.text), before: blockBreak, wide: true})
	}
}

// joinsNumbers reports whether this glyph, put right after the last, makes one number of two: 1520, 15.20 or 15-20.
func (r *glyphReader) joinsNumbers() bool {
	isDigit := func(g glyph) bool { return unicode.IsDigit(g.char) }
	isSign := func(g glyph) bool { return strings.ContainsRune(".,-/", g.char) }
	switch {
	case isSign(r.last):
		return isDigit(r.beforeLast) && isDigit(r.this)
	case isSign(r.this):
		return isDigit(r.last) && isDigit(r.next)
	}
	return isDigit(r.last) && isDigit(r.this)
}

// joinsWords reports whether this glyph, put right after the last, makes one word of two.
// An option, a path or a file name counts as a word: "install--user", "see/etc" and "edit.env" are joined.
func (r *glyphReader) joinsWords() bool {
	inWord := func(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) || char == '_' }
	if !inWord(r.last.char) {
		return false
	}
	startsName := strings.ContainsRune("-/.@", r.this.char) && r.next.before == nothing
	return inWord(r.this.char) || startsName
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
