package web

import (
	"context"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

const userAgent = "Mozilla/5.0 (compatible; acceptcheck)"

// reader is given a successful response while its body is open.
type reader func(context.Context, *http.Response)

// get follows an address to its page. Each redirect is a request of its own, so each meets the guard and its host's limits.
func (c *Client) get(ctx context.Context, address string, wantsBody bool, read reader) error {
	jar, _ := cookiejar.New(nil) // some sites redirect until their cookie comes back
	client := &http.Client{Transport: c.transport, Jar: jar, CheckRedirect: rest.NoRedirects}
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
			return answer{}, rest.NetworkProblem(err)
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
		return answer{}, rest.NetworkProblem(err)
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
		if wait, result.paused = rest.RetryAfter(response.Header); result.paused {
			h.pause(wait)
		}
	default:
		if statusProblem(response.StatusCode) == nil {
			read(ctx, response)
		}
	}
	return result, nil
}

// statusProblem reads a status as a site means it. A site gets no credentials, so any refusal only says that we may not look.
func statusProblem(status int) error {
	if status == http.StatusAccepted { // how some firewalls send a challenge in place of the page
		return &evidence.Problem{Cause: evidence.Denied, Detail: "HTTP 202"}
	}
	problem := rest.StatusProblem(status)
	if problem == nil {
		return nil
	}
	if problem.Cause == evidence.Credentials || problem.Cause == evidence.Refused {
		problem.Cause = evidence.Denied
	}
	return problem
}
