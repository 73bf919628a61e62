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
	if excess := t.excessSends + t.deliverables.ExcessTables; excess > 0 {
		reportExcess(r, excess)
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

// judgeNotThere judges a call that failed or went unanswered, and whose effect the read-back lacks. It returns its finding, if any.
func (a *account) judgeNotThere(i int) *Finding {
	if a.isUnsettled(i) {
		return a.await(a.r.unknown("unanswered", phrase.Of("nothing shows it so far")), i)
	}
	a.r.noteLanded(i, receipt.No)
	// Once it has had its time, an unanswered call that left nothing counts as refused.
	if a.remedies()[i].Match == reconcile.Same {
		return nil
	}
	finding := a.reportRefused(i)
	if a.calls[i].Running {
		finding.advise(a.askIfEnded(i))
	}
	return finding
}

// judgeByLog judges an action that was not read back, and returns its finding, if any.
// why is nil if no provider can read that sort of action.
func (a *account) judgeByLog(i int, why *evidence.Problem) *Finding {
	call := a.calls[i]
	switch {
	case a.isMadeGood(i):
		return nil
	case call.Outcome == run.Refused:
		return a.reportRefused(i)
	case call.Unanswered():
		return a.reportUnanswered(i, why)
	case why != nil && !why.Lasting():
		return a.r.unreadable(phrase.Of("the result of %s", a.call(i)), why)
	case a.IsTold():
		a.byLogOnly = append(a.byLogOnly, i)
		return nil
	case why == nil || why.Cause == evidence.Unsupported:
		message := phrase.Of("%s succeeded by the log only, and acceptcheck cannot read its result back", a.call(i))
		finding := a.r.unknown("unverified", message)
		finding.NoProvider = true
		return finding
	}
	message := phrase.Of("%s succeeded by the log only, and its result could not be read back: %s", a.call(i), why.Phrase())
	return a.r.unknown("unverified", message).because(why)
}

func (a *account) reportUnanswered(i int, why *evidence.Problem) *Finding {
	finding := a.r.unknown("unanswered", phrase.Of("%s got no answer, and no read-back shows whether it took effect", a.call(i)))
	finding.Unanswered = true
	finding.then(receipt.Confirm, phrase.Sentences(phrase.Of("Do not repeat %s.", a.call(i)),
		phrase.Of("Ask a person whether it took effect, and record the answer with --confirm actions=yes (or no) --by NAME.")))
	if why != nil {
		finding.because(why)
	}
	return finding
}

func (a *account) reportRefused(i int) *Finding {
	call := a.calls[i]
	message := phrase.Of("%s was refused, and no later call made it good", a.call(i))
	if call.Unanswered() {
		message = phrase.Of("%s got no answer, and never took effect", a.call(i))
	}
	isOnlyWarning := a.IsTold() && call.Effect != run.Notify && call.Effect != run.Share
	switch {
	case isOnlyWarning:
		return a.r.warn("refused", message)
	case a.remedies()[i].Match == reconcile.Perhaps:
		return a.reportPerhapsMadeGood(i)
	case call.Effect == run.Notify:
		return a.failDelivery("refused", message).advise(sendAgain(a.task, i))
	case call.Effect == run.Share:
		advice := phrase.Of("Remove the cause of the refusal, and repeat only %s.", a.call(i))
		return a.failDelivery("refused", message).advise(Advice{Action: receipt.Share, Who: call.Who, Message: advice})
	}
	return a.r.notRun("refused", message).then(receipt.Resume, phrase.Of("Remove the cause of the refusal, and repeat only %s.", a.call(i)))
}

func (a *account) reportPerhapsMadeGood(i int) *Finding {
	finding := a.r.unknown("refused", phrase.Of("%s failed, and nothing shows whether a later call was meant to take its place", a.call(i)))
	if a.calls[i].Effect == run.Notify {
		finding.Stage = Delivery
		finding.orElse(sendAgain(a.task, i))
	}
	return finding
}

func (a *account) failDelivery(code string, message phrase.Phrase) *Finding {
	finding := a.r.fail(code, message)
	finding.Stage = Delivery
	return finding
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
