package citation

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// piece is a stretch of text that links to one source or to none.
// An address that is written out has no text: it is no part of a sentence.
type piece struct {
	text   string
	url    string
	isCode bool
}

// pieces cuts a text where a link or code begins or ends, and leaves out what is struck out.
func pieces(text document.Text) []piece {
	var all []piece
	for len(text) > 0 {
		// A change of style splits a span, even inside an address, so spans that are alike are read together.
		alike := text[:countAlike(text)]
		text = text[len(alike):]
		if alike[0].Struck {
			continue
		}
		p := emptyPiece(alike[0])
		p.text = alike.String()
		if p.url != "" || p.isCode {
			all = append(all, p)
		} else {
			all = append(all, cutAtAddresses(p.text)...)
		}
	}
	return all
}

// countAlike returns how many spans at the start of a text belong to one piece.
func countAlike(text document.Text) int {
	first := emptyPiece(text[0])
	for i := 1; i < len(text); i++ {
		if emptyPiece(text[i]) != first || text[i].Struck != text[0].Struck {
			return i
		}
	}
	return len(text)
}

// emptyPiece returns the piece that a span belongs to, without its text.
func emptyPiece(span document.Span) piece {
	_, isWeb := link.Web(span.Link)
	isLink := isWeb && span.Kind != document.Picture
	if isLink || span.Kind == document.DocMention {
		return piece{url: strings.TrimSpace(span.Link)}
	}
	return piece{isCode: span.Kind == document.InlineCode || span.Kind == document.Formula}
}

// cutAtAddresses makes a piece of each address that is written out, and of the words around it.
func cutAtAddresses(words string) []piece {
	var all []piece
	for _, address := range link.Find(words) {
		if _, ok := link.Web(address); !ok {
			continue
		}
		before, after, _ := strings.Cut(words, address)
		all = append(all, piece{text: before}, piece{url: address})
		words = after
	}
	return append(all, piece{text: words})
}

func urlsIn(text document.Text) []string {
	var urls []string
	for _, p := range pieces(text) {
		if p.url != "" {
			urls = append(urls, p.url)
		}
	}
	return urls
}
