package web

import (
	"context"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

const userAgent = "Mozilla/5.0 (compatible; acceptcheck)"

// fetch is the way from one address to its page.
type fetch struct {
	*Client
	// wantsText says that the whole body is read, and not only enough to see that it is a page.
	wantsText bool
	http      *http.Client
	// first is the address that was asked for, before any redirect.
	first *url.URL
}

// get follows an address to its page. Each redirect is a request of its own, so each meets the guard and its host's limits.
// An error says that the page did not open. For one that opened and whose text cannot be had, see content.unread.
func (c *Client) get(ctx context.Context, request Request) (content, error) {
	jar, _ := cookiejar.New(nil) // some sites redirect until their cookie comes back
	f := fetch{Client: c, wantsText: request.Text, http: &http.Client{Transport: c.transport, Jar: jar, CheckRedirect: rest.NoRedirects}}
	address := request.URL
	for redirects, retries := 0, 0; redirects <= maxRedirects; {
		u, ok := link.Web(address)
		if !ok {
			return content{}, &evidence.Problem{Cause: evidence.Unsupported, Detail: "not an http or https address"}
		}
		if f.first == nil {
			f.first = u
		}
		result, err := f.exchange(ctx, u)
		switch {
		case result.redirect != "":
			address = result.redirect
			redirects++
		case result.paused && retries < maxRetries:
			retries++
		default:
			return result.content, err
		}
	}
	return content{}, &evidence.Problem{Cause: evidence.TooLarge, Detail: fmt.Sprintf("more than %d redirects", maxRedirects)}
}

// result is what one request came to: a page, another address to try, or a pause after which to try again.
type result struct {
	content  content
	redirect string
	paused   bool
}

// exchange waits for its turn, sends one request and reads the answer.
func (f fetch) exchange(ctx context.Context, u *url.URL) (result, error) {
	host := f.host(u.Hostname())
	release, err := f.takeTurn(ctx, host)
	if err != nil {
		return result{}, err
	}
	defer release()

	ctx, cancel := context.WithTimeout(ctx, f.options.Timeout)
	defer cancel()
	request, err := f.vet(newRequest(ctx, u), host)
	if err != nil {
		return result{}, err
	}
	response, err := f.http.Do(request)
	if err != nil {
		return result{}, rest.NetworkProblem(err)
	}
	defer response.Body.Close()

	if problem := statusProblem(response.StatusCode); problem != nil {
		return nextStep(response, host), problem
	}
	page, err := f.read(ctx, response)
	return result{content: page}, err
}

// takeTurn waits until both the host and the client have room for a request, and the host has ended any pause.
func (f fetch) takeTurn(ctx context.Context, h *host) (release func(), err error) {
	room := f.requests
	if f.wantsText {
		room = f.bodies
	}
	if err := h.enter(ctx, h.turns); err != nil {
		return nil, err
	}
	if err := h.enter(ctx, room); err != nil {
		h.turns.Release(1)
		return nil, err
	}
	return func() {
		room.Release(1)
		h.turns.Release(1)
	}, nil
}

// nextStep says what a response that is not the page invites a client to do, if anything.
func nextStep(response *http.Response, h *host) result {
	switch response.StatusCode {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		if location, err := response.Location(); err == nil {
			return result{redirect: location.String()}
		}
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		if wait, ok := rest.RetryAfter(response.Header); ok {
			h.pause(wait)
			return result{paused: true}
		}
	}
	return result{}
}

// statusProblem reads a status as a site means it. A site gets no credentials, so any refusal only says that we may not look.
func statusProblem(status int) *evidence.Problem {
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

// newRequest asks for an address as a browser would. Left alone, net/http sends a query as it is written, spaces included,
// and drops the escapes that a path already has if another character of it needs one.
func newRequest(ctx context.Context, address *url.URL) *http.Request {
	escaped := *address
	escaped.RawQuery = escape(address.RawQuery, `"<>'`)
	escaped.RawPath = escape(address.RawPath, "\"<>^`{|}")
	request := &http.Request{
		Method: http.MethodGet,
		URL:    &escaped,
		Header: http.Header{"User-Agent": {userAgent}, "Accept": {"text/html, */*;q=0.8"}},
	}
	return request.WithContext(ctx)
}

// escape percent-encodes spaces, the bytes that are not printable ASCII, and the given ones. It keeps the escapes that are there.
func escape(text, others string) string {
	var escaped strings.Builder
	for _, b := range []byte(text) {
		if b <= ' ' || b >= unicode.MaxASCII || strings.IndexByte(others, b) >= 0 {
			fmt.Fprintf(&escaped, "%%%02X", b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return escaped.String()
}
