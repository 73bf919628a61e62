package checks

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// mayStillLand reports whether an unanswered write could yet change the document.
func (d *delivered) mayStillLand(w reconcile.Write) bool {
	last := d.writes[len(d.writes)-1]
	switch {
	case !d.isUnsettled(w.Index) || w.Effect == run.Create && w.Content == "" && !w.Lossy:
		return false
	case w.Mode == run.Replace && last.Mode == run.Replace && !w.Opaque && w.Content == last.Content:
		return !d.holds(last) // twice is the same as once
	}
	// Where a later write brought the same text, seeing the text does not show that this one has landed.
	return w.Superseded || d.isReplaced(w) || d.repeats[w.Index].Unkeyed || !d.holds(w)
}

// holds reports whether the read-back shows a write's text.
func (d *delivered) holds(w reconcile.Write) bool {
	isLast, isWhole := w.Index == d.writes[len(d.writes)-1].Index, true
	switch {
	case w.Mode == run.Replace && isLast && !w.Opaque && d.hasGivenDraft():
		// Nothing else may be left, but its first heading may have become the title.
		return d.storedText().Holds(w.Blocks[min(len(w.Blocks), 1):]) && strings.HasSuffix(string(reconcile.TextOf(w.Blocks)), string(d.storedText()))
	case d.comparison == nil:
		return d.read.Content.Known() && !w.Opaque && d.storedText().Holds(w.Blocks)
	}
	for _, diff := range d.comparison.Differences {
		switch {
		case diff.Harmless:
		case w.Opaque || w.Mode == run.Replace && isLast:
			return false
		case diff.Kind == compare.Missing && d.isUnsettled(w.Index):
			if drafted, _ := diff.Blocks(); reconcile.Overlap(drafted, w.Blocks) {
				return false
			}
			isWhole = false
		case diff.Kind != compare.Duplicated:
			isWhole = false
		}
	}
	// The comparison knows what import does to mentions and the like; the search for letters does not.
	return w.Opaque || isWhole && !d.hasGivenDraft() && !w.Superseded && !d.isReplaced(w) || d.storedText().Holds(w.Blocks)
}

// isReplaced reports whether a later write started the document over.
func (d *delivered) isReplaced(w reconcile.Write) bool {
	return slices.ContainsFunc(d.writes, func(later reconcile.Write) bool {
		return later.Index > w.Index && later.StartsOver() && !later.Superseded
	})
}

// landedWrites says, by the index of a call, whether the read-back shows each write. One that cannot be told is left out.
func (d *delivered) landedWrites() map[int]receipt.Landed {
	landed := map[int]receipt.Landed{}
	seesAll := d.obstacle == nil && len(d.writes) > 0 && !hides(d.body, document.Paragraph)
	for _, w := range d.writes {
		switch {
		case d.read.Content.State == evidence.Absent:
			landed[w.Index] = receipt.No
		case !d.read.Content.Known():
		case w.Effect == run.Create && (len(w.Blocks) == 0 || w.Opaque), d.holds(w) && w.Outcome != run.Refused:
			landed[w.Index] = receipt.Yes
		case !w.Opaque && !d.isUnsettled(w.Index) && !d.isReplaced(w) && seesAll:
			landed[w.Index] = receipt.No
		}
	}
	return landed
}
