package checks_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// The scenes play on a platform that does not exist, with no service behind it.
const (
	platform  = "paper"
	sceneSite = "https://paper.test/"
	sceneDoc  = sceneSite + "document/report"
	sceneKey  = platform + ":report"
)

var (
	sceneNow   = time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)
	sceneBegan = sceneNow.Add(-time.Hour)
	outage     = &evidence.Problem{Cause: evidence.Outage}
)

func parsePaper(address string) (evidence.Ref, bool) {
	path, isOurs := strings.CutPrefix(address, sceneSite)
	if !isOurs {
		return evidence.Ref{}, false
	}
	kind, id, _ := strings.Cut(path, "/")
	return evidence.Ref{Provider: platform, Kind: evidence.Kind(kind), ID: id}, true
}

// scene is one old document as it was read back, and what the user brought.
type scene struct {
	name string
	// body, draft and before are Markdown. before is the text of a snapshot.
	body, draft, before string
	criteria            string
	calls               []run.Call
	// change alters the rest, once it is built.
	change func(*checks.Input, *evidence.Evidence)
	// want is a check's status and then its findings' codes, or "not checked", or "" if it does not apply.
	want string
}

// failer is what both kinds of test can fail by.
type failer interface {
	Helper()
	Fatal(args ...any)
}

func parseMarkdown(t failer, markdown string) document.Document {
	t.Helper()
	parsed, err := markup.Parse(markdown)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func snapshotOf(t failer, markdown, revision string) evidence.Fact[evidence.Snapshot] {
	snapshot := evidence.Snapshot{Document: parseMarkdown(t, markdown), Revision: revision}
	snapshot.Title = "Report"
	return evidence.Of(snapshot, nil)
}

func (s scene) judge(t failer) checks.Outcome {
	t.Helper()
	wanted, err := criteria.Restore(s.criteria, "sha256:01", parsePaper)
	if err != nil {
		t.Fatal(err)
	}
	in := checks.Input{Task: reconcile.Task{Criteria: wanted, Links: []string{sceneDoc}, Messenger: platform}}
	if s.draft != "" {
		in.Draft = new(parseMarkdown(t, s.draft))
	}
	if s.calls != nil {
		in.Run = &run.Record{Stop: run.Completed, Complete: true, StartedAt: sceneBegan, Modified: sceneBegan, Calls: s.calls}
	}
	ref, _ := parsePaper(sceneDoc)
	e := &evidence.Evidence{Now: sceneNow, Parse: parsePaper, Documents: []*evidence.Document{{
		Ref: ref, ID: ref.ID, ReadAs: "app", Losses: document.Converted, Content: snapshotOf(t, cmp.Or(s.body, "Some text."), "9"),
		Meta: evidence.Of(evidence.Meta{Owner: "kim", Created: sceneNow.AddDate(0, -1, 0), Modified: sceneBegan.Add(time.Minute)}, nil),
	}}}
	if s.before != "" {
		e.Earlier.Snapshots = map[string]evidence.Fact[evidence.Snapshot]{sceneKey: snapshotOf(t, s.before, "7")}
	}
	if s.change != nil {
		s.change(&in, e)
	}
	return checks.Judge(in, reconcile.Locate(in.Task, hintsWith(parsePaper), e), e)
}

// outcomeOf says how a check came out, in the form of [scene.want].
func outcomeOf(outcome checks.Outcome, id string) string {
	if results := outcome.Of(id); len(results) > 0 {
		said := string(results[0].Status)
		for _, finding := range results[0].Findings {
			said += " " + finding.Code
		}
		return said
	}
	if slices.ContainsFunc(outcome.NotChecked, func(o checks.Omission) bool { return o.ID == id }) {
		return "not checked"
	}
	return ""
}

func explainOutcome(outcome checks.Outcome) (said string) {
	for _, result := range outcome.Results {
		for _, f := range result.Findings {
			said += fmt.Sprintf("\n%s %s: %s (%q, %q)", result.ID, f.Status, f.Message, f.Expected, f.Observed)
		}
	}
	return said
}

func playScenes(t *testing.T, id string, scenes []scene) {
	t.Helper()
	for _, s := range scenes {
		t.Run(s.name, func(t *testing.T) {
			outcome := s.judge(t)
			if got := outcomeOf(outcome, id); got != s.want {
				t.Errorf("%s is %q, want %q%s", id, got, s.want, explainOutcome(outcome))
			}
		})
	}
}

// onDocument changes what was read of the scene's document.
func onDocument(change func(*evidence.Document)) func(*checks.Input, *evidence.Evidence) {
	return func(_ *checks.Input, e *evidence.Evidence) { change(e.Documents[0]) }
}

func withCalls(calls ...run.Call) []run.Call { return calls }

func creating(content string) run.Call {
	return run.Call{Tool: "create", Effect: run.Create, Document: sceneDoc, Content: content, Outcome: run.OK}
}

func writing(mode run.Mode, content string) run.Call {
	return run.Call{Tool: "write", Effect: run.Write, Mode: mode, Document: sceneDoc, Content: content, Outcome: run.OK}
}

func editing(edit run.Edit, content string) run.Call {
	call := writing(run.InPlace, content)
	call.Edit = &edit
	return call
}

func replacing(old, content string) run.Call {
	return editing(run.Edit{Operation: run.ReplaceText, Text: old}, content)
}

func ending(outcome run.Outcome, call run.Call) run.Call {
	call.Outcome = outcome
	return call
}

// fromUnseenFile is a call whose body the log does not hold.
func fromUnseenFile(call run.Call) run.Call {
	call.Content, call.Lossy, call.Args = "", true, []byte(fmt.Sprintf("%q", call.Content))
	return call
}

// hintsWith returns hints in which any address that starts with "table:" names records.
func hintsWith(parse evidence.Parser) reconcile.Hints {
	return reconcile.Hints{ParseGiven: parse, ParseRecords: parseTable, ParseGivenRecords: parseTable}
}

func parseTable(address string) (evidence.Ref, bool) {
	id, ok := strings.CutPrefix(address, "table:")
	kind := evidence.KindTable
	if strings.HasPrefix(id, "tasks") {
		kind = evidence.KindTasks
	}
	return evidence.Ref{Provider: "paper", Kind: kind, ID: id}, ok
}
