package citation

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// piece is a stretch of text that links to one source or to none.
// An address that is written out has no text: it is no part of a sentence.
type piece struct {
	text string
	url  string
	code bool
}

func pieces(text document.Text) []piece {
	var all []piece
	for i := 0; i < len(text); {
		// A change of style splits a span, even inside an address.
		next, start := pieceOf(text[i]), i
		for i < len(text) && pieceOf(text[i]) == next && text[i].Struck == text[start].Struck {
			i++
		}
		if text[start].Struck {
			continue
		}
		next.text = text[start:i].String()
		if next.url != "" || next.code {
			all = append(all, next)
			continue
		}
		for _, address := range link.Find(next.text) {
			before, after, _ := strings.Cut(next.text, address)
			if _, ok := link.Web(address); ok {
				all = append(all, piece{text: before}, piece{url: address})
				next.text = after
			}
		}
		all = append(all, next)
	}
	return all
}

// pieceOf returns all of a span's piece but the text.
func pieceOf(span document.Span) piece {
	_, isWeb := link.Web(span.Link)
	if span.Kind == document.DocMention || isWeb && span.Kind != document.Picture {
		return piece{url: strings.TrimSpace(span.Link)}
	}
	return piece{code: span.Kind == document.InlineCode || span.Kind == document.Formula}
}
