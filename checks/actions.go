package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// hasActionsToAccountFor is false for a run that the user has said what to check in, and that did nothing that no other check covers.
func hasActionsToAccountFor(t *task) bool {
	if t.Run == nil {
		return false
	}
	isNoWrite := func(call run.Call) bool { return call.Changes() && !call.WritesDocument() }
	hasLooseWrite := t.Run.Count(run.Call.WritesDocument) > len(t.writesToDocuments())
	hasNothingElse := !t.IsTold() && len(t.documents) == 0
	return slices.ContainsFunc(t.calls, isNoWrite) || hasLooseWrite || hasNothingElse || t.mayLackActions()
}

// account goes through a run's actions: the calls that try to change something outside the agent's own machine.
type account struct {
	*task
	r *report
	// judgedElsewhere holds the calls that another check has spoken for.
	judgedElsewhere map[int]bool
	// confirmed counts the actions that a read-back showed, and byLogOnly lists those that only the log speaks for.
	confirmed int
	byLogOnly []int
	// lastChange holds, by id, the last call that may have edited or recalled each message.
	lastChange map[string]int
}

func judgeActions(t *task, r *report) {
	a := &account{task: t, r: r, judgedElsewhere: t.writesToDocuments(), lastChange: t.lastChangesOfMessages()}
	a.noteOtherChecks()
	for _, s := range t.sends {
		if !a.judgedElsewhere[s.Index] {
			a.judgeSend(s)
		}
	}
	landings := t.landingsOfRows()
	for i, call := range t.calls {
		if landing, isOfRows := landings[i]; isOfRows {
			a.judgeChangeOfRows(i, landing)
		} else if call.Changes() && call.Effect != run.Notify && !a.judgedElsewhere[i] && t.covers(call) {
			a.judgeChange(i)
		}
	}
	if t.excessSends > 0 {
		reportExcess(r, t.excessSends)
	}
	a.findDeletedOffer()
	a.reportGaps()
	a.conclude()
}

// writesToDocuments returns the calls that the checks of a document speak for: its writes, and those meant for one that is missing.
func (t *task) writesToDocuments() map[int]bool {
	indexes := map[int]bool{}
	for _, d := range t.documents {
		for _, w := range d.writes {
			if !d.lacksRename(w) {
				indexes[w.Index] = true
			}
		}
		for i := 0; d.Origin == reconcile.Missing && i < len(t.calls); i++ {
			if d.mayBeMeantBy(t.calls[i]) {
				indexes[i] = true
			}
		}
	}
	return indexes
}

// noteOtherChecks sets aside the shares that access has judged, and the sends that notify has found fault with.
func (a *account) noteOtherChecks() {
	for _, d := range a.documents {
		for _, i := range a.deliverables.Shares(d.Target) {
			a.judgedElsewhere[i] = a.calls[i].Who != "" && !d.isSharedByLogOnly(a.calls[i]) || a.skips("access")
		}
	}
	for _, announcement := range a.announcements {
		for _, i := range a.sendsJudgedByNotify(announcement) {
			a.judgedElsewhere[i] = true
		}
	}
}

// sendsJudgedByNotify returns the sends for which the findings of notify on one entry stand.
// A fault there covers every send to that place, so that `next` asks for one message. A doubt, which a person
// may wave through, covers only the attempts at the message that was asked for.
func (a *account) sendsJudgedByNotify(announcement *reconcile.Announcement) []int {
	name := a.nameOfAnnouncement(announcement)
	isAboutIt := func(f *Finding) bool { return f.Deliverable == name }
	isFault := func(f *Finding) bool { return isAboutIt(f) && (f.Status == receipt.Fail || f.Status == receipt.NotRun) }
	for _, result := range a.r.required["notify"] {
		switch {
		case !result.Advisory && slices.ContainsFunc(result.Findings, isFault):
			return announcement.Sends
		case result.Advisory || slices.ContainsFunc(result.Findings, isAboutIt):
			return announcement.Attempts
		}
	}
	return nil
}

// covers reports whether a change is part of the task. Where links were given, only a share or a deletion of one of them is.
func (t *task) covers(call run.Call) bool {
	if len(t.Task.Links) == 0 {
		return true
	}
	concernsDocument := call.Effect == run.Share || call.Deletes()
	return concernsDocument && slices.ContainsFunc(t.documents, func(d *delivered) bool { return d.isNamedBy(call.Document) })
}

// countLeftOut counts the changes that were not judged because links were given. All the writes to one document are one change.
func (t *task) countLeftOut() int {
	if len(t.Task.Links) == 0 {
		return 0
	}
	judged := t.writesToDocuments()
	for _, s := range t.sends {
		judged[s.Index] = true
	}
	for _, d := range t.documents {
		for _, i := range t.deliverables.Shares(d.Target) {
			judged[i] = true
		}
	}
	for i := range t.landingsOfRows() {
		judged[i] = true
	}
	for _, written := range t.deliverables.Written {
		for _, i := range written.Calls[1:] {
			judged[i] = true
		}
	}
	count := 0
	for i, call := range t.calls {
		count += one(call.Changes() && !judged[i] && !t.covers(call) && !t.isMadeGood(i))
	}
	return count
}

// judgeChange judges any action but a send.
func (a *account) judgeChange(i int) {
	call := a.calls[i]
	ref, _ := a.Parse(call.Document)
	written := a.deliverables.Find(ref)
	switch {
	case isRename(call) && call.Outcome != run.OK:
		a.judgeNotThere(i)
	case call.WritesDocument() && written != nil && written.Unread != nil:
		a.judgeByLog(i, written.Unread)
	case call.WritesDocument() && written != nil:
		// The run deleted the document again, or its text went to another. Past the limit, the target check speaks for it.
		a.judgeBypassed(i, written)
	case editsMessage(call):
		a.judgeEdit(i)
	case call.Deletes() && call.Message != "":
		a.judgeRecall(i)
	case call.Deletes() && a.deliverables.IsDeletedDocument(call):
		a.judgeDeletion(i, a.Lookup(ref))
	case call.Effect == run.Share && written != nil && written.Deleted:
	default:
		a.judgeByLog(i, a.whyNotReadBack(call))
	}
}

// whyNotReadBack returns what kept an action from being read back. It is nil if no provider can read that sort of action.
func (a *account) whyNotReadBack(call run.Call) *evidence.Problem {
	ref, _ := a.Parse(call.Document)
	if read := a.Document(ref); call.Effect == run.Share && read != nil && read.Content.State == evidence.Unreadable {
		return read.Content.Problem
	}
	return nil
}

func (a *account) confirm(i int) {
	a.confirmed++
	a.r.noteLanded(i, receipt.Yes)
}

func (a *account) conclude() {
	if a.confirmed > 0 {
		a.r.saw(receipt.FromTarget, phrase.Count(a.confirmed, "%d action was read back", "%d actions were read back"))
	}
	if len(a.byLogOnly) > 0 {
		calls := a.call(a.byLogOnly[0])
		if len(a.byLogOnly) > 1 {
			calls = phrase.Of("%s and %d more", calls, len(a.byLogOnly)-1)
		}
		a.r.warn("unverified", phrase.Of("%s succeeded by the log only", calls))
	}
	nothingWasRead := len(a.documents)+len(a.r.required["records"]) == 0 && a.confirmed == 0
	if !a.IsTold() && nothingWasRead && statusOf(a.r.findings) == receipt.Pass {
		a.r.unknown("nothing_confirmed", phrase.Of("there was nothing to confirm, since the log shows no change that could be read back")).
			then(receipt.FixSetup, phrase.Of("Give a link, or criteria that say what the task was."))
	}
}
