// Package rest sends a provider's reads to an HTTP API.
//
// It holds what every provider needs and none should write again: the list of allowed reads, pacing, retries,
// a cap on the size of an answer, the cause that a failure stands for, and the loop over a listing's pages.
// A provider supplies a [Config], which describes the service, and [Hooks], which know its credentials and its errors.
package rest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// What a [Config] means by a zero.
const (
	defaultTimeout     = 30 * time.Second
	defaultMaxAnswer   = 64 * input.MiB
	defaultMaxFailures = 4
)

// connections is how many are kept open to a service: enough for one round of reads.
const connections = 32

// Config describes a service. Only BaseURL and Endpoints are required.
type Config struct {
	// BaseURL is where every request goes, as [ParseBase] returns it.
	BaseURL *url.URL
	// Endpoints lists the reads that may be sent. The first that matches a request counts.
	Endpoints []Endpoint
	// Quotas are shared by all the endpoints that have none of their own.
	Quotas []Quota
	// Timeout bounds one attempt, from sending it to the end of its answer. The default is 30 seconds.
	Timeout time.Duration
	// MaxAnswer is the size in bytes past which an answer is refused. The default is 64 MiB.
	MaxAnswer int64
	// MaxFailures is how many attempts of one request may end in an outage or a timeout. The default is 4.
	MaxFailures int
	// Transport carries the requests. Nil is the network.
	Transport http.RoundTripper
}

// Hooks are the parts of a request that only a provider knows. Each may be nil, and each must be safe for concurrent use.
type Hooks struct {
	// Authorize adds credentials to the headers of an allowed request. It is called before every attempt,
	// and may itself send a request, for a token. Its error ends the request and is returned unchanged.
	Authorize func(request *http.Request, endpoint Endpoint) error
	// Judge returns nil for an answer that is a success. It sees every answer that arrived whole, whatever its status.
	// The default is [JudgeStatus].
	Judge func(answer Answer) *Failure
	// Renew is called when Judge finds a request's credentials stale. It discards them, and reports whether Authorize can
	// get others. If so, the request is sent again at once. That happens at most once for a request.
	Renew func(rejected *http.Request) bool
}

// Answer is what the service sent back to one attempt.
type Answer struct {
	// Request is the attempt as it was sent, with its credentials.
	Request  *http.Request
	Endpoint Endpoint
	Status   int
	Header   http.Header
	Body     []byte
}

// Client reads from one service. It is safe for concurrent use, and may live as long as the process.
//
// It follows no redirect, since that would carry credentials to an address that is not on the list.
// A read that fails returns an [evidence.Problem] as its error.
type Client struct {
	config Config
	hooks  Hooks
	http   *http.Client
	routes []route
}

// New returns a client.
func New(config Config, hooks Hooks) *Client {
	config.MaxAnswer = cmp.Or(config.MaxAnswer, defaultMaxAnswer)
	config.MaxFailures = cmp.Or(config.MaxFailures, defaultMaxFailures)
	if config.Transport == nil {
		network := http.DefaultTransport.(*http.Transport).Clone()
		network.MaxIdleConnsPerHost, network.MaxConnsPerHost = connections, connections
		config.Transport = network
	}
	client := Client{
		config: config,
		http:   &http.Client{Transport: config.Transport, Timeout: cmp.Or(config.Timeout, defaultTimeout), CheckRedirect: NoRedirects},
		routes: newRoutes(config),
	}
	return client.With(hooks)
}

// With returns a client with other hooks, such as those of another identity. The two share their connections and quotas.
func (c *Client) With(hooks Hooks) *Client {
	if hooks.Judge == nil {
		hooks.Judge = JudgeStatus
	}
	other := *c
	other.hooks = hooks
	return &other
}

// NoRedirects is the CheckRedirect of an [http.Client] that returns a redirect as an answer.
func NoRedirects(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// Get reads a path under the base URL. The caller escapes each value in the path with [url.PathEscape].
func (c *Client) Get(ctx context.Context, path string, query url.Values) (Answer, error) {
	address := c.address(path)
	if len(query) > 0 {
		address += "?" + query.Encode()
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return Answer{}, notAllowed(http.MethodGet, path)
	}
	return c.Send(request)
}

// Post sends a value as JSON, for the reads that a service takes only as a POST.
func (c *Client) Post(ctx context.Context, path string, value any) (Answer, error) {
	body, err := json.Marshal(value)
	if err != nil {
		return Answer{}, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.address(path), bytes.NewReader(body))
	if err != nil {
		return Answer{}, notAllowed(http.MethodPost, path)
	}
	request.Header.Set("Content-Type", "application/json")
	return c.Send(request)
}

// address does not clean the path, as [url.URL.JoinPath] would: a ".." must be refused, not resolved.
func (c *Client) address(path string) string {
	return c.config.BaseURL.String() + "/" + strings.TrimPrefix(path, "/")
}

// Do is [Client.Send] for an SDK that takes an HTTP client. It returns a response only for a success.
func (c *Client) Do(request *http.Request) (*http.Response, error) {
	answer, err := c.Send(request)
	if err != nil {
		return nil, err
	}
	return &http.Response{
		StatusCode: answer.Status,
		Header:     answer.Header,
		Body:       io.NopCloser(bytes.NewReader(answer.Body)),
		Request:    request,
	}, nil
}
