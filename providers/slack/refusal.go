package slack

import (
	"cmp"
	"net/http"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// causes holds what Slack's errors stand for. Any other is a plain refusal.
var causes = map[string]evidence.Cause{
	"not_authed":       evidence.Credentials,
	"invalid_auth":     evidence.Credentials,
	"account_inactive": evidence.Credentials,
	"token_revoked":    evidence.Credentials,
	"token_expired":    evidence.Credentials,
	"missing_scope":    evidence.NoScope,

	"not_in_channel":          evidence.Denied,
	"access_denied":           evidence.Denied,
	"no_permission":           evidence.Denied,
	"not_allowed_token_type":  evidence.Denied,
	"ekm_access_denied":       evidence.Denied,
	"team_access_not_granted": evidence.Denied,

	// A private channel that the token is not in, and a deactivated person, answer as if there were none.
	"channel_not_found": evidence.Unlisted,
	"users_not_found":   evidence.Unlisted,
	"thread_not_found":  evidence.NotFound,

	"ratelimited":         evidence.Throttled,
	"request_timeout":     evidence.Timeout,
	"internal_error":      evidence.Outage,
	"fatal_error":         evidence.Outage,
	"service_unavailable": evidence.Outage,
	"invalid_cursor":      evidence.Inconsistent,
}

// errorCode is the shape of Slack's errors. Anything else in their place may repeat a secret, and is not kept.
var errorCode = regexp.MustCompile(`^[a-z_]{1,64}$`)

// judge accepts only an answer that says ok. Slack reports most failures with HTTP 200.
func judge(answer rest.Answer) *rest.Failure {
	problem := problemIn(answer)
	if problem == nil {
		return nil
	}
	if problem.Cause == evidence.Credentials {
		problem.Settings = tokenVariables
	}
	return &rest.Failure{Problem: *problem}
}

func problemIn(answer rest.Answer) *evidence.Problem {
	byStatus := rest.StatusProblem(answer.Status)
	switch {
	case byStatus != nil && byStatus.Cause == evidence.NotFound:
		// Slack never says this of a message. It is the method's own address that was not found.
		detail := http.StatusText(answer.Status) + " for " + answer.Endpoint.Pattern
		return &evidence.Problem{Cause: evidence.Misconfigured, Detail: detail, Settings: "SLACK_BASE_URL"}
	case byStatus != nil:
		return byStatus
	}
	body := gjson.ParseBytes(answer.Body)
	ok := body.Get("ok")
	switch {
	case !gjson.ValidBytes(answer.Body) || !ok.IsBool():
		return &evidence.Problem{Cause: evidence.Outage, Detail: "the answer is not one of Slack's"}
	case ok.Bool():
		return nil
	}
	code := errorCode.FindString(body.Get("error").Str)
	problem := &evidence.Problem{Cause: cmp.Or(causes[code], evidence.Refused), Detail: code}
	if problem.Cause == evidence.NoScope {
		problem.Scopes, problem.Detail = strings.Split(body.Get("needed").Str, ","), ""
	}
	return problem
}
