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
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

const (
	citingDocument = sceneDoc
	sourceA        = "https://a.test/report"
	sourceB        = "https://b.test/report"
	citedSentence  = "The new gateway served 1200 requests per second."
)

var citedAt = time.Date(2026, 5, 20, 12, 0, 0, 0, time.UTC)

func judgeCiting(t *testing.T, markdown string, want criteria.Citations, in checks.Input, sources evidence.Sources) checks.Result {
	t.Helper()
	parsed, err := markup.Parse(markdown)
	if err != nil {
		t.Fatal(err)
	}
	in.Criteria = criteria.None()
	in.Criteria.Documents, in.Links = []criteria.Document{{Citations: &want}}, []string{citingDocument}
	ref, _ := parsePaper(citingDocument)
	read := &evidence.Document{Ref: ref, Content: evidence.Of(evidence.Snapshot{Document: parsed}, nil)}
	e := &evidence.Evidence{Now: citedAt, Parse: parsePaper, Documents: []*evidence.Document{read}, Sources: sources}
	results := checks.Judge(in, reconcile.Locate(in.Task, hintsWith(parsePaper), e), e).Results
	return results[slices.IndexFunc(results, func(r checks.Result) bool { return r.ID == "citations" })]
}

// citing judges a document's citations, and returns the status followed by the findings' codes.
func citing(t *testing.T, markdown string, want criteria.Citations, in checks.Input, sources evidence.Sources) string {
	t.Helper()
	result := judgeCiting(t, markdown, want, in, sources)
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
		sources := evidence.Sources{Pages: map[string]citedPage{sourceA: c.page}}
		if got := citing(t, body, c.want, checks.Input{}, sources); got != c.result {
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
		rule := criteria.Citations{PublishedWithin: input.Duration(10 * day)}
		sources := evidence.Sources{Pages: map[string]citedPage{sourceA: page}}
		if got := citing(t, sourceA, rule, checks.Input{}, sources); got != want {
			t.Errorf("%+v: got %s", published, got)
		}
		if got := citing(t, sourceA, rule, checks.Input{Again: true}, sources); got != "pass" {
			t.Errorf("%+v, verified again: got %s", published, got)
		}
	}
}

const rewordedSentence = "Each second, the new gateway served 1200 requests."

