package checks

import (
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

var theMetadata = phrase.Of("the document's metadata")

func asksForLocation(d *delivered) bool { return d.Want.Under != nil }

func judgeLocation(d *delivered, r *report) {
	parent, node := d.Want.Under, d.read.Node
	children, isPage := d.ChildrenOf(parent.Ref), parent.Ref.Kind == evidence.KindPage
	switch {
	case evidence.Lists(children.Value, d.read.ID), isPage && node.Value.Parent == parent.Ref.ID:
		r.saw(receipt.FromTarget, phrase.Of("directly under %s", parent.URL))
	case isPage && !node.Settled():
		r.unreadable(phrase.Of("the document's place"), node.Why())
	case !isPage && !children.Known():
		r.unreadable(phrase.Of("the parent"), children.Why())
	default:
		r.fail("mismatch", phrase.Of("the document is not directly under the parent asked for")).
			shows(parent.Ref.ID, node.Value.Parent).then(receipt.Repair, phrase.Of("Move %s to %s.", d.label(), parent.URL))
	}
}

func asksForFreshness(d *delivered) bool { return d.Want.UpdatedWithin > 0 }

func judgeFreshness(d *delivered, r *report) {
	limit, modified := d.Want.UpdatedWithin, d.read.Meta.Value.Modified
	age := func(at time.Time) input.Duration { return input.Duration(d.Now.Sub(at).Truncate(time.Minute)) }
	isStale := func(at time.Time) bool { return d.Now.Sub(at) > time.Duration(limit) }
	checkTheRun := phrase.Of("Check that the agent ran this time, and that this is its document.")
	switch {
	case !d.read.Meta.Known() || modified.IsZero():
		r.unreadable(theMetadata, d.read.Meta.Why())
	case isStale(modified):
		finding := r.fail("stale", phrase.Of("the last edit was %s ago, more than %s", age(modified), limit)).then(receipt.Repair, checkTheRun)
		if len(d.pending) > 0 {
			d.await(finding, d.pending[0].Index)
		}
	default:
		r.saw(receipt.FromTarget, phrase.Of("last edited %s ago", max(age(modified), 0)))
	}
	if lastCall := d.Run.Ended(); !lastCall.IsZero() && isStale(lastCall) {
		r.fail("stale", phrase.Of("the run's last call was %s ago, more than %s", age(lastCall), limit)).then(receipt.Repair, checkTheRun)
	}
}

func asksForOwner(d *delivered) bool { return d.Want.Owner != "" }

func judgeOwner(d *delivered, r *report) {
	name, meta := d.Want.Owner, d.read.Meta
	wanted := d.read.People[name]
	switch {
	case !meta.Known():
		r.unreadable(theMetadata, meta.Why())
	case meta.Value.Owner == "":
		r.unknown("unreadable", phrase.Of("the document's metadata names no owner"))
	case !wanted.Known():
		r.unreadable(identityOf(name), wanted.Why())
	case wanted.Value.ID != meta.Value.Owner:
		transfer := Advice{Action: receipt.Share, Message: phrase.Of("Transfer the ownership of %s to %s.", d.label(), name), Who: name}
		r.fail("mismatch", phrase.Of("%s does not own the document", name)).shows(name, d.nameOf(meta.Value.Owner)).advise(transfer)
	default:
		r.saw(receipt.FromTarget, phrase.Of("owned by %s", name))
	}
}

func identityOf(name string) phrase.Phrase { return phrase.Of("the identity of %s", name) }
