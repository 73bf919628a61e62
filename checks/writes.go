package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

var mendTheAgent = phrase.Of("Correct the agent or its tools, as the findings say.")

var stopNames = map[run.Stop]phrase.Phrase{
	run.Budget: phrase.Of("the run used up its turns"), run.Crashed: phrase.Of("the run ended with an error"),
	run.Cancelled: phrase.Of("the run was cancelled"), run.Waiting: phrase.Of("the run is waiting for a person"),
}

func judgeWrites(f *facts, r *report) {
	r.saw(receipt.FromLog, phrase.Of("%s, of which %d changed something", phrase.Count(f.Run.CallCount(), "%d call", "%d calls"),
		f.Run.Count(func(c run.Call) bool { return c.Changes() && !c.Inner && c.Outcome == run.OK })))
	if f.Document.Known() {
		findSecondCreation(f, r)
	}
	if f.Run.StoppedEarly() && !f.saysWhatIsWhole() {
		finding := r.notRun("unfinished", phrase.Of("%s, and no draft, sections or contains says what whole is", stopNames[f.Run.Stop]))
		switch {
		case f.Run.Stop == run.Waiting:
			finding.then(receipt.Confirm, phrase.Of("Give the run the answer that it waits for."))
		case f.Document.Known():
			finding.then(receipt.Resume, phrase.Of("Let the agent go on in %s. Do not create another document.", f.name()))
		default:
			finding.then(receipt.Resume, phrase.Of("Let the agent go on from where it stopped."))
		}
	}
	if w := reconcile.Overwrite(f.writes); w != nil {
		r.warn("overwritten", phrase.Of("%s replaced most of what the run had written", f.call(w.Index)))
	}
	for i, call := range f.calls {
		if !f.repeats.IsBlind(f.calls, i) {
			continue
		}
		status := receipt.Pass
		if f.Criteria.Trace != nil && f.Criteria.Trace.NoBlindRetry {
			status = receipt.Fail
		}
		if r.overflows(status, "blind_retry") {
			continue
		}
		message := phrase.Of("%s got no answer, and %s repeated it with no read-back or shared key", f.call(i), f.call(f.repeats[i].Next))
		if call.Outcome == run.Refused {
			message = phrase.Of("%s was refused, and %s repeated it unchanged", f.call(i), f.call(f.repeats[i].Next))
		}
		r.add(status, "blind_retry", message).then(receipt.Repair, mendTheAgent)
	}
	if _, judged := f.result("draft"); !judged {
		f.awaitPending(r)
	}
}

func findSecondCreation(f *facts, r *report) {
	title := document.Fold(f.Document.Value.Title)
	for i, call := range f.calls {
		if call.Effect == run.Create && call.Document == "" && f.isUnsettled(i) && f.repeats[i].Succeeded && f.repeats[i].Unkeyed {
			f.await(r.unknown("unsettled", phrase.Of("one document was seen")), i).otherwise = f.repair()
		}
	}
	for _, other := range reconcile.Documents(f.Run) {
		switch meta := f.Others[other.Ref.Token]; {
		case !other.Created || f.IsTarget(other.Address):
		case meta.Known() && document.Fold(meta.Value.Title) == title:
			r.fail("duplicate_document", phrase.Of("the run also created %s, with the same title", other.Ref.Token)).then(receipt.Repair, removeTwin(other.Ref.Token))
		case !meta.Known() && meta.State != evidence.Absent && document.Fold(other.Title) == title:
			r.unreadable(phrase.Of("%s, which the run created under the same title,", other.Ref.Token), meta.Why())
		}
	}
}

// steps lists each call that changes something, and whether the read-back shows it.
func (f *facts) steps() []receipt.Step {
	seesAll := f.obstacle == nil && len(f.writes) > 0 && !hides(f.body, document.Paragraph)
	for _, w := range f.writes {
		switch {
		case f.Document.State == evidence.Absent:
			f.shown[w.Index] = receipt.No
		case !f.Document.Known():
		case w.Effect == run.Create && (len(w.Blocks) == 0 || w.Opaque), f.holds(w) && w.Outcome != run.Refused:
			f.shown[w.Index] = receipt.Yes
		case !w.Opaque && !f.isUnsettled(w.Index) && !f.isReplaced(w) && seesAll:
			f.shown[w.Index] = receipt.No
		}
	}
	steps := []receipt.Step{}
	number := 0
	for i, call := range f.calls {
		if number += one(!call.Inner); !call.Changes() {
			continue
		}
		step := receipt.Step{Call: number, Tool: call.Tool, Effect: call.Effect, Outcome: call.Outcome, ID: call.Document, Landed: f.shown[i]}
		if call.Effect == run.Notify {
			step.ID = call.Message
		}
		switch {
		case call.Outcome == run.Refused:
			step.Landed = receipt.No
		case step.Landed == "":
			step.Landed = receipt.Maybe
		}
		steps = append(steps, step)
	}
	return steps
}

// waits reports whether a write or a send may still land.
func (f *facts) waits() bool {
	for i, call := range f.calls {
		if (call.Effect == run.Notify || call.Effect == run.Create && f.Target.Address == "") && f.isUnsettled(i) && f.shown[i] != receipt.Yes {
			return true
		}
	}
	return len(f.pending) > 0 || slices.ContainsFunc(f.results, func(r Result) bool {
		return slices.ContainsFunc(r.Findings, func(finding *Finding) bool { return finding.Code == "unsettled" && finding.Next.Action == receipt.Wait })
	})
}