func TestCitationsSupport(t *testing.T) {
	same, reworded := pageSaying(citedSentence), pageSaying(rewordedSentence)
	contrary := pageSaying("The new gateway served 3400 requests per second.")
	partial := contrary
	partial.Value.Partial = true
	for name, c := range map[string]struct {
		a, b citedPage
		want string
	}{
		"one source is enough": {a: contrary, b: same, want: "pass"},
		"beside an unread one": {a: pageFailing(evidence.Denied), b: same, want: "pass"},
		"neither says it":      {a: contrary, b: contrary, want: "fail unsupported"},
		"one was not read":     {a: contrary, b: pageFailing(evidence.Denied), want: "unknown unreadable"},
		"one has no text":      {a: contrary, b: evidence.Of(evidence.Page{}, nil), want: "unknown unreadable"},
		"one is dead":          {a: contrary, b: pageFailing(evidence.NotFound), want: "fail dead"},
		"one was read in part": {a: contrary, b: partial, want: "unknown undecided"},
		"other words":          {a: reworded, b: contrary, want: "unknown undecided"},
		"no word in common":    {a: pageSaying("The licence of the database has changed."), b: contrary, want: "unknown undecided"},
		"one goes on to deny":  {a: pageSaying(citedSentence + " That is a myth."), b: contrary, want: "unknown undecided"},
	} {
		body := citedSentence + "[1](" + sourceA + ")[2](" + sourceB + ")"
		sources := evidence.Sources{Pages: map[string]citedPage{sourceA: c.a, sourceB: c.b}}
		if got := citing(t, body, criteria.Citations{Supported: true}, checks.Input{}, sources); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

type modelsAnswer = evidence.Fact[evidence.Opinion]

// judgeWithModel judges the cited sentence by one page, and by what a model said of the two.
func judgeWithModel(t *testing.T, page string, answer modelsAnswer) checks.Result {
	t.Helper()
	return judgeCiting(t, citedSentence+"[1]("+sourceA+")", criteria.Citations{Supported: true}, checks.Input{}, evidence.Sources{
		Pages:    map[string]citedPage{sourceA: pageSaying(page)},
		Model:    "judge",
		Opinions: map[string]map[string]modelsAnswer{sourceA: {citedSentence: answer}},
	})
}

func TestCitationsModelCountsOnlyWhereThePageBearsItOut(t *testing.T) {
	const start = "the new gateway served"
	for name, c := range map[string]struct {
		page, quote string
		stance      evidence.Stance
		want        receipt.Status
	}{
		"it agrees":              {page: rewordedSentence, stance: evidence.Supports, quote: rewordedSentence, want: receipt.Pass},
		"it objects":             {page: rewordedSentence, stance: evidence.Contradicts, quote: rewordedSentence, want: receipt.Fail},
		"it cannot tell":         {page: rewordedSentence, stance: evidence.Unclear, quote: rewordedSentence, want: receipt.Unknown},
		"it invents a quote":     {page: rewordedSentence, stance: evidence.Supports, quote: citedSentence, want: receipt.Unknown},
		"it quotes next to none": {page: rewordedSentence, stance: evidence.Supports, quote: "the new", want: receipt.Unknown},
		"it overlooks a figure":  {page: start + " 900 users.", stance: evidence.Supports, quote: start, want: receipt.Unknown},
		"the sentence had failed": {
			page: start + " 3400 requests per second.", stance: evidence.Supports, quote: start, want: receipt.Fail,
		},
	} {
		answer := evidence.Of(evidence.Opinion{Stance: c.stance, Quote: c.quote}, nil)
		if got := judgeWithModel(t, c.page, answer).Status; got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestCitationsAdviceWhenTheModelFails(t *testing.T) {
	for cause, want := range map[evidence.Cause]receipt.Action{evidence.Outage: receipt.Wait, evidence.Misconfigured: receipt.FixSetup} {
		result := judgeWithModel(t, rewordedSentence, evidence.Of(evidence.Opinion{}, &evidence.Problem{Cause: cause}))
		if result.Status != receipt.Unknown || len(result.Findings) != 1 || result.Findings[0].Next.Action != want {
			t.Errorf("%s: got %+v, want unknown and the advice %s", cause, result, want)
		}
	}
}

func TestCitationsListTheMostDoubtfulFirst(t *testing.T) {
	const doubtful = "The new gateway costs 90 euros."
	mark := "[1](" + sourceA + ")\n\n"
	body := strings.Repeat(rewordedSentence+mark, 30) + doubtful + mark
	sources := evidence.Sources{Pages: map[string]citedPage{sourceA: pageSaying(citedSentence)}}
	findings := judgeCiting(t, body, criteria.Citations{Supported: true}, checks.Input{}, sources).Findings
	if len(findings) == 0 || findings[0].Expected != doubtful {
		t.Errorf("the findings do not begin with %q", doubtful)
	}
}

func TestCitationsFromRun(t *testing.T) {
	call := func(tool string, effect run.Effect, args, result string) run.Call {
		quoted, _ := json.Marshal(args)
		return run.Call{Tool: tool, Effect: effect, Outcome: run.OK, Args: quoted, ArgLinks: link.Find(args), ResultLinks: link.Find(result)}
	}
	body := "[a](" + sourceA + ")"
	judgeWith := func(record *run.Record) string {
		return citing(t, body, criteria.Citations{FromRun: true}, checks.Input{Task: reconcile.Task{Run: record}}, evidence.Sources{})
	}
	search := call("web_search", run.Read, "gateways", sourceA)
	write := call("append", run.Write, body, body)
	write.Document, write.Content = citingDocument, body
	readBack := call("read_doc", run.Read, "", body)
	readBack.Document = citingDocument
	failed := call("web_fetch", run.Read, sourceA, "no such page: "+sourceA)
	failed.Outcome = run.Refused
	fromFile := call("append", run.Write, "draft.md", "")
	fromFile.Document, fromFile.Lossy = citingDocument, true
	save, show := call("exec", "", "echo '"+body+"' >d.md", ""), call("exec", "", "cat d.md", body)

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
		"saved and shown":       {[]run.Call{save, show}, "fail not_from_run"},
		"failed fetch":          {[]run.Call{failed}, "fail not_from_run"},
		"searched for":          {[]run.Call{call("web_search", run.Read, sourceA, "no results for "+sourceA)}, "fail not_from_run"},
		"a longer address":      {[]run.Call{call("search", run.Read, "", sourceA+"/2")}, "fail not_from_run"},
		"given to a script":     {[]run.Call{call("exec", "", "python x.py "+sourceA, "")}, "unknown undecided"},
	} {
		record := &run.Record{Stop: run.Completed, Complete: true, Calls: c.calls}
		if got := judgeWith(record); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
	for name, record := range map[string]*run.Record{"no log": nil, "an incomplete log": {Stop: run.Completed, Calls: []run.Call{write}}} {
		if got := judgeWith(record); got != "unknown undecided" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
