package reverify

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Limits on the comparisons that are kept, the changes that one receipt lists, and the sections that one change names.
const (
	maxComparisons = 50
	maxChanges     = 20
	maxSections    = 8
)

// digestFindings tells one state of affairs from another, whatever the language and the service's log ids.
func digestFindings(outcome checks.Outcome) string {
	hash := sha256.New()
	for _, check := range outcome.Results {
		for _, f := range check.Findings {
			if check.Advisory || f.Status == receipt.Pass {
				continue
			}
			fmt.Fprintln(hash, check.ID, f.Code, f.Status)
			if f.Status == receipt.Fail {
				fmt.Fprintln(hash, f.Message, f.Where, f.Expected)
			}
			if f.Status == receipt.Fail && check.ID != "target" {
				fmt.Fprintln(hash, f.Observed)
			}
		}
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

// describe adds to a receipt what only the ledger knows: the document's past.
func (v *visit) describe(result verify.Result, look ledger.Look) *Drift {
	r, printer := result.Receipt, v.verifier.Printer
	drift := &Drift{Receipt: r, New: differs(look, v.Last), FirstSeen: look.Since}
	r.Intent, r.Document.URL = v.Intent, cmp.Or(printer.Hide(v.Document.URL), r.Document.URL)

	summary, age := phrase.Plain(r.Summary), phrase.Of("This is new since the last look.")
	if !drift.New {
		age = phrase.Of("This was first seen at %s.", showTime(look.Since))
	}
	if result.Evidence.Document.Known() {
		r.Checks = append(r.Checks, v.changes(result))
	}
	if r.Document.Title == "" {
		r.Document.Title = printer.Hide(v.Last.Reading.Title)
		summary = phrase.Of("%q: %s", phrase.Excerpt(v.Name(), 80), summary)
	}
	r.Summary = receipt.Sendable(printer.Say(phrase.Sentences(summary, age)))

	// The checks speak of flags that nobody gave this time.
	r.NotChecked = slices.DeleteFunc(r.NotChecked, func(n receipt.NotChecked) bool {
		return n.ID == "access" && len(v.request.Criteria.Document.Readers) == 0
	})
	for i, omitted := range r.NotChecked {
		if omitted.ID == "citations" && v.spareSources && result.Evidence.Document.Known() {
			r.NotChecked[i].Reason = printer.Sayf("they passed at %s, and the text is the same", showTime(v.Last.Reading.Cited))
		} else if slices.Contains(v.terms.Skip, omitted.ID) {
			r.NotChecked[i].Reason = printer.Sayf("left out when the document was accepted")
		}
	}
	if !v.Comparisons || r.Comparison != nil && v.compared.Add(1) > maxComparisons {
		r.Comparison = nil
	}
	return drift
}

func showTime(at time.Time) string { return at.Local().Format("2006-01-02 15:04 MST") }

// changes says how the document differs from what was accepted. Whether that matters is for the other checks to say.
func (v *visit) changes(result verify.Result) receipt.Check {
	say := v.verifier.Printer.Say
	check := receipt.Check{ID: "changes", Status: receipt.Pass, Advisory: true, Findings: []receipt.Finding{}}
	add := func(code compare.Kind, message, where phrase.Phrase, was, is string) {
		was, is = v.verifier.Printer.Contrast(was, is)
		check.Findings = append(check.Findings, receipt.Finding{
			Code: string(code), Severity: receipt.SeverityWarning, Status: receipt.Pass, Message: say(message), Where: say(where), Expected: was, Observed: is,
		})
	}
	accepted, current := v.texts.Content, result.Evidence.Document.Value.Document
	if accepted.Title != current.Title {
		add(compare.Changed, phrase.Of("the title was changed"), phrase.Phrase{}, accepted.Title, current.Title)
	}
	differences := compare.Documents(accepted, current, compare.Options{Losses: result.Evidence.Losses(), Identify: result.Evidence.Identify}).Differences
	differences = slices.DeleteFunc(differences, func(d compare.Difference) bool { return d.Unsure })
	count := len(check.Findings) + len(differences)
	for _, d := range differences[:min(len(differences), maxChanges)] {
		var was, is string
		if result.Outcome.Draft == nil || result.Outcome.Part { // else the draft check quotes it
			was, is = d.Texts()
		}
		add(d.Kind, describeChange(d), sectionsOf(d), was, is)
	}

	seen := phrase.Of("the text is as it was accepted at %s", showTime(v.Reading.At))
	if count > 0 {
		seen = phrase.Of("%s since it was accepted at %s", phrase.Count(count, "%d change", "%d changes"), showTime(v.Reading.At))
	}
	check.Evidence = []receipt.Evidence{{Source: receipt.FromContent, Detail: say(seen)}}
	return check
}

func describeChange(d compare.Difference) phrase.Phrase {
	size := d.Size()
	switch d.Kind {
	case compare.Missing:
		return phrase.Of("%s removed", size)
	case compare.Extra:
		return phrase.Of("%s added", size)
	case compare.Moved:
		return phrase.Of("%s moved", size)
	case compare.Duplicated:
		return phrase.Of("%s repeated", size)
	case compare.Restructured:
		return phrase.Of("%s rearranged", size)
	}
	return phrase.Of("%s edited", size)
}

// sectionsOf names every section that a change touches.
func sectionsOf(d compare.Difference) phrase.Phrase {
	first, block := d.Place()
	blocks, stored := d.Blocks()
	if len(blocks) == 0 {
		blocks = stored
	}
	names := []string{first}
	for _, b := range blocks {
		if b.Kind == document.Heading {
			names = append(names, b.String())
		}
	}
	var quoted []phrase.Phrase
	for _, name := range slices.Compact(names) {
		if name != "" {
			quoted = append(quoted, phrase.Of("%q", phrase.Excerpt(name, 40)))
		}
	}
	switch {
	case len(quoted) == 0:
		return phrase.Of("block %d", block)
	case len(quoted) == 1:
		return phrase.Of("section %s", quoted[0])
	case len(quoted) > maxSections:
		quoted = append(quoted[:maxSections], phrase.Plain("…"))
	}
	return phrase.Of("sections %s", phrase.List(quoted...))
}
