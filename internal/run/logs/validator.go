package logs

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// validator checks native calls against the schema. The schema is slow, and it
// cannot tell two calls of one shape apart, so only the first of each is checked.
type validator struct {
	shapes  map[string]bool
	samples []sample
	fault   *input.Error
}

type sample struct {
	entry
	index int
}

// sample notes a call. In a bare list its outcome may be implied by its result.
func (v *validator) sample(e entry, f fields, index int, implied bool) {
	const batch = 32
	shape := shapeOf(f)
	if v.fault != nil || v.shapes[shape] {
		return
	}
	if v.shapes == nil {
		v.shapes = map[string]bool{}
	}
	v.shapes[shape] = true
	if e.Raw = outlineOf(e, f); implied {
		e.Raw = `{"outcome":"ok",` + e.Raw[1:]
	}
	if v.samples = append(v.samples, sample{e, index}); len(v.samples) == batch {
		v.flush()
	}
}

// outlineOf blanks the values that may be anything, and keeps the lines.
func outlineOf(e entry, f fields) string {
	var text strings.Builder
	from := 0
	for _, field := range f {
		if value := field.value; field.key == "args" || field.key == "result" {
			text.WriteString(e.Raw[from:value.Index] + "0" + strings.Repeat("\n", strings.Count(value.Raw, "\n")))
			from = value.Index + len(value.Raw)
		}
	}
	return text.String() + e.Raw[from:]
}

// shapeOf keeps all that the schema looks at: keys, kinds of value, emptiness, and enumerated words.
func shapeOf(f fields) string {
	var shape strings.Builder
	for _, field := range f {
		shape.WriteString(field.key)
		switch value := field.value; {
		case field.key == "args", field.key == "result":
		case field.key == "outcome", field.key == "effect", field.key == "mode", value.Raw == `""`:
			shape.WriteString(value.Raw)
		case value.IsArray():
			shape.WriteString("[" + strconv.FormatBool(slices.ContainsFunc(value.Array(), func(item gjson.Result) bool { return item.Type != gjson.String })))
		default:
			shape.WriteString(":" + value.Type.String())
		}
		shape.WriteByte(0)
	}
	return shape.String()
}

func (v *validator) flush() {
	texts := make([]string, len(v.samples))
	for i, one := range v.samples {
		texts[i] = one.Raw
	}
	samples := v.samples
	if v.samples = nil; len(samples) == 0 || validate(entry{}, `{"calls":[`+strings.Join(texts, ",")+"]}", nil) == nil {
		return
	}
	for _, one := range samples {
		if fault := validate(one.entry, `{"calls":[`+one.Raw+"]}", &one.index); fault != nil {
			v.fault = fault
			return
		}
	}
}

// validate checks a record whose lines are those of an entry. If it stands for one call, index is that call's.
func validate(e entry, record string, index *int) *input.Error {
	_, err := input.Parse("", record, "run")
	if err == nil {
		return nil
	}
	fault, ok := errors.AsType[*input.Error](err)
	if !ok {
		fault = &input.Error{Cause: err.Error()}
	}
	fault.Line = e.lineOf(max(1, fault.Line))
	if rest, ok := strings.CutPrefix(fault.Cause, "calls.0"); ok && index != nil {
		fault.Cause = fmt.Sprintf("calls.%d%s", *index, rest)
	}
	return fault
}
