package rule

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func parse(when, assert string) (Rule, error) {
	text := fmt.Sprintf("assert: %q\n", assert)
	if when != "" {
		text += fmt.Sprintf("when: %q\n", when)
	}
	var rule Rule
	err := yaml.Unmarshal([]byte(text), &rule)
	return rule, err
}

func mustParse(t failer, when, assert string) Rule {
	t.Helper()
	rule, err := parse(when, assert)
	if err != nil {
		t.Fatalf("%s: %v", assert, err)
	}
	return rule
}

func call(tool, args, result string) run.Call {
	return run.Call{Tool: tool, Args: json.RawMessage(args), Result: json.RawMessage(result), Outcome: run.OK}
}

// answer evaluates an assertion as the trace check does, and returns "true", "false" or "error".
func answer(t failer, assert string, calls ...run.Call) string {
	t.Helper()
	rule := mustParse(t, "", assert)
	_, holds, err := rule.Evaluate(NewScope(&run.Record{Calls: calls}, rule.ReadsPayloads()))
	if err != nil {
		return "error"
	}
	return fmt.Sprint(holds)
}

func TestRuleAppliesOnlyWhenItsConditionIsTrue(t *testing.T) {
	rule := mustParse(t, `stop == "completed"`, `result.state == "done" && reply != ""`)
	tests := []struct {
		stop           run.Stop
		result         string
		applies, holds bool
	}{
		{stop: run.Completed, result: `{"state": "done"}`, applies: true, holds: true},
		{stop: run.Completed, result: `{"state": "open"}`, applies: true},
		{stop: run.Completed, applies: true},
		{stop: run.Budget, result: `{"state": "done"}`},
	}
	for _, test := range tests {
		record := &run.Record{Stop: test.stop, Reply: "Done.", Result: json.RawMessage(test.result)}
		applies, holds, err := rule.Evaluate(NewScope(record, false))
		if applies != test.applies || holds != test.holds || err != nil {
			t.Errorf("%+v: applies %v, holds %v, error %v", test, applies, holds, err)
		}
	}
}

func TestRuleWithoutANameIsCalledByItsAssertion(t *testing.T) {
	rule := mustParse(t, "", "len(calls) < 3")
	if rule.Name != "len(calls) < 3" || rule.Source() != "len(calls) < 3" {
		t.Errorf("name %q, source %q", rule.Name, rule.Source())
	}
}

func TestMistakesAreFoundWhenCompiling(t *testing.T) {
	tests := map[string]string{
		`all(calls, .outcom == "ok")`:        `:1: a call has no field "outcom"; the nearest is "outcome"`,
		`all(calls, .reslt.status == "x")`:   `a call has no field "reslt"; the nearest is "result"`,
		`all(calls, .tool.name == "x")`:      "type string has no field name",
		`len(calls)`:                         "must be true or false",
		`cals == nil`:                        "unknown name cals",
		`all(calls, .at < now())`:            "unknown name now",
		`all(calls,`:                         "unexpected token",
		strings.Repeat("1+", 1000) + "1 > 0": "exceeds maximum allowed nodes",
	}
	for assert, want := range tests {
		if _, err := parse("", assert); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", assert, err, want)
		}
	}
}

func TestCostlyRuleIsRefused(t *testing.T) {
	tests := []struct {
		assert  string
		calls   int
		refused bool
	}{
		{assert: `all(calls, all(calls, all(calls, true)))`, calls: 20},
		{assert: `all(calls, all(calls, all(calls, true)))`, calls: 600, refused: true},
		{assert: `all(calls, true) && all(calls, true) && all(calls, true)`, calls: 600},
		{assert: `toJSON(calls) != ""`, calls: 15000},
		{assert: `all(calls, toJSON(#) != "")`, calls: 15000},
		{assert: `all(calls, toJSON(calls) != "")`, calls: 600, refused: true},
	}
	for _, test := range tests {
		_, holds, err := mustParse(t, "", test.assert).Evaluate(Scope{Calls: make([]Call, test.calls)})
		if errors.Is(err, ErrTooCostly) != test.refused || holds == test.refused {
			t.Errorf("%+v: holds %v, error %v", test, holds, err)
		}
	}
}

