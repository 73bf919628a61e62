package plan

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

const goal = "plan: p\ngoal: {objective: o, criteria: [{id: fast, text: It is fast}]}\n"

func write(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "plan.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(filepath.Dir(path), "c"), []byte("document: {sections: Risks}"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(path string) (*Plan, error) { return Load(path, new(verify.Verifier), verify.Options{}) }

func TestFaultsAreNamed(t *testing.T) {
	for items, want := range map[string]string{
		"- {id: a, criteria: c, needs: b}\n- {id: b, criteria: c, needs: c}\n- {id: c, criteria: c, needs: b}": ":5: the items form a cycle: b needs c needs b",
		"- {id: a, criteria: c, needs: a}":                               ":4: the items form a cycle: a needs a",
		"- {id: api, criteria: c}\n- {id: b, criteria: c, needs: [apy]}": `:5: "b" needs "apy", which is not an item; the nearest is "api"`,
		"- {id: a, criteria: c, covers: fats}":                           `"a" covers "fats", which is not a criterion of the goal; the nearest is "fast"`,
		"- {id: a, criteria: c}\n- {id: A, criteria: c}":                 `:5: two items are called "a"`,
		"- {id: a, criteria: c, reviewers: x}":                           `the nearest known key is "reviewer"`,
		"- {id: a}":                                                      `lacks "criteria"`,
		"- {id: ' ', criteria: c}":                                       "items.0.id is not valid",
		"- {id: a, criteria: c, reviewer: ' '}":                          "items.0.reviewer is not valid",
	} {
		if _, err := load(write(t, goal+"items:\n"+items)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", items, err, want)
		}
	}
}

func TestHowItIsTypedDoesNotMatter(t *testing.T) {
	clean := write(t, goal+"items: [{id: a, criteria: c}, {id: b, criteria: c, needs: [a], covers: [fast]}]")
	typed := write(t, "\ufeff# Ours\r\n"+strings.ReplaceAll(goal, "\n", "\r\n")+"\r\nItems:\r\n- {ID: A, criteria: c}\r\n- {id: b, criteria: c, Needs: ' A', covers: Fast}\r\n")
	a, errA := load(clean)
	b, errB := load(typed)
	if errA != nil || errB != nil || a.Digest != b.Digest {
		t.Errorf("%v, %v, or the digests differ", errA, errB)
	}
	if !Is(typed) || Is(write(t, "task: plan\ndocument: {title: items}")) || Is("missing.yaml") {
		t.Error("plans are not told from criteria")
	}
}

func TestALabelStaysText(t *testing.T) {
	s := Status{Items: []ItemStatus{{ID: "end", Title: "\"] --> x\nclick x `<b>` 导出", State: Unlocked}}}
	if got, want := s.Mermaid(render.Style{}), `n0["#34;#93; #45;#45;#62; x click x #96;#60;b#62;#96; 导出<br>unlocked"]`; !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}

// Whatever happened, an item is accepted only if its last submission passed, its reviewer's last word was yes to that one, and no input is awaited.
func TestOnlyTheLastWordAccepts(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var events []ledger.Event
		submissions, passed, approved, waits := 0, false, false, 0
		for _, what := range rapid.SliceOf(rapid.SampledFrom([]string{"pass", "fail", "yes", "no", "late yes", "stranger", "block", "resolve"})).Draw(t, "history") {
			event := ledger.Event{Item: "a", By: "Lead"}
			switch what {
			case "pass", "fail":
				submissions, passed, approved = submissions+1, what == "pass", false
				event.Submission = &ledger.Submission{Verdict: map[bool]receipt.Verdict{true: receipt.Accepted, false: receipt.Rejected}[passed]}
			case "yes", "no":
				approved, event.Review = what == "yes", &ledger.Review{Submission: submissions, Accepted: what == "yes"}
			case "late yes":
				event.Review = &ledger.Review{Submission: submissions - 1, Accepted: true}
			case "stranger":
				approved, event.By, event.Review = false, "other", &ledger.Review{Submission: submissions, Accepted: true}
			case "block":
				waits, event.Block = waits+1, &ledger.Block{Awaiting: "input"}
			case "resolve":
				waits, event.Block = max(waits-1, 0), &ledger.Block{Resolved: "input"}
			}
			events = append(events, event)
		}
		state, why := facts{records: recordsOf(events)}.state(&Item{ID: "a", Reviewer: "lead"}, nil)
		if (state == Accepted) != (passed && approved && waits == 0) {
			t.Fatalf("%s: %s", state, why)
		}
	})
}

func FuzzLoad(f *testing.F) {
	f.Add(goal + "items: [{id: b, criteria: c, needs: a}, {id: a, criteria: c, covers: fast}]")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := load(write(t, text))
		if err != nil {
			return
		}
		for i, item := range p.Items {
			for _, need := range item.Needs {
				if !slices.Contains(p.Items[:i], p.byID[need]) {
					t.Errorf("%s comes before %s", item.ID, need)
				}
			}
		}
	})
}
