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
	switch {
	case d.Kind != receipt.KindMessage:
		return cmp.Or(d.Title, d.Name)
	case d.To == "":
		return s.Sayf("message")
	}
	return s.Sayf("message to %s", cmp.Or(d.ToName, d.To))
}

// Address returns where a deliverable is: its link, or else its id.
// A message's id is of no use to people, so it is shown only to tell two messages apart.
func (s Style) Address(r *receipt.Receipt, d receipt.Deliverable) string {
	if d.Kind == receipt.KindMessage && !s.hasNamesake(r, d) {
		return d.URL
	}
	return cmp.Or(d.URL, d.ID)
}

// hasNamesake reports whether another deliverable has the same label.
func (s Style) hasNamesake(r *receipt.Receipt, d receipt.Deliverable) bool {
	label := s.Label(d)
	return slices.ContainsFunc(r.Deliverables, func(other receipt.Deliverable) bool { return other.Name != d.Name && s.Label(other) == label })
}

// Sections returns the details to show.
//
// Of several deliverables, each one that is not accepted gets a section. That holds its own checks, and what the
// checks of the whole task found about it. A last section holds their other findings, if there are any.
func (s Style) Sections(r *receipt.Receipt) []Section {
	if !hasSeveral(r) {
		return []Section{{Checks: r.Checks, NotChecked: r.NotChecked}}
	}
	var sections []Section
	hasSection := map[string]bool{}
	for _, d := range r.Deliverables {
		if d.Verdict == receipt.Accepted {
			continue
		}
		hasSection[d.Name] = true
		own := slices.DeleteFunc(slices.Clone(r.Checks), func(c receipt.Check) bool { return c.Deliverable != d.Name })
		ofTask := taskChecks(r, func(f receipt.Finding) bool { return f.Deliverable == d.Name })
		sections = append(sections, Section{Heading: s.heading(r, d), Checks: append(own, ofTask...), NotChecked: notChecked(r, d.Name)})
	}
	rest := taskChecks(r, func(f receipt.Finding) bool { return !hasSection[f.Deliverable] })
	sections = append(sections, Section{Heading: s.Sayf("The whole task"), Checks: rest, NotChecked: notChecked(r, "")})
	return slices.DeleteFunc(sections, Section.isEmpty)
}

func (s Section) isEmpty() bool { return len(s.Checks) == 0 && len(s.NotChecked) == 0 }

// heading is a deliverable's label, with its name if another has the same label.
func (s Style) heading(r *receipt.Receipt, d receipt.Deliverable) string {
	label := s.Label(d)
	if s.hasNamesake(r, d) {
		return s.Sayf("%s (%s)", label, d.Name)
	}
	return label
}

// taskChecks returns the checks of the whole task that have a wanted finding. Each is as it would be with only those.
func taskChecks(r *receipt.Receipt, isWanted func(receipt.Finding) bool) []receipt.Check {
	var narrowed []receipt.Check
	for _, check := range r.Checks {
		if check.Deliverable != "" {
			continue
		}
		check.Findings = slices.DeleteFunc(slices.Clone(check.Findings), func(f receipt.Finding) bool { return !isWanted(f) })
		check.Status = receipt.Pass
		for _, finding := range check.Findings {
			check.Status = receipt.Worse(check.Status, finding.Status)
		}
		if len(check.Findings) > 0 {
			narrowed = append(narrowed, check)
		}
	}
	return narrowed
}

func notChecked(r *receipt.Receipt, deliverable string) []receipt.NotChecked {
	return slices.DeleteFunc(slices.Clone(r.NotChecked), func(n receipt.NotChecked) bool { return n.Deliverable != deliverable })
}
