package feishu

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// Bounds on one request.
const (
	attemptTimeout  = 30 * time.Second
	maxAnswerSize   = 64 << 20
	maxFailures     = 4 // outages, cut-off answers and hangs
	maxAttempts     = 8 // throttling too
	longestPause    = time.Minute
	firstRetryPause = 150 * time.Millisecond
)

// transport is the SDK's HTTP client. It returns an answer only if that is a whole success.
type transport struct {
	*session
	userToken string
}

func (t transport) Do(request *http.Request) (*http.Response, error) {
	requestPath, underBase := strings.CutPrefix(request.URL.EscapedPath(), t.base.EscapedPath()+apiPrefix)
	index := findEndpoint(request.Method, requestPath)
	if index < 0 || !underBase || request.URL.Host != t.base.Host {
		return nil, &evidence.Problem{Cause: evidence.Refused, Detail: "acceptcheck only reads, and " + request.Method + " " + request.URL.Path + " is not among its reads"}
	}

	var rejected string // the app token that the service last turned down
	var last *refusal
	failures := 0
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.Multiplier = firstRetryPause, 2
	answer, err := backoff.Retry(request.Context(), func() (*http.Response, error) {
		bearer, err := t.bearer(request.Context(), endpoints[index], rejected)
		if err != nil {
			return nil, backoff.Permanent(err)
		}
		answer, refused := t.attempt(request, index, bearer)
		if last = refused; refused == nil {
			return answer, nil
		}
		switch {
		case refused.staleToken && rejected == "" && bearer != t.userToken:
			rejected = bearer
			return nil, backoff.RetryAfter(0)
		case refused.Cause == evidence.Throttled && refused.pause > 0 && refused.pause <= longestPause:
			return nil, &backoff.RetryAfterError{Duration: refused.pause}
		case refused.Cause == evidence.Throttled:
			return nil, &refused.Problem
		case refused.worthRetry && failures+1 < maxFailures:
			failures++
			return nil, &refused.Problem
		}
		return nil, backoff.Permanent(&refused.Problem)
	}, backoff.WithBackOff(pauses), backoff.WithMaxTries(maxAttempts))

	if err == nil {
		return answer, nil
	}
	if problem, ok := errors.AsType[*evidence.Problem](err); ok {
		return nil, problem
	}
	if last != nil {
		return nil, &last.Problem // time or attempts ran out while waiting to try again
	}
	return nil, &evidence.Problem{Cause: evidence.Timeout}
}

func (t transport) bearer(ctx context.Context, e endpoint, rejected string) (string, error) {
	switch {
	case e.pattern == tokenPath:
		return "", nil
	case t.userToken != "" && !e.appOnly:
		return t.userToken, nil
	case t.config.AppSecret == "":
		return "", &evidence.Problem{Cause: evidence.Denied, Detail: "this read needs FEISHU_APP_ID and FEISHU_APP_SECRET"}
	}
	return t.appToken(ctx, rejected)
}

func (t transport) attempt(request *http.Request, index int, bearer string) (*http.Response, *refusal) {
	ctx := request.Context()
	for _, p := range t.pacers[index] {
		if p.wait(ctx) != nil {
			return nil, &refusal{Problem: evidence.Problem{Cause: evidence.Timeout}}
		}
	}
	request = request.Clone(ctx)
	if request.GetBody != nil {
		request.Body, _ = request.GetBody() // it only rewinds bytes in memory
	}
	if bearer != "" {
		request.Header.Set("Authorization", "Bearer "+bearer)
	}
	if counter, ok := ctx.Value(counterKey{}).(*atomic.Int64); ok {
		counter.Add(1)
	}
	answer, err := t.http.Do(request)
	if err != nil {
		return nil, networkRefusal(err)
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(io.LimitReader(answer.Body, maxAnswerSize+1))
	switch {
	case err != nil:
		return nil, networkRefusal(err)
	case len(body) > maxAnswerSize:
		return nil, &refusal{Problem: evidence.Problem{Cause: evidence.TooLarge, Detail: "an answer of more than " + strconv.Itoa(maxAnswerSize>>20) + " MiB"}}
	}
	if refused := judgeAnswer(endpoints[index], answer, body); refused != nil {
		return nil, refused
	}
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(bytes.NewReader(body))}, nil
}
