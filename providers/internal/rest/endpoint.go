package rest

import (
	"errors"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Endpoint is one read that may be sent. Some reads are POSTs, so the method alone does not make a request safe.
type Endpoint struct {
	Method string
	// Pattern is a path under the base URL, with no slash in front, such as "documents/*/blocks".
	// A * stands for one segment. The pattern [AnyPath] allows the base URL and everything under it.
	Pattern string
	// Quotas all hold at once, and count the requests to this endpoint alone.
	Quotas []Quota
}

// AnyPath is the pattern for a service whose paths the user chooses.
const AnyPath = "**"

// Why [ParseBase] refuses an address. Each completes a sentence that begins with the name of the setting.
var (
	ErrNotBase     = phrase.Errorf("must be an address such as https://api.example.com/v1, with no ? or #")
	ErrUnencrypted = phrase.Errorf("must start with https:// (or http:// for a loopback address)")
)

// ParseBase reads the base URL of a service that gets credentials, which must not cross a network unencrypted.
// With [ErrUnencrypted] it still returns the URL, for a caller that has no credentials to send.
func ParseBase(address string) (*url.URL, error) {
	base, ok := link.Web(strings.TrimRight(strings.TrimSpace(address), "/"))
	if !ok || strings.ContainsAny(address, "?#") {
		return nil, ErrNotBase
	}
	if base.Scheme == "http" && !isLoopback(base.Hostname()) {
		return base, ErrUnencrypted
	}
	return base, nil
}

// BadBase returns the problem of a provider whose base URL [ParseBase] refused. The variable is the one that holds the URL.
func BadBase(err error, variable string) *evidence.Problem {
	problem := &evidence.Problem{Detail: "the base URL must be an address such as https://api.example.com/v1, with no ? or #"}
	if errors.Is(err, ErrUnencrypted) {
		problem = &evidence.Problem{Detail: "the base URL must start with https:// (or http:// for a loopback address)"}
	}
	problem.Cause, problem.Settings = evidence.Misconfigured, variable
	return problem
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// route is an endpoint, and the pacer that its requests wait for.
type route struct {
	Endpoint
	pacer *pacer
}

func newRoutes(config Config) []route {
	shared := newPacer(config.Quotas)
	routes := make([]route, len(config.Endpoints))
	for i, endpoint := range config.Endpoints {
		routes[i] = route{Endpoint: endpoint, pacer: shared}
		if len(endpoint.Quotas) > 0 {
			routes[i].pacer = newPacer(endpoint.Quotas)
		}
	}
	return routes
}

// findRoute returns the route of a request, or an error if the request is not on the list.
func (c *Client) findRoute(request *http.Request) (route, error) {
	if relative, ok := pathUnder(c.config.BaseURL, request.URL); ok {
		for _, candidate := range c.routes {
			if candidate.matches(request.Method, relative) {
				return candidate, nil
			}
		}
	}
	return route{}, notAllowed(request.Method, request.URL.Path)
}

func notAllowed(method, path string) error {
	return &evidence.Problem{Cause: evidence.Refused, Detail: "acceptcheck only reads, and " + method + " " + path + " is not among its reads"}
}

func (e Endpoint) matches(method, relative string) bool {
	if method != e.Method {
		return false
	}
	if e.Pattern == AnyPath {
		return true
	}
	// A * also matches nothing, which would turn the read of one object into that of a whole list.
	if slices.Contains(strings.Split(relative, "/"), "") {
		return false
	}
	matched, _ := path.Match(e.Pattern, relative) // a malformed pattern allows nothing
	return matched
}

// pathUnder returns the escaped path of an address relative to the base, if the address cannot lead anywhere else.
func pathUnder(base, address *url.URL) (relative string, ok bool) {
	if address.Scheme != base.Scheme || !strings.EqualFold(address.Host, base.Host) || hasDotSegment(address.Path) {
		return "", false
	}
	if address.EscapedPath() == base.EscapedPath() {
		return "", true
	}
	return strings.CutPrefix(address.EscapedPath(), base.EscapedPath()+"/")
}

// hasDotSegment looks for "." and ".." in the unescaped path, cut wherever some server would cut it before resolving them.
func hasDotSegment(unescaped string) bool {
	segments := strings.FieldsFunc(unescaped, func(r rune) bool { return r == '/' || r == '\\' || r == ';' })
	return slices.Contains(segments, ".") || slices.Contains(segments, "..")
}
