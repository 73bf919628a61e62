package reverify

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

const (
	// maxChanges is how many changes to its body one receipt lists.
	maxChanges = 20
	// maxSections is how many sections one change names, and sectionLength how much of each name is shown.
	maxSections   = 8
	sectionLength = 40
)

// change is one way in which a document differs from what was accepted.
type change struct {
	kind           compare.Kind
	message, where phrase.Phrase
	was, is        string
}

// changes says how the document differs from what was accepted. Whether that matters is for the other checks to say.
func (c *recheck) changes(result verify.Result) receipt.Check {
	printer := c.verifier.Printer
	listed, count := c.findChanges(result)
	findings := []receipt.Finding{}
	for _, each := range listed {
		was, is := printer.Contrast(each.was, each.is)
		findings = append(findings, receipt.Finding{
			Code:     string(each.kind),
			Severity: receipt.SeverityWarning,
			Status:   receipt.Pass,
			Message:  printer.Say(each.message),
			Where:    printer.Say(each.where),
			Expected: was,
			Observed: is,
		})
	}
	seen := phrase.Of("the text is as it was accepted at %s", showTime(c.Reading.At))
	if count > 0 {
		seen = phrase.Of("%s since it was accepted at %s", phrase.Count(count, "%d change", "%d changes"), showTime(c.Reading.At))
	}
	return receipt.Check{
		ID:          "changes",
		Deliverable: result.Outcome.Documents[0].Name,
		Status:      receipt.Pass,
		Advisory:    true,
		Evidence:    []receipt.Evidence{{Source: receipt.FromContent, Detail: printer.Say(seen)}},
		Findings:    findings,
	}
}

// findChanges returns the first changes, and how many there are in all.
func (c *recheck) findChanges(result verify.Result) (listed []change, count int) {
	d := result.Outcome.Documents[0]
	accepted, current := c.texts.Content, d.Read.Content.Value.Document
	if accepted.Title != current.Title {
		message := phrase.Of("the title was changed")
		listed = append(listed, change{kind: compare.Changed, message: message, was: accepted.Title, is: current.Title})
	}
	differences := checks.Changes(accepted, d.Read, result.Evidence).Differences
	differences = slices.DeleteFunc(differences, func(d compare.Difference) bool { return d.Unsure })
	count = len(listed) + len(differences)

	draftCheckQuotes := d.Compared != nil && !d.Part
	for _, difference := range differences[:min(len(differences), maxChanges)] {
		found := change{kind: difference.Kind, message: describeChange(difference), where: sectionsOf(difference)}
		if !draftCheckQuotes {
			found.was, found.is = difference.Texts()
		}
		listed = append(listed, found)
	}
	return listed, count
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
			quoted = append(quoted, phrase.Of("%q", phrase.Excerpt(name, sectionLength)))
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
