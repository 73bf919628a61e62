package checks

import (
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/draft"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

var sourceNames = map[reconcile.Source]phrase.Phrase{
	reconcile.FromSnapshot: phrase.Of("the snapshot"),
	reconcile.FromRevision: phrase.Of("the revision that the run saw"),
	reconcile.FromLog:      phrase.Of("the run's own read"),
	reconcile.FromLedger:   phrase.Of("the text that was last accepted"),
}

func existedBefore(d *delivered) bool { return d.deliverables.NeedsEarlier(d.Target) }

func judgePreserved(d *delivered, r *report) {
	reportUnreadState(d, r)
	if d.earlier.Source == reconcile.NoSource {
		judgeWithoutEarlierState(d, r)
		return
	}
	r.saw(receipt.FromContent, phrase.Of("compared with %s", d.earlierName()))
	if d.Want.Within != nil && findChangesOutside(d, r) {
		return
	}
	overwrite := d.lastOverwrite()
	switch {
	case d.Want.Keeps == criteria.KeepsAll:
		findAnyLoss(d, r)
	case overwrite < 0:
		findUnaskedLosses(d, r)
	case d.Want.Within == nil && !d.matchesWholeDraft():
		judgeOverwrite(d, r, overwrite)
	}
}

// lastOverwrite returns the last call that may have replaced the body, or -1.
func (d *delivered) lastOverwrite() int {
	for _, w := range slices.Backward(d.writes) {
		if w.Mode == run.Replace && w.Outcome != run.Refused {
			return w.Index
		}
	}
	return -1
}

// reportUnreadState keeps an outage, or the wrong file, from passing for a state that cannot be had.
func reportUnreadState(d *delivered, r *report) {
	why := d.earlier.Problem
	if why != nil && !why.Lasting() && d.earlier.Source != reconcile.FromLog {
		r.unreadable(phrase.Of("the revision that the run saw"), why)
	}
	hasSnapshot := func(other *delivered) bool { return d.deliverables.HasSnapshot(other.Target) }
	if len(d.Evidence.Earlier.Snapshots) > 0 && d.earlier.Source == reconcile.NoSource && !slices.ContainsFunc(d.documents, hasSnapshot) {
		r.unknown("unreadable", phrase.Of("the snapshot is of other documents")).
			then(receipt.FixSetup, phrase.Of("Give --before a snapshot of %s from before the run.", d.ID))
	}
}

func judgeWithoutEarlierState(d *delivered, r *report) {
	overwrite := d.lastOverwrite()
	switch {
	case len(r.findings) > 0:
	case overwrite >= 0 && (d.Want.Keeps == criteria.KeepsAll || !d.matchesWholeDraft()):
		d.askIfMeant(r, phrase.Of("%s replaced the whole body, and what it held before is not known", d.call(overwrite)))
	case d.Want.Keeps == criteria.KeepsAll:
		r.unknown("unreadable", phrase.Of("what the document held before the run is not known")).orElse(d.restore())
	default:
		r.abstain(phrase.Of("what the document held before is not known; take a snapshot before the run, and give it with --before"))
	}
}

func (d *delivered) askIfMeant(r *report, message phrase.Phrase) *Finding {
	ask := phrase.Of("Ask a person whether replacing the body was meant, and record the answer with --confirm preserved=yes (or no) --by NAME.")
	return r.unknown("overwritten", message).then(receipt.Confirm, ask).orElse(d.restore())
}

// judgeOverwrite asks about a body that was replaced, if much of it is gone. Writing a page anew with small changes is a common way to edit it.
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

// compareWithEarlier sets the document beside its earlier state, whatever the run did.
func (d *delivered) compareWithEarlier() comparison {
	return d.compare(comparison{expected: d.earlier.Blocks}, d.whole)
}

func findAnyLoss(d *delivered, r *report) {
	for _, diff := range d.compareWithEarlier().Differences {
		if d.isLossOfEarlier(diff) && diff.Kind != compare.Moved {
			d.reportLoss(r, diff, draft.NoCall)
		}
	}
}

// findChangesOutside reports each change outside the task's section, and whether there was one.
func findChangesOutside(d *delivered, r *report) (isChanged bool) {
	c := d.compare(comparison{expected: d.outsideSection(d.earlier.Blocks)}, d.outsideSection(d.whole))
	for _, diff := range c.Differences {
		// An export leaves things out, so beside one, only text that the run sent is known to be new.
		isAdded := diff.IsFault() && diff.OnlyAdds() && (d.earlier.Source != reconcile.FromLog || d.wasSent(diff))
		if isAdded || d.isLossOfEarlier(diff) {
			d.reportLoss(r, diff, draft.NoCall)
			isChanged = true
		}
	}
	return isChanged
}

func (d *delivered) wasSent(diff compare.Difference) bool {
	_, stored := diff.Blocks()
	return slices.ContainsFunc(d.writes, func(w reconcile.Write) bool { return reconcile.Share(stored, w.Blocks) > 0.5 })
}

// findUnaskedLosses replays the run on the earlier state, and reports what is gone although no call asked for that.
func findUnaskedLosses(d *delivered, r *report) {
	followed := d.follow(&d.earlier.Document)
	s, c := newSorter(d, followed), d.compare(comparison{parts: followed.Placed.Parts}, d.whole)
	for _, diff := range c.Differences {
		if !d.isLossOfEarlier(diff) {
			continue
		}
		m, isTheRuns := s.sort(c, diff)
		if isTheRuns || m.isWarning {
			continue
		}
		finding := d.reportLoss(r, diff, m.doubt)
		// Without a write in the log, or with a part of the log missing, nothing tells what was asked for.
		if finding != nil && finding.Status == receipt.Fail && (len(d.writes) == 0 || d.hasGap()) {
			d.leaveToPerson(r, finding, phrase.Of("%s, and no log tells whether that was asked for", finding.Message))
		}
	}
}

// isLossOfEarlier is [isLoss] for the earlier state. An export differs from its document in many ways, so there only lost words count.
func (d *delivered) isLossOfEarlier(diff compare.Difference) bool {
	if !isLoss(diff) || d.earlier.Source != reconcile.FromLog {
		return isLoss(diff)
	}
	drafted, stored := diff.Blocks()
	switch diff.Kind {
	case compare.Changed:
		return reconcile.LettersOf(drafted) != reconcile.LettersOf(stored) && !hasMention(drafted) && !hasMention(stored)
	case compare.Missing:
		return !d.landing.text().Holds(drafted) || lostAnObject(drafted, nil) && lostAnObject(d.earlier.Blocks, d.whole)
	}
	return false
}

// hasMention reports whether blocks mention a person or a document, which an export may write out by name.
func hasMention(blocks []document.Block) bool {
	return slices.ContainsFunc(blocks, func(b document.Block) bool {
		return slices.ContainsFunc(b.AsCellText(), func(s document.Span) bool {
			return s.Kind == document.UserMention || s.Kind == document.DocMention || s.Kind == document.Widget
		})
	})
}

// reportLoss reports a change to the earlier text. doubt is a call that cannot be followed and may have asked for it, or [draft.NoCall].
// It returns nil if there was no room for the finding.
func (d *delivered) reportLoss(r *report, diff compare.Difference, doubt int) *Finding {
	if doubt == draft.NoCall && !diff.Unsure && r.countIfFull(receipt.Fail, "lost") {
		return nil
	}
	message := describeLoss(diff)
	finding := r.fail("lost", message).advise(d.restore()).at(place(diff.Place())).shows(diff.Texts())
	editedSince := d.Run != nil && !d.read.Meta.Value.Modified.Before(d.Run.Began())
	switch {
	case doubt != draft.NoCall:
		d.leaveToPerson(r, finding, d.mayBeExplainedBy(message, doubt))
	case diff.Unsure:
		d.leaveToPerson(r, finding, phrase.Of("%s, but may stand in embedded content that was not read", message))
	case d.read.EditedByOther && editedSince:
		d.leaveToPerson(r, finding, phrase.Of("%s, but somebody else has edited the document since the run began", message))
	}
	return finding
}

// leaveToPerson turns a failure into an unknown. Its advice then holds if a person answers no.
func (d *delivered) leaveToPerson(r *report, finding *Finding, message phrase.Phrase) {
	finding.Status, finding.Message = receipt.Unknown, message
	finding.orElse(finding.Next).advise(r.askPerson(message))
}

func describeLoss(diff compare.Difference) phrase.Phrase {
	switch diff.Kind {
	case compare.Missing:
		return phrase.Of("the document has lost %s that it held before the run", diff.Size())
	case compare.Extra, compare.Duplicated:
		return phrase.Of("the document has gained %s outside the task's section", diff.Size())
	case compare.Moved:
		return phrase.Of("the document has %s in another place than before the run", diff.Size())
	}
	return phrase.Of("what the document held before the run is changed in %s", diff.Size())
}

func (d *delivered) earlierName() phrase.Phrase {
	if d.earlier.Revision == "" {
		return sourceNames[d.earlier.Source]
	}
	return phrase.Of("%s (revision %s)", sourceNames[d.earlier.Source], d.earlier.Revision)
}

// restore is the advice for lost text. Writing it again from memory would lose its pictures, its comments and its exact words.
func (d *delivered) restore() Advice {
	message := phrase.Of("Restore the earlier text of %s from its version history. Do not write it anew.", d.ID)
	if d.earlier.Revision != "" {
		message = phrase.Of("Restore the earlier text of %s from revision %s, which still holds it. Do not write it anew.", d.ID, d.earlier.Revision)
	}
	return Advice{Action: receipt.Repair, Message: message}
}
