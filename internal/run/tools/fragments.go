package tools

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// fragment is what is left of a JSON answer behind a filter such as head or tail.
type fragment struct {
	// object holds the members that can still be read, whatever their depth was.
	object gjson.Result
	// succeeded and failed say what they show. Both are false if they show neither.
	succeeded, failed bool
}

var (
	// member matches an indentation, a key, and a simple value or the start of an object.
	member       = lazyRegexp(`([ \t]*)"(\w+)":\s*("(?:[^"\\\n]|\\.)*"|true|false|-?\d+|\{)`)
	resultKey    = lazyRegexp(`(?:^|_)(?:id|guid|url|token)$`)
	successWords = lazyRegexp(`(?i)^(?:ok|success\w*)$|成功$`)
	failureWords = lazyRegexp(`(?i)HTTP [45]\d\d|\b(?:error|failed|denied|invalid|forbidden|unauthorized|not found|timed out|timeout)\b` +
		`|deadline exceeded|失败|错误|无权`)
)

// readFragment looks at the first and the last part of a text, where a filter leaves an answer's outer members.
func readFragment(text string) fragment {
	const reach = 4096
	all, outer := map[string]json.RawMessage{}, map[string]json.RawMessage{}
	for _, parts := range member().FindAllStringSubmatch(ends(text, reach), -1) {
		indentation, key, value := parts[1], parts[2], parts[3]
		if value == "{" {
			value = `{"cut":true}`
		}
		if !json.Valid([]byte(value)) {
			continue
		}
		all[key] = json.RawMessage(value)
		// Deeper members tell of a part of the work, such as a grant after a create, and not of the call.
		if len(indentation) <= len("    ") {
			outer[key] = json.RawMessage(value)
		}
	}
	if len(all) == 0 {
		return fragment{}
	}
	f := fragment{object: asObject(outer)}
	message := f.object.Get("message").Str + f.object.Get("msg").Str
	switch {
	case reportsFailure(f.object):
		f.failed = true
	case showsSuccess(f.object), successWords().MatchString(message):
		f.succeeded = true
	default:
		f.failed = failureWords().MatchString(message)
	}
	return f
}

// showsSuccess reports whether an object says that a call went well, or names something that it made.
func showsSuccess(object gjson.Result) bool {
	for key, value := range object.ForEach {
		switch key.Str {
		case "ok", "success":
			return value.Bool()
		case "code":
			return value.Raw == "0"
		case "result":
			return successWords().MatchString(value.Str)
		case "log_id", "request_id", "console_url": // failures have these too
		default:
			if resultKey().MatchString(strings.ToLower(key.Str)) {
				return true
			}
		}
	}
	return false
}
