package compare

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// differsInDetail judges what a unit's content leaves out, because it can be judged only beside the other side's text:
// spaces, the exact characters of inline code, and whether something is a formula. Both sides have the same content.
func (d Difference) differsInDetail() bool {
	if slices.EqualFunc(d.draft, d.stored, hasSameSpans) {
		return false
	}
	_, _, codeDiffers := differingInlineCode(d.draft, d.stored)
	return codeDiffers || formulasDiffer(d.draft, d.stored) || spacingDiffers(d.draft, d.stored, d.links.losses)
}

func hasSameSpans(x, y unit) bool { return slices.EqualFunc(x.texts(), y.texts(), slices.Equal) }

// spacingDiffers looks at the text in two ways, since each has a blind spot. As it is written, a mention does not
// line up with its address. In the normal form, spaces between two dollar signs are gone, also between two prices.
func spacingDiffers(draft, stored []unit, losses document.Losses) bool {
	differsAs := func(view func(unit) string) bool {
		_, _, found := document.SpacingDifference(joinBlocks(draft, view), joinBlocks(stored, view), losses)
		return found
	}
	return differsAs(asWritten) && differsAs(func(u unit) string { return u.words })
}

func asWritten(u unit) string {
	var all []string
	for _, text := range u.texts() {
		all = append(all, text.String())
	}
	return strings.Join(all, document.BlockBreak)
}

// footnoteHead opens a footnote. Importers differ on whether a space follows it.
var footnoteHead = regexp.MustCompile(`^(?:\[\d+\]|\[\^[^\]\s]+\]:)`)

func joinBlocks(units []unit, view func(unit) string) string {
	var all strings.Builder
	for _, u := range units {
		text := view(u)
		head := footnoteHead.FindString(text)
		all.WriteString(head + document.BlockBreak + text[len(head):] + document.BlockBreak)
	}
	return all.String()
}

// differingInlineCode returns the first inline code that differs in character width or in indentation.
// If the sides do not have as many pieces of code, the style was changed, and the pieces cannot be paired.
func differingInlineCode(draft, stored []unit) (drafted, kept string, found bool) {
	x, y := inlineCode(draft), inlineCode(stored)
	if len(x) != len(y) {
		return "", "", false
	}
	for n := range x {
		isSamePiece := document.Normalize(x[n]) == document.Normalize(y[n])
		if isSamePiece && !sameInlineCode(x[n], y[n]) {
			return x[n], y[n], true
		}
	}
	return "", "", false
}

// sameInlineCode compares spaces only in code of several lines, which is a code block in a table cell.
func sameInlineCode(x, y string) bool {
	hasLines := func(code string) bool { return strings.Contains(strings.TrimSpace(code), "\n") }
	if !hasLines(x) || !hasLines(y) {
		x, y = strings.Join(strings.Fields(x), ""), strings.Join(strings.Fields(y), "")
	}
	return document.NormalizeCode(x) == document.NormalizeCode(y)
}

func inlineCode(units []unit) []string {
	var pieces []string
	for _, u := range units {
		for _, text := range u.texts() {
			for from, to := range runsOf(text, document.InlineCode) {
				pieces = append(pieces, text[from:to].String())
			}
		}
	}
	return pieces
}

// runsOf yields the range of each run of neighbouring spans of one kind.
func runsOf(text document.Text, kind document.SpanKind) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from := 0; from < len(text); from++ {
			to := from
			for to < len(text) && text[to].Kind == kind {
				to++
			}
			if to > from && !yield(from, to) {
				return
			}
			from = to
		}
	}
}

// formulasDiffer reports whether text became a formula, as two prices may, or a formula is shown as its source.
func formulasDiffer(draft, stored []unit) bool {
	drafted, meant := countFormulas(draft)
	kept, _ := countFormulas(stored)
	return kept > drafted || kept < meant
}

// countFormulas returns the number of formulas, and of those that were certainly meant as one.
func countFormulas(units []unit) (all, certain int) {
	for _, u := range units {
		for _, text := range u.texts() {
			for from, to := range runsOf(text, document.Formula) {
				all++
				if isCertainFormula(text, from, to) {
					certain++
				}
			}
		}
	}
	return all, certain
}

var (
	latexCommand = regexp.MustCompile(`\\[a-zA-Z]{2}`)
	// Mathematics is ASCII, and ends in an operand.
	plainMathematics = regexp.MustCompile(`^[\s!-~]*[\w)\]}'!|]\s*$`)
)

// isCertainFormula tells a formula from other text between two dollar signs, as in $HOME/$USER, US$5/HK$ or $$ to $$$.
// Markdown reads those as formulas too, but an importer that keeps them as text does right.
func isCertainFormula(text document.Text, from, to int) bool {
	source := text[from:to].String()
	if latexCommand.MatchString(source) {
		return true
	}
	var before, after rune
	if from > 0 {
		before, _ = utf8.DecodeLastRuneInString(text[from-1].Text)
	}
	if to < len(text) {
		after, _ = utf8.DecodeRuneInString(text[to].Text)
	}
	inWord := func(r rune) bool { return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
	standsAlone := !inWord(before) && !inWord(after) && !strings.ContainsRune("${(_", after)
	return standsAlone && plainMathematics.MatchString(source)
}
