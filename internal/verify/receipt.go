package verify

import (
	"cmp"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/providers"
)

func (j *job) newReceipt(e *evidence.Evidence, outcome checks.Outcome) *receipt.Receipt {
	say := j.Printer.Say
	whole := j.decide(outcome, func(*checks.Finding) bool { return true })
	summary := summarize(whole, outcome)
	if j.Saved != nil {
		readAt := phrase.Minute(e.Now.In(j.Criteria.ShownZone()))
		summary = phrase.Sentences(summary, phrase.Of("This replays evidence from %s, and nothing was read now.", readAt))
	}
	r := receipt.New(whole.verdict, receipt.Sendable(say(summary)), j.Version, time.Now())
	r.Task, r.Intent, r.Replayed, r.Zone = j.Criteria.Task, j.Intent, j.Saved != nil, j.Criteria.Zone()
	r.Steps, r.Levels, r.Run = outcome.Steps, j.levels(outcome, whole.verdict), describeRun(j.Run)
	if j.Criteria.Digest != "" {
		r.Criteria = &receipt.Criteria{Digest: j.Criteria.Digest}
	}
	r.Deliverables = j.describeDeliverables(outcome, whole.verdict)
	if at := slices.IndexFunc(outcome.Documents, func(d checks.DocumentOutcome) bool { return d.Address != "" }); at >= 0 {
		r.Document = j.describeDocument(outcome.Documents[at], r.Deliverables[at], e.Now)
	}
	for _, result := range outcome.Results {
		r.Checks = append(r.Checks, j.describeCheck(result))
	}
	for _, step := range nextSteps(whole.verdict, outcome) {
		r.Next = append(r.Next, receipt.Next{
			Action: step.Action, Message: receipt.Sendable(say(step.Message)),
			Document: documentOfStep(step, outcome), From: step.From, Who: step.Who,
		})
	}
	for _, omission := range outcome.NotChecked {
		r.NotChecked = append(r.NotChecked, receipt.NotChecked{ID: omission.ID, Deliverable: omission.Deliverable, Reason: say(omission.Reason)})
	}
	r.HideIn(j.Printer.Hide)
	return r
}

// Failure returns the receipt for a verification that could not be made.
func (v *Verifier) Failure(err error) *receipt.Receipt {
	r := receipt.New(receipt.Error, receipt.Untagged(v.Printer.Hide(err.Error())), v.Version, time.Now())
	advice := v.Printer.Sayf("Mend the set-up and verify again. Nothing was judged.")
	r.Next = append(r.Next, receipt.Next{Action: receipt.FixSetup, Message: advice})
	return r
}

// documentOfStep returns the id of the document that a step is to be taken on, or "".
func documentOfStep(step nextStep, outcome checks.Outcome) string {
	if !slices.Contains([]receipt.Action{receipt.Resume, receipt.Repair, receipt.Share, receipt.Notify}, step.Action) {
		return ""
	}
	for _, d := range outcome.Documents {
		if d.Name == step.deliverable || len(outcome.Documents) == 1 && !step.isAboutAnAction {
			return d.ID
		}
	}
	return step.Document
}

// describeDeliverables lists the documents, the tables, and then the messages. Each has the verdict that the findings about it would give.
func (j *job) describeDeliverables(outcome checks.Outcome, whole receipt.Verdict) []receipt.Deliverable {
	verdictOf := func(name string) receipt.Verdict {
		return j.decide(outcome, func(f *checks.Finding) bool { return f.Deliverable == name }).verdict
	}
	all := []receipt.Deliverable{}
	for _, d := range outcome.Documents {
		content := d.Read.Content
		described := receipt.Deliverable{
			Name: d.Name, Kind: receipt.KindDocument, Provider: d.Ref.Provider, ID: d.ID, URL: LinkOf(d), Title: content.Value.Title,
			Revision: content.Value.Revision, Verdict: verdictOf(d.Name), Comparison: d.Comparison, BeforeAndAfter: d.BeforeAndAfter,
		}
		if content.Known() {
			described.ContentDigest = j.Digest(content.Value.Document)
		}
		all = append(all, described)
	}
	for _, t := range outcome.Tables {
		read, place := t.Read.Value, t.FirstPlace()
		described := receipt.Deliverable{
			Name: t.Name, Kind: receipt.KindRecords, Provider: place.Ref.Provider, ID: cmp.Or(read.ID, place.Ref.ID),
			URL: read.URL, Title: read.Title, Verdict: verdictOf(t.Name),
		}
		if _, isLink := link.Web(place.Address); isLink {
			described.URL = place.Address
		}
		if !t.IsRead && described.Verdict == receipt.Accepted && whole != receipt.Accepted {
			described.Verdict = receipt.Undetermined
		}
		all = append(all, described)
	}
	for _, m := range outcome.Messages {
		described := receipt.Deliverable{
			Name: m.Name, Kind: receipt.KindMessage, Provider: m.Provider, ID: m.ID, To: m.To, ToName: m.ToName, Verdict: verdictOf(m.Name),
		}
		if !m.IsRead && described.Verdict == receipt.Accepted && whole != receipt.Accepted {
			described.Verdict = receipt.Undetermined // nothing speaks for it
		}
		all = append(all, described)
	}
	return all
}

