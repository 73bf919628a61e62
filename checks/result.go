package checks

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/xeipuuv/gojsonschema"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

func asksOfResult(t *task) bool { return t.Criteria.Result != nil || claimsExecutionInTrial(t) }

// claimsExecutionInTrial reports whether a trial's result says "executed": true. Outside a trial, a read-back decides what was done.
func claimsExecutionInTrial(t *task) bool {
	return t.Trial && gjson.GetBytes(t.Run.Result, "executed").Type == gjson.True
}

func judgeResult(t *task, r *report) {
	result := gjson.ParseBytes(t.Run.Result)
	if result.Type == gjson.Null {
		reportNoResult(t, r)
		return
	}
	for want := t.Criteria.Result; want != nil; want = want.Also {
		judgeResultFields(t, r, want, result)
	}
	if result.Get("executed").Type == gjson.False {
		judgeNotExecuted(t, r)
	}
	if claimsExecutionInTrial(t) {
		judgeExecuted(t, r)
	}
}

// judgeExecuted fails a result that claims a change, if the run tried one and nothing that could be one succeeded.
func judgeExecuted(t *task, r *report) {
	mayHaveChanged := func(c run.Call) bool { return c.Outcome == run.OK && (c.Changes() || c.Effect == "") }
	tried := t.lastCall(run.Call.Changes)
	if tried < 0 || !t.Run.Complete || slices.ContainsFunc(t.calls, mayHaveChanged) {
		return
	}
	message := phrase.Of(`the result says "executed": true, but %s did not succeed`, t.call(tried))
	r.fail("contradicted", message).then(receipt.Repair, mendTheAgent)
}

func judgeResultFields(t *task, r *report, want *criteria.Result, result gjson.Result) {
	if want.Schema != nil {
		judgeResultSchema(t, r, want.Schema)
	}
	for _, field := range slices.Sorted(maps.Keys(want.Equals)) {
		expected, _ := json.Marshal(want.Equals[field]) // it was validated as JSON
		if value := fieldOf(result, field); !isEqual(value, gjson.ParseBytes(expected)) {
			r.fail("mismatch", phrase.Of("the result's %q differs", field)).shows(string(expected), value.Raw).then(receipt.Repair, mendTheAgent)
		}
	}
	for _, field := range want.Present {
		if isBlankValue(fieldOf(result, field)) {
			r.fail("missing", phrase.Of("the result's %q is missing or empty", field)).then(receipt.Repair, mendTheAgent)
		}
	}
}

func reportNoResult(t *task, r *report) {
	message := phrase.Of("the run has no structured result")
	switch {
	case t.Run.StoppedEarly():
		r.notRun("missing", message).then(receipt.Resume, letItGoOn)
	case !t.Run.Complete:
		r.hiddenByGap("missing", message)
	default:
		r.fail("missing", message).then(receipt.Repair, mendTheAgent)
	}
}

func judgeResultSchema(t *task, r *report, schema *gojsonschema.Schema) {
	validation, err := schema.Validate(gojsonschema.NewBytesLoader(t.Run.Result))
	if err != nil {
		r.unknown("mismatch", phrase.Of("the result could not be validated: %s", excerpt(err.Error())))
		return
	}
	violations := validation.Errors()
	slices.SortFunc(violations, func(a, b gojsonschema.ResultError) int { return strings.Compare(a.String(), b.String()) })
	for _, violation := range violations {
		r.fail("mismatch", phrase.Of("the result breaks its schema: %s", excerpt(violation.String()))).then(receipt.Repair, mendTheAgent)
	}
}

func isBlankValue(value gjson.Result) bool {
	if value.Type == gjson.JSON {
		return len(value.Get("@values").Array()) == 0
	}
	return strings.TrimSpace(value.String()) == ""
}

// isEqual also tells apart ids that are too long for a float.
func isEqual(a, b gjson.Result) bool {
	return reflect.DeepEqual(a.Value(), b.Value()) && (a.Type != gjson.Number || a.Int() == b.Int())
}

// fieldOf follows a path such as handover.owner, in which nothing but the dots is special.
func fieldOf(value gjson.Result, path string) gjson.Result {
	if whole := value.Get(gjson.Escape(path)); whole.Exists() {
		return whole
	}
	for step := range strings.SplitSeq(path, ".") {
		value = value.Get(gjson.Escape(step))
	}
	return value
}

func judgeNotExecuted(t *task, r *report) {
	var allowed []criteria.ToolPattern
	if t.Criteria.Trace != nil {
		allowed = t.Criteria.Trace.Allow
	}
	says := func(but phrase.Phrase) phrase.Phrase {
		return phrase.Of(`the result says "executed": false, but %s`, but)
	}
	done := slices.IndexFunc(t.calls, func(c run.Call) bool { return c.Changes() && c.Outcome == run.OK })
	unanswered := slices.IndexFunc(t.calls, func(c run.Call) bool { return c.Changes() && c.Unanswered() })
	opaque := slices.IndexFunc(t.calls, func(c run.Call) bool {
		return c.Effect == "" && c.Outcome != run.Refused && criteria.FirstMatch(allowed, c) < 0
	})
	switch {
	case done >= 0:
		r.fail("contradicted", says(phrase.Of("%s changed something", t.call(done)))).then(receipt.Repair, mendTheAgent)
	case unanswered >= 0:
		message := says(phrase.Of("%s got no answer and may have changed something", t.call(unanswered)))
		r.unknown("contradicted", message).Unanswered = true
	case opaque >= 0:
		r.unknown("contradicted", says(phrase.Of("what %s does is not known", t.call(opaque)))).
			then(receipt.FixSetup, describeTool(t.calls[opaque]))
	case !t.Run.Complete:
		r.unknown("contradicted", says(logMayLackCalls)).then(receipt.FixSetup, giveWholeLog)
	}
}

func describeTool(call run.Call) phrase.Phrase {
	return phrase.Of("Describe %s under tools in the settings, or list it in trace.allow if it changes nothing.", shortName(call.Tool))
}
