package rest_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// These tests run on the fake clock of a synctest bubble.

func getWithin(t *testing.T, client *rest.Client, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	_, err := client.Get(ctx, "documents/a", nil)
	return err
}

func TestStatusDecidesCauseAndAttempts(t *testing.T) {
	for _, test := range []struct {
		status   int
		cause    evidence.Cause
		attempts int64
	}{
		{status: 200, attempts: 1},
		{status: 302, cause: evidence.Refused, attempts: 1},
		{status: 400, cause: evidence.Refused, attempts: 1},
		{status: 401, cause: evidence.Credentials, attempts: 1},
		{status: 403, cause: evidence.Denied, attempts: 1},
		{status: 404, cause: evidence.NotFound, attempts: 1},
		{status: 408, cause: evidence.Timeout, attempts: 4},
		{status: 503, cause: evidence.Outage, attempts: 4},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, calls := rest.CountCalls(t.Context())
			_, err := answering(test.status).client(rest.Config{}, rest.Hooks{}).Get(ctx, "documents/a", nil)
			wantCause(t, err, test.cause)
			if calls.Load() != test.attempts {
				t.Errorf("HTTP %d was tried %d times, want %d", test.status, calls.Load(), test.attempts)
			}
		})
	}
}

func TestRetrySendsTheBodyAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var bodies []string
		s := &service{handler: func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			bodies = append(bodies, string(body))
			if len(bodies) == 1 {
				w.WriteHeader(http.StatusBadGateway)
			}
		}}
		_, err := s.client(rest.Config{}, rest.Hooks{}).Post(t.Context(), "search", []string{"word"})
		if err != nil || !slices.Equal(bodies, []string{`["word"]`, `["word"]`}) {
			t.Errorf("the service got %q: %v", bodies, err)
		}
	})
}

func TestHangingAttemptIsRetried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &service{handler: func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }}
		wantCause(t, getWithin(t, s.client(rest.Config{Timeout: time.Second, MaxFailures: 2}, rest.Hooks{}), time.Hour), evidence.Timeout)
		if len(s.arrivals) != 2 {
			t.Errorf("%d attempts, want 2", len(s.arrivals))
		}
	})
}

// throttlingFor returns a service that throttles for so long from now.
func throttlingFor(length time.Duration, retryAfter string) *service {
	until := time.Now().Add(length)
	return &service{handler: func(w http.ResponseWriter, _ *http.Request) {
		if time.Now().Before(until) {
			w.Header().Set("Retry-After", retryAfter)
			w.WriteHeader(http.StatusTooManyRequests)
		}
	}}
}

func TestThrottlingIsWaitedOutWhileTimeIsLeft(t *testing.T) {
	const limit = 2 * time.Minute
	for name, test := range map[string]struct {
		lasts       time.Duration
		retryAfter  string
		cause       evidence.Cause
		maxAttempts int
		maxTime     time.Duration
	}{
		"as long as it says":    {lasts: 90 * time.Second, retryAfter: "90", maxAttempts: 2, maxTime: 91 * time.Second},
		"until a date":          {lasts: time.Minute, retryAfter: "Sat, 01 Jan 2000 00:01:00 GMT", maxAttempts: 2, maxTime: 61 * time.Second},
		"with no word of when":  {lasts: 100 * time.Second, maxAttempts: 35, maxTime: limit},
		"for ever":              {lasts: time.Hour, retryAfter: "0", cause: evidence.Throttled, maxAttempts: 60, maxTime: limit},
		"longer than time left": {lasts: time.Hour, retryAfter: "3600", cause: evidence.Throttled, maxAttempts: 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			s, start := throttlingFor(test.lasts, test.retryAfter), time.Now()
			wantCause(t, getWithin(t, s.client(rest.Config{}, rest.Hooks{}), limit), test.cause)
			if len(s.arrivals) > test.maxAttempts || time.Since(start) > test.maxTime {
				t.Errorf("%s: %d attempts in %v", name, len(s.arrivals), time.Since(start))
			}
		})
	}
}

func TestThrottlingEndsWithoutADeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, err := answering(http.StatusTooManyRequests).client(rest.Config{}, rest.Hooks{}).Get(t.Context(), "documents/a", nil)
		wantCause(t, err, evidence.Throttled)
	})
}

