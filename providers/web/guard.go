package web

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

var (
	// standIns is the range from which some proxies answer every DNS query, to learn later which name a connection is for.
	standIns = netip.MustParsePrefix("198.18.0.0/15")
	// reserved holds the ranges that lead to no public host, beyond those that netip knows.
	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),
		netip.MustParsePrefix("100.64.0.0/10"),    // carrier-grade NAT, and some clouds' metadata
		netip.MustParsePrefix("168.63.129.16/32"), // Azure's platform services
		netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("240.0.0.0/4"),
		netip.MustParsePrefix("2001::/32"), // Teredo and 6to4 tunnel to IPv4 addresses
		netip.MustParsePrefix("2002::/16"),
		standIns,
	}
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	// An address in nat64 leads to the IPv4 address in its last four bytes.
	nat64 = netip.MustParsePrefix("64:ff9b::/96")
)

func isPublic(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	if nat64.Contains(address) {
		address, _ = netip.AddrFromSlice(address.AsSlice()[12:])
	}
	if !address.IsGlobalUnicast() || address.IsPrivate() {
		return false
	}
	if address.Is6() && !globalIPv6.Contains(address) {
		return false
	}
	return !slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(address) })
}

func (c *Client) isAllowed(u *url.URL) bool {
	return slices.ContainsFunc(c.options.AllowHosts, func(allowed string) bool {
		return strings.EqualFold(allowed, u.Host) || strings.EqualFold(strings.Trim(allowed, "[]"), u.Hostname())
	})
}

// route is where the guard lets one request connect: to the proxy, or to addresses that it has seen.
type route struct {
	proxied   bool
	addresses []netip.Addr
}

type routeKey struct{}

// isPrivate reports whether any address of the route may lead to a host that is not public.
func (r route) isPrivate() bool {
	return slices.ContainsFunc(r.addresses, func(address netip.Addr) bool {
		isStandIn := r.proxied && standIns.Contains(address.Unmap())
		return !isStandIn && !isPublic(address)
	})
}

// vet returns the request with its route, or the reason that it may not be sent.
func (c *Client) vet(request *http.Request, h *host) (*http.Request, error) {
	way, err := c.findRoute(request, h)
	if err != nil {
		return nil, err
	}
	return request.WithContext(context.WithValue(request.Context(), routeKey{}, way)), nil
}

func (c *Client) findRoute(request *http.Request, h *host) (route, error) {
	proxy, err := c.options.Proxy(request)
	if err != nil {
		return route{}, &evidence.Problem{Cause: evidence.Outage, Detail: "the proxy setting is not valid"}
	}
	allowed, way := c.isAllowed(request.URL), route{proxied: proxy != nil}
	if allowed && way.proxied {
		return way, nil
	}
	way.addresses, err = h.resolve(request.Context(), c.options.Resolve)
	switch {
	case err != nil && way.proxied:
		// The proxy may know the name, and what it leads to there cannot be seen from here.
		return route{}, &evidence.Problem{Cause: evidence.NotRead, Detail: "only the proxy could resolve the host; name it with --allow-host"}
	case err != nil:
		return route{}, err
	case !allowed && way.isPrivate():
		return route{}, &evidence.Problem{Cause: evidence.Private, Detail: request.URL.Hostname()}
	}
	return way, nil
}

// dialVetted connects by the request's route. It resolves no page's host again, for a second answer could differ.
func dialVetted(ctx context.Context, network, address string) (net.Conn, error) {
	way, _ := ctx.Value(routeKey{}).(route)
	dialer := net.Dialer{Timeout: 5 * time.Second}
	if way.proxied {
		return dialer.DialContext(ctx, network, address)
	}
	_, port, err := net.SplitHostPort(address)
	for _, ip := range way.addresses {
		var conn net.Conn
		if conn, err = dialer.DialContext(ctx, network, net.JoinHostPort(ip.String(), port)); err == nil {
			return conn, nil
		}
	}
	return nil, cmp.Or(err, errors.New("the host has no address"))
}
