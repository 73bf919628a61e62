package tools

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// members are those of a JSON object.
type members map[string]gjson.Result

// reportsFailure knows the ways in which tools of any kind return a failure as a normal result.
func reportsFailure(result gjson.Result) bool {
	if !result.IsObject() {
		return false
	}
	for key, value := range result.ForEach {
		if isFailure(key.Str, value, result) {
			return true
		}
	}
	return false
}

// isFailure reports whether one member of an object says that the call failed.
func isFailure(key string, value, object gjson.Result) bool {
	switch key {
	case "error", "isError", "is_error":
		return isFilled(value)
	case "ok", "success":
		return value.Type == gjson.False
	case "object":
		return value.Str == "error"
	case "errors": // GraphQL's, which may also come beside good data
		return value.Get("0.message").Exists() && !holdsData(object.Get("data"))
	case "code", "errcode":
		return isFailureCode(value, object)
	case "status", "status_code", "statusCode":
		// "failed" is not here, because a look-up may truly report it of a job or an order.
		return isHTTPFailure(value) || slices.Contains([]string{"error", "timeout", "timed_out"}, fold(value.Str))
	}
	return false
}

func holdsData(data gjson.Result) bool {
	for _, value := range data.ForEach {
		if value.Type != gjson.Null {
			return true
		}
	}
	return false
}

// isFailureCode goes by the message beside a code, since a code alone may be that of a voucher or a product.
func isFailureCode(code, object gjson.Result) bool {
	hasMsg := object.Get("msg").Exists() || object.Get("errmsg").Exists()
	number, err := strconv.Atoi(code.String())
	if err != nil {
		return hasMsg && wordCode().MatchString(code.Str) && !successCode().MatchString(code.Str)
	}
	if number == 0 || 200 <= number && number < 300 {
		return false
	}
	return hasMsg || object.Get("message").Exists() && (number < 0 || isHTTPFailure(code))
}

var (
	// wordCode matches a code such as PERMISSION_DENIED, and successCode those among them that report no failure.
	wordCode    = lazyRegexp(`^[A-Za-z][A-Za-z_.-]*$`)
	successCode = lazyRegexp(`(?i)(?:^|[_.-])(?:ok|succ\w*|created|updated|deleted|accepted|sent|queued|done|completed|no_?error)$`)
)

func isHTTPFailure(status gjson.Result) bool {
	return status.Type == gjson.Number && 400 <= status.Num && status.Num < 600
}

var (
	// payloadKeys are those under which a wrapper holds the real answer.
	payloadKeys = strings.Fields("result data response response_body body json output stdout content text structuredContent")
	statusKeys  = strings.Fields("status status_code statusCode")
	// wrapperKeys are the others that a wrapper may have. An object with any further key is an answer in its own right.
	wrapperKeys = strings.Fields(`ok success code msg message error isError is_error headers statusText reason url method
		type tool details meta _meta identity executionId request_id requestId elapsed duration_ms stderr exit_code exitCode returncode`)
	// subjectKeys are the payload keys that may hold a text which the call was about, and not its answer.
	subjectKeys = strings.Fields("data content text body")
)

// failureIn returns the part of a result that reports a failure: the result itself, or the answer inside a wrapper.
func failureIn(result gjson.Result, effect run.Effect) (report gjson.Result, found bool) {
	const deepest = 3
	level := []gjson.Result{result}
	for range deepest {
		var inner []gjson.Result
		for _, value := range level {
			if saysError(value.Str) || reportsFailure(value) {
				return value, true
			}
			inner = append(inner, payloadsOf(value, effect)...)
		}
		level = inner
	}
	return gjson.Result{}, false
}

