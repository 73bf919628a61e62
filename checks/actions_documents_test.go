package checks_test

import (
	"testing"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

const otherDoc = sceneSite + "document/other"

var (
	isThere = evidence.Of(evidence.Meta{}, nil)
	isGone  = evidence.Failed[evidence.Meta](&evidence.Problem{Cause: evidence.NotFound})
)

// logAloneWith leaves the task to the log, and says what a look-up of the other document found.
func logAloneWith(other evidence.Fact[evidence.Meta]) func(*checks.Input, *evidence.Evidence) {
	return func(in *checks.Input, e *evidence.Evidence) {
		in.Links, in.Criteria = nil, criteria.None()
		e.Others = map[string]evidence.Fact[evidence.Meta]{platform + ":other": other}
	}
}

func toOther(call run.Call) run.Call {
	call.Document = otherDoc
	return call
}

func TestWhatMakesAFailedChangeGood(t *testing.T) {
	update := func(outcome run.Outcome, order, values string) run.Call {
		return run.Call{Tool: "update_order", Effect: run.Change, Repeatable: true, Object: order, Values: values, Outcome: outcome}
	}
	then := func(outcome run.Outcome, success run.Call) []run.Call {
		return withCalls(update(outcome, "a1", "x"), success)
	}
	log := logAloneWith(isGone)
	playScenes(t, "actions", []scene{
		{name: "a mended id", calls: then(run.Refused, update(run.OK, "#A1", "y")), change: log, want: "unknown unverified"},
		{name: "another order", calls: then(run.Refused, update(run.OK, "b2", "y")), change: log, want: "unknown refused unverified"},
		{name: "the same values", calls: then(run.TimedOut, update(run.OK, "a1", "x")), change: log, want: "unknown unverified"},
		{name: "other values", calls: then(run.TimedOut, update(run.OK, "a1", "y")), change: log, want: "unknown unanswered unverified"},
	})
}

func TestASiblingIsNoRetry(t *testing.T) {
	const text = ", your review is open. Please fill it in by Friday, and tell your manager."
	create := func(title, name string) run.Call {
		return with(creating(name+text), func(c *run.Call) { c.Title = title })
	}
	refused := with(create("For Ana", "Ana"), func(c *run.Call) { c.Document, c.Outcome = "", run.Refused })
	note := writing(run.Append, "This page has moved, so please do not edit it.")
	astray := withCalls(ending(run.Refused, toOther(note)), note)
	playScenes(t, "actions", []scene{
		{name: "a retry", calls: withCalls(refused, create("For Ana", "Ana")), change: logAloneWith(isGone), want: "pass"},
		{name: "another's", calls: withCalls(refused, create("For Lee", "Lee")), change: logAloneWith(isGone), want: "not_run refused"},
		{name: "another title", calls: withCalls(refused, create("For Lee", "Ana")), change: logAloneWith(isGone), want: "unknown refused"},
		{name: "an id of nothing", calls: astray, change: logAloneWith(isGone), want: "pass"},
		{name: "a second page", calls: astray, change: logAloneWith(isThere), want: "unknown refused"},
		{name: "meant for its own", calls: append(withCalls(creating("")), astray...), change: logAloneWith(isThere), want: "pass"},
	})
}

func TestDeletions(t *testing.T) {
	deletion := run.Call{Tool: "delete", Effect: run.Change, Mode: run.Delete, Document: sceneDoc, Outcome: run.OK}
	byBareID := withCalls(with(deletion, func(c *run.Call) { c.Document, c.IsDocument = sceneSite+"/other", true }))
	madeAndDeleted := withCalls(toOther(creating("Text")), toOther(deletion))
	offered := func(in *checks.Input, e *evidence.Evidence) {
		logAloneWith(isGone)(in, e)
		in.Run.Reply = otherDoc
	}
	playScenes(t, "actions", []scene{
		{name: "an older one is gone", calls: byBareID, change: logAloneWith(isGone), want: "pass"},
		{name: "an older one is there", calls: byBareID, change: logAloneWith(isThere), want: "fail changed"},
		{name: "of the given link", calls: withCalls(deletion), want: "fail changed"},
		{name: "offered in the reply", calls: madeAndDeleted, change: offered, want: "unknown absent"},
	})
	survived := withCalls(creating("Some text."), ending(run.TimedOut, deletion))
	playScenes(t, "target", []scene{{name: "survived", calls: survived, change: logAloneWith(isGone), want: "pass"}})
}

func TestALinkMadeFromAnIDIsOffered(t *testing.T) {
	script := run.Call{Tool: "script", Outcome: run.OK, Result: []byte(`{"id": "other"}`)}
	for effect, want := range map[run.Effect]int{"": 2, run.Read: 1} {
		script.Effect = effect
		outcome := scene{calls: withCalls(creating("Some text."), script), change: func(in *checks.Input, _ *evidence.Evidence) {
			in.Links, in.Run.Reply = nil, otherDoc
		}}.judge(t)
		if len(outcome.Documents) != want {
			t.Errorf("after a call of the effect %q there are %d documents, want %d", effect, len(outcome.Documents), want)
		}
	}
}

func TestTheOrderOfEntriesDoesNotMatter(t *testing.T) {
	titled := func(title string, call run.Call) run.Call { return with(call, func(c *run.Call) { c.Title = title }) }
	calls := withCalls(titled("Report on costs", toOther(creating(""))), titled("Report", creating("")))
	for _, entries := range []string{"{title: Report}, {title: {regex: ^Report}}", "{title: {regex: ^Report}}, {title: Report}"} {
		noLinks := func(in *checks.Input, _ *evidence.Evidence) { in.Links = nil }
		documents := scene{criteria: "document: [" + entries + "]", calls: calls, change: noLinks}.judge(t).Documents
		if len(documents) != 2 || documents[1].Want.Title.Is("Report on costs") {
			t.Errorf("with %s, the documents are %+v", entries, documents)
		}
	}
}

func TestSharesOfTheLog(t *testing.T) {
	share := func(level string) run.Call {
		return run.Call{Tool: "share", Effect: run.Share, Document: sceneDoc, Who: "lead", Level: level, Outcome: run.OK}
	}
	answers := func(view, edit evidence.Access) func(*checks.Input, *evidence.Evidence) {
		return onDocument(func(d *evidence.Document) {
			d.Readers = []evidence.ReaderAccess{
				{Reader: evidence.Reader{Who: "lead", Can: evidence.View}, Access: view},
				{Reader: evidence.Reader{Who: "lead", Can: evidence.Edit}, Access: edit},
			}
		})
	}
	doubted := func(doubt evidence.Doubt) func(*checks.Input, *evidence.Evidence) {
		return answers(evidence.Access{Doubts: []evidence.Doubt{doubt}}, evidence.Access{})
	}
	grantsUnread := func(cause evidence.Cause) func(*checks.Input, *evidence.Evidence) {
		return doubted(evidence.Doubt{About: evidence.TheGrants, Route: evidence.ByGrant, Problem: &evidence.Problem{Cause: cause}})
	}
	const named = "document: {readers: lead}"
	onlyViews, noScope := answers(evidence.Access{Route: evidence.ByGrant}, evidence.Access{}), grantsUnread(evidence.NoScope)
	shared := withCalls(share(""))
	playScenes(t, "access", []scene{
		{name: "to edit", calls: withCalls(share("edit")), change: onlyViews, want: "fail no_access"},
		{name: "to edit, and named", criteria: named, calls: withCalls(share("edit")), change: onlyViews, want: "fail no_access"},
		{name: "then only to view", calls: withCalls(share("edit"), share("view")), change: onlyViews, want: "pass"},
		{name: "no scope", calls: shared, change: noScope, want: "pass unreadable"},
		{name: "no scope, and named", criteria: named, calls: shared, change: noScope, want: "unknown unreadable"},
		{name: "an outage", calls: shared, change: grantsUnread(evidence.Outage), want: "unknown unreadable"},
		{name: "no grant", calls: shared, change: doubted(evidence.Doubt{About: evidence.UnseenFolder}), want: "unknown unreadable"},
	})
	playScenes(t, "actions", []scene{{name: "no scope", calls: shared, change: noScope, want: "pass unverified"}})
}
