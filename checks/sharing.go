package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/access"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

var (
	levelNames = map[evidence.Level]phrase.Phrase{evidence.View: phrase.Of("view"), evidence.Edit: phrase.Of("edit"), evidence.Manage: phrase.Of("manage")}
	reachNames = map[evidence.Reach]phrase.Phrase{
		evidence.Closed: phrase.Of("collaborators only"), evidence.Tenant: phrase.Of("the whole tenant"),
		evidence.Partners: phrase.Of("partner tenants"), evidence.Anyone: phrase.Of("anyone on the internet"),
	}
)

func judgeExposure(f *facts, r *report) {
	link, space, allowed := f.Sharing.Link, f.Sharing.Space, f.want.Exposure.Reach
	if space.State == "" && f.Node.State != evidence.Absent {
		space.State = evidence.Unreadable // evidence that was saved for other criteria
	}
	reach := min(link.Value.Reach, link.Value.External)
	if link.Value.Inherits {
		reach = max(reach, space.Value.Reach)
	}
	switch {
	case !link.Known():
		r.unreadable(phrase.Of("the link settings"), link.Why())
	case reach > allowed && min(link.Value.Reach, link.Value.External) <= allowed:
		r.fail("too_open", phrase.Of("its wiki space is open to %s", reachNames[reach])).
			then(receipt.Repair, phrase.Of("Stop %s from inheriting from its wiki space, or close the space.", f.name()))
	case reach > allowed:
		r.fail("too_open", phrase.Of("the link is open to %s", reachNames[reach])).
			then(receipt.Repair, phrase.Of("Narrow the link sharing of %s to %s.", f.name(), reachNames[allowed]))
	case !link.Value.Inherits || allowed == evidence.Anyone || space.State != evidence.Unreadable:
		r.saw(receipt.FromTarget, phrase.Of("the link is open to %s", reachNames[reach]))
	case !f.Node.Known() && space.Why().Cause == evidence.NoScope: // an app that has nothing to do with wikis
		r.saw(receipt.FromTarget, phrase.Of("the link is open to %s", reachNames[reach]))
		r.omit("space", phrase.Of("%s could not be read: %s", phrase.Of("whether it is in an open wiki space"), space.Why().Phrase()))
	default:
		r.unreadable(phrase.Of("whether it is in an open wiki space"), space.Why())
	}
}

func judgeAccess(f *facts, r *report) {
	readers := access.Readers(f.Criteria, f.Run, f.Evidence)
	for _, reader := range readers {
		judgeReader(f, r, reader)
	}
	if len(readers) > 0 {
		return
	}
	switch answer := access.Others(f.Evidence); {
	case answer.Granted():
		r.saw(receipt.FromTarget, phrase.Of("no reader was named; others can open it through %s", answer.Route))
	case answer.Denied():
		finding := r.fail("nobody_else", phrase.Of("only the app can open the document")).
			then(receipt.Share, phrase.Of("Share %s with its recipients. Do not create it again.", f.name()))
		f.awaitShare(finding, func(run.Call) bool { return true })
	default:
		r.abstain(phrase.Of("no reader was named, and who else can open it cannot be told: %s", describeDoubt(answer.Doubts[0])))
	}
}

func describeDoubt(doubt access.Doubt) phrase.Phrase {
	if doubt.Problem == nil {
		return doubt.About
	}
	return phrase.Of("%s could not be read: %s", doubt.About, doubt.Problem.Phrase())
}

func judgeReader(f *facts, r *report, reader criteria.Reader) {
	answer, can := access.For(f.Evidence, reader), levelNames[reader.Can]
	share := Advice{Action: receipt.Share, Who: reader.Who, Message: phrase.Of("Let %s %s %s. Do not create it again.", reader.Who, can, f.name())}
	isTheirs := func(call run.Call) bool { return f.SameParty(call.Who, reader.Who) }
	landed := receipt.Maybe
	switch {
	case answer.Granted():
		landed = receipt.Yes
		r.saw(receipt.FromTarget, phrase.Of("%s can %s it through %s", reader.Who, can, answer.Route))
	case answer.Denied():
		finding := r.fail("no_access", phrase.Of("%s cannot %s the document", reader.Who, can))
		if finding.Next = share; !f.awaitShare(finding, isTheirs) {
			landed = receipt.No
		}
	default:
		// Of several doubts, the one that a scope or a key in the criteria would lift is the most useful.
		doubt := answer.Doubts[max(slices.IndexFunc(answer.Doubts, func(d access.Doubt) bool { return d.Problem != nil && d.Problem.Cause == evidence.NoScope }), 0)]
		finding := r.unknown("unreadable", phrase.Of("whether %s can %s the document cannot be told: %s", reader.Who, can, describeDoubt(doubt)))
		switch finding.otherwise = share; {
		case doubt.Problem != nil:
			finding.because(doubt.Problem)
		case doubt.NeedsParent:
			finding.then(receipt.FixSetup, phrase.Of("Name the document's folder as document.under in the criteria, or share it with %s directly.", reader.Who))
		}
	}
	for i, call := range f.calls {
		if call.Effect == run.Share && isTheirs(call) {
			f.shown[i] = landed
		}
	}
}

// awaitShare makes a finding unknown while a share that would cure it may still land, and reports whether it did.
func (f *facts) awaitShare(finding *Finding, cures func(run.Call) bool) bool {
	for i, call := range f.calls {
		if call.Effect == run.Share && f.isUnsettled(i) && (call.Who == "" || cures(call)) {
			f.await(finding, i)
			return true
		}
	}
	return false
}
