package tools

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// sent is what a call did to one field. The zero value leaves the field alone.
type sent struct {
	value json.RawMessage
	// untold says that it set the field to something that the log cannot tell.
	untold bool
}

var untold = sent{untold: true}

func (s sent) isSent() bool { return s.untold || s.value != nil }

func (s sent) isEmpty() bool { return slices.Contains([]string{"null", `""`, "[]"}, string(s.value)) }

func (s sent) addTo(row *run.SentRow, field string) {
	if s.untold {
		row.Untold = append(row.Untold, field)
		return
	}
	if row.Values == nil {
		row.Values = map[string]json.RawMessage{}
	}
	row.Values[field] = s.value
}

// valueReader turns what a call sent into text, numbers, booleans and lists of those.
type valueReader struct {
	facts
	// format holds the platform's rules for its own shapes, such as a person or a choice. They call the value "item".
	format ValueRules
	depth  int
}

// read returns a value by the first of the format's rules that fits it. An object that none fits is untold.
func (r valueReader) read(value gjson.Result) sent {
	const deepest = 16
	r.item, r.depth = value, r.depth+1
	if r.depth > deepest {
		return untold
	}
	if found, fits := r.apply(r.format); fits {
		return found
	}
	switch {
	case value.IsArray():
		return r.readList(value.Array())
	case value.IsObject(), !isWhole(value.Str):
		return untold
	case value.Type == gjson.String:
		return sent{value: quoted(value.Str)}
	}
	return sent{value: json.RawMessage(value.Raw)}
}

// readList is untold as a whole if one of the items is.
func (r valueReader) readList(items []gjson.Result) sent {
	var values [][]byte
	for _, item := range items {
		found := r.read(item)
		if found.untold {
			return untold
		}
		if found.isSent() {
			values = append(values, found.value)
		}
	}
	return sent{value: slices.Concat([]byte("["), bytes.Join(values, []byte(",")), []byte("]"))}
}

// apply returns the value by the first of the rules that fits.
func (r valueReader) apply(rules ValueRules) (value sent, fits bool) {
	for _, rule := range rules {
		if len(rule.When) > 0 && !r.holds(rule.When) {
			continue
		}
		if rule.Literal != "" {
			return r.read(gjson.Parse(rule.Literal)), true
		}
		if source := r.firstOrNull(rule.From); source.Exists() || len(rule.From) == 0 {
			return r.convert(source, rule), true
		}
	}
	return sent{}, false
}

// firstOrNull is like [facts.first], but settles for a null if no path has more.
func (f facts) firstOrNull(paths Paths) gjson.Result {
	var null gjson.Result
	for _, path := range paths {
		value := f.get(path)
		if value.Type != gjson.Null {
			return value
		}
		if value.Exists() {
			null = value
		}
	}
	return null
}

func (r valueReader) convert(source gjson.Result, rule ValueRule) sent {
	if !isWhole(source.Str) {
		return untold
	}
	switch rule.As {
	case asUntold:
		return untold
	case asUnchanged:
		return sent{}
	case asList:
		return r.gather(rule.From)
	case asText:
		return r.join(source)
	case asBool:
		return sent{value: strconv.AppendBool(nil, isFilled(source) && source.Str != "0")}
	case asMinute:
		return convertMinute(source, r.name(rule.Zone))
	case asTime, asDay, asDayBefore:
		return convertTime(source, rule.As)
	}
	return r.read(source)
}

// gather lists the ids at all of the paths, each once.
func (r valueReader) gather(paths Paths) sent {
	ids := []string{}
	for _, path := range paths {
		ids = append(ids, r.namesAt(path)...)
	}
	if slices.Contains(ids, "") {
		return untold
	}
	slices.Sort(ids)
	list, _ := json.Marshal(slices.Compact(ids)) // a list of strings always can be
	return sent{value: list}
}

// join reads each piece of a list, and makes one text of them.
func (r valueReader) join(pieces gjson.Result) sent {
	var text strings.Builder
	for _, piece := range pieces.Array() {
		found := r.read(piece)
		if found.untold {
			return untold
		}
		text.WriteString(gjson.ParseBytes(found.value).String())
	}
	return sent{value: quoted(text.String())}
}
