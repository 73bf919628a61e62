package conversion

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// boldMarks matches text between two pairs of asterisks.
var boldMarks = regexp.MustCompile(`\*\*[^*\n]+\*\*`)

// closeLooseBold takes the marks off the draft's loose bold, unless the document shows them too.
// Loose bold has a space just inside one of its marks: "**a **" or "** a**".
// Exporters write it, and some importers read it, but to CommonMark the asterisks are text.
func (r *Reading) closeLooseBold() {
	if !hasSpan(r.Draft, hasBoldMark) {
		return
	}
	shown := map[string]bool{}
	for text := range prose(r.Stored) {
		for _, bold := range boldMarks.FindAllString(words(text), -1) {
			shown[document.Letters(bold)] = true
		}
	}
	for n := range r.Draft {
		r.Draft[n].rewrite(func(text document.Text) document.Text { return withoutLooseBold(text, shown) })
	}
}

func hasBoldMark(span document.Span) bool { return strings.Contains(span.Text, "**") }

// words joins the spans' text. Code and formulas are replaced by as many dots, because a mark in them is not markup.
func words(text document.Text) string {
	var all strings.Builder
	for _, span := range text {
		if span.Kind == document.Words {
			all.WriteString(span.Text)
		} else {
			all.WriteString(strings.Repeat(".", len(span.Text)))
		}
	}
	return all.String()
}

func withoutLooseBold(text document.Text, shown map[string]bool) document.Text {
	if !slices.ContainsFunc(text, hasBoldMark) {
		return text
	}
	all := words(text)
	var marks []int // the offsets of the asterisks
	for _, at := range boldMarks.FindAllStringIndex(all, -1) {
		from, to := at[0], at[1]
		bold := all[from:to]
		if isLoose(bold) && !looksLikeCode(bold) && !shown[document.Letters(bold)] {
			marks = append(marks, from, from+1, to-2, to-1)
		}
	}
	return withoutBytes(text, marks)
}

// isLoose reports whether there is a space inside one of the marks. With one inside both, they are operators: 2 ** 3 ** 4.
func isLoose(bold string) bool {
	inner := strings.Trim(bold, "*")
	startsLoose := strings.TrimLeftFunc(inner, unicode.IsSpace) != inner
	endsLoose := strings.TrimRightFunc(inner, unicode.IsSpace) != inner
	return startsLoose != endsLoose
}

// looksLikeCode recognises the asterisks of two calls, as in "f(**kwargs) or g(a, **options)".
func looksLikeCode(bold string) bool {
	opens, closes := strings.IndexByte(bold, '('), strings.IndexByte(bold, ')')
	return strings.HasPrefix(bold, "**kw") || 0 <= closes && closes < opens
}

// withoutBytes removes the bytes at the given offsets, which ascend and count through all spans.
func withoutBytes(text document.Text, offsets []int) document.Text {
	text = slices.Clone(text)
	start := 0
	for n, span := range text {
		var kept strings.Builder
		from := 0
		for len(offsets) > 0 && offsets[0] < start+len(span.Text) {
			kept.WriteString(span.Text[from : offsets[0]-start])
			from, offsets = offsets[0]-start+1, offsets[1:]
		}
		text[n].Text = kept.String() + span.Text[from:]
		start += len(span.Text)
	}
	return text
}
