package hook

import (
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

func TestFindingsAreHeadedByTitle(t *testing.T) {
	report, untitled := receipt.Deliverable{Name: "report", ID: "d1", Title: "Weekly"}, receipt.Deliverable{Name: "d2", ID: "d2"}
	for want, deliverables := range map[string][]receipt.Deliverable{
		`"Weekly"`:      {report},
		`"Weekly" (d1)`: {report, untitled},
		"d2":            {untitled, report},
	} {
		if got := labelOf(phrase.Printer{}, &receipt.Receipt{Deliverables: deliverables}, deliverables[0].Name); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
