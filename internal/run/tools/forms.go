package tools

import (
	"encoding/json"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"
)

// form returns the fields of a request's form.
func (f facts) form(parts *Request) map[string]json.RawMessage {
	fields := map[string]json.RawMessage{}
	for _, encoded := range f.every(parts.Form) {
		if objectOf(asString(encoded)).Exists() {
			continue
		}
		values, _ := url.ParseQuery(encoded) // it returns the pairs that it could read
		for key := range values {
			fields[key] = fieldAsJSON(values.Get(key))
		}
	}
	for _, field := range f.every(parts.Fields) {
		if key, value, isField := strings.Cut(field, "="); isField {
			fields[key] = fieldAsJSON(value)
		}
	}
	return fields
}

// fieldAsJSON lets paths lead into a field that holds a list or an object.
func fieldAsJSON(value string) json.RawMessage {
	if gjson.Get(value, "0").IsObject() && gjson.Valid(value) {
		return json.RawMessage(value)
	}
	return asJSON(value)
}

// every returns all the texts of some arguments: the items of a list, and also the earlier values of a repeated flag.
func (f facts) every(paths Paths) (texts []string) {
	for _, path := range paths {
		for key, value := range f.args.ForEach {
			flag, _, _ := strings.Cut(key.Str, "#")
			if "args."+flag != path {
				continue
			}
			for _, item := range value.Array() {
				texts = append(texts, item.String())
			}
		}
	}
	return texts
}
