package checks

import (
	"github.com/acceptcheck/acceptcheck/internal/citation"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

func judgeCitations(f *facts, r *report) {
	if count := len(citation.Find(f.body)); count < f.want.Citations.Min {
		message := phrase.Of("the document cites too few sources: %d, not %d", count, f.want.Citations.Min)
		f.lacks(r, lack{code: "missing", message: message, hidden: hides(f.body, document.Paragraph), resumeAt: phrase.Of("where it stops")})
	}
}
