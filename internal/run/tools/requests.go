package tools

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/glob"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// Request says where to find the parts of the HTTP request that a general tool, such as curl, makes.
type Request struct {
	// Method defaults to POST if there is a body, and else to GET.
	Method Paths `yaml:"method"`
	URL    Paths `yaml:"url"`
	// Base is what the tool puts before a path that lacks it.
	Base  string `yaml:"base"`
	Query Paths  `yaml:"query"`
	Body  Paths  `yaml:"body"`
	// Form holds the parts of a form as they are sent, such as a=1&b=2. Fields holds single fields that the tool encodes, such as a=1.
	// Each path names an argument. All of them count, and every value of a flag that is repeated.
	Form   Paths `yaml:"form"`
	Fields Paths `yaml:"fields"`
}

// request is the HTTP request that a call made.
type request struct {
	method, host, path string
	// query and body are JSON.
	query map[string]json.RawMessage
	body  gjson.Result
	// form holds the fields of a body that is a form.
	form map[string]json.RawMessage
}

func (f facts) request(parts *Request) request {
	r := request{body: f.first(parts.Body), query: map[string]json.RawMessage{}, form: f.form(parts)}
	r.method = cmp.Or(strings.ToUpper(f.first(parts.Method).String()), http.MethodGet)
	if r.body.Exists() && !f.first(parts.Method).Exists() {
		r.method = http.MethodPost
	}
	// The address is cut up by hand, because a part that is unknown would keep it from being parsed.
	address, query, _ := strings.Cut(f.first(parts.URL).String(), "?")
	_, afterScheme, hasScheme := strings.Cut(address, "://")
	switch {
	case hasScheme:
		r.host, r.path, _ = strings.Cut(afterScheme, "/")
	case parts.Base == "":
		r.host, r.path, _ = strings.Cut(address, "/")
	default:
		r.path = path.Join(parts.Base, strings.TrimPrefix(address, parts.Base))
	}
	r.path = path.Join("/", r.path)
	values, _ := url.ParseQuery(query) // it returns the pairs that it could read
	for key := range values {
		r.query[key] = gjson.AppendJSONString(nil, values.Get(key))
	}
	for key, value := range objectOf(f.first(parts.Query)).Map() {
		r.query[key] = json.RawMessage(value.Raw)
	}
	return r
}

// followRequest describes a general tool's call by the request that it made: by the entry for that endpoint, or else by a guess.
func (c *Catalogue) followRequest(m match) match {
	r := m.request(m.entry.Request)
	for _, e := range c.endpoints {
		for _, endpoint := range e.Endpoint {
			args, matches := r.argsFor(endpoint)
			candidate := facts{args: args, result: m.result}
			if matches && e.section.serves(r.host) && candidate.admits(e) {
				return m.withEndpoint(e, args, r)
			}
		}
	}
	m.guess, m.address = r.guess(m.args.Raw), r.object()
	return m
}

// withEndpoint gives a call the entry and the arguments of its endpoint. The address tells a retry from a change to another row.
func (m match) withEndpoint(e *entry, args gjson.Result, r request) match {
	m.args, m.entry = args, e
	if len(e.Records) > 0 {
		m.address = r.object()
	}
	return m
}

// object returns what the request is aimed at. The path of a POST names an operation more often than an object, and is left out.
func (r request) object() string {
	host := r.host[strings.LastIndex(r.host, "@")+1:] // without a password
	if r.method == http.MethodPost {
		return host
	}
	return host + r.path
}

// argsFor matches the request against an endpoint such as "GET /pages/{id}".
// The arguments hold what stands for each {name} under "path", the query under "params", and the body under "data".
func (r request) argsFor(endpoint string) (args gjson.Result, matches bool) {
	method, template, _ := strings.Cut(endpoint, " ")
	wanted, parts := strings.Split(template, "/"), strings.Split(r.path, "/")
	if !glob.New(method).Matches(r.method) || len(wanted) != len(parts) {
		return gjson.Result{}, false
	}
	named := map[string]json.RawMessage{}
	for i, want := range wanted {
		if strings.HasPrefix(want, "{") {
			named[strings.Trim(want, "{}")] = asJSON(unescaped(parts[i]))
		} else if !glob.New(want).Matches(parts[i]) {
			return gjson.Result{}, false
		}
	}
	members := map[string]json.RawMessage{"path": []byte(asObject(named).Raw), "params": []byte(asObject(r.query).Raw)}
	if r.body.Exists() {
		members["data"] = asJSON(r.body.String())
	}
	if len(r.form) > 0 && !objectOf(r.body).Exists() {
		members["data"] = []byte(asObject(r.form).Raw)
	}
	return asObject(members), true
}

// unescaped returns a part of a path as the service reads it. One that is not well escaped stays as it is.
func unescaped(part string) string {
	if plain, err := url.PathUnescape(part); err == nil {
		return plain
	}
	return part
}

// guess goes by the method and the last part of the path. For GraphQL it looks in text, which holds the whole request.
func (r request) guess(text string) guess {
	byPath := guessFromName(path.Base(r.path))
	isGraphQL := strings.Contains(fold(r.host+r.path), "graphql") || graphQLOperation().MatchString(r.body.Get("query").Str)
	g := guess{effect: run.Change, repeatable: r.method == http.MethodPut || r.method == http.MethodDelete}
	switch {
	case isGraphQL:
		g = guessFromGraphQL(text)
	case byPath.effect == run.Notify && r.method == http.MethodPost:
		g = byPath
	case slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, r.method):
		g = guess{effect: run.Read}
	case r.method == http.MethodPost && (byPath.effect == run.Read || signIn().MatchString(r.path)):
		g = guess{effect: run.Read}
	case strings.Contains(r.method, shell.Unknown):
		g = guess{}
	}
	if g.isAction() && isLoopback(r.host) {
		return guess{} // it may be a server under test, or a proxy to a real one
	}
	return g
}

func isLoopback(hostAndPort string) bool {
	address, isLink := link.Web("http://" + strings.ReplaceAll(hostAndPort, shell.Unknown, "0"))
	if !isLink {
		return false
	}
	ip, _ := netip.ParseAddr(address.Hostname()) // a name gives the zero address, which is neither
	return address.Hostname() == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}

// signIn matches the paths at which a POST only fetches a token.
var signIn = lazyRegexp(`access_token|/oauth2?/(?:[^/]+/)*token$`)
