package conversion

import (
	"regexp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

var underscoredWord = regexp.MustCompile(`__[A-Za-z0-9]+__`)

// keepUnderscores gives the draft's __word__ its underscores back if the document shows them.
// The draft may have meant bold or an identifier, so the document may hold either.
func (r *Reading) keepUnderscores() {
	if !hasSpan(r.Draft, isUnderscored) {
		return
	}
	drafted, stored := countUnderscored(r.Draft), countUnderscored(r.Stored)
	restore := func(text document.Text) document.Text {
		if !slices.ContainsFunc(text, isUnderscored) {
			return text
		}
		text = slices.Clone(text)
		for n, span := range text {
			typed := "__" + span.Text + "__"
			if isUnderscored(span) && stored[typed] > drafted[typed] {
				text[n].Text = typed
			}
		}
		return text
	}
	for n := range r.Draft {
		r.Draft[n].rewrite(restore)
	}
}

func isUnderscored(span document.Span) bool { return span.Style == document.Underscored }

// countUnderscored counts the words that stand in the side's text with their underscores.
func countUnderscored(side []Block) map[string]int {
	counts := map[string]int{}
	for text := range prose(side) {
		for _, word := range underscoredWord.FindAllString(text.String(), -1) {
			counts[word]++
		}
	}
	return counts
}
