package reverify

import (
	"cmp"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// maxComparisons bounds the comparisons that one batch keeps, since each holds two whole texts.
const maxComparisons = 50

// Drift is the receipt of something that is no longer accepted.
type Drift struct {
	*receipt.Receipt
	// New says that it has a finding which has not been printed before.
	New bool `json:"new"`
	// FirstSeen is when the newest of its findings was first found.
	FirstSeen time.Time `json:"first_seen"`
}

// Brief returns the receipt with only what is wrong and what changed, for people to read.
func (d Drift) Brief() *receipt.Receipt {
	brief := *d.Receipt
	brief.NotChecked = nil
	brief.Checks = slices.DeleteFunc(slices.Clone(d.Checks), func(c receipt.Check) bool {
		if c.ID == "changes" {
			return len(c.Findings) == 0
		}
		return c.Status == receipt.Pass || c.Advisory
	})
	return &brief
}

// describe adds to a receipt what only the ledger knows: the document's past.
func (c *recheck) describe(result verify.Result, standing alerts) *Drift {
	r := result.Receipt
	drift := &Drift{Receipt: r, New: standing.areNew(), FirstSeen: standing.since()}
	r.Summary = c.summarize(drift)
	r.Intent = c.Intent

	listed := &r.Deliverables[0]
	listed.URL, listed.Title = cmp.Or(c.Document.URL, listed.URL), cmp.Or(listed.Title, c.Last.Reading.Title)
	if r.Document != nil {
		r.Document.URL, r.Document.Title = listed.URL, listed.Title
		r.NotChecked = c.reword(r.NotChecked, contentOf(result).Known())
	}
	if listed.BeforeAndAfter != nil && !c.mayKeepComparison() {
		listed.BeforeAndAfter = nil
	}
	r.HideIn(c.verifier.Printer.Hide)
	return drift
}

// mayKeepComparison reports whether there is room for one more comparison, and takes that room.
func (b *batch) mayKeepComparison() bool {
	return b.Comparisons && b.compared.Add(1) <= maxComparisons
}

// summarize says how old the acceptance and the drift are. A document that gave no title this time is named as it was last known.
func (c *recheck) summarize(drift *Drift) string {
	const titleLength = 80
	summary := phrase.Plain(drift.Summary)
	if drift.Deliverables[0].Title == "" {
		summary = phrase.Of("%q: %s", phrase.Excerpt(c.Name(), titleLength), summary)
	}
	if c.Where != "" {
		summary = phrase.Sentences(summary, phrase.Of("These are the rows where %s.", phrase.Excerpt(c.Where, titleLength)))
	}
	age := phrase.Of("It was accepted at %s, and this was first seen at %s.", showTime(c.Reading.At), showTime(drift.FirstSeen))
	if drift.New {
		age = phrase.Of("It was accepted at %s, and this is new.", showTime(c.Reading.At))
	}
	return receipt.Sendable(c.verifier.Printer.Say(phrase.Sentences(summary, age)))
}

// reword mends the reasons for what was not checked, which speak of flags that nobody gave this time.
func (c *recheck) reword(omitted []receipt.NotChecked, wasRead bool) []receipt.NotChecked {
	printer := c.verifier.Printer
	for i, n := range omitted {
		switch {
		case slices.Contains(c.conditions.Skip, n.ID):
			omitted[i].Reason = printer.Sayf("left out when the document was accepted")
		case n.ID == "citations" && c.spareSources && wasRead:
			omitted[i].Reason = printer.Sayf("they passed at %s, and the text is the same", showTime(c.Last.Reading.Cited))
		case n.ID == "access" && c.sparesAccess():
			omitted[i].Reason = printer.Sayf("no reader was named, so it is read only with the body")
		}
	}
	return omitted
}

func showTime(at time.Time) string { return render.Time(at.Local()) }
