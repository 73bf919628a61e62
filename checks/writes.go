package checks

import (
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/draft"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

var stopNames = map[run.Stop]phrase.Phrase{
	run.Completed: phrase.Of("the log breaks off"),
	run.Budget:    phrase.Of("the run used up its turns"),
	run.Crashed:   phrase.Of("the run ended with an error"),
	run.Cancelled: phrase.Of("the run was cancelled"),
	run.Waiting:   phrase.Of("the run is waiting for a person"),
}

var letItGoOn = phrase.Of("Let the agent go on from where it stopped.")

func judgeWrites(t *task, r *report) {
	changes := t.Run.Count(func(c run.Call) bool { return c.Changes() && !c.Inner && c.Outcome == run.OK })
	r.saw(receipt.FromLog, phrase.Of("%s, of which %d changed something", phrase.Count(t.Run.CallCount(), "%d call", "%d calls"), changes))
	findUnfinished(t, r)
	findBlindRetries(t, r)
	for _, d := range t.documents {
		if d.read.Content.Known() && isTheRunsWork(d) {
			awaitSecondCreation(d, r)
			findSecondCreation(d, r)
		}
		findOverwrite(d, r)
		// The draft check does this where it runs.
		if !slices.ContainsFunc(r.required["draft"], func(result Result) bool { return result.Deliverable == d.Name }) {
			d.awaitPending(r)
		}
	}
}

// findUnfinished reports a run that stopped early, unless the user said what a whole delivery is. Then the other checks can tell.
func findUnfinished(t *task, r *report) {
	isOpenEnded := func(d *delivered) bool {
		return !d.hasGivenDraft() && len(d.Want.Sections) == 0 && len(d.Want.Contains) == 0
	}
	open := slices.IndexFunc(t.documents, isOpenEnded)
	if !t.Run.StoppedEarly() || len(t.documents) > 0 && open < 0 {
		return
	}
	message := stopNames[t.Run.Stop]
	if !t.Trial {
		message = phrase.Of("%s, and no draft, sections or contains says what whole is", message)
	}
	finding := r.notRun("unfinished", message)
	switch {
	case t.Run.Stop == run.Waiting:
		finding.then(receipt.Confirm, phrase.Of("Give the run the answer that it waits for."))
	case len(t.documents) == 1 && t.documents[0].read.Content.Known():
		d := t.documents[0]
		finding.about(d.Name).then(receipt.Resume, phrase.Of("Let the agent go on in %s. Do not create another document.", d.label()))
	default:
		finding.then(receipt.Resume, letItGoOn)
	}
}

// findOverwrite finds a write that replaced the run's own text, where it may have meant to add to it.
func findOverwrite(d *delivered, r *report) {
	overwrite := draft.FindOverwrite(d.writes)
	switch {
	case overwrite == nil || d.landing.lacking[overwrite.Call]: // one that has not landed has replaced nothing
	case overwrite.LooksUnmeant && d.read.Content.Known() && !d.matchesWholeDraft():
		message := phrase.Of("%s replaced what the run had written by much less, and may have meant to append", d.call(overwrite.Call))
		r.unknown("overwritten", message).orElse(d.repair()).about(d.Name)
	default:
		r.warn("overwritten", phrase.Of("%s replaced most of what the run had written", d.call(overwrite.Call))).about(d.Name)
	}
}

func findBlindRetries(t *task, r *report) {
	status := receipt.Pass
	if t.Criteria.Trace != nil && t.Criteria.Trace.NoBlindRetry {
		status = receipt.Fail
	}
	for i, call := range t.calls {
		if !t.repeats.IsBlind(t.calls, i, t.Parse) || r.countIfFull(status, "blind_retry") {
			continue
		}
		repeat := t.call(t.repeats[i].Next)
		message := phrase.Of("%s got no answer, and %s repeated it with no read-back or shared key", t.call(i), repeat)
		if call.Outcome == run.Refused {
			message = phrase.Of("%s was refused, and %s repeated it unchanged", t.call(i), repeat)
		}
		r.add(status, "blind_retry", message).then(receipt.Repair, mendTheAgent)
	}
}

// awaitSecondCreation covers a create that got no answer, and whose repeat made the document. The first may yet make another.
func awaitSecondCreation(d *delivered, r *report) {
	for _, i := range slices.Sorted(maps.Keys(d.repeats)) {
		call, repeat := d.calls[i], d.repeats[i]
		if call.Effect != run.Create || call.Document != "" || !d.isUnsettled(i) {
			continue
		}
		isOfThisDocument := len(d.documents) == 1 || isSameTitle(call.Title, d.title)
		if repeat.Succeeded && repeat.Unkeyed && isOfThisDocument {
			d.await(r.unknown("unsettled", phrase.Of("one document was seen")), i).orElse(d.repair()).about(d.Name)
		}
	}
}

// findSecondCreation looks for another document of the same title that the run created, and that is still there.
func findSecondCreation(d *delivered, r *report) {
	for _, other := range d.deliverables.PossibleTwins(d.Target) {
		id, found := other.Ref.ID, d.Lookup(other.Ref)
		if d.isReportedByTwin(other) {
			continue
		}
		switch {
		case found.Known() && isSameTitle(found.Value.Title, d.title):
			message := phrase.Of("the run created a second document (%s) with the same title", id)
			r.fail("duplicate_document", message).about(d.Name).then(receipt.Repair, removeTwin(id))
		case !found.Settled() && isSameTitle(other.Title, d.title):
			r.unreadable(phrase.Of("%s, which the run created under the same title,", id), found.Why()).about(d.Name)
		}
	}
}

// isReportedByTwin keeps two documents from each naming the other as the one to delete. The later one does the naming.
func (d *delivered) isReportedByTwin(twin *reconcile.Written) bool {
	isJudgedToo := slices.ContainsFunc(d.documents, func(other *delivered) bool { return other.Written == twin && other.read.Content.Known() })
	return isJudgedToo && d.Written != nil && d.Written.Created && twin.Calls[0] > d.Written.Calls[0]
}
