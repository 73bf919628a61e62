package checks

import (
	"slices"
	"strings"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/draft"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// landing is what the comparisons show of single writes, each by the index of its call.
type landing struct {
	// matched holds the writes whose text was compared and is as it should be. lacking holds those of which some is not there.
	matched, lacking map[int]bool
	// lastStart is the last write that started the document over, and lastEdit the last that edited it in place. Each may be -1.
	lastStart, lastEdit int
	// text answers for the writes that are in neither map.
	text func() reconcile.Text
}

func (d *delivered) traceWrites() landing {
	l := landing{matched: map[int]bool{}, lacking: map[int]bool{}, lastStart: -1, lastEdit: -1}
	l.text = sync.OnceValue(func() reconcile.Text { return reconcile.TextOf(d.whole) })
	for _, w := range d.writes {
		if startsOver(w) {
			l.lastStart = w.Index
		} else if w.Mode != run.Append {
			l.lastEdit = w.Index
		}
	}
	for _, c := range d.comparisons {
		for _, part := range c.parts {
			l.matched[part.Call] = true
		}
	}
	for _, m := range d.mismatches {
		for i := 0; i < len(m.calls) && !m.isWarning; i++ {
			delete(l.matched, m.calls[i])
			// A change means that an edit is not there. An append may have landed, and been altered.
			l.lacking[m.calls[i]] = l.lacking[m.calls[i]] || m.code() != string(compare.Changed) || d.calls[m.calls[i]].Edit != nil
		}
	}
	return l
}

// mayStillLand reports whether an unanswered write could yet change the document.
func (d *delivered) mayStillLand(w reconcile.Write) bool {
	createsEmpty := w.Effect == run.Create && w.Content == "" && !w.Lossy
	if !d.isUnsettled(w.Index) || createsEmpty {
		return false
	}
	// Replacing the body twice with one text is the same as doing it once.
	last := d.writes[len(d.writes)-1]
	bothReplace := w.Mode == run.Replace && last.Mode == run.Replace
	if bothReplace && !w.Opaque && w.Content == last.Content {
		return !d.holds(last)
	}
	// Where a later write brought the same text, seeing the text does not show that this one has landed.
	isOvertaken := w.Superseded || d.isReplaced(w) || d.repeats[w.Index].Unkeyed
	return isOvertaken || !d.holds(w)
}

// holds reports whether the read-back shows a write's effect.
func (d *delivered) holds(w reconcile.Write) bool {
	isLastAndWhole := w.Mode == run.Replace && w.Index == d.writes[len(d.writes)-1].Index
	switch {
	case !d.read.Content.Known() || d.landing.lacking[w.Index]:
		return false
	case w.Opaque || d.isEditWithoutTrace(w):
		return d.hasGivenDraft() && d.comparisons[0].Holds()
	case isLastAndWhole && d.hasGivenDraft():
		return d.holdsOnly(w.Blocks)
	case isLastAndWhole:
		return !slices.ContainsFunc(d.mismatches, func(m mismatch) bool { return !m.isWarning })
	}
	// A comparison knows what an import does to mentions and the like. A search for letters does not.
	return d.landing.matched[w.Index] || d.landing.text().Holds(w.Blocks)
}

// isEditWithoutTrace reports whether a write sent no text, and nothing tells what it took away.
func (d *delivered) isEditWithoutTrace(w reconcile.Write) bool {
	if w.Effect != run.Write || len(w.Blocks) > 0 {
		return false
	}
	return d.followed == nil || !slices.ContainsFunc(d.followed.Removed, func(r draft.Removal) bool { return r.Call == w.Index })
}

// holdsOnly reports whether the document has the words of some blocks and no others. Their first heading may have become its title.
func (d *delivered) holdsOnly(blocks []document.Block) bool {
	afterFirst := blocks[min(len(blocks), 1):]
	return d.landing.text().Holds(afterFirst) && strings.HasSuffix(reconcile.LettersOf(blocks), reconcile.LettersOf(d.whole))
}

// isReplaced reports whether a later write started the document over.
func (d *delivered) isReplaced(w reconcile.Write) bool { return w.Index < d.landing.lastStart }

// landedWrites says, by the index of a call, whether the read-back shows each write. One that cannot be told is left out.
func (d *delivered) landedWrites() map[int]receipt.Landed {
	landed := map[int]receipt.Landed{}
	seesAll := len(d.writes) > 0 && d.read.Content.Known() && !hides(d.whole, document.Paragraph)
	doubted := map[int]bool{}
	for _, m := range d.mismatches {
		for _, call := range m.calls {
			doubted[call] = m.doubt != draft.NoCall
		}
	}
	for _, w := range d.writes {
		onlyCreates := w.Effect == run.Create && (len(w.Blocks) == 0 || w.Opaque)
		canBeTold := !w.Opaque && !d.isUnsettled(w.Index) && !d.isReplaced(w) && !doubted[w.Index]
		switch {
		case d.read.Content.State == evidence.Absent:
			landed[w.Index] = receipt.No
		case d.read.Content.Known() && onlyCreates, d.holds(w) && w.Outcome != run.Refused:
			landed[w.Index] = receipt.Yes
		case seesAll && canBeTold && (d.landing.lacking[w.Index] || !d.mayBeEditedAway(w)):
			landed[w.Index] = receipt.No
		}
	}
	return landed
}

// mayBeEditedAway reports whether a write's text could rightly be gone, or it had none to look for.
func (d *delivered) mayBeEditedAway(w reconcile.Write) bool {
	return len(w.Blocks) == 0 || w.Index < d.landing.lastEdit
}
