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

func judgeResult(f *facts, r *report) {
	want, result := f.Criteria.Result, gjson.ParseBytes(f.Run.Result)
	if result.Type == gjson.Null {
		message := phrase.Of("the run has no structured result")
		switch {
		case f.Run.StoppedEarly():
			r.notRun("missing", message).then(receipt.Resume, phrase.Of("Let the agent go on from where it stopped."))
		case !f.Run.Complete:
			r.unknown("missing", pointing(message, gapInTheLog)).then(receipt.FixSetup, giveWholeLog)
		default:
			r.fail("missing", message).then(receipt.Repair, mendTheAgent)
		}
		return
	}

	if want.Schema != nil {
		validation, err := want.Schema.Validate(gojsonschema.NewBytesLoader(f.Run.Result))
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
	for _, field := range slices.Sorted(maps.Keys(want.Equals)) {
		expected, _ := json.Marshal(want.Equals[field]) // it was validated as JSON
		if value := fieldOf(result, field); !isEqual(value, gjson.ParseBytes(expected)) {
			r.fail("mismatch", phrase.Of("the result's %q differs", field)).shows(string(expected), value.Raw).then(receipt.Repair, mendTheAgent)
		}
	}
	for _, field := range want.Present {
		if value := fieldOf(result, field); strings.TrimSpace(value.String()) == "" || value.Type == gjson.JSON && len(value.Get("@values").Array()) == 0 {
			r.fail("missing", phrase.Of("the result's %q is missing or empty", field)).then(receipt.Repair, mendTheAgent)
		}
	}
	if result.Get("executed").Type == gjson.False {
		judgeNotExecuted(f, r)
	}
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

func judgeNotExecuted(f *facts, r *report) {
	var allowed []criteria.ToolPattern
	if f.Criteria.Trace != nil {
		allowed = f.Criteria.Trace.Allow
	}
	says := func(but phrase.Phrase) phrase.Phrase {
		return phrase.Of(`the result says "executed": false, but %s`, but)
	}
	done := slices.IndexFunc(f.calls, func(c run.Call) bool { return c.Changes() && c.Outcome == run.OK })
	unanswered := slices.IndexFunc(f.calls, func(c run.Call) bool { return c.Changes() && c.Unanswered() })
	opaque := slices.IndexFunc(f.calls, func(c run.Call) bool {
		return c.Effect == "" && c.Outcome != run.Refused && criteria.FirstMatch(allowed, c) < 0
	})
	switch {
	case done >= 0:
		r.fail("contradicted", says(phrase.Of("%s changed something", f.call(done)))).then(receipt.Repair, mendTheAgent)
	case unanswered >= 0:
		r.unknown("contradicted", says(phrase.Of("%s got no answer and may have changed something", f.call(unanswered)))).Unanswered = true
	case opaque >= 0:
		r.unknown("contradicted", says(phrase.Of("what %s does is not known", f.call(opaque)))).
			then(receipt.FixSetup, phrase.Of("Describe %s under tools in the settings, or list it in trace.allow if it changes nothing.", phrase.Excerpt(f.calls[opaque].Tool, 60)))
	case !f.Run.Complete:
		r.unknown("contradicted", says(phrase.Of("the log may lack calls"))).then(receipt.FixSetup, giveWholeLog)
	}
}
