package checks

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

var deliverIt = phrase.Of("Have the agent deliver the document, or give verify its link.")

func judgeTarget(d *delivered, r *report) {
	content := d.read.Content
	switch {
	case d.Origin == reconcile.Missing:
		explainMissingTarget(d, r)
	case content.State == evidence.Absent:
		r.fail("not_found", phrase.Of("%s does not exist, or was deleted", d.Address)).
			shows("", content.Why().Detail).then(receipt.Repair, deliverIt)
	case !content.Known():
		reportUnreadDocument(d, r, content.Why())
	default:
		r.saw(receipt.FromTarget, phrase.Of("read back %s", countOfBlocks(len(d.whole))))
		findTwinsUnderParent(d, r)
		findEarlierDelivery(d, r)
	}
	if d == d.documents[0] && d.deliverables.Excess > 0 {
		reportExcess(r, d.deliverables.Excess).about("")
	}
}

func reportUnreadDocument(d *delivered, r *report, why *evidence.Problem) {
	finding := r.unreadable(phrase.Of("the document"), why)
	// A person's word cannot stand in for all the other checks.
	if finding.Next.Action != receipt.Confirm {
		return
	}
	advice := phrase.Of("Remove that obstacle, then verify again.")
	if d.isOnPlatform() && why.Cause == evidence.Denied {
		advice = phrase.Of("Add the app to %s as a collaborator, then verify again.", d.Address)
	}
	if why.Cause == evidence.Unseen {
		advice = phrase.Of("Check that %s exists and is shared with the app, then verify again.", d.Address)
	}
	if why.Settings != "" {
		advice = phrase.Sentences(advice, phrase.Of("If the agent wrote it as its user, setting %s settles it too.", why.Settings))
	}
	finding.then(receipt.FixSetup, advice)
}

func reportExcess(r *report, excess int) *Finding {
	message := phrase.Of("%d more deliverables were not read, since the limit is %d", excess, reconcile.MaxDeliverables)
	return r.unknown("unreadable", message).then(receipt.FixSetup, phrase.Of("Verify the delivery in parts, by its links or with --since."))
}

// explainMissingTarget judges a document that neither the run nor a search under its parent leads to.
func explainMissingTarget(d *delivered, r *report) {
	var children evidence.Fact[[]evidence.Entry]
	if d.Want.CanBeSearched() {
		children = d.ChildrenOf(d.Want.Under.Ref)
	}
	unanswered := d.lastUnnamedWrite(func(c run.Call) bool { return c.Effect == run.Create && c.Unanswered() })
	unnamed := d.lastUnnamedWrite(func(c run.Call) bool { return c.Outcome != run.Refused })
	noneFound := phrase.Of("no document was found")
	switch {
	case unanswered >= 0 && d.isUnsettled(unanswered):
		d.await(r.unknown("unreadable", noneFound), unanswered)
	case unanswered >= 0 && d.calls[unanswered].Running:
		r.unknown("unreadable", noneFound).advise(d.askIfEnded(unanswered)).Unanswered = true
	case d.Hidden != nil:
		r.unreadable(phrase.Of("the title of a document that could be this one"), d.Hidden)
	case children.Asked() && !children.Known():
		r.unreadable(phrase.Of("the parent"), children.Why())
	case unnamed >= 0 && !children.Asked():
		finding := r.unknown("unreadable", phrase.Of("%s may have made a document, but the log does not name it", d.call(unnamed)))
		finding.then(receipt.Confirm, lookForIt).Unanswered = unanswered >= 0
	default:
		reportNoDocument(d, r, children.Asked(), unnamed >= 0)
	}
}

var lookForIt = phrase.Of("Look for the document, and give verify its link, or its title and parent. Do not create it again before that.")

