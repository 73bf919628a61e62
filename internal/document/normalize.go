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
	var last rune
	spaced := false
	for _, r := range text {
		switch {
		case isInvisible(r):
		case unicode.IsSpace(r):
			spaced = last != 0
		default:
			if spaced && keepsSpace(last, r) {
				out.WriteByte(' ')
			}
			out.WriteRune(r)
			last, spaced = r, false
		}
	}
	return out.String()
}

// NormalizeCode removes only Unicode form, zero-width characters and trailing white space.
func NormalizeCode(code string) string {
	lines := strings.Split(Visible(code), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRightFunc(line, unicode.IsSpace)
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

// Visible removes only Unicode form and zero-width characters.
func Visible(text string) string { return strings.Map(visibleOnly, norm.NFC.String(text)) }

// Fold is [Normalize] without letter case, for matching what a user typed.
func Fold(text string) string { return strings.ToLower(Normalize(text)) }

// IsCJK reports whether r belongs to a script that is written without spaces.
func IsCJK(r rune) bool {
	return r >= 0x4E00 && r <= 0x9FFF || r >= 0x3000 && r <= 0x312F || r >= 0x2E80 && unicode.Is(unicode.Han, r)
}

// foldedPunctuation is full-width in Chinese text. Once width is folded, only [SpacingDifference] can tell which it was.
const foldedPunctuation = ",:;!?()"

func keepsSpace(last, next rune) bool {
	return !IsCJK(last) && !IsCJK(next) && !strings.ContainsRune(foldedPunctuation, last) && !strings.ContainsRune(foldedPunctuation, next)
}

// hasOtherForms is false for most characters of most documents, which spares them the Unicode tables.
func hasOtherForms(r rune) bool {
	return r >= utf8.RuneSelf && (r < 0x4E00 || r > 0x9FFF) && r != '。' && r != '、'
}

func isInvisible(r rune) bool {
	if r < utf8.RuneSelf {
		return false
	}
	switch r {
	case '\u00AD', '\u200B', '\u200C', '\u200D', '\u200E', '\u200F', '\u2060', '\uFE0E', '\uFE0F', '\uFEFF':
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

// FormulaPattern matches $$...$$, and $...$ that neither starts nor ends with a space.
const FormulaPattern = "\\$\\$[^$`]+\\$\\$|\\$[^$`\\s](?:[^$`\\n]*[^$`\\s\\\\])?\\$"

// Letters keeps only the letters and digits of normalized text.
func Letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, Normalize(text))
}
