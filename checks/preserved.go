package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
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
	findLostTitle(d, r)
	overwrite := d.lastOverwrite()
	switch {
	case d.Want.Keeps == criteria.KeepsAll:
		findAnyLoss(d, r)
	case overwrite < 0:
		findUnaskedLosses(d, r)
	case !d.matchesDraft():
		judgeOverwrite(d, r, overwrite)
	}
}

// findLostTitle reports a title that is no longer what it was, although no call gave another.
func findLostTitle(d *delivered, r *report) {
	isKnown := d.isOnPlatform() && !isUntitled(d.earlier.Title) && !d.earlier.IsExport()
	wasGiven := slices.ContainsFunc(d.possibleTitles(), func(title string) bool { return isSameTitle(title, d.title) })
	isAskedFor := d.Want.Title != nil && d.Want.Title.Is(d.title)
	if !isKnown || isSameTitle(d.earlier.Title, d.title) || wasGiven || isAskedFor {
		return
	}
	message := phrase.Of("the title is not what it was before the run")
	finding := r.fail("lost", message).advise(d.restore()).shows(d.earlier.Title, d.title)
	if !isUntitled(d.title) && d.Want.Keeps != criteria.KeepsAll { // a person may have renamed it
		d.leaveToPerson(r, finding, message)
	}
}

// reportUnreadState keeps an outage, or the wrong file, from passing for a state that cannot be had.
func reportUnreadState(d *delivered, r *report) {
	why := d.earlier.Problem
	// Credentials that have just read the document are not refused for long.
	couldBeRead := why != nil && (!why.Lasting() || why.Cause == evidence.Credentials)
	if couldBeRead && !d.earlier.IsExport() {
		r.unreadable(phrase.Of("the revision that the run saw"), why)
	}
	for _, why := range d.earlier.Unread {
		if !why.Lasting() {
			r.unreadable(phrase.Of("a part of %s", d.earlierName()), why)
			break
		}
	}
	hasSnapshot := func(other *delivered) bool { return d.deliverables.HasSnapshot(other.Target) }
	if len(d.Earlier.Snapshots) > 0 && d.earlier.Source == reconcile.NoSource && !slices.ContainsFunc(d.documents, hasSnapshot) {
		r.unknown("unreadable", phrase.Of("the snapshot is of other documents")).
			then(receipt.FixSetup, phrase.Of("Give --before a snapshot of %s from before the run.", d.label()))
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

// Changes sets a document beside an earlier state of it, whoever changed it. It serves a run's edits and later drift alike.
func Changes(earlier document.Document, now *evidence.Document, e *evidence.Evidence) compare.Result {
	return compare.Documents(earlier, now.Content.Value.Document, compare.Options{Losses: now.Losses, Identify: e.Identify})
}

func (d *delivered) compareWithEarlier() compare.Result {
	return Changes(d.earlier.Document, d.read, d.Evidence)
}

func findAnyLoss(d *delivered, r *report) {
	isLost := d.lossTest(d.whole)
	for _, diff := range d.compareWithEarlier().Differences {
		if isLost(diff) && diff.Kind != compare.Moved {
			d.reportLoss(r, diff, draft.NoCall)
		}
	}
	findSwappedObjects(d, r, d.earlier.Blocks)
}

// findSwappedObjects reports a picture that is gone although another stands in its place, which a comparison does not see.
func findSwappedObjects(d *delivered, r *report, kept []document.Block) {
	if len(r.findings) > 0 || !d.lostAnObject(kept) {
		return
	}
	message := phrase.Of("an image or another object that the document held before the run is gone")
	finding := r.fail("lost", message).advise(d.restore())
	if d.Want.Keeps != criteria.KeepsAll { // a call that only restyles may put a new picture in an old one's place
		d.leaveToPerson(r, finding, message)
	}
}

// findChangesOutside reports each change outside the task's section, and whether there was one.
func findChangesOutside(d *delivered, r *report) (isChanged bool) {
	outside := d.outsideSection(d.whole)
	isLost := d.lossTest(outside)
	c := d.compare(comparison{expected: d.outsideSection(d.earlier.Blocks)}, outside)
	for _, diff := range c.Differences {
		// An export may leave whole blocks out, so beside one, only a block that the run sent is known to be new.
		mayBeOld := d.earlier.IsExport() && diff.Kind != compare.Changed && !d.wasSent(diff)
		isAdded := diff.IsFault() && diff.OnlyAdds() && !mayBeOld
		if isAdded || isLost(diff) {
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

// followOnEarlier returns what the run should have made of the earlier state, set beside the document.
func (d *delivered) followOnEarlier() (*draft.Draft, comparison) {
	if d.followed != nil { // the draft check has done just that
		return d.followed, d.comparisons[0]
	}
	followed := d.follow(&d.earlier.Document)
	return followed, d.compare(comparison{parts: followed.Placed.Parts}, d.whole)
}

// findUnaskedLosses replays the run on the earlier state, and reports what is gone although no call asked for that.
func findUnaskedLosses(d *delivered, r *report) {
	followed, c := d.followOnEarlier()
	isEarlier := func(p draft.Part) bool {
		return (p.Origin == draft.Earlier || p.Origin == draft.Edited) && !p.IsBlank()
	}
	kept := slices.DeleteFunc(slices.Clone(followed.Placed.Parts), func(p draft.Part) bool { return !isEarlier(p) })
	if call := d.clearingCall(followed); len(kept) == 0 && call != draft.NoCall && !d.matchesWholeDraft() {
		judgeOverwrite(d, r, call)
		return
	}
	reportUnaskedLosses(d, r, newSorter(d, followed), c)
	if d.earlier.IsExport() { // pictures are then only counted, and one that the run added must not stand in for an old one
		kept = followed.Placed.Parts
	}
	findSwappedObjects(d, r, draft.Blocks(kept))
}

func reportUnaskedLosses(d *delivered, r *report, s *sorter, c comparison) {
	isLost := d.lossTest(d.whole)
	for _, diff := range c.Differences {
		if !isLost(diff) {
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