func reportNoDocument(d *delivered, r *report, wasSearched, mayHaveWritten bool) {
	refused := d.lastUnnamedWrite(func(c run.Call) bool { return c.Effect == run.Create })
	title := cmp.Or(d.Want.Title, &criteria.Matcher{}).Text
	notFound := func(message phrase.Phrase) *Finding {
		return r.fail("not_found", message).then(receipt.Repair, deliverIt)
	}
	switch {
	case len(d.Task.Links) > 0:
		notFound(phrase.Of("none of the links is the document that the criteria describe")).shows(cmp.Or(d.Want.URL, title), "")
	case refused >= 0 && !mayHaveWritten:
		notFound(phrase.Of("there is no document: %s failed", d.call(refused)))
	case d.Run.StoppedEarly() && (wasSearched || d.Run.Complete):
		r.notRun("not_found", phrase.Of("the run stopped before it made the document")).then(receipt.Resume, deliverIt)
	case wasSearched:
		notFound(phrase.Of("no document directly under the parent has that title")).shows(title, "")
	case d.Run != nil && !d.Run.Complete:
		r.unknown("unreadable", phrase.Of("the log names no document, but it may lack calls")).then(receipt.Confirm, lookForIt)
	case len(d.documents) > 1:
		notFound(phrase.Of("the run made no document with that title")).shows(title, "")
	default:
		notFound(phrase.Of("the run made no document, and its reply links to none"))
	}
}

// lastUnnamedWrite returns the last create or write that passes a test and could have been meant for the missing document, or -1.
func (d *delivered) lastUnnamedWrite(test func(run.Call) bool) int {
	return d.lastCall(func(call run.Call) bool { return d.mayBeMeantBy(call) && test(call) })
}

// mayBeMeantBy reports whether a call writes a document that the log does not name, and which could be this missing one.
func (d *delivered) mayBeMeantBy(call run.Call) bool {
	if _, isNamed := d.Parse(call.Document); isNamed || !call.WritesDocument() {
		return false
	}
	isOnlyDocument := len(d.documents) == 1
	return isOnlyDocument || call.Title == "" || d.Want.Title == nil || d.Want.Title.Is(call.Title)
}

func removeTwin(twin string) phrase.Phrase {
	return phrase.Of("Keep one of the two documents, and delete the other (%s).", twin)
}

func findTwinsUnderParent(d *delivered, r *report) {
	if d.Want.Under == nil {
		return
	}
	children := d.ChildrenOf(d.Want.Under.Ref)
	isThere := slices.ContainsFunc(children.Value, func(e evidence.Entry) bool { return e.ID == d.read.ID })
	for _, entry := range children.Value {
		isOther := entry.ID != d.read.ID && !entry.Shortcut
		wouldBeFoundToo := d.Origin == reconcile.Searched && d.Want.Title.Is(entry.Title)
		if isThere && isOther && (isSameTitle(entry.Title, d.title) || wouldBeFoundToo) {
			message := phrase.Of("another document (%s) has the same title and the same parent", entry.ID)
			r.fail("duplicate_document", message).then(receipt.Repair, removeTwin(entry.ID))
		}
	}
	if children.State != evidence.Unreadable {
		return
	}
	message := couldNotRead(phrase.Of("whether the parent has a second one"), children.Why())
	// For a folder, location is unknown already.
	if d.Want.Under.Ref.Kind == evidence.KindFolder || children.Why().Cause == evidence.NoScope {
		r.omit("duplicate_document", message)
		return
	}
	r.unknown("duplicate_document", message).because(children.Why())
}

func isSameTitle(a, b string) bool { return document.Fold(a) == document.Fold(b) }

// findEarlierDelivery looks for a document that the intent was delivered as before, and that this one has taken the place of.
// A draft on disk and the document made from it are not two deliveries, nor are a file and its new name.
func findEarlierDelivery(d *delivered, r *report) {
	if !isTheRunsWork(d) || slices.ContainsFunc(d.Bound, func(bound evidence.Ref) bool { return d.isSameAs(bound) }) {
		return
	}
	for _, bound := range d.Bound {
		isDeliveredAgain := slices.ContainsFunc(d.documents, func(other *delivered) bool { return other.isSameAs(bound) })
		if bound.Provider == d.Ref.Provider && !isDeliveredAgain && d.Lookup(bound).State != evidence.Absent {
			earlier := titleAndID(d.Lookup(bound).Value.Title, bound.ID)
			r.fail("duplicate_document", phrase.Of("this intent was already delivered as %s", earlier)).then(receipt.Repair, removeTwin(d.ID))
			return
		}
	}
}

// isSameAs reports whether ref leads to the document, as another path to one file does.
func (d *delivered) isSameAs(ref evidence.Ref) bool {
	other := d.Lookup(ref)
	return d.read.Is(ref) || other.Known() && other.Value.ID == d.read.Summary().Value.ID
}