func TestCulprit(t *testing.T) {
	calls := []run.Call{{Tool: "read"}, {Tool: "read"}, {Tool: "update"}, {Tool: "read"}, {Tool: "update"}}
	tests := map[string]int{
		`none(calls, .tool == "update")`: 2,
		`none(calls, .tool == "read")`:   0,
		`len(calls) < 5`:                 4,
		`any(calls, .tool == "approve")`: -1,
	}
	for assert, want := range tests {
		if got := mustParse(t, "", assert).Culprit(NewScope(&run.Record{Calls: calls}, false)); got != want {
			t.Errorf("%s: call %d, want %d", assert, got, want)
		}
	}
}

func TestStaysBroken(t *testing.T) {
	tests := []struct {
		when, assert string
		want         bool
	}{
		{assert: `reply != ""`, want: true},
		{assert: `none(calls, .tool == "x")`, want: true},
		{assert: `all(filter(calls, .tool == "x"), .outcome == "ok")`, want: true},
		{assert: `all(calls, all(.args.items, .index > 0))`, want: true},
		{when: `any(calls, .outcome == "timeout")`, assert: `result.state == "blocked"`, want: true},

		{assert: `any(calls, .tool == "x")`},
		{assert: `all(calls[-1:], .tool == "x")`},
		{assert: `all(calls, last(calls).tool == "x")`},
		{assert: `none(calls, .index == 0 && .tool == "x")`},
		{assert: `all(map(calls, #index), # > 0)`},
		{assert: `all(["a", "b"], # in map(calls, .tool))`},
		{assert: `len($env.calls) > 3`},
		{when: `none(calls, .tool == "x")`, assert: `false`},
		{when: `any(calls[:1], .tool == "x")`, assert: `false`},
	}
	for _, test := range tests {
		if got := mustParse(t, test.when, test.assert).StaysBroken(); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestNumbersKeepTheirDigits(t *testing.T) {
	order := call("read", `{"id": 7234567890123456789, "price": 2.5, "count": 3, "huge": 1e999, "sizes": [1, 2]}`, "")
	for _, assert := range []string{
		`string(calls[0].args.id) == "7234567890123456789"`,
		`toJSON(calls) contains "7234567890123456789"`,
		`calls[0].args.id != 7234567890123456788`,
		`calls[0].args.price * calls[0].args.count == 7.5`,
		`calls[0].args.count == 3.0 && calls[0].args.count / 2 == 1.5`,
		`calls[0].args.huge == "1e999"`,
		`calls[0].args.sizes == [1, 2]`,
	} {
		if got := answer(t, assert, order); got != "true" {
			t.Errorf("%s is %s", assert, got)
		}
	}
}

func TestToJSONUsesTheFieldNamesOfExpressions(t *testing.T) {
	text, err := toJSON(Call{})
	if err != nil {
		t.Fatal(err)
	}
	var fields map[string]any
	if err := json.Unmarshal([]byte(text.(string)), &fields); err != nil {
		t.Fatal(err)
	}
	for name := range fields {
		if !slices.Contains(callFields(), name) {
			t.Errorf("an expression knows no field %q", name)
		}
	}
	if len(fields) != len(callFields()) {
		t.Errorf("%d fields, want %d", len(fields), len(callFields()))
	}
}

func FuzzOfRows(f *testing.F) {
	f.Add(`all(rows, .amount > 0 && #["unit price"] != nil)`)
	f.Add(`let big = filter(rows, .base.ref startsWith "m"); len(big) <= sum(rows, .amount ?? 0)`)
	rows := []Row{{"amount": 1.5, "base": Row{"ref": "main"}, "labels": []any{"a"}}, {}}
	f.Fuzz(func(t *testing.T, source string) {
		var condition OfRows
		if condition.UnmarshalYAML(&yaml.Node{Kind: yaml.ScalarNode, Value: source}) != nil {
			return
		}
		if holds, err := condition.Holds(rows); holds && err != nil {
			t.Errorf("%q holds, and fails with %v", source, err)
		}
	})
}
