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
	"github.com/acceptcheck/acceptcheck/internal/secret"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Limits on the comparisons that are kept, the changes that one receipt lists, and the sections that one change names.
const (
	maxComparisons = 50
	maxChanges     = 20
	maxSections    = 8
)

// digestFindings tells one state of affairs from another, whatever the language and the service's log ids.
func digestFindings(outcome checks.Outcome, secrets *secret.Set) string {
	hash, english := sha256.New(), phrase.Printer{Secrets: secrets}
	for _, check := range outcome.Results {
		for _, f := range check.Findings {
			if check.Advisory || f.Status == receipt.Pass {
				continue
			}
			fmt.Fprintln(hash, check.ID, f.Code, f.Status)
			if f.Status != receipt.Fail {
				continue
			}
			expected, observed := english.Contrast(f.Expected, f.Observed)
			fmt.Fprintln(hash, english.Say(f.Message), english.Say(f.Where), expected)
			if check.ID != "target" { // there it is the service's own word
				fmt.Fprintln(hash, observed)
			}
		}
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

// describe adds to a receipt what only the ledger knows: the document's past.
func (c *recheck) describe(result verify.Result, look ledger.Look) *Drift {
	r, printer, wasRead := result.Receipt, c.verifier.Printer, contentOf(result).Known()
	drift := &Drift{Receipt: r, New: differs(look, c.Last), FirstSeen: look.Since}
	r.Intent, r.Document.URL = c.Intent, cmp.Or(c.Document.URL, r.Document.URL)
	summary, age := phrase.Plain(r.Summary), phrase.Of("This is new since the last look.")
	if !drift.New {
		age = phrase.Of("This was first seen at %s.", showTime(look.Since))
	}
	if wasRead {
		r.Checks = append(r.Checks, c.changes(result))
	}
	if r.Document.Title == "" {
		r.Document.Title = c.Last.Reading.Title
		summary = phrase.Of("%q: %s", phrase.Excerpt(c.Name(), 80), summary)
	}
	r.Summary = receipt.Sendable(printer.Say(phrase.Sentences(summary, age)))
	r.NotChecked = c.reword(r.NotChecked, wasRead)
	listed := &r.Deliverables[0]
	listed.URL, listed.Title = r.Document.URL, r.Document.Title
	if !c.Comparisons || listed.Comparison != nil && c.compared.Add(1) > maxComparisons {
		listed.Comparison = nil
	}
	r.HideIn(printer.Hide)
	return drift
}

// reword mends the reasons for what was not checked, which speak of flags that nobody gave this time.
func (c *recheck) reword(omitted []receipt.NotChecked, wasRead bool) []receipt.NotChecked {
	omitted = slices.DeleteFunc(omitted, func(n receipt.NotChecked) bool { return n.ID == "access" && len(c.wanted().Readers) == 0 })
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

// changes says how the document differs from what was accepted. Whether that matters is for the other checks to say.
func (c *recheck) changes(result verify.Result) receipt.Check {
	say, d := c.verifier.Printer.Say, result.Outcome.Documents[0]
	check := receipt.Check{ID: "changes", Deliverable: d.Name, Status: receipt.Pass, Advisory: true, Findings: []receipt.Finding{}}
	add := func(code compare.Kind, message, where phrase.Phrase, was, is string) {
		was, is = c.verifier.Printer.Contrast(was, is)
		check.Findings = append(check.Findings, receipt.Finding{
			Code: string(code), Severity: receipt.SeverityWarning, Status: receipt.Pass,
			Message: say(message), Where: say(where), Expected: was, Observed: is,
		})
	}
	accepted, current := c.texts.Content, d.Read.Content.Value.Document
	if accepted.Title != current.Title {
		add(compare.Changed, phrase.Of("the title was changed"), phrase.Phrase{}, accepted.Title, current.Title)
	}
	options := compare.Options{Losses: d.Read.Losses, Identify: result.Evidence.Identify}
	differences := compare.Documents(accepted, current, options).Differences
	differences = slices.DeleteFunc(differences, func(d compare.Difference) bool { return d.Unsure })
	count := len(check.Findings) + len(differences)
	for _, diff := range differences[:min(len(differences), maxChanges)] {
		var was, is string
		if d.Compared == nil || d.Part { // else the draft check quotes it
			was, is = diff.Texts()
		}
		add(diff.Kind, describeChange(diff), sectionsOf(diff), was, is)
	}

	seen := phrase.Of("the text is as it was accepted at %s", showTime(c.Reading.At))
	if count > 0 {
		seen = phrase.Of("%s since it was accepted at %s", phrase.Count(count, "%d change", "%d changes"), showTime(c.Reading.At))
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
