package conversion

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// script is a way to write raised or lowered text without a style.
type script struct {
	// forms holds Unicode's own character for each of plainForms.
	forms []rune
	// sign introduces text for which Unicode has no such characters.
	sign string
}

const plainForms = "0123456789+-=()n"

var scripts = map[document.Style]script{
	document.Superscript: {forms: []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿ"), sign: "^"},
	document.Subscript:   {forms: []rune("₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙ"), sign: "_"},
}

func (s script) spell(text string) string {
	var spelled strings.Builder
	for _, r := range strings.ReplaceAll(text, "−", "-") {
		at := strings.IndexRune(plainForms, r)
		if at < 0 {
			return s.sign + "(" + text + ")"
		}
		spelled.WriteRune(s.forms[at])
	}
	return spelled.String()
}

// spellOutScripts writes 10<sup>6</sup> as 10⁶, so that it differs from 106.
//
// If the draft has no such text, the document is left alone too.
// The draft may have been stored in a ledger by a version that did not record styles.
func (r *Reading) spellOutScripts() {
	if !hasSpan(r.Draft, isScript) {
		return
	}
	for _, side := range [][]Block{r.Draft, r.Stored} {
		for n := range side {
			side[n].rewrite(withScriptsSpelled)
		}
	}
}

func isScript(span document.Span) bool {
	return span.Style == document.Superscript || span.Style == document.Subscript
}

func withScriptsSpelled(text document.Text) document.Text {
	if !slices.ContainsFunc(text, isScript) {
		return text
	}
	spelled := slices.Clone(text)
	for from, to := 0, 0; from < len(text); from = to {
		style := text[from].Style
		for to < len(text) && text[to].Style == style {
			to++
		}
		if from == 0 || !isScript(text[from]) || !changesMeaning(style, text[from-1].Text, text[from:to].String()) {
			continue
		}
		for n := from; n < to; n++ {
			spelled[n].Text = scripts[style].spell(text[n].Text)
		}
	}
	return spelled
}

// readsTheSameFlat matches a citation mark such as [1], and the ending of an ordinal such as 1st.
var readsTheSameFlat = regexp.MustCompile(`^(?:\[.*\]|【.*】|st|nd|rd|th|TM)$`)

// changesMeaning reports whether text in that style says something else once it is set on the line, after base.
func changesMeaning(style document.Style, base, text string) bool {
	if style == document.Subscript { // H2O is still water, but 101₂ is not 1012
		before, _ := utf8.DecodeLastRuneInString(base)
		first, _ := utf8.DecodeRuneInString(text)
		return unicode.IsDigit(before) && unicode.IsDigit(first)
	}
	return document.Letters(text) != "" && !readsTheSameFlat.MatchString(strings.TrimSpace(text))
}