// Digest identifies what a document's body says, whatever its styles and spacing.
func (v *Verifier) Digest(d document.Document) string {
	// Stored digests know only the first platform's links by their ids. Those of a platform that was added later must stay addresses.
	first := providers.Set{Platforms: v.Providers.Platforms[:min(len(v.Providers.Platforms), 1)]}
	return compare.Digest(d, evidence.Parser(first.Parse).ID)
}

// LinkOf returns the link that a person opens, or "" if none is known. For a document in a tree it is the link that was given.
func LinkOf(d checks.DocumentOutcome) string {
	_, isLink := link.Web(d.Address)
	if own := d.Read.Meta.Value.URL; !isLink || own != "" && !d.Read.Node.Known() {
		return own
	}
	return d.Address
}

func (j *job) describeDocument(d checks.DocumentOutcome, listed receipt.Deliverable, now time.Time) *receipt.Document {
	described := &receipt.Document{
		Provider: listed.Provider, ID: listed.ID, URL: listed.URL, Title: listed.Title,
		Revision: listed.Revision, ContentDigest: listed.ContentDigest, ReadAs: d.Read.ReadAs,
	}
	if d.Read.Content.Known() {
		described.ReadAt = now.Truncate(time.Second)
	}
	if d.Compared != nil {
		described.DraftDigest = j.Digest(*d.Compared)
	}
	return described
}

// labelLength is how much is shown of the name of a row or a field.
const labelLength = 80

func (v *Verifier) describeCheck(result checks.Result) receipt.Check {
	say := v.Printer.Say
	check := receipt.Check{
		ID: result.ID, Deliverable: result.Deliverable, Status: result.Status, Advisory: result.Advisory,
		Evidence: []receipt.Evidence{}, Findings: []receipt.Finding{},
	}
	for _, seen := range result.Seen {
		check.Evidence = append(check.Evidence, receipt.Evidence{Source: seen.Source, Detail: say(seen.Detail)})
	}
	if len(result.Seen)+len(result.Findings) == 0 {
		source := receipt.FromLog
		if result.NeedsContent {
			source = receipt.FromContent
		}
		check.Evidence = append(check.Evidence, receipt.Evidence{Source: source, Detail: say(result.Doc)})
	}
	for _, f := range result.Findings {
		finding := receipt.Finding{Code: f.Code, Severity: receipt.SeverityError, Status: f.Status, Message: say(f.Message), Where: say(f.Where)}
		finding.Expected, finding.Observed = v.Printer.Contrast(f.Expected, f.Observed)
		for _, cell := range f.Cells {
			cell.Row, cell.Field = say(phrase.Excerpt(cell.Row, labelLength)), say(phrase.Excerpt(cell.Field, labelLength))
			cell.Expected, cell.Observed = v.Printer.Contrast(cell.Expected, cell.Observed)
			finding.Cells = append(finding.Cells, cell)
		}
		if f.Status == receipt.Pass {
			finding.Severity = receipt.SeverityWarning
		}
		if f.Deliverable != result.Deliverable {
			finding.Deliverable = f.Deliverable
		}
		check.Findings = append(check.Findings, finding)
	}
	return check
}

func describeRun(record *run.Record) *receipt.Run {
	if record == nil {
		return nil
	}
	return &receipt.Run{
		Format: record.Format, Digest: record.Digest, StartedAt: record.Began().UTC(), Stop: record.Stop, Complete: record.Complete,
		Log:             record.Path,
		Calls:           record.CallCount(),
		FailedCalls:     record.Count(func(c run.Call) bool { return c.Outcome == run.Refused && !c.Inner }),
		UnansweredCalls: record.Count(func(c run.Call) bool { return c.Unanswered() && !c.Inner }),
	}
}
