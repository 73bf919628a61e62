package trial

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
)

// loadText loads a suite from a folder whose name would be a pattern, beside a log called log.json.
func loadText(t *testing.T, text string) (*Suite, error) {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "job [1]")
	check(t, os.Mkdir(folder, 0o755))
	check(t, os.WriteFile(filepath.Join(folder, "log.json"), []byte(`{"calls": []}`), 0o644))
	path := filepath.Join(folder, "suite.yaml")
	check(t, os.WriteFile(path, []byte(text), 0o644))
	return Load(path, Options{Criteria: criteria.Options{Codes: checks.Codes()}})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const opening = "trial: job\nagent: [clerk]\ncriteria: {trace: {changes: []}}\ntools: [{name: read_order}]\n"

func TestAMistakeInASuiteNamesItsLine(t *testing.T) {
	const bare = "trial: job\ncases: [{name: a}]\n"
	for text, want := range map[string]string{
		opening + "cases: []":                         `:5: cases is empty`,
		opening + "cases: [{name: a}]\nrepeat: 0":     `:6: repeat is not valid`,
		opening + "cases: [{name: a}]\ntimeout: 0s":   `:6: a timeout of zero`,
		opening + "cases:\n- name: a\n- name: a":      `:7: the case "a" has the name of an earlier one`,
		opening + "cases: [{name: a, runs: '*.log'}]": `:5: the case "a" has the pattern "*.log", which matches no file`,
		opening + "cases: [{name: a, runs: '.'}]":     `matches no file`,
		opening + "cases: [{name: a, runs: '[a'}]":    `bad pattern`,

		opening + "cases: [{name: a, answers: {read_ordr: {result: 1}}}]":                 `(the nearest there is "read_order")`,
		opening + "cases: [{name: a, answers: {read_order: {status: paid}}}]":             `:5: unknown key "status"`,
		opening + "cases: [{name: a, answers: {read_order: {}}}]":                         `:5: an answer needs exactly one`,
		opening + "cases: [{name: a, answers: {read_order: {result: 1, error: no}}}]":     `:5: an answer needs exactly one`,
		opening + "cases: [{name: a, runs: log.json, answers: {read_order: {error: x}}}]": `would never be given`,
		opening + "cases:\n- name: a\n  criteria:\n    trace: {max_cals: 1}":              `:8: unknown key "max_cals"`,

		bare:                                  `:2: the case "a" has no "runs", and the suite has no "agent"`,
		bare + "agent: [a]":                   `:2: the case "a" has nothing to be judged by`,
		bare + "agent: python3 agent.py":      `:3: agent is of the wrong kind; write a list`,
		bare + "agent: [a, '{{promt}}']":      `:3: {{promt}} stands for nothing in the agent's arguments; the nearest is {{prompt}}`,
		bare + "agent: [a]\ncriteria: c.yaml": `c.yaml: no such file`,

		bare + "agent: [a]\ntools: [{name: a}, {name: a}]":             `:4: two tools are named "a"`,
		bare + "agent: [a]\ntools: [{name: 'read *'}]":                 `:4: "read *" is not a name for a tool`,
		bare + "agent: [a]\ntools: [{name: a, input: {type: string}}]": `:4: the input of "a" cannot be served`,
	} {
		if _, err := loadText(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v\nwant %s", text, err, want)
		}
	}
}

func TestLogsAreFoundBesideTheSuiteOnce(t *testing.T) {
	suite, err := loadText(t, opening+"cases: [{name: a, runs: ['*.json', log.json]}]")
	check(t, err)
	if logs := suite.Cases[0].Logs; len(logs) != 1 || filepath.Base(logs[0]) != "log.json" {
		t.Errorf("got %q", logs)
	}
}

func TestEachCaseGetsASafeFolderOfItsOwn(t *testing.T) {
	suite, err := loadText(t, opening+"cases: [{name: a b}, {name: A/B}, {name: ../..}, {name: 已发货}]")
	check(t, err)
	var folders []string
	for _, c := range suite.Cases {
		folders = append(folders, c.Folder)
	}
	if want := []string{"a-b", "A-B+2", "+3", "已发货"}; !slices.Equal(folders, want) {
		t.Errorf("got %q, want %q", folders, want)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(opening + "cases: [{name: a, criteria: &c {result: {present: x}}}, {name: b, criteria: *c, runs: '*.json'}]")
	f.Add(opening + "cases: [{name: a, answers: {read_order: [{result: {a: [1]}}, {timeout: true}, {error: no}]}}]")
	f.Fuzz(func(t *testing.T, text string) {
		suite, err := loadText(t, text)
		if err != nil {
			return
		}
		for _, c := range suite.Cases {
			if suite.runsOf(c) < 1 || c.Criteria.Digest == "" || !filepath.IsLocal(c.Folder) {
				t.Fatalf("loaded %+v", c)
			}
		}
	})
}
