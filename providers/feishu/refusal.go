package feishu

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// causes holds what the service's codes mean. They go before the HTTP status, which differs from API to API.
var causes = map[evidence.Cause][]int64{
	evidence.Throttled:   {99991400, 1063006, 230020, 90217},
	evidence.Quota:       {99991403},
	evidence.NoScope:     {99991672, 99991679, codeMessagePermission},
	evidence.Credentials: {99991401, 99991661, 99991663, 99991664, 99991665, 99991668, 99991671, 99991677},
	evidence.NotFound:    {1770002, 1770003, 131005, 1061003, 1061007, 1063005, 230110, 99992354},
	evidence.Changing:    {1770021},
	evidence.Outage:      {1770020, 131001, 90235, 90203, 90228},
	evidence.Denied:      {131006, 230002, 230050, 230073, 231203, 232011, 40004, 41050, 42009, 90213, 91403},
}

// recordCauses is [causes] for bases, spreadsheets, tasks and calendars. A base sends most of its codes with HTTP 200.
var recordCauses = map[evidence.Cause][]int64{
	evidence.Throttled: {1254290, 1254291, 190004, 190005, 190010},
	evidence.NotFound:  slices.Concat(noSuchFileCodes, []int64{1254041, 1310249, 90215, 1470404, codeNoSuchEvent, 193003, 191003}),
	evidence.Outage:    {1254002, 1254036, 1254607, 1255001, 1255002, 1255040, 1470500},
	evidence.TooLarge:  {1254030, 90221},
	// 191000 says that there is no such calendar, which does not show that an event is gone.
	evidence.Denied: {1254302, 1310213, 1470403, 191000, 191002, 193002, 194001},
}

// noSuchFileCodes say that a token is not that of any base or spreadsheet.
var noSuchFileCodes = []int64{1254003, 1254040, 1310214, 90214, 91402}

// wrongAppCodes say that a sign-in's id or secret is wrong. Any other code there may be a fault of the service.
var wrongAppCodes = []int64{10003, 10014, 10015}

// staleTokenCodes say that a token has expired, so that a new one may do.
var staleTokenCodes = []int64{99991663, 99991664, 99991665}

const (
	codeFieldValidation = 99992402
	codeNoSuchEvent     = 193001
	// codeMessagePermission means a missing scope, or else a chat with people from another tenant.
	codeMessagePermission = 230027
)

// judge returns nil only for HTTP 2xx with an explicit code of 0 and the expected data.
func (c *client) judge(answer rest.Answer) *rest.Failure {
	var envelope gjson.Result
	if gjson.ValidBytes(answer.Body) {
		envelope = gjson.ParseBytes(answer.Body)
	}
	code := envelope.Get("code")
	if code.Int() != 0 {
		return c.judgeCode(answer, envelope)
	}
	if problem := statusProblem(answer); problem != nil {
		return &rest.Failure{Problem: *problem, Wait: resetTime(answer)}
	}
	saysSuccess := code.Raw == "0"
	hasData := envelope.Get(endpointOf(answer.Endpoint).holds).Type != gjson.Null
	if !saysSuccess || !hasData {
		return &rest.Failure{Problem: evidence.Problem{Cause: evidence.Outage, Detail: "an incomplete answer"}}
	}
	return nil
}

// statusProblem never says that something is not found, or that credentials are wrong.
// Feishu says those by a code, so such a status comes from a gateway or a wrong base URL.
func statusProblem(answer rest.Answer) *evidence.Problem {
	problem := rest.StatusProblem(answer.Status)
	if problem != nil && (problem.Cause == evidence.NotFound || problem.Cause == evidence.Credentials) {
		problem.Cause = evidence.Refused
	}
	return problem
}

func (c *client) judgeCode(answer rest.Answer, envelope gjson.Result) *rest.Failure {
	code := envelope.Get("code").Int()
	problem := evidence.Problem{Cause: causeOf(code, answer), Detail: fmt.Sprintf("%d %s", code, envelope.Get("msg"))}
	logID := answer.Header.Get("X-Tt-Logid")
	switch {
	case problem.Cause == evidence.NoScope:
		problem.Scopes, problem.Detail = c.missingScopes(answer, envelope), ""
		if code == codeMessagePermission {
			problem.Detail = "230027, which is also the answer for an external chat"
		}
	case problem.Cause == evidence.Credentials:
		problem.Settings = allVariables
	case problem.Cause == evidence.Outage && logID != "":
		problem.Detail += ", log id " + logID
	}
	return &rest.Failure{Problem: problem, Wait: resetTime(answer), Stale: slices.Contains(staleTokenCodes, code)}
}

func causeOf(code int64, answer rest.Answer) evidence.Cause {
	for _, table := range []map[evidence.Cause][]int64{causes, recordCauses} {
		for cause, codes := range table {
			if slices.Contains(codes, code) {
				return cause
			}
		}
	}
	cause := evidence.Refused
	if problem := statusProblem(answer); problem != nil {
		cause = problem.Cause
	}
	isMalformedID := code == codeFieldValidation && len(path.Base(answer.Request.URL.Path)) != tokenLength
	switch {
	case answer.Endpoint.Pattern == tokenPath && slices.Contains(wrongAppCodes, code):
		return evidence.Credentials
	case answer.Endpoint.Pattern == documentPath && isMalformedID:
		return evidence.NotFound
	}
	return cause
}

// hasCode reports whether the service refused with one of these codes. The detail of its problem starts with the code.
func hasCode(err error, codes ...int64) bool {
	return err != nil && slices.ContainsFunc(codes, func(code int64) bool {
		return strings.HasPrefix(problemOf(err).Detail, fmt.Sprintf("%d ", code))
	})
}

// missingScopes returns the scopes that the answer names, or else the one that the endpoint is documented to need.
func (c *client) missingScopes(answer rest.Answer, envelope gjson.Result) []string {
	if named := envelope.Get("error.permission_violations.#.subject").Array(); len(named) > 0 {
		return convert(named, gjson.Result.String)
	}
	e := endpointOf(answer.Endpoint)
	if e.scope == scopeGroupMessages {
		return []string{c.groupMessageScope()}
	}
	return []string{e.scope}
}

func (c *client) groupMessageScope() string {
	if c.userToken != "" {
		return scopeGroupMessages + asUser + " (" + scopeDirectMessages + asUser + ")"
	}
	return scopeGroupMessages
}

// resetTime is how long the service says that its rate limit will go on refusing.
func resetTime(answer rest.Answer) time.Duration {
	seconds, _ := strconv.Atoi(answer.Header.Get("X-Ogw-Ratelimit-Reset")) // none is no wait
	return time.Duration(seconds) * time.Second
}

func inconsistent(detail string) error {
	return &evidence.Problem{Cause: evidence.Inconsistent, Detail: detail}
}
