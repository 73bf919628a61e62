package web

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// testClient knows only the given names, and has no proxy unless one is given.
func testClient(options Options, names map[string]string) *Client {
	options.Resolve = func(_ context.Context, host string) ([]netip.Addr, error) {
		var found []netip.Addr
		for address := range strings.FieldsSeq(names[host]) {
			found = append(found, netip.MustParseAddr(address))
		}
		if found == nil {
			return nil, &net.DNSError{IsNotFound: true}
		}
		return found, nil
	}
	if options.Proxy == nil {
		options.Proxy = http.ProxyURL(nil)
	}
	return New(options)
}

func local() *Client { return testClient(Options{AllowHosts: []string{"127.0.0.1"}}, nil) }

func read(t *testing.T, c *Client, address string) evidence.Fact[evidence.Page] {
	t.Helper()
	return c.Pages(t.Context(), []Request{{URL: address, Text: true}})[address]
}

// wantCause takes "" for a fact that is present.
func wantCause[T any](t *testing.T, what string, fact evidence.Fact[T], want evidence.Cause) {
	t.Helper()
	var got evidence.Cause
	if !fact.Known() {
		got = fact.Why().Cause
	}
	if got != want {
		t.Errorf("%s: got %s (%v), want %q", what, fact.State, fact.Problem, want)
	}
}

func TestStatus(t *testing.T) {
	for status, want := range map[int]evidence.Cause{
		200: "", 202: evidence.Denied, 401: evidence.Denied, 403: evidence.Denied, 404: evidence.NotFound,
		410: evidence.NotFound, 429: evidence.Throttled, 500: evidence.Outage, 302: evidence.Denied,
	} {
		site := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
		wantCause(t, fmt.Sprint(status), read(t, local(), site), want)
	}
}

func TestIsPublic(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: "1.1.1.1 100.128.0.1 172.32.0.1 2606:4700::1111 ::ffff:1.1.1.1 64:ff9b::101:101",
		false: `127.0.0.1 127.9.9.9 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 0.1.2.3 224.0.0.1 255.255.255.255
			:: ::1 fe80::1%eth0 fc00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::`,
	} {
		for address := range strings.FieldsSeq(addresses) {
			if isPublic(netip.MustParseAddr(address)) != want {
				t.Errorf("isPublic(%s) = %v", address, !want)
			}
		}
	}
}

func TestGuard(t *testing.T) {
	var requests atomic.Int32
	inner := serve(t, func(http.ResponseWriter, *http.Request) { requests.Add(1) })
	named := strings.Replace(inner, "127.0.0.1", "inner.test", 1)
	outer := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, named, http.StatusFound) })
	names := map[string]string{"inner.test": "127.0.0.1"}

	wantCause(t, "address", read(t, testClient(Options{}, names), inner), evidence.Private)
	wantCause(t, "name", read(t, testClient(Options{}, names), named), evidence.Private)
	wantCause(t, "other port", read(t, testClient(Options{AllowHosts: []string{"127.0.0.1:1"}}, names), inner), evidence.Private)
	wantCause(t, "redirect", read(t, testClient(Options{AllowHosts: []string{"127.0.0.1"}}, names), outer), evidence.Private)
	if requests.Load() > 0 {
		t.Error("a private address was requested")
	}
	wantCause(t, "allowed", read(t, testClient(Options{AllowHosts: []string{"127.0.0.1", "Inner.test"}}, names), outer), "")
}

// Public names are only ever handed to the proxy on loopback, which answers for them.
func TestProxyAndDNS(t *testing.T) {
	var asked sync.Map
	proxy, _ := url.Parse(serve(t, func(w http.ResponseWriter, r *http.Request) {
		asked.Store(r.Host, true)
		if r.URL.Path == "/away" {
			http.Redirect(w, r, "http://inner.test/", http.StatusFound)
		}
	}))
	names := map[string]string{"public.test": "203.0.113.7", "inner.test": "127.0.0.1", "mixed.test": "203.0.113.7 127.0.0.1"}
	options := Options{AllowHosts: []string{"named.test"}, Proxy: func(r *http.Request) (*url.URL, error) {
		if r.URL.Host == "invented.test" {
			return nil, nil
		}
		return proxy, nil
	}}
	want := map[string]evidence.Cause{
		"http://public.test/": "", "http://named.test/": "",
		"http://public.test/away": evidence.Private, "http://mixed.test/": evidence.Private,
		"http://hidden.test/": evidence.NotRead, "http://invented.test/": evidence.NotFound,
	}
	var requests []Request
	for address := range want {
		requests = append(requests, Request{URL: address})
	}
	for address, page := range testClient(options, names).Pages(t.Context(), requests) {
		wantCause(t, address, page, want[address])
	}
	asked.Range(func(host, _ any) bool {
		if host != "public.test" && host != "named.test" {
			t.Errorf("the proxy was asked for %s", host)
		}
		return true
	})
	wantCause(t, "no other host resolves", read(t, testClient(options, names), "http://invented.test/"), evidence.NotRead)
}

