package conversion

import (
	"regexp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// alertMark opens a quote that GitHub shows as an alert: [!NOTE], [!WARNING] and the like.
var alertMark = regexp.MustCompile(`^\[!\w+\]\s*`)

// openingLength is how many letters tell which callout an alert became.
const openingLength = 8

// convertAlerts makes a callout of each drafted alert that the document holds as one. The mark asks for a callout,
// so it is rightly gone from one. Any other alert keeps its mark, which the document must then show.
func (r *Reading) convertAlerts() {
	openings := calloutOpenings(r.Stored)
	if len(openings) == 0 {
		return
	}
	for n := range r.Draft {
		text, isAlert := cutAlertMark(r.Draft[n])
		if !isAlert {
			continue
		}
		first := text
		if text.IsBlank() && n+1 < len(r.Draft) { // the mark has a paragraph to itself
			first = r.Draft[n+1].Text
		}
		if openings[string(opening(first))] {
			r.Draft[n].edit().Text = text
			makeCallout(r.Draft[n:])
		}
	}
}

// cutAlertMark returns the text after the mark, if the block opens an alert.
func cutAlertMark(b Block) (text document.Text, isAlert bool) {
	if b.Kind != document.Paragraph || b.Wrapper != document.Quote || len(b.Text) == 0 || b.Text[0].Kind != document.Words {
		return nil, false
	}
	mark := alertMark.FindString(b.Text[0].Text)
	if mark == "" {
		return nil, false
	}
	text = slices.Clone(b.Text)
	text[0].Text = text[0].Text[len(mark):]
	return text, true
}

// makeCallout rewraps the quote that blocks start with, up to the next alert.
func makeCallout(blocks []Block) {
	for n := range blocks {
		_, isNextAlert := cutAlertMark(blocks[n])
		if blocks[n].Wrapper != document.Quote || isNextAlert {
			return
		}
		blocks[n].edit().Wrapper = document.Callout
	}
}

// calloutOpenings returns all the ways in which the text in a callout starts.
// Short ones are among them, because an importer may join a short first line to the next.
func calloutOpenings(stored []Block) map[string]bool {
	openings := map[string]bool{}
	for _, block := range stored {
		if block.Wrapper != document.Callout {
			continue
		}
		letters := opening(block.Text)
		for n := range len(letters) + 1 {
			openings[string(letters[:n])] = true
		}
	}
	return openings
}

// opening returns the first letters of the text's first line.
func opening(text document.Text) []rune {
	line, _, _ := strings.Cut(strings.TrimSpace(text.String()), "\n")
	letters := []rune(document.Letters(line))
	return letters[:min(len(letters), openingLength)]
}
