package tools

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// parsed returns the list or the object that is written in a string, as in a command's flag. Any other value stays as it is.
func parsed(value gjson.Result) gjson.Result {
	text := strings.TrimSpace(value.Str)
	if hasAnyPrefix(text, []string{"[", "{"}) && json.Valid([]byte(text)) {
		return gjson.Parse(text)
	}
	return value
}

// listOf returns the items of a list, which may be written in a string. Any other value has none.
func listOf(value gjson.Result) []gjson.Result {
	if list := parsed(value); list.IsArray() {
		return list.Array()
	}
	return nil
}

// names returns the ids or names at the first of the paths that has any. One that the log does not hold is empty, and keeps its place.
func (f facts) names(paths Paths) []string {
	for _, path := range paths {
		if names := f.namesAt(path); len(names) > 0 {
			return names
		}
	}
	return nil
}

// namesAt reads a list, or a text in which commas join the items, or all the values of a flag that was repeated.
func (f facts) namesAt(path string) []string {
	var names []string
	for _, value := range append(f.earlierValues(path), f.get(path)) {
		for _, item := range itemsOf(value) {
			name := strings.TrimSpace(item.String())
			if item.Type == gjson.JSON || !isName(name) {
				name = ""
			}
			names = append(names, strings.Clone(name))
		}
	}
	return names
}

func itemsOf(value gjson.Result) []gjson.Result {
	value = parsed(value)
	if value.Type != gjson.String {
		return value.Array()
	}
	var items []gjson.Result
	for item := range strings.SplitSeq(value.Str, ",") {
		if strings.TrimSpace(item) != "" {
			items = append(items, asString(item))
		}
	}
	return items
}

// earlierValues returns the values that a command's flag had before its last one. See [commandLine.set].
func (f facts) earlierValues(path string) []gjson.Result {
	flag, isArgument := strings.CutPrefix(path, "args.")
	if !isArgument || !f.get("args."+gjson.Escape(flag+"#")+"*").Exists() {
		return nil
	}
	var values []gjson.Result
	for key, value := range f.args.ForEach {
		if strings.HasPrefix(key.Str, flag+"#") {
			values = append(values, value)
		}
	}
	return values
}
