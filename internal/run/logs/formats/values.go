package formats

import (
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

// first returns the value at the first of the paths that has one.
func first(object gjson.Result, paths ...string) gjson.Result {
	for _, path := range paths {
		if value := object.Get(path); value.Type != gjson.Null {
			return value
		}
	}
	return gjson.Result{}
}

// elements returns the elements of a list, and nothing of any other value.
func elements(list gjson.Result) []gjson.Result {
	if !list.IsArray() {
		return nil
	}
	return list.Array()
}

// members are those of an object. Each look-up in a gjson value reads it from its start, which is slow where
// one member is long. These are found in a single pass.
type members []member

type member struct {
	key   string
	value gjson.Result
}

func membersOf(object gjson.Result) members {
	if !object.IsObject() {
		return nil
	}
	all := make(members, 0, 8)
	for key, value := range object.ForEach {
		all = append(all, member{key: key.Str, value: value})
	}
	return all
}

// get returns the value of the first of the keys that has one.
func (m members) get(keys ...string) gjson.Result {
	for _, key := range keys {
		for i := range m {
			if m[i].key == key && m[i].value.Type != gjson.Null {
				return m[i].value
			}
		}
	}
	return gjson.Result{}
}

// idSet is a set of ids. It copies them, so that it keeps no entry in memory.
type idSet map[string]bool

func (s idSet) add(id string) { s[strings.Clone(id)] = true }

// take removes an id, and reports whether it was there.
func (s idSet) take(id string) bool {
	found := s[id]
	delete(s, id)
	return found
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// asJSON returns a value as JSON. A string that holds an object or a list is that object or list.
func asJSON(value gjson.Result) string {
	if value.Type == gjson.String && scan.IsJSON(value.Str) {
		return strings.TrimSpace(value.Str)
	}
	return value.Raw
}

// textAsJSON is asJSON for a text that is no JSON string yet.
func textAsJSON(text string) string {
	if scan.IsJSON(text) {
		return strings.TrimSpace(text)
	}
	return quote(text)
}

func quote(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // it fails only to say that it replaced invalid bytes
	return string(quoted)
}

// timeOf reads a time in any usual spelling, or a count since 1970 in any usual unit. Anything else gives the zero time.
func timeOf(value gjson.Result) time.Time {
	text := value.String()
	if text == "" {
		return time.Time{}
	}
	at, err := time.Parse(time.RFC3339Nano, text)
	switch count := value.Int(); {
	case err == nil:
	case count >= 1e17:
		at = time.Unix(0, count)
	case count >= 1e14:
		at = time.UnixMicro(count)
	case count >= 1e11:
		at = time.UnixMilli(count)
	case count >= 1e9:
		at = time.UnixMilli(int64(value.Float() * 1000))
	default:
		at, _ = input.ParseTime(text, time.Local) // the zero time on error
	}
	at = at.UTC()
	if at.Year() < 1 || at.Year() > 9999 { // JSON cannot write it
		return time.Time{}
	}
	return at
}
