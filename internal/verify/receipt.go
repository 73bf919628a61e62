package verify

import (
	"cmp"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

func (v *Verifier) newReceipt(request Request, e *evidence.Evidence, outcome checks.Outcome) *receipt.Receipt {
	say := v.Printer.Say
	verdict, cause := decide(outcome, request.Run)
	r := receipt.New(verdict, receipt.Sendable(say(summarize(verdict, cause, e, outcome))), v.Version, time.Now())
	r.Task, r.Intent, r.Steps, r.Comparison = request.Criteria.Task, request.Intent, outcome.Steps, outcome.Comparison
	r.Levels, r.Run, r.Document = levelsOf(outcome, request.Run, verdict), describeRun(request.Run), describeDocument(e, outcome)
	if request.Criteria.Digest != "" {
		r.Criteria = &receipt.Criteria{Digest: request.Criteria.Digest}
	}
	for _, result := range outcome.Results {
		r.Checks = append(r.Checks, v.describeCheck(result))
	}
	for _, step := range nextSteps(verdict, outcome) {
		next := receipt.Next{Action: step.Action, Message: say(step.Message), From: step.From, Who: step.Who}
		if step.Action == receipt.Resume || step.Action == receipt.Repair || step.Action == receipt.Share || step.Action == receipt.Notify {
			next.Document = e.Target.ID
		}
		r.Next = append(r.Next, next)
	}
	for _, omission := range outcome.NotChecked {
		r.NotChecked = append(r.NotChecked, receipt.NotChecked{ID: omission.ID, Reason: say(omission.Reason)})
	}
	r.HideIn(v.Printer.Hide)
	return r
}

// Failure returns the receipt for a verification that could not be made.
func (v *Verifier) Failure(err error) *receipt.Receipt {
	r := receipt.New(receipt.Error, v.Printer.Hide(err.Error()), v.Version, time.Now())
	r.Next = append(r.Next, receipt.Next{Action: receipt.FixSetup, Message: v.Printer.Say(phrase.Of("Mend the set-up and verify again. Nothing was judged."))})
	return r
}

func (v *Verifier) describeCheck(result checks.Result) receipt.Check {
	say := v.Printer.Say
	check := receipt.Check{ID: result.ID, Status: result.Status, Advisory: result.Advisory, Evidence: []receipt.Evidence{}, Findings: []receipt.Finding{}}
	for _, seen := range result.Seen {
		check.Evidence = append(check.Evidence, receipt.Evidence{Source: seen.Source, Detail: say(seen.Detail)})
	}
	if len(result.Seen)+len(result.Findings) == 0 {
		source := receipt.FromContent
		if result.Needs&checks.TheDocument == 0 {
			source = receipt.FromLog
		}
		check.Evidence = append(check.Evidence, receipt.Evidence{Source: source, Detail: say(result.Doc)})
	}
	for _, f := range result.Findings {
		severity := receipt.SeverityError
		if f.Status == receipt.Pass {
			severity = receipt.SeverityWarning
		}
		expected, observed := v.Printer.Contrast(f.Expected, f.Observed)
		check.Findings = append(check.Findings, receipt.Finding{
			Code: f.Code, Severity: severity, Status: f.Status, Message: say(f.Message), Where: say(f.Where), Expected: expected, Observed: observed,
		})
	}
	return check
}

func describeRun(record *run.Record) *receipt.Run {
	if record == nil {
		return nil
	}
	return &receipt.Run{
		Format: record.Format, Digest: record.Digest, StartedAt: record.Began().UTC(), Stop: record.Stop, Complete: record.Complete, Calls: record.CallCount(),
		FailedCalls:     record.Count(func(c run.Call) bool { return c.Outcome == run.Refused && !c.Inner }),
		UnansweredCalls: record.Count(func(c run.Call) bool { return c.Unanswered() && !c.Inner }),
	}
}

func describeDocument(e *evidence.Evidence, outcome checks.Outcome) *receipt.Document {
	if e.Target.Address == "" {
		return nil
	}
	d := &receipt.Document{Provider: e.Target.Provider, ID: cmp.Or(e.Target.ID, e.Target.Address), URL: e.Meta.Value.URL, ReadAs: e.Target.ReadAs}
	if _, ok := link.Web(e.Target.Address); ok && (d.URL == "" || e.Node.Known()) {
		d.URL = e.Target.Address
	}
	if snapshot := e.Document.Value; e.Document.Known() {
		d.Title, d.Revision, d.ContentDigest, d.ReadAt = snapshot.Title, snapshot.Revision, compare.Digest(snapshot.Document, evidence.ObjectID), e.Now.Truncate(time.Second)
	}
	if outcome.Draft != nil {
		d.DraftDigest = compare.Digest(*outcome.Draft, evidence.ObjectID)
	}
	return d
}
