package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strconv"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

const userAgent = "Mozilla/5.0 (compatible; acceptcheck)"

// reader is given a successful response while its body is open.
type reader func(context.Context, *http.Response)

// get follows an address to its page. Each redirect is a request of its own, so each meets the guard and its host's limits.
func (c *Client) get(ctx context.Context, address string, wantsBody bool, read reader) error {
	jar, _ := cookiejar.New(nil) // some sites redirect until their cookie comes back
	client := &http.Client{Transport: c.transport, Jar: jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	for redirects, retries := 0, 0; redirects <= maxRedirects; {
		u, ok := link.Web(address)
		if !ok {
			return &evidence.Problem{Cause: evidence.Unsupported, Detail: "not an http or https address"}
		}
		answer, err := c.exchange(ctx, client, u, wantsBody, read)
		switch {
		case err != nil:
			return err
		case answer.location != "":
			address = answer.location
			redirects++
		case answer.paused && retries < maxRetries:
			retries++
		default:
			return statusProblem(answer.status)
		}
	}
	return &evidence.Problem{Cause: evidence.TooLarge, Detail: fmt.Sprintf("more than %d redirects", maxRedirects)}
}

// answer is what one response says to do next.
type answer struct {
	status   int
	location string
	paused   bool
}

// exchange waits for its turn and sends one request.
func (c *Client) exchange(ctx context.Context, client *http.Client, u *url.URL, wantsBody bool, read reader) (answer, error) {
	h, turns := c.host(u.Hostname()), c.requests
	if wantsBody {
		turns = c.bodies
	}
	for _, queue := range []*semaphore.Weighted{h.turns, turns} {
		if err := queue.Acquire(ctx, 1); err != nil {
			return answer{}, networkProblem(err)
		}
		defer queue.Release(1)
		if err := h.sitOutPause(ctx); err != nil {
			return answer{}, err
		}
	}

	ctx, cancel := context.WithTimeout(ctx, c.options.Timeout)
	defer cancel()
	request := &http.Request{Method: http.MethodGet, URL: u, Header: http.Header{"User-Agent": {userAgent}, "Accept": {"text/html, */*;q=0.8"}}}
	request, err := c.vet(request.WithContext(ctx), h)
	if err != nil {
		return answer{}, err
	}
	response, err := client.Do(request)
	if err != nil {
		return answer{}, networkProblem(err)
	}
	defer response.Body.Close()

	result := answer{status: response.StatusCode}
	switch response.StatusCode {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		if location, err := response.Location(); err == nil {
			result.location = location.String()
		}
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		var wait time.Duration
		if wait, result.paused = retryAfter(response.Header.Get("Retry-After")); result.paused {
			h.pause(wait)
		}
	default:
		if statusProblem(response.StatusCode) == nil {
			read(ctx, response)
		}
	}
	return result, nil
}

func retryAfter(header string) (time.Duration, bool) {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	at, err := http.ParseTime(header)
	return time.Until(at), err == nil
}

func statusProblem(status int) error {
	cause := evidence.Outage
	switch {
	case status == http.StatusAccepted: // how some firewalls send a challenge in place of the page
		cause = evidence.Denied
	case status/100 == 2:
		return nil
	case status == http.StatusNotFound || status == http.StatusGone:
		cause = evidence.NotFound
	case status == http.StatusTooManyRequests:
		cause = evidence.Throttled
	case status == http.StatusRequestTimeout:
		cause = evidence.Timeout
	case status/100 == 4:
		cause = evidence.Denied
	}
	return &evidence.Problem{Cause: cause, Detail: fmt.Sprintf("HTTP %d", status)}
}

func networkProblem(err error) *evidence.Problem {
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() || errors.Is(err, context.Canceled) {
		return &evidence.Problem{Cause: evidence.Timeout}
	}
	// The outer errors repeat the address, which may hold a password.
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return &evidence.Problem{Cause: evidence.Outage, Detail: err.Error()}
}
