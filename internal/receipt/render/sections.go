package render

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// Section is the part of a receipt that is about one deliverable, or about the whole task.
type Section struct {
	// Heading is empty where the receipt has one section for everything.
	Heading    string
	Checks     []receipt.Check
	NotChecked []receipt.NotChecked
}

// hasSeveral reports whether a report lists a receipt's deliverables.
func hasSeveral(r *receipt.Receipt) bool { return len(r.Deliverables) > 1 }

// Listed returns the deliverables that get a line of their own: all of several, and none of one.
func (Style) Listed(r *receipt.Receipt) []receipt.Deliverable {
	if !hasSeveral(r) {
		return nil
	}
	return r.Deliverables
}

// Label returns what people know a deliverable by.
func (s Style) Label(d receipt.Deliverable) string {
	if d.Kind == receipt.KindMessage && d.To != "" {
		return s.Sayf("message to %s", d.To)
	}
	if d.Kind == receipt.KindMessage {
		return s.Sayf("message")
	}
	return cmp.Or(d.Title, d.Name)
}

// Address returns where a deliverable is: its link, or else its id.
func (Style) Address(d receipt.Deliverable) string { return cmp.Or(d.URL, d.ID) }

// Sections returns the details to show. Of several deliverables, only the documents that are not accepted
// have any. The checks of the whole task follow, if one of them found something.
func (s Style) Sections(r *receipt.Receipt) []Section {
	if !hasSeveral(r) {
		return []Section{{Checks: r.Checks, NotChecked: r.NotChecked}}
	}
	var sections []Section
	for _, d := range r.Deliverables {
		if d.Kind == receipt.KindDocument && d.Verdict != receipt.Accepted {
			sections = append(sections, sectionOf(r, d.Name, s.Label(d)))
		}
	}
	whole := sectionOf(r, "", s.Sayf("The whole task"))
	whole.Checks = slices.DeleteFunc(whole.Checks, func(c receipt.Check) bool { return len(c.Findings) == 0 })
	if len(whole.Checks)+len(whole.NotChecked) > 0 {
		sections = append(sections, whole)
	}
	return sections
}

func sectionOf(r *receipt.Receipt, deliverable, heading string) Section {
	return Section{
		Heading:    heading,
		Checks:     slices.DeleteFunc(slices.Clone(r.Checks), func(c receipt.Check) bool { return c.Deliverable != deliverable }),
		NotChecked: slices.DeleteFunc(slices.Clone(r.NotChecked), func(n receipt.NotChecked) bool { return n.Deliverable != deliverable }),
	}
}
