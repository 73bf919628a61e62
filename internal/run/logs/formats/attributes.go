package formats

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// attributes are a span's, from OTLP's list, Jaeger's tags or a plain object.
type attributes map[string]gjson.Result

func attributesOf(span gjson.Result) attributes {
	all := attributes{}
	for key, value := range first(span, "attributes", "tags").ForEach {
		if isListed := key.Type != gjson.String; isListed {
			key, value = value.Get("key"), plainValue(value.Get("value"))
		}
		all[key.Str] = value
	}
	return all
}

// plainValue turns OTLP's typed value, such as {"intValue": "2"}, into plain JSON.
func plainValue(typed gjson.Result) gjson.Result {
	if !typed.IsObject() {
		return typed
	}
	plainText := func(value gjson.Result) string { return cmp.Or(plainValue(value).Raw, "null") }
	var texts []string
	if list := typed.Get("arrayValue"); list.Exists() {
		for _, item := range elements(list.Get("values")) {
			texts = append(texts, plainText(item))
		}
		return gjson.Parse("[" + strings.Join(texts, ",") + "]")
	}
	if object := typed.Get("kvlistValue"); object.Exists() {
		for _, item := range elements(object.Get("values")) {
			texts = append(texts, quote(item.Get("key").Str)+":"+plainText(item.Get("value")))
		}
		return gjson.Parse("{" + strings.Join(texts, ",") + "}")
	}
	if number := typed.Get("intValue"); number.Exists() {
		return gjson.Parse(strconv.FormatInt(number.Int(), 10))
	}
	return first(typed, "stringValue", "boolValue", "doubleValue")
}

// first returns the value of the first of the keys that has one.
func (a attributes) first(keys ...string) gjson.Result {
	for _, key := range keys {
		if a[key].Exists() {
			return a[key]
		}
	}
	return gjson.Result{}
}

// list returns the elements of a list that may have been stored as a string.
func (a attributes) list(key string) []gjson.Result { return elements(gjson.Parse(asJSON(a[key]))) }
