package checks_test

import (
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

const (
	latency   = "## Latency\n\nThe index answers in 300 ms.\n\n"
	faster    = "## Latency\n\nThe index answers in 120 ms.\n\n"
	risks     = "## Risks\n\nThe replica is short of memory.\n\n"
	grid      = "|service|ms|\n|-|-|\n|search|42|\n"
	nextSteps = "## Next\n\nRetire the old index on Thursday.\n\n"
)

var (
	speedsUp    = replacing("300 ms", "120 ms")
	deletesAny  = editing(run.Edit{Operation: run.DeleteText}, "")
	dropsRisks  = editing(run.Edit{Operation: run.DeleteText, Heading: "## Risks"}, "")
	ticks       = editing(run.Edit{Operation: run.Tick, Blocks: "- [ ] Load test"}, "")
	altersGrid  = fromUnseenFile(editing(run.Edit{Operation: run.Alter, Blocks: grid}, ""))
	addsNext    = writing(run.Append, nextSteps)
	addsUnseen  = fromUnseenFile(addsNext)
	runsAScript = run.Call{Tool: "Bash", Args: []byte(`"python3 tidy.py report"`), Outcome: run.OK}
)

func TestGivenDraft(t *testing.T) {
	playScenes(t, "draft", []scene{
		{name: "the same", draft: latency, body: latency, want: "pass"},
		{name: "changed", draft: latency, body: faster, want: "fail changed"},
		{name: "perhaps out of sight", draft: latency + risks, body: latency, change: hidingText, want: "unknown missing"},
		{
			name: "a part hides no lost edit", draft: nextSteps, body: latency + nextSteps, criteria: "document: {draft_mode: part}",
			calls: withCalls(addsNext, speedsUp), want: "fail missing extra",
		},
		{
			name: "a part hides no other lost append", draft: nextSteps, body: latency + nextSteps,
			calls: withCalls(addsNext, writing(run.Append, risks)), want: "fail missing",
		},
		{
			name: "a part hides no refused edit", draft: nextSteps, body: latency + nextSteps, criteria: "document: {draft_mode: part}",
			calls: withCalls(addsNext, ending(run.Refused, deletesAny)), want: "unknown unsettled",
		},
		{name: "a lost part is one finding", draft: nextSteps, body: latency, calls: withCalls(addsNext), want: "fail missing"},
		{name: "a part, since the log only appended", draft: nextSteps, body: latency + nextSteps, calls: withCalls(addsUnseen), want: "pass"},
		{
			name: "whole, since the criteria say so", draft: nextSteps, body: latency + nextSteps,
			criteria: "document: {draft_mode: whole}", calls: withCalls(addsUnseen), want: "fail extra",
		},
		{name: "none", want: "not checked"},
	})
}

func TestDraftOfANewDocument(t *testing.T) {
	made := creating(latency + risks)
	playScenes(t, "draft", []scene{
		{name: "edited", calls: withCalls(made, speedsUp), body: faster + risks, want: "pass"},
		{name: "the edit is lost", calls: withCalls(made, speedsUp), body: latency + risks, want: "fail changed"},
		{name: "the deletion is lost", calls: withCalls(made, dropsRisks), body: latency + risks, want: "fail extra"},
		{name: "an edit hides no lost write", calls: withCalls(made, addsNext, speedsUp), body: faster + risks, want: "fail missing"},
		{name: "an unseen body", calls: withCalls(made, addsUnseen), body: latency + risks + nextSteps, want: "pass"},
		{name: "an unseen body hides no loss", calls: withCalls(made, addsUnseen), body: risks + nextSteps, want: "fail missing"},
		{
			name: "an unseen body explains only its place", calls: withCalls(made, addsUnseen), body: nextSteps + latency + risks,
			want: "unknown extra",
		},
		{name: "only unseen bodies", calls: withCalls(fromUnseenFile(made)), body: latency, want: "not checked"},
		{name: "a deletion without a place may explain a loss", calls: withCalls(made, deletesAny), body: latency, want: "unknown missing"},
		{name: "but not that of later text", calls: withCalls(made, deletesAny, addsNext), body: latency + risks, want: "fail missing"},
		{name: "nor if it was refused", calls: withCalls(made, ending(run.Refused, deletesAny)), body: latency, want: "fail unsettled missing"},
		{name: "a script may explain a loss", calls: withCalls(made, runsAScript), body: latency, want: "unknown missing"},
		{name: "a script may explain more text", calls: withCalls(made, runsAScript), body: latency + risks + nextSteps, want: "unknown extra"},
		{
			name:  "a refused edit is not hidden by another",
			calls: withCalls(made, ending(run.Refused, speedsUp), addsNext), body: latency + risks + nextSteps, want: "fail changed",
		},
		{
			name:  "a refused edit was tried again in other words",
			calls: withCalls(made, ending(run.Refused, replacing("300 ms", "a tenth of a second")), speedsUp), body: faster + risks, want: "pass",
		},
		{
			name:  "a refused unseen body is not hidden by another",
			calls: withCalls(made, ending(run.Refused, addsUnseen), fromUnseenFile(writing(run.Append, "x"))), body: latency + risks,
			want: "unknown unsettled",
		},
		{
			name:  "a refused unseen body was sent again",
			calls: withCalls(made, ending(run.Refused, addsUnseen), addsUnseen), body: latency + risks + nextSteps, want: "pass",
		},
		{
			name:  "a refused edit is not hidden by the same words in another place",
			calls: withCalls(made, ending(run.Refused, replacing("replica", "cache")), replacing("index", "cache")),
			body:  strings.Replace(latency, "index", "cache", 1) + risks, want: "fail changed",
		},
		{
			name:  "one short line under two headings",
			calls: withCalls(creating("# A"), writing(run.Append, "None."), writing(run.Append, "# B"), writing(run.Append, "None.")),
			body:  "# A\n\nNone.\n\n# B", want: "fail missing",
		},
		{
			name:  "a second copy was deleted",
			calls: withCalls(made, ending(run.TimedOut, addsNext), addsNext, editing(run.Edit{Operation: run.DeleteText, Blocks: nextSteps}, "")),
			body:  latency + risks + nextSteps, want: "pass",
		},
		{name: "ticked", calls: withCalls(creating("- [ ] Load test"), ticks), body: "- [x] Load test", want: "pass"},
		{name: "the tick is lost", calls: withCalls(creating("- [ ] Load test"), ticks), body: "- [ ] Load test", want: "fail changed"},
		{name: "an altered table is gone", calls: withCalls(creating(latency+grid), altersGrid), body: latency, want: "unknown missing"},
		{name: "an altered table is as it was", calls: withCalls(creating(grid), altersGrid), body: grid, want: "unknown unsettled"},
		{
			name:  "two pictures are not one sent twice",
			calls: withCalls(made, writing(run.Append, "![](a)"), writing(run.Append, "![](a)")), body: latency + risks + "![](x)\n\n![](y)",
			want: "pass",
		},
	})
}

func TestDraftOfAnOldDocument(t *testing.T) {
	insertsNext := editing(run.Edit{Operation: run.InsertBefore, Heading: "Risks"}, nextSteps)
	relinks := replacing("[notes](https://a.test/old)", "[notes](https://a.test/new)")
	playScenes(t, "draft", []scene{
		{name: "edited", calls: withCalls(speedsUp), body: faster + risks, want: "pass"},
		{name: "the edit is lost", calls: withCalls(speedsUp), body: latency + risks, want: "fail missing extra"},
		{name: "its words stand elsewhere by chance", calls: withCalls(speedsUp), body: latency + "Aim for 120 ms.", want: "fail extra"},
		{name: "the edit was edited", calls: withCalls(speedsUp, replacing("in 120 ms", "at once")), body: "It answers at once.", want: "pass"},
		{name: "underscores were lost", calls: withCalls(replacing("TBD", "See __main__.py")), body: "See main.py", want: "fail missing"},
		{name: "a tick", calls: withCalls(replacing("[ ] Load", "[x] Load")), body: "- [x] Load test", want: "pass"},
		{name: "the tick is lost", calls: withCalls(replacing("[ ] Load", "[x] Load")), body: "- [ ] Load test", want: "fail missing"},
		{name: "a row", calls: withCalls(replacing("| a | 1 |", "| a | 2 |")), body: "|k|v|\n|-|-|\n|a|2|", want: "pass"},
		{name: "a link's target", calls: withCalls(relinks), body: "[notes](https://a.test/new)", want: "pass"},
		{name: "a link's target is as it was", calls: withCalls(relinks), body: "[notes](https://a.test/old)", want: "fail missing"},
		{name: "inserted", calls: withCalls(insertsNext), body: latency + nextSteps + risks, want: "pass"},
		{name: "the insertion is lost", calls: withCalls(insertsNext), body: latency + risks, want: "fail missing"},
		{
			name:  "the insertion landed twice",
			calls: withCalls(ending(run.TimedOut, insertsNext), insertsNext), body: nextSteps + nextSteps + risks, want: "fail duplicated",
		},
		{name: "a section is gone", calls: withCalls(dropsRisks), body: latency + "Risks are low.", want: "pass"},
		{name: "a section is still there", calls: withCalls(dropsRisks), body: latency + risks, want: "fail extra"},
		{name: "the same text stood there before", before: nextSteps, calls: withCalls(addsNext), body: nextSteps + nextSteps, want: "pass"},
		{name: "and hides no lost append", before: nextSteps, calls: withCalls(addsNext), body: nextSteps, want: "fail missing"},
		{name: "a short line like yesterday's", calls: withCalls(writing(run.Append, "All well.")), body: "All well.\n\nAll well.", want: "pass"},
		{
			name: "a row whose old cells stand in others", calls: withCalls(replacing("| a | 1 |", "| a | 2 |")),
			body: "|a|2|\n|-|-|\n|b|1|", want: "pass",
		},
		{name: "an unseen body left no trace", before: latency, calls: withCalls(addsUnseen), body: latency, want: "unknown unsettled"},
		{name: "a colleague added text", before: latency, calls: withCalls(addsNext), body: latency + risks + nextSteps, want: "pass extra"},
		{name: "earlier text is not the draft's", before: latency + risks, calls: withCalls(addsNext), body: risks + nextSteps, want: "pass"},
	})
}

func TestOverwritingItsOwnText(t *testing.T) {
	made, shortens := creating(latency+risks+nextSteps), writing(run.Replace, "Thank you.")
	inLaterRequest := shortens
	inLaterRequest.Request = 1
	playScenes(t, "writes", []scene{
		{name: "by much less", calls: withCalls(made, shortens), body: "Thank you.", want: "unknown overwritten"},
		{name: "as a whole draft says", calls: withCalls(made, shortens), body: "Thank you.", draft: "Thank you.", want: "pass overwritten"},
		{
			name: "in batches, each of which replaced the last", body: nextSteps, want: "unknown overwritten",
			calls: withCalls(creating(""), writing(run.Replace, latency), writing(run.Replace, risks), writing(run.Replace, nextSteps)),
		},
		{name: "when asked to", calls: withCalls(made, inLaterRequest), body: "Thank you.", want: "pass overwritten"},
		{name: "by a part of it", calls: withCalls(made, writing(run.Replace, risks)), body: risks, want: "pass overwritten"},
		{name: "and then writing it again", calls: withCalls(made, shortens, writing(run.Append, made.Content)), want: "pass"},
		{
			name: "with another document of its title left behind", calls: withCalls(made, run.Call{
				Tool: "create", Effect: run.Create, Document: sceneSite + "document/twin", Outcome: run.OK,
			}),
			change: func(_ *checks.Input, e *evidence.Evidence) {
				e.Others = map[string]evidence.Fact[evidence.Meta]{platform + ":twin": evidence.Of(evidence.Meta{Title: "Report"}, nil)}
			},
			want: "fail duplicate_document",
		},
	})
}
