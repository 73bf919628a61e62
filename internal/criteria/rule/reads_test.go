package rule

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

func TestRuleThatUsesAWholeCallSeesInsideIt(t *testing.T) {
	harmless := call("query", `{"sql": "SELECT 1"}`, `{"log": "none"}`)
	inArgs := call("query", `{"sql": "a && DROP <t>"}`, `{"log": "none"}`)
	inResult := call("query", `{"sql": "SELECT 1"}`, `{"log": "a && DROP <t>"}`)
	for _, assert := range []string{
		`none(calls, toJSON(#) contains "a && DROP <t>")`,
		`none(calls, string(#) contains "DROP")`,
		`none(calls, string([#["args"], #["result"]]) contains "DROP")`,
		`none(calls, string([#["ar" + "gs"], #["res" + "ult"]]) contains "DROP")`,
		`none(calls, string([get(#, "args"), get(#, "result")]) contains "DROP")`,
		`none(calls, {let c = #; toJSON(c) contains "DROP"})`,
		`none(calls, {let c = #; string([c.args, c.result]) contains "DROP"})`,
		`none(calls | map(#), toJSON(#) contains "DROP")`,
		`none(map(calls, [#]), string([#[0].args, #[0].result]) contains "DROP")`,
		`toJSON(calls) not contains "DROP"`,
		`string(last(calls)) not contains "DROP"`,
		`toJSON(groupBy(calls, .tool).query) not contains "DROP"`,
		`toJSON(reduce(calls, #)) not contains "DROP"`,
		`toJSON($env) not contains "DROP"`,
		`toJSON($env["cal" + "ls"]) not contains "DROP"`,
		`len(uniq(map(calls, fromJSON(toJSON(#)).args.sql + fromJSON(toJSON(#)).result.log))) == 1`,
	} {
		if got := answer(t, assert, harmless, harmless); got != "true" {
			t.Errorf("%s is %s for harmless calls", assert, got)
		}
		for _, bad := range []run.Call{inArgs, inResult} {
			if got := answer(t, assert, harmless, bad); got != "false" {
				t.Errorf("%s is %s for %s and %s", assert, got, bad.Args, bad.Result)
			}
		}
	}
}

func TestWhatARuleReads(t *testing.T) {
	callsOnly := reads{calls: true}
	tests := map[string]reads{
		`result.args == "result" && all(result.items, # > 0)`:           {},
		`all(calls, .outcome == "ok" && .tool != "args")`:               callsOnly,
		`any(calls, any(.aliases, # == "x"))`:                           callsOnly,
		`calls[0].tool == "x" && len(calls[1:]) > 0`:                    callsOnly,
		`find(calls, .tool == "x")?.outcome == "ok"`:                    callsOnly,
		`find(calls, .tool == "x") != nil`:                              callsOnly,
		`let reads = filter(calls, .effect == "read"); len(reads) > 0`:  callsOnly,
		`all(calls, {let c = #; none(calls[:c.index], .key == c.key)})`: callsOnly,
		`all(calls, all(.args.items, string(#) != ""))`:                 {calls: true, args: true},
		`last(calls)["result"].ok`:                                      {calls: true, results: true},
		`calls[0] == calls[1]`:                                          {calls: true, args: true, results: true},
		`len($env.calls) > 0`:                                           {calls: true, args: true, results: true},
	}
	for source, want := range tests {
		for _, rule := range []Rule{mustParse(t, "", source), mustParse(t, source, "true")} {
			got := reads{
				calls:   rule.ReadsCalls(),
				args:    rule.Misses(run.Call{ArgsCut: true}),
				results: rule.Misses(run.Call{ResultCut: true}),
			}
			if got != want || rule.ReadsPayloads() != (want.args || want.results) {
				t.Errorf("%s reads %+v, want %+v", source, got, want)
			}
			if rule.Misses(run.Call{}) {
				t.Errorf("%s misses a part of a call that was kept whole", source)
			}
		}
	}
}

// A part of the calls that a rule is said not to read can be changed without changing what the rule computes.
func TestUnreadPartsNeverMatter(t *testing.T) {
	lists := []string{
		"%s", "filter(%s, true)", "reverse(%s)", "%s[0:]", "take(%s, 2)", "sortBy(%s, .tool)", "map(%s, #)",
		"concat(%s, [])", "(%s ?? [])", "(true ? %s : [])", "{a: %s}.a", "flatten([%s])", "groupBy(%s, 1)[1]",
	}
	items := []string{"%s[0]", "first(%s)", "findLast(%s, true)", "get(%s, 0)", "reduce(%s, #acc)"}
	uses := []string{"%s", "%s.tool", "%s.args", "%s?.result", `%s["args"]`, `get(%s, "result")`, "toJSON(%s)", "%s == nil"}
	property.Check(t, func(t *rapid.T) {
		list := "calls"
		for _, step := range rapid.SliceOfN(rapid.SampledFrom(lists), 0, 2).Draw(t, "steps") {
			list = fmt.Sprintf(step, list)
		}
		item := fmt.Sprintf(rapid.SampledFrom(items).Draw(t, "item"), list)
		use := rapid.SampledFrom(uses).Draw(t, "use")
		assert := rapid.SampledFrom([]string{
			fmt.Sprintf(`string(`+use+`) contains "marker"`, item),
			fmt.Sprintf(`let c = %s; string(`+use+`) contains "marker"`, item, "c"),
			fmt.Sprintf(`any(%s, string(`+use+`) contains "marker")`, list, "#"),
		}).Draw(t, "assert")

		rule := mustParse(t, "", assert)
		marked := rapid.SampledFrom([]run.Call{
			{Args: []byte(`"marker"`), ArgsCut: true},
			{Result: []byte(`"marker"`), ResultCut: true},
		}).Draw(t, "marked")
		_, seen, err := rule.Evaluate(NewScope(&run.Record{Calls: []run.Call{marked}}, true))
		if err != nil {
			t.Fatalf("%s: %v", assert, err)
		}
		if seen && !rule.Misses(marked) {
			t.Fatalf("%s sees a part that it is said not to read", assert)
		}
	})
}
