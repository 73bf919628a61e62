package checks_test

import (
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

const (
	page     = latency + risks
	keepsAll = "document: {keeps: all}"
)

func TestPreservedAfterEdits(t *testing.T) {
	const table = "|service|ms|\n|-|-|\n|search|300 ms|\n|suggest|18|\n"
	byColleague := onDocument(func(d *evidence.Document) { d.EditedByOther = true })
	playScenes(t, "preserved", []scene{
		{name: "appended", before: page, calls: withCalls(addsNext), body: page + nextSteps, want: "pass"},
		{name: "a section is lost", before: page, calls: withCalls(addsNext), body: latency + nextSteps, want: "fail lost"},
		{name: "a figure is changed", before: page, calls: withCalls(addsNext), body: faster + risks + nextSteps, want: "fail lost"},
		{name: "as a call asked", before: page, calls: withCalls(speedsUp, dropsRisks), body: faster, want: "pass"},
		{
			name: "more than it asked", before: latency, calls: withCalls(speedsUp), body: "## Latency\n\nThe cache answers in 120 ms.",
			want: "fail lost",
		},
		{name: "an edit that is lost loses nothing", before: page, calls: withCalls(speedsUp), body: page, want: "pass"},
		{name: "another row is lost", before: table, calls: withCalls(speedsUp), body: "|service|ms|\n|-|-|\n|search|120 ms|", want: "fail lost"},
		{
			name: "every block was deleted", before: page, body: nextSteps, want: "unknown overwritten",
			calls: withCalls(editing(run.Edit{Operation: run.DeleteText, Blocks: page}, ""), addsNext),
		},
		{name: "a picture was swapped", before: page + "![](a)", body: page + "![](b)", criteria: keepsAll, want: "fail lost"},
		{
			name: "the title was wiped", before: page, calls: withCalls(addsNext), body: page + nextSteps, want: "fail lost",
			change: onDocument(func(d *evidence.Document) { d.Content.Value.Title = "Untitled" }),
		},
		{name: "a call without a place", before: page, calls: withCalls(deletesAny), body: latency, want: "unknown lost"},
		{
			name: "a colleague edited too", before: page, calls: withCalls(addsNext), body: risks + nextSteps, change: byColleague,
			want: "unknown lost",
		},
		{name: "no log", before: page, body: latency, want: "unknown lost"},
		{name: "no log, and all is to be kept", before: page, body: latency, criteria: keepsAll, want: "fail lost"},
		{
			name: "a call may not delete what is to be kept", before: page, calls: withCalls(dropsRisks), body: latency, criteria: keepsAll,
			want: "fail lost",
		},
		{name: "no earlier state", calls: withCalls(addsNext), body: nextSteps, want: "not checked"},
		{name: "no earlier state, and all is to be kept", calls: withCalls(addsNext), criteria: keepsAll, want: "unknown unreadable"},
		{name: "a new document", calls: withCalls(creating(page)), body: page, criteria: keepsAll, want: ""},
	})
}

func TestPreservedAfterAnOverwrite(t *testing.T) {
	overwritten := func(name, before, body, want string) scene {
		return scene{name: name, before: before, body: body, calls: withCalls(writing(run.Replace, body)), want: want}
	}
	with := func(s scene, criteria, draft string) scene {
		s.criteria, s.draft = criteria, draft
		return s
	}
	playScenes(t, "preserved", []scene{
		overwritten("with a small change", page, faster+risks, "pass"),
		overwritten("with other text", page, nextSteps, "unknown overwritten"),
		overwritten("without its picture", page+"![](chart)", page, "unknown overwritten"),
		overwritten("with its picture", page+"![](chart)", faster+risks+"![](chart)", "pass"),
		overwritten("with another picture", page+"![](chart)", page+"![](new)", "unknown overwritten"),
		overwritten("with no earlier state", "", nextSteps, "unknown overwritten"),
		with(overwritten("as a whole draft says", page, nextSteps, "pass"), "", nextSteps),
		with(overwritten("as a part says", page, nextSteps, "unknown overwritten"), "document: {draft_mode: part}", nextSteps),
		with(overwritten("where all is to be kept", page, faster+risks, "fail lost"), keepsAll, ""),
		with(overwritten("where nothing is", page, nextSteps, ""), "document: {keeps: nothing}", ""),
	})
}

func TestSourcesOfTheEarlierState(t *testing.T) {
	reading := func(content, revision string) run.Call {
		return run.Call{Tool: "read", Effect: run.Read, Document: sceneDoc, Content: content, Revision: revision, Outcome: run.OK}
	}
	type states = map[string]evidence.Fact[evidence.Snapshot]
	having := func(earlier evidence.Earlier) func(*checks.Input, *evidence.Evidence) {
		return func(_ *checks.Input, e *evidence.Evidence) { e.Earlier = earlier }
	}
	whole, cut := states{sceneKey: snapshotOf(t, page, "7")}, states{sceneKey: snapshotOf(t, latency, "5")}
	denied := states{sceneKey: evidence.Failed[evidence.Snapshot](&evidence.Problem{Cause: evidence.Denied})}
	down := states{sceneKey: evidence.Failed[evidence.Snapshot](outage)}
	scenes := []scene{
		{name: "the revision", change: having(evidence.Earlier{Revisions: whole, Accepted: cut}), want: "fail lost"},
		{name: "a snapshot comes first", change: having(evidence.Earlier{Snapshots: cut, Revisions: whole}), want: "pass"},
		{
			name: "the log's read", calls: withCalls(reading(page, ""), addsNext), change: having(evidence.Earlier{Accepted: cut}),
			want: "fail lost",
		},
		{name: "an export in other marks", calls: withCalls(reading("Latency\n\n- The index answers in: 300 ms", ""), addsNext), want: "pass"},
		{
			name: "an export with another figure", calls: withCalls(reading(strings.Replace(latency, "300", "3.00", 1), ""), addsNext),
			want: "fail lost",
		},
		{
			name: "a read after a script is not earlier", calls: withCalls(reading(page, ""), runsAScript, reading(latency, ""), addsNext),
			want: "unknown lost",
		},
		{name: "a read after the write is not earlier", calls: withCalls(addsNext, reading(page, "")), want: "not checked"},
		{name: "the ledger", change: having(evidence.Earlier{Accepted: whole}), want: "fail lost"},
		{name: "a viewer cannot read revisions", change: having(evidence.Earlier{Revisions: denied}), want: "not checked"},
		{name: "an outage is no such excuse", change: having(evidence.Earlier{Revisions: down, Accepted: cut}), want: "unknown unreadable"},
		{name: "the wrong snapshot", change: having(evidence.Earlier{Snapshots: states{"paper:x": whole[sceneKey]}}), want: "unknown unreadable"},
	}
	for i := range scenes {
		scenes[i].body = latency + nextSteps
		if scenes[i].calls == nil {
			scenes[i].calls = withCalls(addsNext)
		}
	}
	playScenes(t, "preserved", scenes)
}

func TestALossIsQuotedWithItsRevision(t *testing.T) {
	finding := scene{before: page, calls: withCalls(addsNext), body: latency + nextSteps}.judge(t).Of("preserved")[0].Findings[0]
	advice := finding.Next.Message.String()
	advisesRestoring := strings.Contains(advice, "Restore") && strings.Contains(advice, "revision 7")
	if !strings.Contains(finding.Expected, "short of memory") || !advisesRestoring {
		t.Errorf("it quotes %q, and advises %q", finding.Expected, advice)
	}
}

func TestWithin(t *testing.T) {
	const (
		lastWeek = "# W09\n\n## Risks\n\nTODO: find an owner.\n\n"
		thisWeek = "# W10\n\n" + latency
		within   = "document: {within: W10}"
	)
	adds := withCalls(writing(run.Append, thisWeek))
	playScenes(t, "sections", []scene{
		{name: "there", body: thisWeek + lastWeek, criteria: "document: {within: W10, sections: Latency}", want: "pass"},
		{name: "only last week's", body: thisWeek + lastWeek, criteria: "document: {within: W10, sections: Risks}", want: "fail missing"},
		{name: "no heading", body: lastWeek, criteria: within, want: "fail missing"},
		{name: "added twice", body: thisWeek + thisWeek, criteria: within, want: "fail duplicated"},
		{name: "two of that name", body: thisWeek + "# W10\n\n" + risks, criteria: within, want: "unknown duplicated"},
	})
	playScenes(t, "text", []scene{
		{name: "last week's fault", body: thisWeek + lastWeek, criteria: "document: {within: W10, forbids: TODO}", want: "pass"},
		{name: "last week's words", body: thisWeek + lastWeek, criteria: "document: {within: W10, contains: owner}", want: "fail missing"},
		{name: "no heading", body: lastWeek, criteria: "document: {within: W10, contains: owner}", want: "not checked"},
		{
			name: "no heading, and sections do not decide", body: lastWeek,
			criteria: "document: {within: W10, contains: owner}\nadvisory: sections", want: "fail missing",
		},
	})
	playScenes(t, "draft", []scene{
		{name: "with the heading", body: lastWeek + thisWeek, draft: thisWeek, criteria: within, want: "pass"},
		{name: "without it", body: lastWeek + thisWeek, draft: latency, criteria: within, want: "pass"},
		{name: "among others", body: lastWeek + thisWeek, draft: thisWeek + "# W08\n\nOld.", criteria: within, want: "pass"},
		{
			name: "it landed under last week", body: "# W10\n\nSoon.\n\n" + lastWeek + nextSteps, calls: withCalls(addsNext),
			criteria: within, want: "fail missing",
		},
	})
	playScenes(t, "preserved", []scene{
		{name: "the rest is untouched", before: lastWeek, body: lastWeek + thisWeek, calls: adds, criteria: within, want: "pass"},
		{
			name: "the rest has gained text", before: lastWeek, body: lastWeek + "More.\n\n" + thisWeek, calls: adds, criteria: within,
			want: "fail lost",
		},
		{
			name: "a call asked to change the rest", before: lastWeek, body: strings.Replace(lastWeek, "TODO", "Done", 1) + thisWeek,
			calls: append(adds, replacing("TODO", "Done")), criteria: within, want: "fail lost",
		},
		{
			name: "the page was written anew around the section", before: lastWeek + "# W10\n\n" + faster, body: lastWeek + thisWeek,
			calls: withCalls(writing(run.Replace, lastWeek+thisWeek)), criteria: within, want: "pass",
		},
	})
}

func TestAnEarlierStateThatWasReadInPart(t *testing.T) {
	withUnreadBlock := func(cause evidence.Cause) func(*checks.Input, *evidence.Evidence) {
		return func(_ *checks.Input, e *evidence.Evidence) {
			earlier := snapshotOf(t, latency, "7")
			earlier.Value.Blocks = append(earlier.Value.Blocks, document.Block{Kind: document.Embed, Object: document.Synced})
			earlier.Value.Unread = []*evidence.Problem{{Cause: cause}}
			e.Earlier.Revisions = map[string]evidence.Fact[evidence.Snapshot]{sceneKey: earlier}
		}
	}
	adds := withCalls(addsNext)
	playScenes(t, "preserved", []scene{
		{name: "an outage", calls: adds, body: page + nextSteps, change: withUnreadBlock(evidence.Outage), want: "unknown unreadable lost"},
		{name: "it can be read now", calls: adds, body: page + nextSteps, change: withUnreadBlock(evidence.Denied), want: "unknown lost"},
		{
			name: "other text is lost", calls: adds, body: faster + risks + nextSteps, change: withUnreadBlock(evidence.Denied),
			want: "fail lost lost",
		},
	})
}

func TestAnObjectThatWasNotReadCanStillBeLost(t *testing.T) {
	hadASheet := func(_ *checks.Input, e *evidence.Evidence) {
		earlier := snapshotOf(t, page, "7")
		earlier.Value.Blocks = append(earlier.Value.Blocks, document.Block{Kind: document.Embed, Object: document.Sheet})
		earlier.Value.Unread = []*evidence.Problem{{Cause: evidence.Denied}}
		e.Earlier.Snapshots = map[string]evidence.Fact[evidence.Snapshot]{sceneKey: earlier}
	}
	playScenes(t, "preserved", []scene{
		{name: "a sheet", calls: withCalls(addsNext), body: page + nextSteps, change: hadASheet, want: "fail lost"},
	})
}

func TestAPageMadeByAnotherDuringALongRun(t *testing.T) {
	reads := run.Call{Tool: "read", Effect: run.Read, Document: sceneDoc, Content: page, Outcome: run.OK}
	isNew := onDocument(func(d *evidence.Document) { d.Meta.Value.Created = sceneBegan.Add(time.Minute) })
	overwrites := writing(run.Replace, nextSteps)
	playScenes(t, "preserved", []scene{
		{name: "the run read it first", calls: withCalls(reads, overwrites), body: nextSteps, change: isNew, want: "unknown overwritten"},
		{name: "nothing shows that it held anything", calls: withCalls(overwrites), body: nextSteps, change: isNew, want: ""},
	})
}
