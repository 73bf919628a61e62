package source

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// errorKeys are the keys that errors commonly have, in lower case and without underscores.
var errorKeys = []string{
	"ok", "success", "status", "statuscode", "code", "errcode", "errorcode", "error", "errors", "errordescription",
	"msg", "errmsg", "message", "errormessage", "detail", "details", "requestid", "traceid", "timestamp", "path",
}

// isError reports whether a body that came as a success is an error, which must not be taken for a row.
// It is one if it says that something failed, and holds nothing else. A record of a failed job also has an id or a name.
func isError(body []byte) bool {
	answer := gjson.ParseBytes(bytes.TrimPrefix(body, []byte("\ufeff")))
	if !answer.IsObject() {
		return false
	}
	members := map[string]gjson.Result{}
	for key, value := range answer.ForEach {
		name := strings.ToLower(strings.ReplaceAll(key.Str, "_", ""))
		if !slices.Contains(errorKeys, name) && !isBlank(value) {
			return false
		}
		members[name] = value
	}
	return saysFailure(members)
}

func saysFailure(members map[string]gjson.Result) bool {
	hasMessage := members["msg"].Exists() || members["errmsg"].Exists() || members["message"].Exists()
	switch {
	case members["ok"].Type == gjson.False, members["success"].Type == gjson.False:
		return true
	case !isBlank(members["error"]), !isBlank(members["errors"]):
		return true
	case !hasMessage:
		return false
	}
	return members["status"].Str == "error" || isErrorCode(members["code"]) || isErrorCode(members["errcode"])
}

// isErrorCode takes 0 and the HTTP statuses of success for success.
func isErrorCode(code gjson.Result) bool { return code.Int() != 0 && code.Int()/100 != 2 }

// isBlank reports whether a value is absent, null, false, zero or empty.
func isBlank(value gjson.Result) bool {
	if value.Type == gjson.JSON {
		return strings.TrimSpace(strings.Trim(value.Raw, "[]{}")) == ""
	}
	return value.Type != gjson.True && value.Str == "" && value.Num == 0
}
