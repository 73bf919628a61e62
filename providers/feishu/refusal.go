package feishu

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// refusal is a failed attempt, and what might be done about it.
type refusal struct {
	evidence.Problem
	worthRetry bool
	staleToken bool
	pause      time.Duration
}

const (
	codeFieldValidation = 99992402
	documentIDLength    = 27
)

// causeOf classifies by the service's code, since HTTP statuses differ from API to API.
func causeOf(code int64, status int) evidence.Cause {
	switch code {
	case 99991400, 1063006, 230020:
		return evidence.Throttled
	case 99991403:
		return evidence.Quota
	case 99991672, 99991679, 230027:
		return evidence.NoScope
	case 99991401, 99991661, 99991663, 99991664, 99991665, 99991668, 99991671, 99991677:
		return evidence.Credentials
	case 1770002, 1770003, 131005, 1061003, 1061007, 1063005, 230110, 99992354:
		return evidence.NotFound
	case 1770021:
		return evidence.Changing
	case 1770020, 131001:
		return evidence.Outage
	case 131006, 230002, 230050, 230073, 231203, 232011, 40004, 41050, 42009:
		return evidence.Denied
	}
	switch {
	case status == http.StatusTooManyRequests:
		return evidence.Throttled
	case status == http.StatusForbidden:
		return evidence.Denied
	case status >= 500 || code == 0 && status < 300:
		return evidence.Outage
	}
	return evidence.Refused
}

// judgeAnswer returns nil only for HTTP 2xx with an explicit code of 0 and the expected data.
func judgeAnswer(e endpoint, answer *http.Response, body []byte) *refusal {
	var envelope gjson.Result
	if gjson.ValidBytes(body) {
		envelope = gjson.ParseBytes(body)
	}
	code, held := envelope.Get("code"), envelope.Get(e.holds)
	if answer.StatusCode/100 == 2 && code.Raw == "0" && held.Type != gjson.Null {
		return nil
	}

	r := &refusal{Problem: evidence.Problem{Cause: causeOf(code.Int(), answer.StatusCode)}}
	switch {
	case code.Int() != 0:
		r.Detail = fmt.Sprintf("%s %s", code, envelope.Get("msg"))
	case answer.StatusCode/100 == 2:
		r.Detail = "an incomplete answer"
	default:
		r.Detail = "HTTP " + strconv.Itoa(answer.StatusCode)
	}
	switch {
	case e.pattern == tokenPath && code.Int() != 0 && r.Cause == evidence.Refused:
		r.Cause = evidence.Credentials
	case e.pattern == documentPath && code.Int() == codeFieldValidation && len(path.Base(answer.Request.URL.Path)) != documentIDLength:
		r.Cause = evidence.NotFound
	case r.Cause == evidence.NoScope:
		for _, scope := range envelope.Get("error.permission_violations.#.subject").Array() {
			r.Scopes = append(r.Scopes, scope.String())
		}
		if r.Scopes == nil {
			r.Scopes = []string{e.scope}
		}
	case r.Cause == evidence.Throttled:
		seconds, _ := strconv.Atoi(cmp.Or(answer.Header.Get("X-Ogw-Ratelimit-Reset"), answer.Header.Get("Retry-After")))
		r.pause = time.Duration(seconds) * time.Second
	case r.Cause == evidence.Outage:
		r.worthRetry = true
		if id := answer.Header.Get("X-Tt-Logid"); id != "" {
			r.Detail += ", log id " + id
		}
	}
	r.staleToken = code.Int() >= 99991663 && code.Int() <= 99991665
	return r
}

func networkRefusal(err error) *refusal {
	timedOut := errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err, timedOut = failure.Err, timedOut || failure.Timeout()
	}
	if timedOut {
		return &refusal{Problem: evidence.Problem{Cause: evidence.Timeout}, worthRetry: true}
	}
	return &refusal{Problem: evidence.Problem{Cause: evidence.Outage, Detail: err.Error()}, worthRetry: true}
}

func inconsistent(detail string) error {
	return &evidence.Problem{Cause: evidence.Inconsistent, Detail: detail}
}
