package checks_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

const (
	citingDocument = "https://acme.feishu.cn/docx/Citing000000000000000000001"
	sourceA        = "https://a.test/report"
	sourceB        = "https://b.test/report"
	citedSentence  = "The new gateway served 1200 requests per second."
)

var citedAt = time.Date(2026, 5, 20, 12, 0, 0, 0, time.UTC)

// citing judges a document's citations, and returns the status followed by the findings' codes.
func citing(t *testing.T, markdown string, want criteria.Citations, in checks.Input, sources evidence.Sources) string {
	t.Helper()
	parsed, err := markup.Parse(markdown)
	if err != nil {
		t.Fatal(err)
	}
	in.Criteria = criteria.None()
	in.Criteria.Document.Citations = &want
	results := checks.Judge(in, &evidence.Evidence{
		Now: citedAt, Target: evidence.Target{Provider: evidence.File, Address: citingDocument},
		Document: evidence.Of(evidence.Snapshot{Document: parsed}, nil), Sources: sources,
	}).Results
	result := results[slices.IndexFunc(results, func(r checks.Result) bool { return r.ID == "citations" })]
	summary := string(result.Status)
	for _, finding := range result.Findings {
		summary += " " + finding.Code
	}
	return summary
}

type citedPage = evidence.Fact[evidence.Page]

func pageSaying(text string) citedPage {
	return evidence.Of(evidence.Page{Text: evidence.Of(text, nil)}, nil)
}

func pageFailing(cause evidence.Cause) citedPage {
	return evidence.Of(evidence.Page{}, &evidence.Problem{Cause: cause})
}

func TestCitationsCountAndOpen(t *testing.T) {
	body := "[a](" + sourceA + ") [again](" + sourceA + "#top)"
	for _, c := range []struct {
		want   criteria.Citations
		page   citedPage
		result string
	}{
		{criteria.Citations{Min: 1}, citedPage{}, "pass"},
		{criteria.Citations{Min: 2}, citedPage{}, "fail missing"},
		{criteria.Citations{Reachable: true}, evidence.Of(evidence.Page{}, nil), "pass"},
		{criteria.Citations{Reachable: true}, pageFailing(evidence.NotFound), "fail dead"},
		{criteria.Citations{Reachable: true}, pageFailing(evidence.Denied), "unknown unreadable"},
		{criteria.Citations{Reachable: true}, citedPage{}, "unknown unreadable"},
		{criteria.Citations{Supported: true}, pageSaying("a"), "unknown undecided"},
	} {
		if got := citing(t, body, c.want, checks.Input{}, evidence.Sources{Pages: map[string]citedPage{sourceA: c.page}}); got != c.result {
			t.Errorf("%+v, %+v: got %s", c.want, c.page, got)
		}
	}
}

func TestCitationsAge(t *testing.T) {
	const day = 24 * time.Hour
	for published, want := range map[evidence.Date]string{
		{At: citedAt.Add(-9 * day)}:                 "pass",
		{At: citedAt.Add(-11 * day)}:                "fail stale",
		{At: citedAt.Add(-11 * day), DayOnly: true}: "unknown undecided",
		{At: citedAt.Add(-12 * day), DayOnly: true}: "fail stale",
		{At: citedAt.Add(9 * day)}:                  "unknown undecided",
		{}:                                          "unknown undecided",
	} {
		page := pageSaying("text")
		page.Value.Published = published
		rule, sources := criteria.Citations{PublishedWithin: input.Duration(10 * day)}, evidence.Sources{Pages: map[string]citedPage{sourceA: page}}
		if got := citing(t, sourceA, rule, checks.Input{}, sources); got != want {
			t.Errorf("%+v: got %s", published, got)
		}
		if got := citing(t, sourceA, rule, checks.Input{Again: true}, sources); got != "pass" {
			t.Errorf("%+v, verified again: got %s", published, got)
		}
	}
}

