package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

func canBeShared(d *delivered) bool {
	return d.isOnPlatform() || d.Origin == reconcile.Missing || len(d.Want.Readers) > 0
}

func judgeAccess(d *delivered, r *report) {
	for _, reader := range d.readers {
		judgeReader(d, r, reader)
	}
	if len(d.readers) == 0 {
		judgeAnybodyElse(d, r)
	}
}

func judgeReader(d *delivered, r *report, reader evidence.Reader) {
	answer, can, who := d.read.AccessOf(reader), levelNames[reader.Can], d.nameOf(reader.Who)
	share := Advice{Action: receipt.Share, Who: reader.Who, Message: phrase.Of("Let %s %s %s. Do not create it again.", who, can, d.label())}
	isTheirs := func(call run.Call) bool { return d.read.People.Same(call.Who, reader.Who) }
	landed := receipt.Maybe
	switch {
	case answer.Granted():
		landed = receipt.Yes
		r.saw(receipt.FromTarget, phrase.Of("%s can %s it through %s", who, can, d.describeRoute(answer)))
	case answer.Denied():
		finding := r.fail("no_access", phrase.Of("%s cannot %s the document", who, can)).advise(share)
		if !d.awaitShare(finding, isTheirs) {
			landed = receipt.No
		}
	case d.restsOnTheLog(reader):
		r.warn("unreadable", d.cannotBeToldOf(reader, mostUseful(answer.Doubts)))
	default:
		reportDoubtfulReader(d, r, reader, answer.Doubts).orElse(share)
	}
	for _, i := range d.deliverables.Shares(d.Target) {
		if isTheirs(d.calls[i]) {
			r.noteLanded(i, landed)
		}
	}
}

func reportDoubtfulReader(d *delivered, r *report, reader evidence.Reader, doubts []evidence.Doubt) *Finding {
	who := d.nameOf(reader.Who)
	// A share that was refused, and that nothing shows to be needless, leaves the reader without access.
	if refused := d.refusedShareWith(reader); refused >= 0 && !slices.ContainsFunc(doubts, isPassing) {
		message := phrase.Of("%s was refused, and nothing else shows that %s can open the document", d.call(refused), who)
		advice := phrase.Of("Share %s with %s. Do not create it again.", d.label(), who)
		return r.fail("no_access", message).advise(Advice{Action: receipt.Share, Who: reader.Who, Message: advice})
	}
	doubt := mostUseful(doubts)
	finding := r.unknown("unreadable", d.cannotBeToldOf(reader, doubt))
	switch {
	case doubt.Problem != nil:
		finding.because(doubt.Problem)
	case doubt.About == evidence.UnseenFolder:
		advice := phrase.Of("Name the document's folder as document.under in the criteria, or share it with %s directly.", who)
		finding.then(receipt.FixSetup, advice)
	}
	return finding
}

// mostUseful picks, of several doubts, the one that a scope would lift.
func mostUseful(doubts []evidence.Doubt) evidence.Doubt {
	lacksScope := func(doubt evidence.Doubt) bool {
		return doubt.Problem != nil && doubt.Problem.Cause == evidence.NoScope
	}
	return doubts[max(slices.IndexFunc(doubts, lacksScope), 0)]
}

func (t *task) cannotBeToldOf(reader evidence.Reader, doubt evidence.Doubt) phrase.Phrase {
	return phrase.Of("whether %s can %s the document cannot be told: %s", t.nameOf(reader.Who), levelNames[reader.Can], t.describeDoubt(doubt))
}

