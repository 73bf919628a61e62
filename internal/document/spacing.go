package document

import (
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// glyph is a visible character, and what separates it from the one before.
type glyph struct {
	r                  rune
	spaced, startsLine bool
}

func glyphsOf(lines []string) []glyph {
	var glyphs []glyph
	for _, line := range lines {
		next := glyph{startsLine: true}
		for _, next.r = range norm.NFC.String(line) {
			if next.spaced = next.spaced || unicode.IsSpace(next.r); !isBlank(next.r) {
				glyphs, next = append(glyphs, next), glyph{}
			}
		}
	}
	return glyphs
}

// isWide reports whether spaces beside the glyph mean nothing.
func (g glyph) isWide() bool {
	return IsCJK(g.r) || width.LookupRune(g.r).Kind() == width.EastAsianFullwidth && !unicode.IsLetter(g.r) && !unicode.IsDigit(g.r)
}

// SameSpacing reports whether two texts of the same characters have their spaces in the same places, but
// beside CJK characters. Where one is cut into lines the other may have a space or, except within a number, none.
func SameSpacing(a, b []string) bool {
	x, y := glyphsOf(a), glyphsOf(b)
	inFormula := false
	for i := 1; i < len(x) && len(x) == len(y); i++ {
		p, q := x[i], y[i]
		if x[i-1].r == '$' {
			inFormula = !inFormula
		}
		isCut, inNumber := p.startsLine || q.startsLine, unicode.IsDigit(x[i-1].r) && unicode.IsDigit(p.r)
		switch {
		case (p.spaced || p.startsLine) == (q.spaced || q.startsLine), isCut && !inNumber, inFormula, x[i-1].r == ']':
		case !p.isWide() && !q.isWide() && !x[i-1].isWide() && !y[i-1].isWide():
			return false
		}
	}
	return true
}
