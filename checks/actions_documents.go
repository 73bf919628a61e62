package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

func (a *account) judgeDeletion(i int, found evidence.Fact[evidence.Meta]) {
	switch {
	case found.State == evidence.Absent:
		a.confirm(i)
	case found.Known() && a.calls[i].Outcome == run.OK:
		a.r.noteLanded(i, receipt.No)
		deleted := titleAndID(found.Value.Title, a.calls[i].Document)
		a.r.fail("changed", phrase.Of("%s deleted %s, but it is still there", a.call(i), deleted)).then(receipt.Repair, mendTheAgent)
	case found.Known():
		a.judgeNotThere(i)
	default:
		a.judgeByLog(i, found.Why())
	}
}

// judgeBypassed judges a refused write whose text went to another document. If the first one exists, both may have been meant.
func (a *account) judgeBypassed(i int, written *reconcile.Written) {
	if !written.Bypassed || written.Deleted || i != slices.Max(written.Calls) {
		return
	}
	found := a.Lookup(written.Ref)
	wasWrongID := found.State == evidence.Absent || found.Why().Cause == evidence.Refused
	if !wasWrongID {
		a.reportPerhapsMadeGood(i)
	}
}

// findDeletedOffer finds a reply that links to a document which the run made and deleted, when no other is left.
func (a *account) findDeletedOffer() {
	if len(a.documents) > 0 {
		return
	}
	for _, address := range a.Parse.DocumentLinks(link.Find(a.Run.Reply)) {
		ref, _ := a.Parse(address)
		if written := a.deliverables.Find(ref); written != nil && written.Created && written.Deleted {
			a.r.unknown("absent", phrase.Of("the reply links to %s, which the run made and then deleted", titleAndID(written.Title, ref.ID))).
				orElse(Advice{Action: receipt.Repair, Message: deliverIt})
			return
		}
	}
}
