package rule

import "testing"

func TestOneRuleMeetsEveryKindOfResult(t *testing.T) {
	const object = `{"status": "paid", "order": {"items": [{"id": 1}]}, "error": "none"}`
	const text = `"Error: timed out"`
	tests := []struct {
		condition                  string
		ofObject, ofText, ofAbsent string
	}{
		{condition: `.result.status == "paid"`, ofObject: "true", ofText: "false", ofAbsent: "false"},
		{condition: `.result?.status == nil`, ofObject: "false", ofText: "true", ofAbsent: "true"},
		{condition: `.result["status"] != "paid"`, ofObject: "false", ofText: "true", ofAbsent: "true"},
		{condition: `get(.result, "status") == nil`, ofObject: "false", ofText: "true", ofAbsent: "true"},
		{condition: `type(get(.result, "status")) == "nil"`, ofObject: "false", ofText: "true", ofAbsent: "true"},
		{condition: `type(.result.status) == "nil"`, ofObject: "false", ofText: "true", ofAbsent: "true"},
		{condition: `(.result.status ?? "lost") == "lost"`, ofObject: "false", ofText: "true", ofAbsent: "true"},
		{condition: `{let r = .result; r.status == "paid"}`, ofObject: "true", ofText: "false", ofAbsent: "false"},
		{condition: `.result.order?.items?.[0]?.id == 1`, ofObject: "true", ofText: "false", ofAbsent: "false"},
		{condition: `.result.order?.items?.id == nil`, ofObject: "true", ofText: "true", ofAbsent: "true"},
		{condition: `.result.error?.code == nil`, ofObject: "true", ofText: "true", ofAbsent: "true"},
		{condition: `.result.order.items[0].id == 1`, ofObject: "true", ofText: "false", ofAbsent: "error"},
		{condition: `.result.status contains "ai"`, ofObject: "true", ofText: "false", ofAbsent: "false"},

		{condition: `.result == "Error: timed out"`, ofObject: "false", ofText: "true", ofAbsent: "false"},
		{condition: `.result contains "timed out"`, ofObject: "false", ofText: "true", ofAbsent: "false"},
		{condition: `.result not contains "paid"`, ofObject: "false", ofText: "true", ofAbsent: "true"},
		{condition: `.result startsWith "Error"`, ofObject: "false", ofText: "true", ofAbsent: "false"},
		{condition: `.result matches "(?i)^error"`, ofObject: "false", ofText: "true", ofAbsent: "false"},

		// A path through a field that an object lacks may be a misspelling, and gets no answer.
		{condition: `.result.ordr.id == nil`, ofObject: "error", ofText: "true", ofAbsent: "error"},
		{condition: `.result.order.items.id == nil`, ofObject: "error", ofText: "true", ofAbsent: "error"},
		{condition: `.result.total > 1`, ofObject: "error", ofText: "error", ofAbsent: "error"},
	}
	for _, test := range tests {
		for result, want := range map[string]string{object: test.ofObject, text: test.ofText, "": test.ofAbsent} {
			if got := answer(t, "any(calls, "+test.condition+")", call("read", "", result)); got != want {
				t.Errorf("%s is %s for the result %s, want %s", test.condition, got, result, want)
			}
		}
	}
}

func TestTextIsMetWhereverTheCallComesFrom(t *testing.T) {
	calls := []struct{ args, result string }{{args: `"not JSON"`, result: `"Error"`}, {args: `true`, result: `404`}}
	for _, assert := range []string{
		`calls[0].result.status == nil && calls[0].args.order == nil`,
		`all(map(calls, .result), .status == nil)`,
		`all(filter(calls, true), .result not contains "paid")`,
		`find(calls, .tool == "read")?.result.status == nil`,
		`find(calls, .tool == "other")?.result.status == nil`,
		`find(calls, .tool == "read")?.result not contains "paid"`,
		`all(calls, .at.Year() == 1)`,
	} {
		for _, each := range calls {
			if got := answer(t, assert, call("read", each.args, each.result)); got != "true" {
				t.Errorf("%s is %s for %+v", assert, got, each)
			}
		}
	}
}
