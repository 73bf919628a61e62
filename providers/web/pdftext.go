package web

import (
	"math"
	"strings"

	"github.com/ledongthuc/pdf"
)

// Stand-ins for white space that a PDF makes without drawing a space.
const (
	// moved marks a move along the line. That parts words only in files that draw no spaces, such as TeX's.
	moved = "\uFDD0"
	// kerned marks a gap between two glyphs that is wide enough to part words.
	kerned = "\uFDD1"
)

const (
	// wordGap is the narrowest such gap, in thousandths of the font size.
	wordGap = 150
	// lineStep is the least change of height that begins a new line.
	lineStep = 0.01
)

// pageText follows a page's text operators. The library's own readers of
// text either lose the spaces between words or take a fifth of a second a page.
func pageText(page pdf.Page) string {
	r := pdfReader{page: page, encodings: map[string]pdf.TextEncoding{}, encoding: new(pdf.Font).Encoder()}
	pdf.Interpret(page.V.Key("Contents"), r.follow)
	return joinLines(r.text.String())
}

// pdfReader holds what the operators of one page have set and shown so far.
type pdfReader struct {
	page pdf.Page
	// encodings holds that of each font that was used, and encoding that of the present one.
	encodings map[string]pdf.TextEncoding
	encoding  pdf.TextEncoding
	// y is the height at which text would be shown now, and shownY that at which it last was.
	y, shownY float64
	text      strings.Builder
}

func (r *pdfReader) follow(operands *pdf.Stack, operator string) {
	last, beforeLast := operands.Pop(), operands.Pop()
	for operands.Len() > 0 {
		operands.Pop()
	}
	switch operator {
	case "BT": // begin a text
		r.y = 0
	case "Tf": // set the font and its size
		r.setFont(beforeLast.Name())
	case "Tm": // move to a place
		r.y = last.Float64()
		r.text.WriteString(moved)
	case "Td", "TD": // move by a distance
		r.y += last.Float64()
		r.text.WriteString(moved)
	case "T*", "'", `"`: // go to the next line, and show glyphs if there are any
		r.text.WriteString("\n")
		r.show(last)
	case "Tj": // show glyphs
		r.show(last)
	case "TJ": // show a list of glyphs and of distances, which are negative to the right
		for i := range last.Len() {
			if -last.Index(i).Float64() > wordGap {
				r.text.WriteString(kerned)
			}
			r.show(last.Index(i))
		}
	}
}

func (r *pdfReader) setFont(name string) {
	if r.encodings[name] == nil {
		font := r.page.Font(name)
		r.encodings[name] = font.Encoder()
	}
	r.encoding = r.encodings[name]
}

func (r *pdfReader) show(glyphs pdf.Value) {
	if math.Abs(r.y-r.shownY) > lineStep {
		r.text.WriteString("\n")
	}
	r.shownY = r.y
	r.text.WriteString(r.encoding.Decode(glyphs.RawString()))
}

// joinLines makes one paragraph of a page, and mends the words that were broken across lines.
func joinLines(text string) string {
	forMove := " "
	if drawsSpaces := strings.Contains(text, " "); drawsSpaces {
		forMove = ""
	}
	text = strings.NewReplacer("-"+moved+"\n", "", "-\n", "", moved, forMove, kerned, " ").Replace(text)
	return strings.Join(strings.Fields(text), " ")
}
