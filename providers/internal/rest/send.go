package rest

import (
	"bytes"
	"context"
	"io"
	"math/rand/v2"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

const (
	// The pause before a retry doubles from the first of these to the second.
	firstPause, longestPause = 150 * time.Millisecond, 8 * time.Second
	// patience is how long a request waits for its turn when its context has no deadline.
	patience = 10 * time.Minute
)

// Send sends a request if it is on the list, and returns the answer once the judge finds it a success.
//
// It waits for the endpoint's quotas, and waits out throttling for as long as the request's context allows.
// If time runs out between two attempts, the error is the failure of the last one.
func (c *Client) Send(request *http.Request) (Answer, error) {
	body, err := drain(request)
	if err != nil {
		return Answer{}, err
	}
	route, err := c.findRoute(request)
	if err != nil {
		return Answer{}, err
	}
	deadline, ok := request.Context().Deadline()
	if !ok {
		deadline = time.Now().Add(patience)
	}
	call := call{client: c, route: route, request: request, body: body, deadline: deadline}
	return call.run(request.Context())
}

// drain reads and closes a request's body, so that each attempt can send it anew.
func drain(request *http.Request) ([]byte, error) {
	if request.Body == nil {
		return nil, nil
	}
	defer request.Body.Close()
	return io.ReadAll(request.Body)
}

// call is one request on its way through its attempts.
type call struct {
	client   *Client
	route    route
	request  *http.Request
	body     []byte
	deadline time.Time

	// What the attempts so far have met.
	failures, throttles int
	renewed             bool
}

func (c *call) run(ctx context.Context) (Answer, error) {
	var last *Failure
	for {
		attempt, err := c.prepare(ctx)
		if err != nil {
			return Answer{}, err
		}
		if err := c.route.pacer.wait(ctx, c.deadline); err != nil {
			if last != nil && !last.Stale {
				return Answer{}, &last.Problem
			}
			return Answer{}, err
		}
		answer, failure := c.exchange(attempt)
		if failure == nil {
			return answer, nil
		}
		if !c.waitToRetry(attempt, failure) {
			return Answer{}, &failure.Problem
		}
		last = failure
	}
}

// prepare returns a copy of the request with its credentials.
func (c *call) prepare(ctx context.Context) (*http.Request, error) {
	attempt := c.request.Clone(ctx)
	if len(c.body) > 0 {
		attempt.Body = io.NopCloser(bytes.NewReader(c.body))
	}
	if c.client.hooks.Authorize == nil {
		return attempt, nil
	}
	return attempt, c.client.hooks.Authorize(attempt, c.route.Endpoint)
}

// exchange sends one attempt and judges its answer.
func (c *call) exchange(attempt *http.Request) (Answer, *Failure) {
	if counter, ok := attempt.Context().Value(counterKey{}).(*atomic.Int64); ok {
		counter.Add(1)
	}
	response, err := c.client.http.Do(attempt)
	if err != nil {
		return Answer{}, &Failure{Problem: *NetworkProblem(err)}
	}
	defer response.Body.Close()
	body, problem := ReadBody(response, c.client.config.MaxAnswer)
	if problem != nil {
		return Answer{}, &Failure{Problem: *problem}
	}

	answer := Answer{Request: attempt, Endpoint: c.route.Endpoint, Status: response.StatusCode, Header: response.Header, Body: body}
	judged := c.client.hooks.Judge(answer)
	if judged == nil {
		return answer, nil
	}
	failure := *judged // the judge may return one value to many requests
	if failure.Wait == 0 {
		failure.Wait, _ = RetryAfter(response.Header)
	}
	return Answer{}, &failure
}

// waitToRetry reports whether a failure is worth another attempt, and returns when that may be made.
func (c *call) waitToRetry(attempt *http.Request, failure *Failure) bool {
	if failure.Stale {
		return c.renew(attempt)
	}
	switch failure.Problem.Cause {
	case evidence.Throttled:
		c.throttles++
		// The limit is on the endpoint, so other requests to it wait too. One absurd answer must not stop a long-lived client for good.
		c.route.pacer.pause(min(failure.Wait, patience))
		return c.backOff(attempt.Context(), failure.Wait, c.throttles)
	case evidence.Outage, evidence.Timeout:
		c.failures++
		return c.failures < c.client.config.MaxFailures && c.backOff(attempt.Context(), failure.Wait, c.failures)
	default:
		return false
	}
}

func (c *call) renew(rejected *http.Request) bool {
	if c.renewed || c.client.hooks.Renew == nil {
		return false
	}
	c.renewed = true
	return c.client.hooks.Renew(rejected)
}

// backOff sleeps for as long as the service asked, and then for a pause that grows with the number of the retry.
// The pause is random, so that processes which were turned away together do not all come back together.
// It reports false, without sleeping, if the time is too short.
func (c *call) backOff(ctx context.Context, asked time.Duration, retry int) bool {
	spare := time.Until(c.deadline) - asked
	if spare < firstPause {
		return false
	}
	pause := firstPause
	for i := 1; i < retry && pause < longestPause; i++ {
		pause *= 2
	}
	pause = min(pause, longestPause, spare/2) // leave time for the attempt itself
	return Sleep(ctx, asked+pause/2+rand.N(pause)) == nil
}

type counterKey struct{}

// CountCalls returns a context under which every attempt that a [Client] sends adds one to the counter.
func CountCalls(ctx context.Context) (context.Context, *atomic.Int64) {
	counter := new(atomic.Int64)
	return context.WithValue(ctx, counterKey{}, counter), counter
}
