package tools

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// fold puts a word in lower case, without the space around it.
func fold[Word ~string](word Word) Word {
	return Word(strings.ToLower(strings.TrimSpace(string(word))))
}

// opening is the start of a text, in lower case.
func opening(text string) string {
	const length = 400
	return fold(text[:min(len(text), length)])
}

// ends returns a long text without its middle.
func ends(text string, length int) string {
	if len(text) <= 2*length {
		return text
	}
	return text[:length] + "\n" + text[len(text)-length:]
}

func hasAnyPrefix(text string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// lazyRegexp compiles an expression when it is first needed, which keeps it out of the program's start.
func lazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func asString(text string) gjson.Result { return gjson.Result{Type: gjson.String, Str: text} }

// objectOf returns a value that is an object, or the object that is written in a string. Otherwise it returns nothing.
func objectOf(value gjson.Result) gjson.Result {
	if value.IsObject() {
		return value
	}
	if strings.HasPrefix(strings.TrimSpace(value.Str), "{") && json.Valid([]byte(value.Str)) {
		return gjson.Parse(value.Str)
	}
	return gjson.Result{}
}

// objectsIn returns the JSON objects that stand in a text, other than those inside broken ones.
func objectsIn(text string) []gjson.Result {
	var objects []gjson.Result
	for {
		start := strings.IndexByte(text, '{')
		if start < 0 {
			return objects
		}
		text = text[start:]
		var object json.RawMessage
		if err := json.NewDecoder(strings.NewReader(text)).Decode(&object); err != nil {
			text = afterBrokenObject(text, err)
			continue
		}
		objects = append(objects, gjson.ParseBytes(object))
		text = text[len(object):]
	}
}

// afterBrokenObject skips to the next object that begins a line. That may be the very place at which this one broke.
func afterBrokenObject(text string, err error) string {
	const nextObject = "\n{"
	broken, isSyntax := errors.AsType[*json.SyntaxError](err)
	if !isSyntax {
		return "" // the text ended inside the object
	}
	text = text[max(0, int(broken.Offset)-len(nextObject)):]
	at := strings.Index(text, nextObject)
	if at < 0 {
		return ""
	}
	return text[at:]
}
