package checks

import (
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// lastOverwrite returns the last call that may have replaced the body, or -1.
func (d *delivered) lastOverwrite() int {
	for _, w := range slices.Backward(d.writes) {
		if w.Mode == run.Replace && w.Outcome != run.Refused {
			return w.Index
		}
	}
	return -1
}

func (d *delivered) askIfMeant(r *report, message phrase.Phrase) *Finding {
	ask := phrase.Of(
		"Ask a person whether replacing the body was meant, and record the answer with --confirm preserved=yes (or no) --by NAME.",
	)
	return r.unknown("overwritten", message).then(receipt.Confirm, ask).orElse(d.restore())
}

// judgeOverwrite asks about a body that was replaced, if much of it is gone.
// Writing a page anew with small changes is a common way to edit it.
func judgeOverwrite(d *delivered, r *report, call int) {
	var message phrase.Phrase
	switch {
	case reconcile.LettersOf(d.earlier.Blocks) != "" && reconcile.Share(d.earlier.Blocks, d.whole) < 0.5:
		message = phrase.Of("%s replaced the whole body, and over half of the earlier text is gone", d.call(call))
	case lostAnObject(d.earlier.Blocks, d.whole):
		message = phrase.Of("%s replaced the whole body, and an image, a file, a board or a sheet is gone", d.call(call))
	default:
		return
	}
	if d.earlier.Revision != "" {
		message = phrase.Of("%s; revision %s still holds it", message, d.earlier.Revision)
	}
	finding := d.askIfMeant(r, message)
	differences := d.compareWithEarlier().Differences
	if at := slices.IndexFunc(differences, isLoss); at >= 0 {
		finding.shows(differences[at].Texts())
	}
}

// lostAnObject reports whether there are fewer pictures, or fewer embedded objects of some kind. Writing one anew gives it another id.
func lostAnObject(before, after []document.Block) bool {
	counts := map[document.Object]int{}
	count := func(blocks []document.Block, step int) {
		for _, block := range blocks {
			if block.Kind == document.Table && block.Object != "" {
				counts[block.Object] += step
			}
			for _, span := range block.AsCellText() {
				counts["picture"] += step * one(span.Kind == document.Picture && span.Link != "")
				counts[document.Object(span.Link)] += step * one(span.Kind == document.Embedded)
			}
		}
	}
	count(before, 1)
	count(after, -1)
	return slices.ContainsFunc(slices.Collect(maps.Values(counts)), func(lost int) bool { return lost > 0 })
}
