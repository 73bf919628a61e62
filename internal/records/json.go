package records

import "github.com/tidwall/gjson"

// FromJSON returns the value that some JSON holds. An object stands as its own text.
func FromJSON(value gjson.Result) Value {
	switch {
	case value.IsArray():
		var items []Value
		for _, item := range value.Array() {
			items = append(items, FromJSON(item))
		}
		return ListOf(items...)
	case value.IsObject():
		return TextOf(value.Get("@ugly").Raw)
	case value.IsBool():
		return BoolOf(value.Bool())
	case value.Type == gjson.Number:
		return NumberOf(value.Raw)
	}
	return TextOf(value.Str)
}
