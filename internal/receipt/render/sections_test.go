package render

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

func TestFindingsStandUnderTheirDeliverable(t *testing.T) {
	r := receipt.New(receipt.Rejected, "", "v0", time.Time{})
	r.Deliverables = []receipt.Deliverable{
		{Name: "a", Kind: receipt.KindDocument, Title: "Report", Verdict: receipt.Accepted},
		{Name: "b", Kind: receipt.KindDocument, Title: "Report", Verdict: receipt.Rejected},
		{Name: "m", Kind: receipt.KindMessage, To: "Team", Verdict: receipt.Undetermined},
		{Name: "n", Kind: receipt.KindMessage, To: "Ops", Verdict: receipt.Undetermined}, // with nothing to say of it
	}
	r.Checks = []receipt.Check{
		{ID: "target", Deliverable: "a", Status: receipt.Pass},
		{ID: "target", Deliverable: "b", Status: receipt.Pass},
		{ID: "writes", Status: receipt.Fail, Findings: []receipt.Finding{
			{Status: receipt.Pass, Deliverable: "a"},
			{Status: receipt.Fail, Deliverable: "b"},
		}},
		{ID: "actions", Status: receipt.Fail, Findings: []receipt.Finding{
			{Status: receipt.Unknown, Deliverable: "m"},
			{Status: receipt.Fail},
		}},
		{ID: "claims", Status: receipt.Pass},
	}
	var got []string
	for _, section := range (Style{}).Sections(r) {
		got = append(got, section.Heading)
		for _, check := range section.Checks {
			got = append(got, fmt.Sprintf("%s: %s with %d", check.ID, check.Status, len(check.Findings)))
		}
	}
	want := []string{
		"Report (b)", "target: pass with 0", "writes: fail with 1",
		"message to Team", "actions: unknown with 1",
		"The whole task", "writes: pass with 1", "actions: fail with 1",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
