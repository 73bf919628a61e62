// Package web reads published pages: those that a document cites, and one that is the document.
//
// The addresses come from an agent, so private ones are not requested unless the user names their host.
package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
)

// MaxPages is how many addresses one call of [Client.Pages] requests. The rest are unreadable.
const MaxPages = 2000

// Limits on the requests that are under way at once: to one host, that only look at a page, and that read all of it.
const (
	maxPerHost  = 10
	maxRequests = 256
	maxBodies   = 32
)

// Limits on one page.
const (
	maxRedirects   = 10
	maxRetries     = 2
	maxRetryAfter  = 30 * time.Second
	maxBody        = 20 * input.MiB
	maxText        = 1 * input.MiB
	defaultTimeout = 20 * time.Second
)

// Options configures a [Client]. The zero value is safe.
type Options struct {
	// AllowHosts names hosts, with or without a port, that may have a private address.
	AllowHosts []string
	// Timeout bounds one request, from its turn to the end of its body.
	Timeout time.Duration
	// Resolve and Proxy stand in for the system's resolver and the environment's proxy settings.
	Resolve func(ctx context.Context, host string) ([]netip.Addr, error)
	Proxy   func(*http.Request) (*url.URL, error)
}

// Client reads pages. It is safe for concurrent use. It remembers what host names resolve to, so it serves one round of reads.
type Client struct {
	options   Options
	transport *http.Transport
	requests  *semaphore.Weighted
	bodies    *semaphore.Weighted

	mu    sync.Mutex
	hosts map[string]*host
}

// New returns a client.
func New(options Options) *Client {
	if options.Timeout == 0 {
		options.Timeout = defaultTimeout
	}
	if options.Resolve == nil {
		options.Resolve = func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		}
	}
	if options.Proxy == nil {
		options.Proxy = http.ProxyFromEnvironment
	}
	return &Client{
		options: options,
		transport: &http.Transport{
			Proxy:                  options.Proxy,
			DialContext:            dialVetted,
			ForceAttemptHTTP2:      true,
			MaxIdleConns:           maxRequests,
			MaxIdleConnsPerHost:    maxPerHost,
			IdleConnTimeout:        5 * time.Second,
			MaxResponseHeaderBytes: input.MiB,
		},
		requests: semaphore.NewWeighted(maxRequests),
		bodies:   semaphore.NewWeighted(maxBodies),
		hosts:    map[string]*host{},
	}
}

// Request is an address, and whether the page's text and date are wanted or only that it opens.
type Request struct {
	URL  string
	Text bool
}

// Pages requests all the addresses at once, and returns a fact for each.
// A dead link is absent. A page that opened is present, even if its text could not be read.
func (c *Client) Pages(ctx context.Context, requests []Request) map[string]evidence.Fact[evidence.Page] {
	pages, errs := make([]evidence.Page, len(requests)), make([]error, len(requests))
	var group sync.WaitGroup
	for i, request := range requests {
		if i >= MaxPages {
			errs[i] = &evidence.Problem{Cause: evidence.TooLarge, Detail: "too many links"}
			continue
		}
		group.Go(func() { pages[i], errs[i] = c.page(ctx, request) })
	}
	group.Wait()

	// A machine without DNS finds no host at all, so a missing one is dead only beside one that was found.
	dnsWorks := c.dnsWorks()
	facts := make(map[string]evidence.Fact[evidence.Page], len(requests))
	for i, request := range requests {
		if errors.Is(errs[i], errNoSuchHost) && dnsWorks {
			errs[i] = &evidence.Problem{Cause: evidence.NotFound, Detail: errNoSuchHost.Detail}
		}
		facts[request.URL] = evidence.Of(pages[i], errs[i])
	}
	return facts
}

func (c *Client) page(ctx context.Context, request Request) (evidence.Page, error) {
	content, err := c.get(ctx, request)
	if err != nil || !request.Text {
		return evidence.Page{}, err
	}
	if content.unread != nil {
		return evidence.Page{Text: evidence.Of("", content.unread)}, nil
	}
	page := PageOf(content.Document)
	page.Partial = page.Partial || content.partial
	page.Published = content.published
	if page.Published.At.IsZero() {
		page.Published = labelledDate(page.Text.Value)
	}
	return page, nil
}

// Document reads a published page as the target of a verification.
// A page that was read only in part ends with an unread block, which stands for the rest.
func (c *Client) Document(ctx context.Context, address string) (evidence.Snapshot, error) {
	content, err := c.get(ctx, Request{URL: address, Text: true})
	if err != nil {
		return evidence.Snapshot{}, err
	}
	if content.unread != nil {
		return evidence.Snapshot{}, content.unread
	}
	if content.partial {
		showsText := slices.ContainsFunc(content.Blocks, func(b document.Block) bool { return !b.IsBlank() })
		if !showsText {
			return evidence.Snapshot{}, errNoText
		}
		content.Blocks = append(content.Blocks, document.Block{Kind: document.Embed, Object: document.Unknown})
	}
	return evidence.Snapshot{Document: content.Document}, nil
}