// payloadsOf returns what a wrapper holds, or nothing if the value is no wrapper.
func payloadsOf(wrapper gjson.Result, effect run.Effect) []gjson.Result {
	if !wrapper.IsObject() {
		return nil
	}
	payloads, hasStatus := members{}, false
	for key, value := range wrapper.ForEach {
		switch {
		case slices.Contains(payloadKeys, key.Str):
			payloads[key.Str] = value
		case slices.Contains(statusKeys, key.Str):
			hasStatus = true
		case isCallID(key.Str, wrapper):
		case !slices.Contains(wrapperKeys, key.Str):
			return nil
		}
	}
	var values []gjson.Result
	for _, key := range payloadKeys {
		value, found := payloads[key]
		// What was read, or was sent and is echoed beside a plain success, may well be about an error.
		mayBeSubject := slices.Contains(subjectKeys, key) && !value.IsArray()
		wasRead := effect == run.Read && !hasStatus
		isEcho := saysSuccess(wrapper) && !objectOf(value).Exists()
		isSubject := mayBeSubject && (wasRead || isEcho)
		if found && !isSubject {
			values = append(values, unpack(value))
		}
	}
	return values
}

// isCallID reports whether a key belongs to an envelope such as that of JSON-RPC. Beside anything but a result, an id is an object's own.
func isCallID(key string, wrapper gjson.Result) bool {
	return (key == "id" || key == "jsonrpc") && wrapper.Get("result").IsObject()
}

func saysSuccess(object gjson.Result) bool {
	return object.Get("ok").Type == gjson.True || object.Get("success").Type == gjson.True
}

// unpack returns the text of a list with one text part, and the object in a text that is one.
func unpack(value gjson.Result) gjson.Result {
	if value.IsArray() && value.Get("#").Int() == 1 && value.Get("0.type").Str == "text" {
		value = value.Get("0.text")
	}
	if object := objectOf(value); object.Exists() {
		return object
	}
	return value
}

var (
	// errorOpenings begin an error message of any length.
	errorOpenings = []string{
		"an error occurred", "traceback (most recent call last)", "<tool_use_error>", "tool call error", "mcp error", "[error]", "fatal:",
		"错误：", "错误:",
	}
	// shortErrorOpenings begin one if the text is short, or is the answer to an action. A long one may be an article on the subject.
	shortErrorOpenings = []string{
		"failed to ", "failed:", "permission denied", "access denied", "unauthorized", "forbidden", "request failed", "http 4", "http 5", "❌",
		"失败", "操作失败", "请求失败", "调用失败", "发送失败", "创建失败", "更新失败", "无权限", "没有权限", "权限不足",
	}
)

// printedFailure matches the start of a Python dictionary that reports a failure, in lower case.
var printedFailure = lazyRegexp(`^\{[^{}]*'(?:(?:ok|success)': false|is_?error': true|error': ['"{][^'"}]|error': \{')`)

// opensWithHTTPFailure reports whether text, in lower case, begins as "403 forbidden" does.
func opensWithHTTPFailure(text string) bool {
	code, reason, _ := strings.Cut(text, " ")
	status, _ := strconv.Atoi(code) // anything else gives 0
	name := strings.ToLower(http.StatusText(status))
	return status >= http.StatusBadRequest && name != "" && hasAnyPrefix(reason, []string{name, "client error", "server error"})
}

// saysError reports whether text is an error message.
func saysError(text string) bool {
	const short = 120
	start := opening(text)
	firstLine, _, _ := strings.Cut(start, "\n")
	firstWord, _, _ := strings.Cut(firstLine, " ")
	switch {
	case strings.HasSuffix(firstWord, "error:"), strings.HasSuffix(firstWord, "exception:"), hasAnyPrefix(start, errorOpenings):
		return true
	case opensWithHTTPFailure(start), strings.HasPrefix(start, "{'") && printedFailure().MatchString(start):
		return true
	case strings.TrimRight(firstWord, ".!") == "error":
		return len(text) <= short || strings.Contains(firstLine, ":") // not an article on error handling
	case len(text) > short:
		return false
	}
	beforeColon, _, _ := strings.Cut(start, ":") // what follows may be quoted, as in "Created: Login timed out"
	return hasAnyPrefix(start, shortErrorOpenings) || hasAnyPrefix(start, timeouts) || containsAny(beforeColon, []string{" timed out", "请求超时"})
}
