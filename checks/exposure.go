package checks

import (
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

var reachNames = map[evidence.Reach]phrase.Phrase{
	evidence.Closed: phrase.Of("collaborators only"), evidence.Tenant: phrase.Of("the whole tenant"),
	evidence.Partners: phrase.Of("partner tenants"), evidence.Anyone: phrase.Of("anyone on the internet"),
}

func asksForExposure(d *delivered) bool { return d.Want.Exposure != nil }

func judgeExposure(d *delivered, r *report) {
	exposure, allowed := d.read.Exposure, d.Want.Exposure.Reach
	link, space := exposure.Value.Link, exposure.Value.Space
	isOpen := phrase.Of("the link is open to %s", reachNames[max(link, space.Value)])
	inOpenSpace := phrase.Of("whether it is in an open wiki space")
	// An app that has nothing to do with wikis cannot ask whether a document is in one.
	hasNoWikiScope := !d.read.Node.Known() && space.Why().Cause == evidence.NoScope
	switch {
	case !exposure.Known():
		r.unreadable(phrase.Of("the link settings"), exposure.Why())
	case link > allowed && exposure.Value.AtMost:
		r.unknown("unreadable", phrase.Of("it is not published, and the platform does not tell whether it is open to %s", reachNames[link]))
	case exposure.Value.AtMost:
		r.saw(receipt.FromTarget, phrase.Of("it is not published, so it is open to %s at most", reachNames[link]))
	case link > allowed:
		r.fail("too_open", isOpen).then(receipt.Repair, phrase.Of("Narrow the link sharing of %s to %s.", d.label(), reachNames[allowed]))
	case space.Value > allowed:
		r.fail("too_open", phrase.Of("its wiki space is open to %s", reachNames[space.Value])).
			then(receipt.Repair, phrase.Of("Stop %s from inheriting from its wiki space, or close the space.", d.label()))
	case space.Settled() || allowed == evidence.Anyone:
		r.saw(receipt.FromTarget, isOpen)
	case hasNoWikiScope:
		r.saw(receipt.FromTarget, isOpen)
		r.omit("space", couldNotRead(inOpenSpace, space.Why()))
	default:
		r.unreadable(inOpenSpace, space.Why())
	}
}
