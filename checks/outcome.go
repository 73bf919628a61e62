package checks

import (
	"cmp"
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/draft"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// Outcome is what the checks found.
type Outcome struct {
	// Results come in the order of [Table], and for each check in the order of the documents.
	Results    []Result
	NotChecked []Omission
	Documents  []DocumentOutcome
	Tables     []TableOutcome
	Messages   []MessageOutcome
	Steps      []receipt.Step

	// Waits says that a write or a send may still land.
	Waits bool
	// LeftOut counts the run's changes that were not judged, since links were given.
	LeftOut int
	// Looked holds the ids of the messages whose words bore on the outcome.
	Looked map[string]bool
}

// Of returns the results of the checks with these ids.
func (o Outcome) Of(ids ...string) []Result {
	return slices.DeleteFunc(slices.Clone(o.Results), func(r Result) bool { return !slices.Contains(ids, r.ID) })
}

// DocumentOutcome is a document, and what it was compared with.
type DocumentOutcome struct {
	*reconcile.Target
	Read    *evidence.Document
	Readers []evidence.Reader
	// Compared is the draft, given or rebuilt, or nil. Part says that it need only be part of the document.
	Compared   *document.Document
	Part       bool
	Comparison *compare.Result
	// BeforeAndAfter sets the document beside its earlier state. It is nil if that is not known.
	BeforeAndAfter func() *compare.Result
	// KnowsWhole says that something stated what the document should hold.
	KnowsWhole bool
}

// MessageOutcome is a message that the run sent, or that the criteria ask for.
type MessageOutcome struct {
	// Name tells it from the other deliverables. ID is empty if no message was found, and the log names none.
	Name, Provider, ID string
	// To is the chat or the person that it was for, as the run or the criteria have it. ToName is what people call them.
	To, ToName string
	// IsRead says that it was read back.
	IsRead bool
}

// Result is how one check came out.
type Result struct {
	Check
	// Deliverable names the document or the table that it was asked about. It is empty for a check of the whole task.
	Deliverable string
	Status      receipt.Status
	Advisory    bool
	Findings    []*Finding
	Seen        []Observation

	// landed holds, by the index of a call, whether this check saw its effect.
	landed map[int]receipt.Landed
}

// Observation is something that a check saw, and relied on.
type Observation struct {
	Source receipt.Source
	Detail phrase.Phrase
}

// Omission is something that was not checked, and why.
type Omission struct {
	ID          string
	Deliverable string
	Reason      phrase.Phrase
}

// describe adds to the results what a receipt says beside them.
func (t *task) describe(out *Outcome) {
	landed := map[int]receipt.Landed{}
	for _, d := range t.documents {
		out.Documents = append(out.Documents, d.outcome())
		maps.Copy(landed, d.landedWrites())
	}
	for _, each := range t.tables {
		if isDeliveredTable(each) {
			out.Tables = append(out.Tables, each.outcome(out.Results))
		}
	}
	for _, result := range out.Results {
		maps.Copy(landed, result.landed)
	}
	out.Messages, out.Looked = t.messageOutcomes(), t.messagesLookedAt()
	out.Steps, out.Waits, out.LeftOut = t.steps(landed), t.waits(out.Results, landed), t.countLeftOut()
}

func (d *delivered) outcome() DocumentOutcome {
	out := DocumentOutcome{Target: d.Target, Read: d.read, Readers: d.readers}
	out.Compared, out.Part = d.draftToWatch()
	if len(d.comparisons) == 1 && (d.followed == nil || !d.followed.IsEmpty()) {
		out.Comparison = &d.comparisons[0].Result
	}
	if d.earlier.Source != reconcile.NoSource && d.read.Content.Known() {
		out.BeforeAndAfter = func() *compare.Result { return new(d.compareWithEarlier()) }
	}
	if d.Accepted != nil && d.read.Content.Known() { // the accepted text has taken the draft's place
		out.Comparison = nil
		out.BeforeAndAfter = func() *compare.Result { return new(Changes(d.Accepted.Document, d.read, d.Evidence)) }
	}
	knowsAllWrites := d.followed != nil && !d.followed.IsEmpty() && d.followed.Obstacle == draft.NoCall
	hasDraft := (d.hasGivenDraft() || knowsAllWrites) && !d.skips("draft")
	hasSections := len(d.Want.Sections) > 0 && !d.skips("sections")
	hasText := len(d.Want.Contains) > 0 && !d.skips("text")
	hasAccepted := d.Accepted != nil && !d.skips("changes")
	out.KnowsWhole = hasDraft || hasSections || hasText || hasAccepted || d.Origin == reconcile.OnlyShared
	return out
}

// draftToWatch returns the one unbroken text that the document must go on holding, if there is one, and whether that is only a part of it.
func (d *delivered) draftToWatch() (text *document.Document, isPart bool) {
	if d.hasGivenDraft() {
		return d.Draft, d.isDraftAPart()
	}
	if d.followed == nil || d.followed.Obstacle != draft.NoCall || len(d.followed.Loose) > 0 {
		return nil, false
	}
	startedOver := d.landing.lastStart >= 0
	own := slices.DeleteFunc(slices.Clone(d.followed.Placed.Parts), func(p draft.Part) bool { return p.Origin != draft.Sent })
	if len(own) == 0 || !startedOver && !d.followed.OnlyAppended {
		return nil, false
	}
	return &document.Document{Blocks: draft.Blocks(own)}, !startedOver || d.Want.DraftMode == criteria.Part
}

// steps lists each call that changes something, and whether the read-back shows it.
func (t *task) steps(landed map[int]receipt.Landed) []receipt.Step {
	steps := []receipt.Step{}
	for i, call := range t.calls {
		if !call.Changes() {
			continue
		}
		step := receipt.Step{
			Call: t.numbers[i], Tool: call.Tool, Effect: call.Effect, Outcome: call.Outcome,
			ID: cmp.Or(call.Message, call.Document), Landed: cmp.Or(landed[i], receipt.Maybe),
		}
		isThereAnyway := step.Landed == receipt.Yes && !call.WritesDocument()
		if call.Outcome == run.Refused && !isThereAnyway {
			step.Landed = receipt.No
		}
		steps = append(steps, step)
	}
	return steps
}

// waits reports whether a write or a send may still land.
func (t *task) waits(results []Result, landed map[int]receipt.Landed) bool {
	for i, call := range t.calls {
		couldBeDoubled := call.Effect == run.Notify || call.Effect == run.Create && t.lacksADocument()
		if couldBeDoubled && t.isUnsettled(i) && landed[i] != receipt.Yes {
			return true
		}
	}
	for _, result := range results {
		if slices.ContainsFunc(result.Findings, func(f *Finding) bool { return f.Code == "unsettled" && f.Next.Action == receipt.Wait }) {
			return true
		}
	}
	return slices.ContainsFunc(t.documents, func(d *delivered) bool { return len(d.pending) > 0 })
}
