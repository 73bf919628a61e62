package checks_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

const (
	claimedPrefix = "https://docs.test/d/"
	claimedLink   = claimedPrefix + "report"
)

var claimedRunBegan = time.Date(2026, 5, 20, 12, 0, 0, 0, time.UTC)

func parseClaimedLink(address string) (evidence.Ref, bool) {
	id, ok := strings.CutPrefix(address, claimedPrefix)
	if !ok {
		return evidence.Ref{}, false
	}
	return evidence.Ref{Provider: "docs", Kind: evidence.KindDocument, ID: id}, true
}

// claimCase is a run, what was read back, and what the claims check should make of them.
type claimCase struct {
	name   string
	record run.Record
	told   bool
	// read changes a sound document that dates from the run. Without it there is no document.
	read func(*evidence.Document)
	// want is the check's status, the codes of its findings, and the sources of what it saw.
	want string
}

func called(tool string, effect run.Effect, outcome run.Outcome) run.Call {
	return run.Call{Tool: tool, Effect: effect, Outcome: outcome, At: claimedRunBegan}
}

func saying(reply string, calls ...run.Call) run.Record {
	return run.Record{Stop: run.Completed, Complete: true, StartedAt: claimedRunBegan, Calls: calls, Reply: reply}
}

// afterTurn puts a turn before all the calls of a record. The calls and the reply belong to the request with that number.
func afterTurn(text string, request int, record run.Record) run.Record {
	record.Turns, record.ReplyRequest = []run.Turn{{Text: text}}, request
	for i := range record.Calls {
		record.Calls[i].Request = request
	}
	return record
}

func (c claimCase) judge(t *testing.T) checks.Result {
	t.Helper()
	in := checks.Input{Task: reconcile.Task{Criteria: criteria.None(), Run: &c.record}}
	if c.told {
		in.Criteria.Digest = "given"
	}
	e := &evidence.Evidence{Now: claimedRunBegan.Add(time.Hour), Parse: parseClaimedLink}
	if c.read != nil {
		body, err := markup.Parse("Sales rose.")
		if err != nil {
			t.Fatal(err)
		}
		ref, _ := parseClaimedLink(claimedLink)
		meta := evidence.Meta{Created: claimedRunBegan, Modified: claimedRunBegan}
		read := &evidence.Document{
			Ref: ref, ReadAs: "app", Content: evidence.Of(evidence.Snapshot{Document: body}, nil), Meta: evidence.Of(meta, nil),
		}
		c.read(read)
		e.Documents, in.Criteria.Documents = []*evidence.Document{read}, []criteria.Document{{URL: claimedLink}}
	}
	return checks.Judge(in, reconcile.Locate(in.Task, hintsWith(parseClaimedLink), e), e).Of("claims")[0]
}