func TestPauseHoldsBackOtherRequests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := throttlingFor(time.Minute, "60")
		client := s.client(rest.Config{}, rest.Hooks{})
		wantCause(t, getWithin(t, client, time.Second), evidence.Throttled)
		wantCause(t, getWithin(t, client, time.Second), evidence.Throttled)
		wantCause(t, getWithin(t, client, time.Hour), "")
		if len(s.arrivals) != 2 {
			t.Errorf("%d requests were sent, want one before the pause and one after it", len(s.arrivals))
		}
	})
}

func TestManyProcessesOnOneQuotaAllGetThrough(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var mu sync.Mutex
		served := map[int64]int{} // by second
		s := &service{handler: func(w http.ResponseWriter, _ *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			served[time.Now().Unix()]++
			if served[time.Now().Unix()] > 5 {
				w.Header().Set("Retry-After", "1")
				w.WriteHeader(http.StatusTooManyRequests)
			}
		}}
		var processes sync.WaitGroup
		for range 200 {
			processes.Go(func() { wantCause(t, getWithin(t, s.client(rest.Config{}, rest.Hooks{}), 2*time.Minute), "") })
		}
		processes.Wait()
	})
}

// judgeCode judges as for a service that answers HTTP 200 with its error in the body, and names the wait in a header of its own.
func judgeCode(answer rest.Answer) *rest.Failure {
	switch string(answer.Body) {
	case "expired":
		return &rest.Failure{Problem: evidence.Problem{Cause: evidence.Credentials}, Stale: true}
	case "throttled":
		seconds, _ := strconv.Atoi(answer.Header.Get("Reset"))
		return &rest.Failure{Problem: evidence.Problem{Cause: evidence.Throttled}, Wait: time.Duration(seconds) * time.Second}
	}
	return nil
}

func TestJudgeNamesTheWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := new(service)
		s.handler = func(w http.ResponseWriter, _ *http.Request) {
			if len(s.arrivals) == 1 {
				w.Header().Set("Reset", "7")
				_, _ = io.WriteString(w, "throttled")
			}
		}
		wantCause(t, getWithin(t, s.client(rest.Config{}, rest.Hooks{Judge: judgeCode}), time.Minute), "")
		if len(s.arrivals) != 2 || s.arrivals[1].Sub(s.arrivals[0]) < 7*time.Second {
			t.Errorf("the requests came at %v", s.arrivals)
		}
	})
}

func TestStaleCredentialsAreRenewedOnce(t *testing.T) {
	for name, test := range map[string]struct {
		valid     string
		renewable bool
		cause     evidence.Cause
		attempts  int
	}{
		"the new token works":      {valid: "2", renewable: true, attempts: 2},
		"the new token is refused": {valid: "3", renewable: true, cause: evidence.Credentials, attempts: 2},
		"there is no other token":  {valid: "2", cause: evidence.Credentials, attempts: 1},
	} {
		t.Run(name, func(t *testing.T) {
			s := &service{handler: func(w http.ResponseWriter, r *http.Request) {
				if r.Header.Get("Token") != test.valid {
					_, _ = io.WriteString(w, "expired")
				}
			}}
			token := 1
			hooks := rest.Hooks{
				Authorize: func(request *http.Request, _ rest.Endpoint) error {
					request.Header.Add("Token", strconv.Itoa(token))
					return nil
				},
				Judge: judgeCode,
				Renew: func(rejected *http.Request) bool {
					old, _ := strconv.Atoi(rejected.Header.Get("Token"))
					token = old + 1
					return test.renewable
				},
			}
			wantCause(t, getWithin(t, s.client(rest.Config{}, hooks), time.Minute), test.cause)
			if len(s.arrivals) != test.attempts {
				t.Errorf("%d attempts, want %d", len(s.arrivals), test.attempts)
			}
		})
	}
}

func TestNothingIsSentWithoutCredentials(t *testing.T) {
	errNoToken := errors.New("no token")
	s := answering(http.StatusOK)
	client := s.client(rest.Config{}, rest.Hooks{Authorize: func(*http.Request, rest.Endpoint) error { return errNoToken }})
	if err := getWithin(t, client, time.Minute); !errors.Is(err, errNoToken) || len(s.arrivals) > 0 {
		t.Errorf("got %v after %d requests", err, len(s.arrivals))
	}
}
