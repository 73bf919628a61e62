package plan

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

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

// writeItems writes a plan whose items stand one to a line, from line 4.
func writeItems(t *testing.T, items ...string) string {
	return write(t, goal+"items:\n- "+strings.Join(items, "\n- "))
}

func TestFaultsAreNamed(t *testing.T) {
	for want, items := range map[string][]string{
		":5: the items form a cycle: b needs c needs b": {
			"{id: a, criteria: c, needs: b}", "{id: b, criteria: c, needs: c}", "{id: c, criteria: c, needs: b}",
		},
		`:5: "b" needs "apy", which is not an item; the nearest is "api"`: {
			"{id: api, criteria: c}", "{id: b, criteria: c, needs: [apy]}",
		},
		`"a" covers "fats", which is not a criterion of the goal; the nearest is "fast"`: {
			"{id: a, criteria: c, covers: fats}",
		},
		":4: the items form a cycle: a needs a":              {"{id: a, criteria: c, needs: a}"},
		`:5: two items are called "a"`:                       {"{id: a, criteria: c}", "{id: A, criteria: c}"},
		`the nearest known key is "reviewer"`:                {"{id: a, criteria: c, reviewers: x}"},
		`lacks "key"`:                                        {"{id: a, reviewer: {name: lead}}"},
		`:4: the key of lead: this is not an SSH public key`: {"{id: a, reviewer: {name: lead, key: lead.pub}}"},
		"items.0.id is not valid":                            {"{id: ' ', criteria: c}"},
		"items.0.reviewer is not valid":                      {"{id: a, criteria: c, reviewer: ' '}"},
	} {
		_, err := load(writeItems(t, items...))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", items, err, want)
		}
	}
}

func TestDigestIsTheOneThatLedgersHold(t *testing.T) {
	const digest = "sha256:62344b1b6101cf5dcf47ddb57625dc8028550a349d4fcf34c59f046ad0e13831"
	clean := goal + "items: [{id: a, criteria: c}, {id: b, criteria: c, needs: [a], covers: [fast]}]"
	typed := "\ufeff# Ours\n" + goal + "\nItems:\n- {ID: A, criteria: c}\n- {id: b, criteria: c, Needs: ' A', covers: Fast}\n"
	for _, text := range []string{clean, strings.ReplaceAll(typed, "\n", "\r\n")} {
		p, err := load(write(t, text))
		if err != nil || p.Digest != digest {
			t.Errorf("%q gives %+v, %v", text, p, err)
		}
	}
}

func TestPlansAreToldFromCriteria(t *testing.T) {
	for text, want := range map[string]bool{
		goal:                                   true,
		"\ufeffItems: []\r\n":                  true,
		"task: plan\ndocument: {title: items}": false,
		"[plan, goal]":                         false,
	} {
		if got := Is(write(t, text)); got != want {
			t.Errorf("Is(%q) = %t", text, got)
		}
	}
	if Is("missing.yaml") {
		t.Error("a file that is not there is a plan")
	}
}

func TestMermaidLabelStaysText(t *testing.T) {
	s := Status{Items: []ItemStatus{{ID: "end", Title: "\"] --> x\nclick x `<b>` 导出", State: Unlocked}}}
	const want = `n0["#34;#93; #45;#45;#62; x click x #96;#60;b#62;#96; 导出<br>unlocked"]`
	if got := s.Mermaid(render.Style{}); !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(goal + "items: [{id: b, criteria: c, needs: a}, {id: a, criteria: c, covers: fast}]")
	f.Add(goal + "items: [{id: a, reviewer: {name: lead, key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI" + strings.Repeat("A", 43) + "}}]")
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