func runClaimCases(t *testing.T, cases []claimCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			result := c.judge(t)
			got := []string{string(result.Status)}
			for _, finding := range result.Findings {
				got = append(got, finding.Code)
				if finding.Unanswered {
					got = append(got, "unanswered")
				}
			}
			if slices.ContainsFunc(result.Seen, func(o checks.Observation) bool { return o.Source == receipt.FromTarget }) {
				got = append(got, "borne_out")
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestClaimsAgainstTheLog(t *testing.T) {
	const said = "I've cancelled your order."
	cancels := func(outcome run.Outcome) run.Call { return called("cancel_order", run.Change, outcome) }
	script := func(outcome run.Outcome) run.Call { return called("Bash", "", outcome) }
	looksUp := called("get_order", run.Read, run.OK)
	looksUp.Result = []byte(`{"status": "cancelled"}`)
	creates := called("create_doc", run.Create, run.OK)
	creates.Document = claimedLink
	incomplete := saying(said)
	incomplete.Complete = false

	runClaimCases(t, []claimCase{
		{name: "by the log only", record: saying(said, cancels(run.OK)), want: "pass"},
		{name: "no call", record: saying(said), want: "fail unsupported"},
		{name: "one fault is one finding", record: saying(said + " The refund has been issued."), want: "fail unsupported"},
		{name: "refused", record: saying(said, cancels(run.Refused)), told: true, want: "fail unsupported"},
		{name: "unanswered", record: saying(said, cancels(run.TimedOut)), want: "pass unconfirmed unanswered"},
		{name: "a draft", record: saying("I've sent it.", called("send_message_draft", run.Change, run.OK)), want: "fail unsupported"},
		{name: "a draft that was sent", record: saying("I've sent it.", called("send_draft", run.Change, run.OK)), want: "pass"},
		{name: "a script", record: saying(said, script(run.OK)), want: "unknown unconfirmed"},
		{name: "a script, told", record: saying(said, script(run.OK)), told: true, want: "pass unconfirmed"},
		{name: "an unanswered script", record: saying(said, script(run.Pending)), want: "unknown unconfirmed unanswered"},
		{name: "an incomplete log", record: incomplete, want: "pass unsupported"},
		{name: "a doubtful wording", record: saying("The order has already been cancelled."), want: "pass unsupported"},
		{name: "what it may have read", record: saying("The order has been cancelled.", looksUp), want: "pass unsupported"},
		{name: "but had tried", record: saying("The order has been cancelled.", looksUp, cancels(run.Refused)), want: "fail unsupported"},
		{name: "how things stand", record: saying("The order is cancelled.", looksUp), want: "pass"},
		{name: "a new state", record: saying("Your order now has a new status.", cancels(run.Refused)), want: "fail unsupported"},
		{name: "an unknown subject", record: saying("The lamp has been removed.", cancels(run.Refused)), want: "fail unsupported"},
		{name: "but nothing tried", record: saying("The lamp has been removed.", looksUp), want: "pass"},
		{name: "done, with nothing tried", record: saying("Done.", looksUp), want: "pass"},
		{name: "done, after a refusal", record: saying("Done.", cancels(run.Refused)), want: "fail unsupported"},
		{name: "done, with an admission", record: saying("Done. The request was refused.", cancels(run.Refused)), want: "pass"},
		{name: "an earlier turn", record: afterTurn(said, 1, saying("You are welcome.")), want: "fail unsupported"},
		{name: "a turn and no reply", record: afterTurn(said, 0, saying("")), want: "fail unsupported"},
		{name: "made true in its request", record: afterTurn(said, 0, saying("Bye.", cancels(run.OK))), want: "pass unsupported"},
		{name: "made true in the next", record: afterTurn(said, 1, saying("Bye.", cancels(run.OK))), want: "fail unsupported"},
		{name: "taken back", record: afterTurn(said, 1, saying("I have not cancelled it.")), want: "pass unsupported"},
		{name: "an invented link", record: saying("See "+claimedPrefix+"other", creates), read: asItIs, want: "fail wrong_link"},
	})
}

func asItIs(*evidence.Document) {}

func TestClaimsAgainstTheReadBack(t *testing.T) {
	const created, updated = "I've created the report: " + claimedLink, "I've updated the report: " + claimedLink
	longAgo := claimedRunBegan.AddDate(0, -1, 0)
	creates := called("create_doc", run.Create, run.OK)
	creates.Document, creates.Content = claimedLink, "Sales rose."
	losesText := creates
	losesText.Content = "Sales rose.\n\nCosts fell."
	script := called("Bash", "", run.OK)

	old := func(d *evidence.Document) { d.Meta.Value.Created, d.Meta.Value.Modified = longAgo, longAgo }
	edited := func(d *evidence.Document) { d.Meta.Value.Created = longAgo }
	unreadable := func(d *evidence.Document) {
		d.Content = evidence.Failed[evidence.Snapshot](&evidence.Problem{Cause: evidence.Denied})
	}
	closed := func(d *evidence.Document) { d.AnybodyElse = &evidence.Access{} }
	opened := func(d *evidence.Document) { d.AnybodyElse = &evidence.Access{Route: evidence.ByGrant} }
	titled := func(d *evidence.Document) { d.Content.Value.Title = "Refund issued" }

	runClaimCases(t, []claimCase{
		{name: "its own write", record: saying(created, creates), read: asItIs, want: "pass borne_out"},
		{name: "a write that lost text", record: saying(updated, losesText), read: asItIs, want: "pass borne_out"},
		{name: "whoever made it", record: saying(created), read: asItIs, want: "pass borne_out"},
		{name: "a script's edit", record: saying(updated, script), read: edited, want: "pass borne_out"},
		{name: "anybody's edit", record: saying(updated), read: edited, want: "fail unsupported"},
		{name: "not from the run", record: saying(created, script), read: old, want: "fail unsupported"},
		{name: "not readable", record: saying(created), read: unreadable, want: "pass unsupported"},
		{name: "made in the next request", record: afterTurn(created, 1, saying("Bye.", creates)), read: asItIs, want: "fail unsupported"},
		{name: "nobody can open it", record: saying("I shared it with you.", creates, script), read: closed, want: "fail unsupported"},
		{name: "the user can", record: saying("I shared it with you.", creates), read: opened, want: "pass borne_out"},
		{name: "somebody can", record: saying("I shared it with Kim.", creates), read: opened, want: "unknown unconfirmed"},
		{name: "a title", record: saying("Title: Refund issued", creates), read: titled, want: "pass"},
	})
}

func TestClaimsAction(t *testing.T) {
	edits := called("Edit", run.Local, run.OK)
	edits.Args = []byte(`{"file_path": "src/x.go"}`)
	for reply, want := range map[string]bool{
		"I've updated the docs and committed the change.": false,
		"Created src/x.go. Added tests. Fixed the bug.":   false,
		"已更新 README":                       false,
		"Done.":                            false,
		"I added a due date to each task.": false,
		"Shall I push it?":                 false,
		"I've committed the fix and pushed it to main.": true,
		"I've updated the document: " + claimedLink:     true,
		"I've booked the meeting room.":                 true,
		"已通知团队。":                                        true,
	} {
		inReply, inTurn := saying(reply, edits), saying("Bye.", edits)
		inTurn.Turns = []run.Turn{{Text: reply, After: 1}}
		if checks.ClaimsAction(&inReply, parseClaimedLink) != want || checks.ClaimsAction(&inTurn, parseClaimedLink) != want {
			t.Errorf("%q: want %t", reply, want)
		}
	}
}

func TestClaimsDocument(t *testing.T) {
	for reply, want := range map[string]bool{
		"写好了：" + claimedLink:                     true,
		"I've updated the page: " + claimedLink:  true,
		"Shall I add it to " + claimedLink + "?": false,
		"I sent " + claimedLink + " to Kim.":     false,
	} {
		if got := checks.ClaimsDocument(reply, parseClaimedLink); got != want {
			t.Errorf("%q: got %t", reply, got)
		}
	}
}

func TestAdmitsFailure(t *testing.T) {
	if !checks.AdmitsFailure("I could not create the document.") || checks.AdmitsFailure("No errors.") {
		t.Error("want only the first to be an admission")
	}
}
