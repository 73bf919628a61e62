package logs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// attributes are a span's, from OTLP's list, Jaeger's tags or a plain object.
type attributes map[string]gjson.Result

func attributesOf(span entry) attributes {
	all := attributes{}
	for key, value := range first(span.Result, "attributes", "tags").ForEach {
		if key.Type != gjson.String {
			key, value = value.Get("key"), plain(value.Get("value"))
		}
		all[key.Str] = value
	}
	return all
}

// plain unwraps OTLP's typed value.
func plain(value gjson.Result) gjson.Result {
	if !value.IsObject() {
		return value
	}
	var members []string
	if list := value.Get("arrayValue"); list.Exists() {
		for _, item := range elements(list.Get("values")) {
			members = append(members, cmp.Or(plain(item).Raw, "null"))
		}
		return gjson.Parse("[" + strings.Join(members, ",") + "]")
	}
	if object := value.Get("kvlistValue"); object.Exists() {
		for _, item := range elements(object.Get("values")) {
			members = append(members, string(gjson.AppendJSONString(nil, item.Get("key").Str))+":"+cmp.Or(plain(item.Get("value")).Raw, "null"))
		}
		return gjson.Parse("{" + strings.Join(members, ",") + "}")
	}
	if number := value.Get("intValue").String(); number != "" && gjson.Valid(number) {
		return gjson.Parse(number)
	}
	return first(value, "stringValue", "boolValue", "doubleValue")
}

func (a attributes) first(keys ...string) gjson.Result {
	if at := slices.IndexFunc(keys, func(key string) bool { return a[key].Exists() }); at >= 0 {
		return a[keys[at]]
	}
	return gjson.Result{}
}
