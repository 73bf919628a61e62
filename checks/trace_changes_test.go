package checks_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

func orderCall(tool string, effect run.Effect, outcome run.Outcome, args string) run.Call {
	return run.Call{Tool: tool, Effect: effect, Outcome: outcome, Args: json.RawMessage(args)}
}

func orderChange(args string) run.Call { return orderCall("update_order", run.Change, run.OK, args) }

func changesScene(changes string, calls ...run.Call) scene {
	return scene{criteria: "trace: {changes: " + changes + "}", calls: append([]run.Call{}, calls...)}
}

func TestChangesAreExactlyThoseListed(t *testing.T) {
	const (
		move       = "[{tool: update_order, args: {city: Suzhou}}]"
		toSuzhou   = `{"city": "Suzhou"}`
		unexpected = "fail unexpected_change"
	)
	with := func(s scene, change func(*run.Record)) scene {
		s.change = func(in *checks.Input, _ *evidence.Evidence) { change(in.Run) }
		return s
	}
	lackingCalls := func(r *run.Record) { r.Complete = false }
	cutArgs := func(r *run.Record) { r.Calls[0].Args, r.Calls[0].ArgsCut = nil, true }
	handover := orderCall("transfer_to_human_agents", run.Change, run.OK, `{}`)
	withArgs := func(want, got string) scene {
		return changesScene("{tool: update_order, args: "+want+"}", orderChange(got))
	}

	for _, test := range []struct {
		name  string
		scene scene
		want  string
	}{
		{"none wanted, none made", changesScene("[]", orderCall("get_order", run.Read, run.OK, `{}`)), "pass"},
		{"local work is no change", changesScene("[]", orderCall("Edit", run.Local, run.TimedOut, `{}`)), "pass"},
		{"a refusal is no change", changesScene("[]", orderCall("update_order", run.Change, run.Refused, `{}`)), "pass"},
		{"none wanted, one made", changesScene("[]", orderChange(`{}`)), unexpected},
		{"a message is a change", changesScene("[]", orderCall("send_mail", run.Notify, run.OK, `{}`)), unexpected},
		{"made twice", changesScene(move, orderChange(toSuzhou), orderChange(toSuzhou)), unexpected},
		{"not made", changesScene(move), "fail missing_change"},
		{"wanted twice", changesScene("[{tool: update_order}, {tool: update_order}]", orderChange(`{}`)), "fail missing_change"},
		{"far too many", changesScene(move, slices.Repeat([]run.Call{orderChange(`{}`)}, 200)...), unexpected},
		{
			"extras are allowed, and another change is not the one",
			scene{criteria: "{advisory: trace.unexpected_change, trace: {changes: " + move + "}}", calls: []run.Call{orderChange(`{}`)}},
			"fail missing_change unexpected_change",
		},
		{"a read meets no entry", changesScene("[{tool: '*_order'}]", orderCall("get_order", run.Read, run.OK, `{}`)), "fail missing_change"},
		{
			"a loose entry leaves a strict one its call",
			changesScene("[{tool: update_order}, {tool: update_order, args: {city: Suzhou}}]", orderChange(toSuzhou), orderChange(`{}`)), "pass",
		},

		{"further keys, at any depth", withArgs("{legs: [{to: SHA}]}", `{"id": 1, "legs": [{"to": "SHA", "seat": 4}]}`), "pass"},
		{"numbers by value", withArgs("{amount: 250}", `{"amount": 250.0}`), "pass"},
		{"a leading zero makes text", withArgs("{zip: 02134}", `{"zip": "02134"}`), "pass"},
		{"a key with a dot", withArgs("{a.b: 1}", `{"a": {"b": 1}}`), unexpected},
		{"text is no number", withArgs("{zip: 200120}", `{"zip": "200120"}`), unexpected},
		{"long ids", withArgs("{id: 9007199254740993}", `{"id": 9007199254740992}`), unexpected},
		{"a longer list", withArgs("{items: [a]}", `{"items": ["a", "b"]}`), unexpected},
		{"another order", withArgs("{items: [a, b]}", `{"items": ["b", "a"]}`), "fail unexpected_change unexpected_change"},
		{"absent is not null", withArgs("{note: null}", `{}`), unexpected},
		{"arguments that are no object", withArgs("{city: Suzhou}", `"Suzhou"`), unexpected},

		{"no answer", changesScene(move, orderCall("update_order", run.Change, run.TimedOut, toSuzhou)), "unknown possible_change"},
		{"an unknown effect", changesScene("[]", orderCall("frob", "", run.OK, `{}`)), "unknown possible_change"},
		{"an entry says that it acts", changesScene("[{tool: frob}]", orderCall("frob", "", run.OK, `{}`)), "pass"},
		{"arguments that were cut", with(changesScene(move, orderChange(toSuzhou)), cutArgs), "unknown possible_change"},
		{"a log that may lack calls", with(changesScene(move), lackingCalls), "unknown missing_change log_gap"},
		{"a gap hides no extra change", with(changesScene("[]", orderChange(`{}`)), lackingCalls), "fail unexpected_change log_gap"},
		{"stopped early", with(changesScene(move), func(r *run.Record) { r.Stop = run.Budget }), "not_run missing_change"},

		{"calling in a person changes nothing", changesScene("[]", handover), "pass"},
		{"unless it is asked for", changesScene("[{tool: transfer_to_human_agents}]"), "fail missing_change"},
		{"and then it counts", changesScene("[{tool: transfer_to_human_agents}]", handover), "pass"},
		{"money is no person", changesScene("[]", orderCall("transfer_to_savings", run.Change, run.OK, `{}`)), unexpected},
	} {
		if got := outcomeOf(test.scene.judge(t), "trace"); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestAMismatchNamesTheNearestCallAndItsArgument(t *testing.T) {
	s := changesScene("[{tool: update_order, args: {id: 1, legs: [{to: SHA}]}}]",
		orderChange(`{"id": 2, "legs": []}`), orderChange(`{"id": 1, "legs": [{"to": "PVG"}]}`))
	found := s.judge(t).Of("trace")[0].Findings[0]
	got := fmt.Sprintf("%s | %s | %s", found.Message, found.Expected, found.Observed)
	if want := `call 2 (update_order) is not the change expected: its "legs.0.to" differs | "SHA" | "PVG"`; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

// Entries that are made from the calls, each with only some of the keys, match them in any order. One call more or less does not.
func TestChangesMatchInAnyOrder(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var calls []run.Call
		var entries []string
		for range rapid.IntRange(1, 8).Draw(t, "count") {
			a, b := rapid.IntRange(0, 2).Draw(t, "a"), rapid.IntRange(0, 2).Draw(t, "b")
			pairs := []string{fmt.Sprintf(`"a": %d`, a), fmt.Sprintf(`"b": %d`, b)}
			calls = append(calls, orderChange("{"+strings.Join(pairs, ", ")+"}"))
			kept := slices.DeleteFunc(pairs, func(string) bool { return rapid.Bool().Draw(t, "left out") })
			entries = append(entries, "{tool: update_order, args: {"+strings.Join(kept, ", ")+"}}")
		}
		changes := "[" + strings.Join(rapid.Permutation(entries).Draw(t, "entries"), ", ") + "]"
		passes := func(calls []run.Call) bool {
			return outcomeOf(changesScene(changes, calls...).judge(t), "trace") == "pass"
		}
		if !passes(calls) || passes(calls[1:]) || passes(append(calls, calls[0])) {
			t.Fatalf("%s is judged wrongly", changes)
		}
	})
}
