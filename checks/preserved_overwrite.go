package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/draft"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// lastOverwrite returns the last call that may have replaced the body, or -1.
func (d *delivered) lastOverwrite() int {
	for _, w := range slices.Backward(d.writes) {
		if draft.ReplacesBody(w) {
			return w.Index
		}
	}
	return -1
}

// clearingCall returns a call that deleted nearly every block at once, which is how some tools replace a body, or [draft.NoCall].
func (d *delivered) clearingCall(followed *draft.Draft) int {
	const nearlyAll = 0.9
	for _, removal := range followed.Removed {
		takesNearlyAll := len(removal.Blocks) > 1 && reconcile.Share(d.earlier.Blocks, removal.Blocks) > nearlyAll
		if takesNearlyAll && d.calls[removal.Call].Edit.Operation == run.DeleteText {
			return removal.Call
		}
	}
	return draft.NoCall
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
	case d.lostAnObject(d.earlier.Blocks):
		message = phrase.Of("%s replaced the whole body, and an image, a file, a board or a sheet is gone", d.call(call))
	default:
		return
	}
	if d.earlier.IsKept() {
		message = phrase.Of("%s; revision %s still holds it", message, d.earlier.Revision)
	}
	finding := d.askIfMeant(r, message)
	differences := d.compareWithEarlier().Differences
	if at := slices.IndexFunc(differences, isLoss); at >= 0 {
		finding.shows(differences[at].Texts())
	}
}

// lostAnObject reports whether the document lacks a picture or an embedded object of some earlier blocks.
func (d *delivered) lostAnObject(earlier []document.Block) bool {
	left := d.countObjects(d.whole)
	for object, count := range d.countObjects(earlier) {
		if left[object] < count {
			return true
		}
	}
	return false
}

// countObjects counts embedded objects by their kind, and pictures by their source. An export may not name that truly.
func (d *delivered) countObjects(blocks []document.Block) map[string]int {
	counts := map[string]int{}
	for _, block := range blocks {
		if block.Kind == document.Table && block.Object != "" {
			counts[string(block.Object)]++
		}
		for _, span := range block.AsCellText() {
			switch {
			case span.Kind == document.Picture && d.earlier.IsExport():
				counts["picture"]++
			case span.Kind == document.Picture && span.Link != "", span.Kind == document.Embedded:
				counts[span.Link]++
			}
		}
	}
	return counts
}
