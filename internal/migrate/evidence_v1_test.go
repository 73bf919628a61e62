package migrate_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"
	"github.com/xeipuuv/gojsonschema"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/ledger/report"
	"github.com/acceptcheck/acceptcheck/internal/migrate"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
	"github.com/acceptcheck/acceptcheck/providers/file"
	"github.com/acceptcheck/acceptcheck/providers/web"
	"github.com/acceptcheck/acceptcheck/schemas"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fixtures returns the files of testdata/v1 that match a pattern. See the README there.
func fixtures(t *testing.T, pattern string, count int) []string {
	t.Helper()
	paths, err := filepath.Glob("testdata/v1/" + pattern)
	if err != nil || len(paths) != count {
		t.Fatalf("%s matches %q, want %d files: %v", pattern, paths, count, err)
	}
	return paths
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return content
}

// newVerifier has no credentials, so it can judge only what was saved.
func newVerifier() *verify.Verifier {
	return &verify.Verifier{Providers: providers.Set{
		Platforms: []providers.Provider{feishu.New(feishu.Config{})},
		Others:    []providers.Provider{web.Provider{}, file.Provider{}},
	}}
}

func replay(t *testing.T, criteria, saved string) verify.Result {
	t.Helper()
	v := newVerifier()
	request, err := v.Load(verify.Options{Criteria: criteria, Evidence: saved})
	check(t, err)
	result, err := v.Verify(t.Context(), request)
	check(t, err)
	return result
}

// judgment is what a receipt decided, without the words, which may change from one release to the next.
type judgment struct {
	Verdict  receipt.Verdict
	Document receipt.Document
	Checks   []string
	Next     []receipt.Action
}

func judgmentOf(r *receipt.Receipt) judgment {
	j := judgment{Verdict: r.Verdict, Document: *r.Document}
	for _, check := range r.Checks {
		j.Checks = append(j.Checks, fmt.Sprintf("%s: %s", check.ID, check.Status))
	}
	for check, finding := range r.Findings() {
		j.Checks = append(j.Checks, fmt.Sprintf("%s.%s: %s", check.ID, finding.Code, finding.Status))
	}
	for _, next := range r.Next {
		j.Next = append(j.Next, next.Action)
	}
	return j
}

func TestVersion1IsJudgedAsItWas(t *testing.T) {
	for _, path := range fixtures(t, "*/*.evidence.json", 4) {
		t.Run(path, func(t *testing.T) {
			t.Chdir(filepath.Dir(path)) // where it was saved, since it names a file by the path that was given
			name := strings.TrimSuffix(filepath.Base(path), ".evidence.json")
			var then receipt.Receipt
			check(t, json.Unmarshal(read(t, name+".receipt.json"), &then))

			now := replay(t, name+".yaml", name+".evidence.json")
			if diff := cmp.Diff(judgmentOf(&then), judgmentOf(now.Receipt)); diff != "" {
				t.Errorf("-then +now:\n%s", diff)
			}

			var upgraded bytes.Buffer
			check(t, newVerifier().WriteEvidence(&upgraded, now))
			savedAgain := filepath.Join(t.TempDir(), "evidence.json")
			check(t, os.WriteFile(savedAgain, upgraded.Bytes(), 0o600))
			again := replay(t, name+".yaml", savedAgain)
			if diff := cmp.Diff(judgmentOf(&then), judgmentOf(again.Receipt)); diff != "" {
				t.Errorf("-then +after saving it in the present version:\n%s", diff)
			}
		})
	}
}

func TestVersion1OpensWhole(t *testing.T) {
	// Each is a place in version 1, and the place where the same value must now be.
	for path, moves := range map[string]map[string]string{
		"wiki/blocked.evidence.json": {
			"now":                               "now",
			"api_calls":                         "api_calls",
			"target.id":                         "documents.0.id",
			"target.address":                    "documents.0.address",
			"target.read_as":                    "documents.0.read_as",
			"document":                          "documents.0.content",
			"meta":                              "documents.0.meta",
			"node.value.token":                  "documents.0.node.value.id",
			"node.value.parent":                 "documents.0.node.value.parent",
			"siblings":                          `children.\*`,
			`parties.kim@example\.com.value.id`: `documents.0.people.kim@example\.com.value.id`,
			"talk.since":                        "messages.feishu.since",
			"talk.chats":                        "messages.feishu.chats",
			"talk.read_by":                      "messages.feishu.read_by",
		},
		"file/rejected.evidence.json": {
			"target.address": "documents.0.address",
			"document":       "documents.0.content",
			"meta":           "documents.0.meta",
			"sources":        "sources",
		},
	} {
		saved := read(t, "testdata/v1/"+path)
		opened, err := migrate.EvidenceV1(saved)
		check(t, err)
		upgraded, err := json.Marshal(opened)
		check(t, err)
		for from, to := range moves {
			was, is := gjson.GetBytes(saved, from), gjson.GetBytes(upgraded, to)
			if !was.Exists() {
				t.Errorf("%s has no %s", path, from)
			}
			if diff := cmp.Diff(was.Value(), is.Value()); diff != "" {
				t.Errorf("%s: -%s +%s\n%s", path, from, to, diff)
			}
		}
	}
}

func TestVersion1KeepsEachReadersRoute(t *testing.T) {
	opened, err := migrate.EvidenceV1(read(t, "testdata/v1/wiki/blocked.evidence.json"))
	check(t, err)
	for reader, want := range map[evidence.Reader]evidence.Route{
		{Who: "lead@example.com", Can: evidence.Edit}: evidence.ByGrant,
		{Who: "kim@example.com", Can: evidence.View}:  evidence.ByGrant,
		{Who: "ola@example.com", Can: evidence.View}:  evidence.ByParentPage,
		{Who: "kim@example.com", Can: evidence.Edit}:  "",
		{Who: "sam@example.com", Can: evidence.View}:  "",
	} {
		got := opened.Documents[0].AccessOf(reader)
		if got.Route != want || len(got.Doubts) > 0 {
			t.Errorf("%+v: got %+v, want %q", reader, got, want)
		}
	}
}

func TestReceiptsOfVersion1AreStillValidAndCounted(t *testing.T) {
	schema, err := schemas.Source("receipt")
	check(t, err)
	var tally report.Tally
	for _, path := range fixtures(t, "*/*.receipt.json", 6) {
		result, err := gojsonschema.Validate(gojsonschema.NewBytesLoader(schema), gojsonschema.NewBytesLoader(read(t, path)))
		check(t, err)
		if !result.Valid() {
			t.Errorf("%s: %v", path, result.Errors())
		}
		check(t, tally.AddPath(t.Context(), path))
	}
	r, err := tally.Report(report.Limits{}, time.UTC)
	check(t, err)
	// The two receipts of the wiki page are of one revision, and so of one delivery.
	if r.Receipts != 6 || r.Errors != 1 || r.Deliveries != 4 {
		t.Errorf("%d receipts, %d errors and %d deliveries", r.Receipts, r.Errors, r.Deliveries)
	}
}