// restsOnTheLog reports whether the log's word must do for a reader: the user has told the task and has not asked for this reader,
// the last share with them succeeded, and a lasting cause hides its grant. Grants that were read, and lack it, are no such cause.
func (d *delivered) restsOnTheLog(reader evidence.Reader) bool {
	isAskedFor := slices.Contains(d.readers[:len(d.Want.Readers)], reader)
	if !d.IsTold() || isAskedFor {
		return false
	}
	var last run.Call
	for _, i := range d.deliverables.Shares(d.Target) {
		if d.read.People.Same(d.calls[i].Who, reader.Who) {
			last = d.calls[i]
		}
	}
	hidesGrant := func(doubt evidence.Doubt) bool {
		isAboutGrant := doubt.About == evidence.TheIdentity || doubt.About == evidence.TheGrants && doubt.Route == evidence.ByGrant
		return isAboutGrant && doubt.Problem != nil && doubt.Problem.Lasting()
	}
	answer := d.read.AccessOf(reader)
	isHiddenForGood := slices.ContainsFunc(answer.Doubts, hidesGrant) && !slices.ContainsFunc(answer.Doubts, shouldHaveBeenRead)
	return last.Outcome == run.OK && !answer.Granted() && isHiddenForGood
}

// isSharedByLogOnly reports whether access leaves a share to the actions check, since it succeeded and cannot be read back.
func (d *delivered) isSharedByLogOnly(share run.Call) bool {
	return share.Outcome == run.OK && slices.ContainsFunc(d.readers, func(reader evidence.Reader) bool {
		return d.read.People.Same(share.Who, reader.Who) && d.restsOnTheLog(reader)
	})
}

// refusedShareWith returns the last share with a reader if every one with them was refused, and otherwise -1.
func (d *delivered) refusedShareWith(reader evidence.Reader) int {
	refused := -1
	for _, i := range d.deliverables.Shares(d.Target) {
		if !d.read.People.Same(d.calls[i].Who, reader.Who) {
			continue
		}
		if d.calls[i].Outcome != run.Refused {
			return -1
		}
		refused = i
	}
	return refused
}

func isPassing(doubt evidence.Doubt) bool { return doubt.Problem != nil && doubt.Problem.Passing() }

// judgeAnybodyElse is for a document with no named reader.
func judgeAnybodyElse(d *delivered, r *report) {
	answer := d.read.AnybodyElse
	if answer == nil {
		r.abstain(phrase.Of("no reader was named"))
		return
	}
	cannotBeTold := func(doubt evidence.Doubt) phrase.Phrase {
		return phrase.Of("no reader was named, and who else can open it cannot be told: %s", d.describeDoubt(doubt))
	}
	outage := slices.IndexFunc(answer.Doubts, shouldHaveBeenRead)
	switch {
	case answer.Granted():
		r.saw(receipt.FromTarget, phrase.Of("no reader was named; others can open it through %s", d.describeRoute(*answer)))
	case answer.Denied():
		finding := r.fail("nobody_else", phrase.Of("only the app can open the document")).
			then(receipt.Share, phrase.Of("Share %s with its recipients. Do not create it again.", d.label()))
		d.awaitShare(finding, func(run.Call) bool { return true })
	case outage >= 0:
		r.unknown("unreadable", cannotBeTold(answer.Doubts[outage])).because(answer.Doubts[outage].Problem)
	default:
		r.abstain(cannotBeTold(answer.Doubts[0]))
	}
}

// shouldHaveBeenRead reports whether a doubt comes from a read that failed for no lasting cause.
// Such a read must not turn a document that nobody can open into an accepted one.
func shouldHaveBeenRead(doubt evidence.Doubt) bool {
	why := doubt.Problem
	switch {
	case why == nil || why.Cause == evidence.NotRead:
		return false
	case why.Cause == evidence.Credentials: // they were good enough to read the document
		return true
	case why.Cause == evidence.Denied: // the question is open only if the app may own the document, and an owner is not denied
		return doubt.Subject == "" && (doubt.About == evidence.TheGrants || doubt.About == evidence.TheLinkSettings)
	}
	return !why.Lasting()
}

// awaitShare makes a finding unknown while a share that would cure it may still land, and reports whether it did.
func (d *delivered) awaitShare(finding *Finding, cures func(run.Call) bool) bool {
	for _, i := range d.deliverables.Shares(d.Target) {
		if call := d.calls[i]; d.isUnsettled(i) && (call.Who == "" || cures(call)) {
			d.await(finding, i)
			return true
		}
	}
	return false
}
