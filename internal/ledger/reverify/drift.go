package reverify

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/secret"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// maxComparisons bounds the comparisons that one batch keeps, since each holds two whole texts.
const maxComparisons = 50

// digestFindings tells one state of affairs from another, whatever the language and the service's log ids.
// Looks are stored with it, so a change here makes all old drift new once.
func digestFindings(outcome checks.Outcome, secrets *secret.Set) string {
	hash, english := sha256.New(), phrase.Printer{Secrets: secrets}
	for _, check := range outcome.Results {
		for _, f := range check.Findings {
			if !check.Advisory && f.Status != receipt.Pass {
				writeFinding(hash, english, check.ID, f)
			}
		}
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

// writeFinding writes the parts of a finding that stay the same for as long as the document does.
func writeFinding(w io.Writer, english phrase.Printer, checkID string, f *checks.Finding) {
	fmt.Fprintln(w, checkID, f.Code, f.Status)
	if f.Status != receipt.Fail {
		return // the message of an unknown quotes the service's error, which differs each time
	}
	expected, observed := english.Contrast(f.Expected, f.Observed)
	fmt.Fprintln(w, english.Say(f.Message), english.Say(f.Where), expected)
	if checkID != "target" { // what that check observed is the service's error too
		fmt.Fprintln(w, observed)
	}
}

// describe adds to a receipt what only the ledger knows: the document's past.
func (c *recheck) describe(result verify.Result, look ledger.Look) *Drift {
	r := result.Receipt
	drift := &Drift{Receipt: r, New: differs(look, c.Last), FirstSeen: look.Since}
	wasRead := contentOf(result).Known()
	if wasRead {
		r.Checks = append(r.Checks, c.changes(result))
	}
	r.Summary = c.summarize(drift)
	r.NotChecked = c.reword(r.NotChecked, wasRead)
	r.Intent = c.Intent
	r.Document.URL = cmp.Or(c.Document.URL, r.Document.URL)
	r.Document.Title = cmp.Or(r.Document.Title, c.Last.Reading.Title)

	listed := &r.Deliverables[0]
	listed.URL, listed.Title = r.Document.URL, r.Document.Title
	if listed.Comparison != nil && !c.mayKeepComparison() {
		listed.Comparison = nil
	}
	r.HideIn(c.verifier.Printer.Hide)
	return drift
}

// mayKeepComparison reports whether there is room for one more comparison, and takes that room.
func (b *batch) mayKeepComparison() bool {
	return b.Comparisons && b.compared.Add(1) <= maxComparisons
}

// summarize says how old the drift is. A document that gave no title this time is named as it was last known.
func (c *recheck) summarize(drift *Drift) string {
	const titleLength = 80
	summary := phrase.Plain(drift.Summary)
	if drift.Document.Title == "" {
		summary = phrase.Of("%q: %s", phrase.Excerpt(c.Name(), titleLength), summary)
	}
	age := phrase.Of("This was first seen at %s.", showTime(drift.FirstSeen))
	if drift.New {
		age = phrase.Of("This is new since the last look.")
	}
	return receipt.Sendable(c.verifier.Printer.Say(phrase.Sentences(summary, age)))
}

// reword mends the reasons for what was not checked, which speak of flags that nobody gave this time.
func (c *recheck) reword(omitted []receipt.NotChecked, wasRead bool) []receipt.NotChecked {
	if len(c.wanted().Readers) == 0 { // access is watched only for named readers
		omitted = slices.DeleteFunc(omitted, func(n receipt.NotChecked) bool { return n.ID == "access" })
	}
	for i, n := range omitted {
		switch {
		case n.ID == "citations" && c.spareSources && wasRead:
			omitted[i].Reason = c.verifier.Printer.Sayf("they passed at %s, and the text is the same", showTime(c.Last.Reading.Cited))
		case slices.Contains(c.conditions.Skip, n.ID):
			omitted[i].Reason = c.verifier.Printer.Sayf("left out when the document was accepted")
		}
	}
	return omitted
}

func showTime(at time.Time) string { return at.Local().Format("2006-01-02 15:04 MST") }
