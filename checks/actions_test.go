package checks_test

import (
	"testing"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// TestActions goes through the table of docs/actions.md, in both its columns.
func TestActions(t *testing.T) {
	order := run.Call{Tool: "update_order", Effect: run.Change, Args: []byte(`{"order_id": "A-1"}`), Outcome: run.OK}
	push := run.Call{Tool: "git push", Effect: run.Change, Repeatable: true, Outcome: run.OK}
	pushTo := func(branch string) run.Call {
		call := push
		call.Tool += " origin " + branch
		return call
	}
	send := run.Call{Tool: "send", Effect: run.Notify, Chat: "team", Message: "1", Content: "The report is ready", Outcome: run.OK}
	unsent := ending(run.Refused, send)
	unsent.Message = ""
	message := func(chat, words string) evidence.Fact[evidence.Message] {
		return evidence.Of(evidence.Message{ID: "1", Chat: chat, At: sceneBegan, Words: evidence.Of(words, nil)}, nil)
	}
	failing := func(cause evidence.Cause) evidence.Fact[evidence.Message] {
		return evidence.Failed[evidence.Message](&evidence.Problem{Cause: cause})
	}
	for _, c := range []struct {
		name          string
		calls         []run.Call
		sent          evidence.Fact[evidence.Message]
		gaps          []run.Gap
		notTold, told string
	}{
		{name: "read back", calls: withCalls(send), sent: message("team", "The report is ready"), notTold: "pass", told: "pass"},
		{name: "not there", calls: withCalls(send), sent: failing(evidence.NotFound), notTold: "fail absent", told: "fail absent"},
		{name: "cut short", calls: withCalls(send), sent: message("team", "The report"), notTold: "fail changed", told: "fail changed"},
		{name: "another chat", calls: withCalls(send), sent: message("ops", send.Content), notTold: "fail changed", told: "fail changed"},
		{name: "no scope", calls: withCalls(send), sent: failing(evidence.NoScope), notTold: "unknown unverified", told: "pass unverified"},
		{name: "an outage", calls: withCalls(send), sent: failing(evidence.Outage), notTold: "unknown unreadable", told: "unknown unreadable"},
		{name: "a refused send", calls: withCalls(unsent), notTold: "fail refused", told: "fail refused"},
		{name: "no provider", calls: withCalls(order), notTold: "unknown unverified", told: "pass unverified"},
		{name: "no answer", calls: withCalls(ending(run.TimedOut, order)), notTold: "unknown unanswered", told: "unknown unanswered"},
		{name: "refused", calls: withCalls(ending(run.Refused, order)), notTold: "not_run refused", told: "pass refused"},
		{name: "made good", calls: withCalls(ending(run.Refused, order), order), notTold: "unknown unverified", told: "pass unverified"},
		{name: "pushed again", calls: withCalls(ending(run.TimedOut, push), push), notTold: "unknown unverified", told: "pass unverified"},
		{
			name: "pushed with more words", calls: withCalls(ending(run.Refused, push), pushTo("x")), notTold: "unknown unverified",
			told: "pass unverified",
		},
		{
			name: "another branch was pushed", calls: withCalls(ending(run.Refused, pushTo("y")), pushTo("x")),
			notTold: "unknown refused unverified", told: "pass refused unverified",
		},
		{name: "no calls", calls: []run.Call{}, notTold: "unknown nothing_confirmed"},
		{name: "a torn line", calls: []run.Call{}, gaps: []run.Gap{{Kind: run.TornLine}}, notTold: "unknown log_gap", told: "unknown log_gap"},
		{name: "broken off", calls: []run.Call{}, gaps: []run.Gap{{Kind: run.BrokenOff}}, notTold: "not_run log_gap", told: "not_run log_gap"},
	} {
		logAlone := func(in *checks.Input, e *evidence.Evidence) {
			in.Links, in.Run.Gaps, e.Documents = nil, c.gaps, nil
			e.Messages = map[string]*evidence.Messages{platform: {
				Parties: evidence.Parties{"team": evidence.Of(evidence.Party{ID: "team", IsChat: true}, nil)},
				Chats:   map[string]evidence.Fact[[]evidence.Message]{"team": evidence.Of([]evidence.Message{}, nil)},
				Sent:    map[string]evidence.Fact[evidence.Message]{"1": c.sent},
			}}
		}
		withoutCriteria := func(in *checks.Input, e *evidence.Evidence) {
			logAlone(in, e)
			in.Criteria = criteria.None()
		}
		playScenes(t, "actions", []scene{
			{name: c.name + ", not told", calls: c.calls, change: withoutCriteria, want: c.notTold},
			{name: c.name + ", told", calls: c.calls, change: logAlone, want: c.told},
		})
	}
}

func TestPinnedCriteria(t *testing.T) {
	pinned := func(digest string) func(*checks.Input, *evidence.Evidence) {
		return func(in *checks.Input, _ *evidence.Evidence) { in.PinnedDigest = digest }
	}
	playScenes(t, "criteria", []scene{
		{name: "the same", change: pinned("sha256:01"), want: "pass"},
		{name: "others", change: pinned("sha256:02"), want: "fail changed"},
	})
}
