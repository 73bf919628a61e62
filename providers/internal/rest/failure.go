package rest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
)

// Failure is why an answer is no success. Its problem's cause decides what happens next:
// throttling is waited out, an outage or a timeout is tried again a few times, and anything else ends the request.
type Failure struct {
	Problem evidence.Problem
	// Wait is how long the service asked to be left alone, in a way of its own. If it is zero, Retry-After counts.
	Wait time.Duration
	// Stale says that the credentials have expired, so that [Hooks.Renew] may help.
	Stale bool
}

// JudgeStatus judges an answer by its HTTP status alone. It leaves the body out of the failure, since a refusal may repeat a secret.
func JudgeStatus(answer Answer) *Failure {
	problem := StatusProblem(answer.Status)
	if problem == nil {
		return nil
	}
	return &Failure{Problem: *problem}
}

// StatusProblem returns the problem that an HTTP status stands for, and nil for a success.
func StatusProblem(status int) *evidence.Problem {
	if status/100 == 2 {
		return nil
	}
	return &evidence.Problem{Cause: statusCause(status), Detail: fmt.Sprintf("HTTP %d", status)}
}

func statusCause(status int) evidence.Cause {
	switch status {
	case http.StatusUnauthorized:
		return evidence.Credentials
	case http.StatusForbidden:
		return evidence.Denied
	case http.StatusNotFound, http.StatusGone:
		return evidence.NotFound
	case http.StatusRequestTimeout:
		return evidence.Timeout
	case http.StatusTooManyRequests:
		return evidence.Throttled
	}
	if status >= http.StatusInternalServerError {
		return evidence.Outage
	}
	return evidence.Refused
}

// NetworkProblem returns the problem that an error in connecting, sending or receiving stands for.
func NetworkProblem(err error) *evidence.Problem {
	failure, isNetwork := errors.AsType[net.Error](err)
	timedOut := isNetwork && failure.Timeout()
	if timedOut || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return &evidence.Problem{Cause: evidence.Timeout}
	}
	// The outer errors repeat the address, which may hold a secret.
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return &evidence.Problem{Cause: evidence.Outage, Detail: err.Error()}
}

// RetryAfter reads the Retry-After header, which holds seconds or a date, and reports whether it held either.
func RetryAfter(header http.Header) (wait time.Duration, ok bool) {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if date, err := http.ParseTime(value); err == nil {
		return max(time.Until(date), 0), true
	}
	return 0, false
}

// ReadBody reads a response's whole body, unless that is over limit bytes once it is unpacked. The caller closes the body.
func ReadBody(response *http.Response, limit int64) ([]byte, *evidence.Problem) {
	if response.ContentLength > limit {
		return nil, tooLarge(limit)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, limit+1))
	if err != nil {
		return nil, NetworkProblem(err)
	}
	if int64(len(body)) > limit {
		return nil, tooLarge(limit)
	}
	return body, nil
}

func tooLarge(limit int64) *evidence.Problem {
	return &evidence.Problem{Cause: evidence.TooLarge, Detail: fmt.Sprintf("an answer of more than %.4g MiB", float64(limit)/input.MiB)}
}