// The stand-in addresses are only ever handed to the proxy on loopback. Without a proxy the route is looked at, and not taken.
func TestProxysStandInAddresses(t *testing.T) {
	proxy, _ := url.Parse(serve(t, func(http.ResponseWriter, *http.Request) {}))
	names := map[string]string{"public.test": "198.19.0.7", "mixed.test": "198.18.0.7 127.0.0.1"}
	proxied := testClient(Options{Proxy: http.ProxyURL(proxy)}, names)
	wantCause(t, "behind a proxy", read(t, proxied, "http://public.test/"), "")
	wantCause(t, "beside a private address", read(t, proxied, "http://mixed.test/"), evidence.Private)

	direct := testClient(Options{}, names)
	_, err := direct.findRoute(httptest.NewRequest(http.MethodGet, "http://public.test/", nil), direct.host("public.test"))
	wantCause(t, "without a proxy", evidence.Of(0, err), evidence.Private)
}

func TestAddressIsEscapedAsInABrowser(t *testing.T) {
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/old" {
			w.Header().Set("Location", "/new?q=周 报")
			w.WriteHeader(http.StatusFound)
			return
		}
		w.Header().Set("Content-Type", "text/plain")
		fmt.Fprint(w, r.RequestURI)
	})
	for written, want := range map[string]string{
		"/s?q=vector db&k=周报":      "/s?q=vector%20db&k=%E5%91%A8%E6%8A%A5",
		`/s?q="a"&b=<'>`:           "/s?q=%22a%22&b=%3C%27%3E",
		"/s?z=a+b%20c&a[]=5%;x=|/": "/s?z=a+b%20c&a[]=5%;x=|/",
		"/a%2Fb/周 报#part":          "/a%2Fb/%E5%91%A8%20%E6%8A%A5",
		"/old":                     "/new?q=%E5%91%A8%20%E6%8A%A5",
	} {
		if got := read(t, local(), site+written); got.Value.Text.Value != want {
			t.Errorf("%s was sent as %q (%v), want %s", written, got.Value.Text.Value, got.Problem, want)
		}
	}
}

func TestTenAtATime(t *testing.T) {
	var open, arrived atomic.Int32
	full := make(chan struct{})
	site := serve(t, func(http.ResponseWriter, *http.Request) {
		defer open.Add(-1)
		if open.Add(1) > maxPerHost {
			t.Error("too many requests at once")
		}
		if arrived.Add(1) == maxPerHost {
			time.AfterFunc(20*time.Millisecond, func() { close(full) })
		}
		<-full
	})
	var requests []Request
	for i := range 35 {
		requests = append(requests, Request{URL: fmt.Sprint(site, "/", i)})
	}
	for address, page := range local().Pages(t.Context(), requests) {
		if !page.Known() || page.Value.Text.State != "" {
			t.Errorf("%s: %+v", address, page)
		}
	}
}

func TestRetryAfter(t *testing.T) {
	for header, want := range map[string]evidence.Cause{
		"0": "", "Mon, 02 Jan 2006 15:04:05 GMT": "", "3600": evidence.Throttled, "": evidence.Throttled,
	} {
		var requests atomic.Int32
		site := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			if requests.Add(1) == 1 {
				w.Header().Set("Retry-After", header)
				w.WriteHeader(http.StatusTooManyRequests)
			}
		})
		wantCause(t, header, read(t, local(), site), want)
	}
}

func TestLimits(t *testing.T) {
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/scheme":
			http.Redirect(w, r, "ftp://127.0.0.1/", http.StatusFound)
		case "/slow":
			<-r.Context().Done()
		case "/huge":
			_, _ = w.Write(make([]byte, maxBody+1))
		}
	})
	wantCause(t, "loop", read(t, local(), site+"/loop"), evidence.TooLarge)
	wantCause(t, "scheme", read(t, local(), site+"/scheme"), evidence.Unsupported)
	wantCause(t, "huge", read(t, local(), site+"/huge").Value.Text, evidence.TooLarge)
	hasty := testClient(Options{AllowHosts: []string{"127.0.0.1"}, Timeout: 20 * time.Millisecond}, nil)
	wantCause(t, "slow", read(t, hasty, site+"/slow"), evidence.Timeout)
}

func TestDocument(t *testing.T) {
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "<html><title>T</title>", r.URL.Query().Get("body"))
	})
	get := func(body string) evidence.Fact[evidence.Snapshot] {
		return evidence.Of(local().Document(t.Context(), site+"?body="+url.QueryEscape(body)))
	}
	if page := get("<h1>A</h1><p>B").Value; page.Title != "T" || len(page.Blocks) != 2 {
		t.Errorf("a plain page: %+v", page)
	}
	if blocks := get("<p>Loading<script></script>").Value.Blocks; len(blocks) != 2 || !blocks[1].IsUnread() {
		t.Errorf("a thin page with a script: %+v", blocks)
	}
	wantCause(t, "only a script", get("<script></script>"), evidence.Unsupported)
}
