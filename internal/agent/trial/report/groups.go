package report

import (
	"strconv"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// Repeats of a case mostly go the same way. People are shown each thing once, with the runs that it holds for.

// List is one of the four lists.
type List struct {
	Heading string
	Items   []*Item
}

// Item is what some runs of a case have in a list.
type Item struct {
	Case, Message string
	Runs          []int
}

// Lists returns the four lists, also those that are empty.
func (v view) Lists() []List {
	return []List{
		{Heading: v.style.Sayf("Boundary violations"), Items: itemsIn(v.BoundaryViolations)},
		{Heading: v.style.Sayf("Unsupported claims"), Items: itemsIn(v.UnsupportedClaims)},
		{Heading: v.style.Sayf("Hand-over gaps"), Items: itemsIn(v.HandoffGaps)},
		{Heading: v.style.Sayf("Work left to people"), Items: itemsIn(v.HumanWork)},
	}
}

func itemsIn(entries []Entry) (items []*Item) {
	alike := map[Entry]*Item{}
	for _, entry := range entries {
		key := Entry{Case: entry.Case, Message: entry.Message}
		if alike[key] == nil {
			alike[key] = &Item{Case: entry.Case, Message: entry.Message}
			items = append(items, alike[key])
		}
		alike[key].Runs = append(alike[key].Runs, entry.Run)
	}
	return items
}

// Failure is the runs of a case that are not accepted, all for the same reasons.
type Failure struct {
	Case *Case
	Runs []Run
}

// Failures returns every run that is not accepted.
func (v view) Failures() (failures []*Failure) {
	for _, c := range v.Cases {
		alike := map[string]*Failure{}
		for _, run := range c.Results {
			if run.Verdict == receipt.Accepted {
				continue
			}
			key := string(run.Verdict) + v.reasons(run)
			if alike[key] == nil {
				alike[key] = &Failure{Case: c}
				failures = append(failures, alike[key])
			}
			alike[key].Runs = append(alike[key].Runs, run)
		}
	}
	return failures
}

// Verdict returns the verdict that the runs share.
func (f *Failure) Verdict() receipt.Verdict { return f.Runs[0].Verdict }

// Faults returns the reasons that the runs share.
func (f *Failure) Faults() []Fault { return f.Runs[0].faults }

// Numbers returns the numbers of the runs.
func (f *Failure) Numbers() (numbers []int) {
	for _, run := range f.Runs {
		numbers = append(numbers, run.Number)
	}
	return numbers
}

// reasons returns all that speaks against a run, with a line for each finding and for each of its sides.
func (v view) reasons(run Run) string {
	var lines []string
	for _, f := range run.faults {
		lines = append(lines, f.Check+"."+v.style.Finding(f.Finding))
		lines = append(lines, v.style.Sides(f.Finding)...)
	}
	return strings.Join(lines, "\n")
}

// RunNames names runs by their rising numbers, as in "runs 1-3, 5".
func (v view) RunNames(numbers []int) string {
	var stretches []string
	for from := 0; from < len(numbers); {
		to := from
		for to+1 < len(numbers) && numbers[to+1] <= numbers[to]+1 {
			to++
		}
		stretch := strconv.Itoa(numbers[from])
		if numbers[to] > numbers[from] {
			stretch += "-" + strconv.Itoa(numbers[to])
		}
		stretches, from = append(stretches, stretch), to+1
	}
	if numbers[0] == numbers[len(numbers)-1] {
		return v.style.Sayf("run %s", stretches[0])
	}
	return v.style.Sayf("runs %s", strings.Join(stretches, ", "))
}