func TestCitationsSupport(t *testing.T) {
	const reworded = "Each second, the new gateway served 1200 requests."
	same, near, foreign := pageSaying(citedSentence), pageSaying(reworded), pageSaying("The new gateway served 3400 requests per second.")
	partial := foreign
	partial.Value.Partial = true
	says := func(stance evidence.Stance, quote string) evidence.Fact[evidence.Opinion] {
		return evidence.Of(evidence.Opinion{Stance: stance, Quote: quote}, nil)
	}
	for name, c := range map[string]struct {
		a, b    citedPage
		opinion evidence.Fact[evidence.Opinion]
		want    string
	}{
		"one source is enough":     {a: foreign, b: same, want: "pass"},
		"beside an unread one":     {a: pageFailing(evidence.Denied), b: same, want: "pass"},
		"neither says it":          {a: foreign, b: foreign, want: "fail unsupported"},
		"one was not read":         {a: foreign, b: pageFailing(evidence.Denied), want: "unknown unreadable"},
		"one has no text":          {a: foreign, b: evidence.Of(evidence.Page{}, nil), want: "unknown unreadable"},
		"one is dead":              {a: foreign, b: pageFailing(evidence.NotFound), want: "fail dead"},
		"one was read in part":     {a: foreign, b: partial, want: "unknown undecided"},
		"other words":              {a: near, b: foreign, want: "unknown undecided"},
		"the model agrees":         {near, foreign, says(evidence.Supports, reworded), "pass"},
		"the model objects":        {near, foreign, says(evidence.Contradicts, reworded), "fail unsupported"},
		"the model cannot tell":    {near, foreign, says(evidence.Unclear, reworded), "unknown undecided"},
		"it invents a quote":       {near, foreign, says(evidence.Supports, citedSentence), "unknown undecided"},
		"it quotes next to none":   {near, foreign, says(evidence.Supports, "the new"), "unknown undecided"},
		"it overlooks a figure":    {pageSaying(strings.Replace(reworded, "1200", "900", 1)), foreign, says(evidence.Supports, "the new gateway served"), "unknown undecided"},
		"it fails":                 {near, foreign, evidence.Of(evidence.Opinion{}, &evidence.Problem{Cause: evidence.Outage}), "unknown undecided"},
		"it cannot undo a failure": {foreign, foreign, says(evidence.Supports, "the new gateway served"), "fail unsupported"},
	} {
		got := citing(t, citedSentence+"[1]("+sourceA+")[2]("+sourceB+")", criteria.Citations{Supported: true}, checks.Input{}, evidence.Sources{
			Pages: map[string]citedPage{sourceA: c.a, sourceB: c.b}, Model: "judge",
			Opinions: map[string]map[string]evidence.Fact[evidence.Opinion]{sourceA: {citedSentence: c.opinion}},
		})
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestCitationsFromRun(t *testing.T) {
	call := func(tool string, effect run.Effect, args, result string) run.Call {
		quoted, _ := json.Marshal(args)
		return run.Call{Tool: tool, Effect: effect, Outcome: run.OK, Args: quoted, ArgLinks: link.Find(args), ResultLinks: link.Find(result)}
	}
	body := "[a](" + sourceA + ")"
	search, write, readBack := call("web_search", run.Read, "gateways", sourceA), call("append", run.Write, body, body), call("read_doc", run.Read, "", body)
	write.Document, write.Content, readBack.Document = citingDocument, body, citingDocument
	failed, fromFile := call("web_fetch", run.Read, sourceA, "no such page: "+sourceA), call("append", run.Write, "draft.md", "")
	failed.Outcome, fromFile.Document, fromFile.Lossy = run.Refused, citingDocument, true

	for name, c := range map[string]struct {
		calls []run.Call
		want  string
	}{
		"returned by a search":  {[]run.Call{search, write}, "pass"},
		"found after writing":   {[]run.Call{write, search}, "pass"},
		"spelt otherwise":       {[]run.Call{call("search", run.Read, "", "见 http://www.a.test/report/?utm_source=x")}, "pass"},
		"run into Chinese":      {[]run.Call{call("search", run.Read, "", sourceA+"上写着")}, "pass"},
		"fetched":               {[]run.Call{call("web_fetch", run.Read, sourceA, "")}, "pass"},
		"fetched in a shell":    {[]run.Call{call("exec", "", "curl -s "+sourceA, "")}, "pass"},
		"there before the run":  {[]run.Call{readBack, write}, "pass"},
		"only written":          {[]run.Call{write}, "fail not_from_run"},
		"read back":             {[]run.Call{write, readBack}, "fail not_from_run"},
		"read back from a file": {[]run.Call{fromFile, readBack}, "fail not_from_run"},
		"saved and shown":       {[]run.Call{call("exec", "", "echo '"+body+"' >d.md", ""), call("exec", "", "cat d.md", body)}, "fail not_from_run"},
		"failed fetch":          {[]run.Call{failed}, "fail not_from_run"},
		"searched for":          {[]run.Call{call("web_search", run.Read, sourceA, "no results for "+sourceA)}, "fail not_from_run"},
		"a longer address":      {[]run.Call{call("search", run.Read, "", sourceA+"/2")}, "fail not_from_run"},
		"given to a script":     {[]run.Call{call("exec", "", "python x.py "+sourceA, "")}, "unknown undecided"},
	} {
		record := &run.Record{Stop: run.Completed, Complete: true, Calls: c.calls}
		if got := citing(t, body, criteria.Citations{FromRun: true}, checks.Input{Run: record}, evidence.Sources{}); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
	for name, record := range map[string]*run.Record{"no log": nil, "an incomplete log": {Stop: run.Completed, Calls: []run.Call{write}}} {
		if got := citing(t, body, criteria.Citations{FromRun: true}, checks.Input{Run: record}, evidence.Sources{}); got != "unknown undecided" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
