package tools

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// argumentForms says in which other forms a platform's tools take the same arguments, so that its entries need to know only one.
type argumentForms struct {
	// Encoded names the arguments that may be JSON inside a string, as a whole or item by item.
	Encoded []string `yaml:"encoded"`
	// Wrappers names the arguments whose members count as arguments too, if they are objects.
	Wrappers []string `yaml:"wrappers"`
}

// plain returns arguments in the one form.
func (forms argumentForms) plain(args gjson.Result) gjson.Result {
	if len(forms.Encoded)+len(forms.Wrappers) == 0 || !args.IsObject() {
		return args
	}
	given := args.Map()
	for _, name := range forms.Wrappers {
		maps.Copy(given, objectOf(given[name]).Map())
	}
	members := make(map[string]json.RawMessage, len(given))
	for name, value := range given {
		members[name] = json.RawMessage(value.Raw)
		if slices.Contains(forms.Encoded, name) {
			members[name] = json.RawMessage(decoded(value))
		}
	}
	return asObject(members)
}

// decoded returns the JSON of a value that may be an object or a list inside a string, or a list of objects inside strings.
func decoded(value gjson.Result) string {
	value = parsed(value)
	if !value.IsArray() {
		return value.Raw
	}
	var items []string
	for _, item := range value.Array() {
		items = append(items, parsed(item).Raw)
	}
	return "[" + strings.Join(items, ",") + "]"
}
