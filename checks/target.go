package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

var deliverIt = phrase.Of("Have the agent deliver the document, or give verify its link.")

func judgeTarget(f *facts, r *report) {
	switch {
	case f.Target.Address == "":
		explainNoTarget(f, r)
	case f.Document.State == evidence.Absent:
		r.fail("not_found", phrase.Of("%s does not exist, or was deleted", f.Target.Address)).shows("", f.Document.Why().Detail).then(receipt.Repair, deliverIt)
	case !f.Document.Known():
		finding := r.unreadable(phrase.Of("the document"), f.Document.Why())
		if finding.Next.Action == receipt.Confirm { // nobody's word can stand in for all the other checks
			finding.then(receipt.FixSetup, phrase.Of("Remove that obstacle, then verify again."))
			if f.isFeishu() && f.Document.Why().Cause == evidence.Denied {
				finding.then(receipt.FixSetup, phrase.Of("Add the app to %s as a collaborator, then verify again.", f.Target.Address))
			}
		}
	default:
		r.saw(receipt.FromTarget, phrase.Of("read back %s", phrase.Count(len(f.body), "%d block", "%d blocks")))
		findTwins(f, r)
	}
	for _, other := range reconcile.Documents(f.Run) {
		if !f.IsTarget(other.Address) {
			r.omit("other", phrase.Of("the run also wrote %s", other.Address))
		}
	}
}

// explainNoTarget judges a run and a parent that lead to no document.
func explainNoTarget(f *facts, r *report) {
	last := func(match func(run.Call) bool) int {
		for i, call := range slices.Backward(f.calls) {
			if match(call) {
				return i
			}
		}
		return -1
	}
	unanswered := last(func(c run.Call) bool { return c.Effect == run.Create && c.Unanswered() })
	unnamed := last(func(c run.Call) bool { return c.WritesDocument() && c.Outcome != run.Refused })
	refused := last(func(c run.Call) bool { return c.Effect == run.Create })
	searched := f.Siblings.State != ""
	giveLink := phrase.Of("Look for the document, and give verify its link, or its title and parent. Do not create it again before that.")

	switch {
	case unanswered >= 0 && f.isUnsettled(unanswered):
		f.await(r.unknown("unreadable", phrase.Of("no document was found")), unanswered)
	case unanswered >= 0 && f.calls[unanswered].Running:
		r.unknown("unreadable", phrase.Of("no document was found")).then(receipt.Confirm, f.askIfEnded(unanswered)).Unanswered = true
	case searched && !f.Siblings.Known():
		r.unreadable(phrase.Of("the parent"), f.Siblings.Why())
	case unnamed >= 0 && !searched:
		r.unknown("unreadable", phrase.Of("%s may have made a document, but the log does not name it", f.call(unnamed))).
			then(receipt.Confirm, giveLink).Unanswered = unanswered >= 0
	case refused >= 0 && unnamed < 0:
		r.fail("not_found", phrase.Of("there is no document: %s failed", f.call(refused))).then(receipt.Repair, deliverIt)
	case f.Run.StoppedEarly() && (searched || f.Run.Complete):
		r.notRun("not_found", phrase.Of("the run stopped before it made the document")).then(receipt.Resume, deliverIt)
	case searched:
		r.fail("not_found", phrase.Of("no document directly under the parent has that title")).shows(f.want.Title.Text, "").then(receipt.Repair, deliverIt)
	case !f.Run.Complete:
		r.unknown("unreadable", phrase.Of("the log names no document, but it may lack calls")).then(receipt.Confirm, giveLink)
	default:
		r.fail("not_found", phrase.Of("the run made no document, and its reply links to none")).then(receipt.Repair, deliverIt)
	}
}

func removeTwin(twin string) phrase.Phrase {
	return phrase.Of("Keep one of the two documents, and delete the other (%s).", twin)
}

func findTwins(f *facts, r *report) {
	title := document.Fold(f.Document.Value.Title)
	isThere := slices.ContainsFunc(f.Siblings.Value, func(e evidence.Entry) bool { return e.ID == f.Target.ID })
	for _, entry := range f.Siblings.Value {
		if isThere && entry.ID != f.Target.ID && !entry.Shortcut && (document.Fold(entry.Title) == title || f.Target.Searched && f.want.Title != nil && f.want.Title.Is(entry.Title)) {
			r.fail("duplicate_document", phrase.Of("%s has the same title and the same parent", entry.ID)).then(receipt.Repair, removeTwin(entry.ID))
		}
	}
	if f.Siblings.State == evidence.Unreadable && f.want.Under != nil {
		message := phrase.Of("%s could not be read: %s", phrase.Of("whether the parent has a second one"), f.Siblings.Why().Phrase())
		if f.want.Under.Kind == link.Wiki && f.Siblings.Why().Cause != evidence.NoScope {
			r.unknown("duplicate_document", message).because(f.Siblings.Why())
		} else { // for a folder, location is unknown already
			r.omit("duplicate_document", message)
		}
	}
	if f.Bound != "" && f.Bound != f.name() && f.Others[f.Bound].State != evidence.Absent {
		r.fail("duplicate_document", phrase.Of("this intent was already delivered as %s", f.Bound)).then(receipt.Repair, removeTwin(f.name()))
	}
}
