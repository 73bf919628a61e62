package checks

import (
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

var theMetadata = phrase.Of("the document's metadata")

func judgeTitle(f *facts, r *report) {
	if title := f.Document.Value.Title; !f.want.Title.Is(title) {
		f.flaw(r, "mismatch", phrase.Of("the title differs")).shows(f.want.Title.Text, title)
	}
}

func judgeLocation(f *facts, r *report) {
	parent := f.want.Under
	elsewhere := func(observed string) {
		r.fail("mismatch", phrase.Of("the document is not directly under the parent asked for")).shows(parent.Token, observed).
			then(receipt.Repair, phrase.Of("Move %s to %s.", f.name(), parent.URL))
	}
	listed := slices.ContainsFunc(f.Siblings.Value, func(e evidence.Entry) bool { return e.ID == f.Target.ID && !e.Shortcut })
	switch {
	case listed || parent.Kind == link.Wiki && f.Node.Value.Parent == parent.Token:
		r.saw(receipt.FromTarget, phrase.Of("directly under %s", parent.Token))
	case parent.Kind == link.Wiki && !f.Node.Known() && f.Node.State != evidence.Absent:
		r.unreadable(phrase.Of("the document's place"), f.Node.Why())
	case parent.Kind == link.Wiki || f.Siblings.Known():
		elsewhere(f.Node.Value.Parent)
	default:
		r.unreadable(phrase.Of("the parent"), f.Siblings.Why())
	}
}

func judgeFreshness(f *facts, r *report) {
	limit := f.want.UpdatedWithin
	age := func(at time.Time) input.Duration { return input.Duration(f.Now.Sub(at).Truncate(time.Minute)) }
	isStale := func(at time.Time) bool { return f.Now.Sub(at) > time.Duration(limit) }
	runAgain := phrase.Of("Check that the agent ran this time, and that this is its document.")

	switch modified := f.Meta.Value.Modified; {
	case !f.Meta.Known() || modified.IsZero():
		r.unreadable(theMetadata, f.Meta.Why())
	case isStale(modified):
		finding := r.fail("stale", phrase.Of("the last edit was %s ago, more than %s", age(modified), limit)).then(receipt.Repair, runAgain)
		if len(f.pending) > 0 {
			f.await(finding, f.pending[0].Index)
		}
	default:
		r.saw(receipt.FromTarget, phrase.Of("last edited %s ago", max(age(modified), 0)))
	}

	var lastCall time.Time
	for _, call := range f.calls {
		if call.At.After(lastCall) {
			lastCall = call.At
		}
	}
	if !lastCall.IsZero() && isStale(lastCall) {
		r.fail("stale", phrase.Of("the run's last call was %s ago, more than %s", age(lastCall), limit)).then(receipt.Repair, runAgain)
	}
}

func judgeOwner(f *facts, r *report) {
	wanted, owner := f.Parties[f.want.Owner], f.Meta.Value.Owner
	switch {
	case !f.Meta.Known() || owner == "":
		r.unreadable(theMetadata, f.Meta.Why())
	case !wanted.Known():
		r.unreadable(phrase.Of("the identity of %s", f.want.Owner), wanted.Why())
	case wanted.Value.ID != owner && !wanted.Value.InTenant && !f.Sharing.Profiles[wanted.Value.ID].Known(): // it may be another app's id for the owner
		r.unreadable(phrase.Of("the identity of %s", f.want.Owner), f.Sharing.Profiles[wanted.Value.ID].Why())
	case wanted.Value.ID != owner:
		r.fail("mismatch", phrase.Of("%s does not own the document", f.want.Owner)).shows(wanted.Value.ID, owner).Next =
			Advice{Action: receipt.Share, Message: phrase.Of("Transfer the ownership of %s to %s.", f.name(), f.want.Owner), Who: f.want.Owner}
	default:
		r.saw(receipt.FromTarget, phrase.Of("owned by %s", f.want.Owner))
	}
}

func (f *facts) pinnedDigests() []string {
	digests := []string{f.PinnedDigest}
	if f.Run != nil {
		digests = append(digests, f.Run.CriteriaDigest)
	}
	return slices.Compact(slices.DeleteFunc(digests, func(digest string) bool { return digest == "" }))
}

func judgeCriteria(f *facts, r *report) {
	for _, pinned := range f.pinnedDigests() {
		if "sha256:"+strings.TrimPrefix(strings.ToLower(strings.TrimSpace(pinned)), "sha256:") != f.Criteria.Digest {
			r.fail("changed", phrase.Of("these are not the criteria that were fixed before the run")).shows(pinned, f.Criteria.Digest).
				then(receipt.FixSetup, phrase.Of("Verify with the criteria that were fixed before the run, or pin the new ones and run the agent again."))
		}
	}
}
