package web

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/idna"
	"golang.org/x/sync/semaphore"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

var errNoSuchHost = &evidence.Problem{Cause: evidence.NotRead, Detail: "no such host"}

// host is what the requests to one host share.
type host struct {
	name string
	// turns limits how many are under way at once.
	turns *semaphore.Weighted

	mu sync.Mutex
	// addresses is what DNS gave for the name.
	addresses   []netip.Addr
	pausedUntil time.Time
}

func (c *Client) host(name string) *host {
	if ascii, err := idna.Lookup.ToASCII(name); err == nil {
		name = ascii
	}
	name = strings.ToLower(name)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.hosts[name] == nil {
		c.hosts[name] = &host{name: name, turns: semaphore.NewWeighted(maxPerHost)}
	}
	return c.hosts[name]
}

// dnsWorks reports whether DNS has given a public address for any name.
func (c *Client) dnsWorks() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, h := range c.hosts {
		if slices.ContainsFunc(h.knownAddresses(), isPublic) {
			return true
		}
	}
	return false
}

func (h *host) knownAddresses() []netip.Addr {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.addresses
}

// resolve returns the host's addresses, IPv4 first: a broken IPv6 route would cost every request a timeout.
func (h *host) resolve(ctx context.Context, lookUp func(context.Context, string) ([]netip.Addr, error)) ([]netip.Addr, error) {
	if literal, err := netip.ParseAddr(h.name); err == nil {
		return []netip.Addr{literal}, nil
	}
	if known := h.knownAddresses(); known != nil {
		return known, nil
	}
	found, err := lookUp(ctx, h.name)
	dnsError, isDNS := errors.AsType[*net.DNSError](err)
	switch {
	case isDNS && dnsError.IsNotFound:
		return nil, errNoSuchHost
	case err != nil:
		return nil, rest.NetworkProblem(err)
	case len(found) == 0:
		return nil, errNoSuchHost
	}
	shorterFirst := func(a, b netip.Addr) int { return a.Unmap().BitLen() - b.Unmap().BitLen() }
	sorted := slices.SortedStableFunc(slices.Values(found), shorterFirst)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.addresses = sorted
	return sorted, nil
}

// enter takes a place in a queue, and then waits for the end of any pause that the host has asked for meanwhile.
func (h *host) enter(ctx context.Context, queue *semaphore.Weighted) error {
	if err := queue.Acquire(ctx, 1); err != nil {
		return rest.NetworkProblem(err)
	}
	if err := h.sitOutPause(ctx); err != nil {
		queue.Release(1)
		return err
	}
	return nil
}

// pause holds back every request to the host.
func (h *host) pause(wait time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if until := time.Now().Add(wait); until.After(h.pausedUntil) {
		h.pausedUntil = until
	}
}

// sitOutPause waits as the host asked, unless that takes too long.
func (h *host) sitOutPause(ctx context.Context) error {
	h.mu.Lock()
	until := h.pausedUntil
	h.mu.Unlock()
	wait := time.Until(until)
	if wait <= 0 {
		return nil
	}
	deadline, hasDeadline := ctx.Deadline()
	endsTooLate := hasDeadline && deadline.Before(until)
	if wait > maxRetryAfter || endsTooLate {
		return &evidence.Problem{Cause: evidence.Throttled, Detail: "Retry-After " + wait.Round(time.Second).String()}
	}
	if err := rest.Sleep(ctx, wait); err != nil {
		return err
	}
	return h.sitOutPause(ctx) // another answer may have made the pause longer
}
