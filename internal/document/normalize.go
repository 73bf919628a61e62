package document

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Normalize removes from prose what a platform may change and a reader does not
// see: Unicode form, character width, zero-width characters, runs of white
// space, and spaces beside CJK characters. Letter case is kept.
func Normalize(text string) string {
	if strings.ContainsFunc(text, hasOtherForms) {
		text = norm.NFC.String(width.Fold.String(text))
	}
	var out strings.Builder
	out.Grow(len(text))
	var last rune // the last visible character, or 0 before the first
	spaced := false
	for _, r := range text {
		switch {
		case isInvisible(r):
		case unicode.IsSpace(r):
			spaced = last != 0
		default:
			if spaced && !absorbsSpace(last) && !absorbsSpace(r) {
				out.WriteByte(' ')
			}
			out.WriteRune(r)
			last, spaced = r, false
		}
	}
	if out.String() == text {
		return text // the caller then keeps one copy, not two
	}
	return out.String()
}

// NormalizeCode removes only Unicode form, zero-width characters and trailing white space.
func NormalizeCode(code string) string {
	var out strings.Builder
	out.Grow(len(code) + 1)
	for line := range strings.Lines(Visible(code)) {
		out.WriteString(strings.TrimRightFunc(line, unicode.IsSpace))
		out.WriteByte('\n')
	}
	return strings.Trim(out.String(), "\n")
}

// Visible removes only Unicode form and zero-width characters.
func Visible(text string) string { return strings.Map(visibleOnly, norm.NFC.String(text)) }

// Fold is [Normalize] without letter case, for matching what a user typed.
func Fold(text string) string { return strings.ToLower(Normalize(text)) }

// Letters keeps only the letters and digits of normalized text.
func Letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, Normalize(text))
}

// FormulaPattern is a regular expression for a formula in Markdown: $$...$$, or $...$ on one line.
// The second neither starts nor ends with a space, so that "$5 or $6" is not one. Neither reaches into inline code.
const FormulaPattern = displayFormula + "|" + inlineFormula

const (
	displayFormula = "\\$\\$[^$`]+\\$\\$"
	inlineFormula  = "\\$[^$`\\s](?:[^$`\\n]*[^$`\\s\\\\])?\\$"
)

// IsCJK reports whether r is Chinese or Japanese, which are written without spaces. Korean is written with them.
func IsCJK(r rune) bool {
	const firstHan = 0x2E80 // spares other scripts the search of the table
	isPunctuationOrKana := 0x3000 <= r && r <= 0x312F
	return isCommonHan(r) || isPunctuationOrKana || r >= firstHan && unicode.Is(unicode.Han, r)
}

func isCommonHan(r rune) bool { return 0x4E00 <= r && r <= 0x9FFF }

// absorbsSpace reports whether [Normalize] drops a space beside r.
// These ASCII marks may have been full-width ones before width was folded. Only [SpacingDifference] can tell.
func absorbsSpace(r rune) bool { return IsCJK(r) || strings.ContainsRune(",:;!?()", r) }

// hasOtherForms reports whether r may have another width or Unicode form.
// It is false for most characters of most documents, which spares them the Unicode tables.
func hasOtherForms(r rune) bool {
	return r >= utf8.RuneSelf && !isCommonHan(r) && r != '。' && r != '、'
}

func isInvisible(r rune) bool {
	switch r {
	case '\u00AD', // soft hyphen
		'\u200B', '\u2060', '\uFEFF', // zero-width spaces
		'\u200C', '\u200D', // joiners
		'\u200E', '\u200F', // direction marks
		'\uFE0E', '\uFE0F': // variation selectors
		return true
	}
	return false
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || isInvisible(r) }

func visibleOnly(r rune) rune {
	if isInvisible(r) {
		return -1
	}
	return r
}
