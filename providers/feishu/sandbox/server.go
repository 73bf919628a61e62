// Package sandbox is a stand-in for Feishu on the loopback interface: a tenant
// in memory behind the open platform's endpoints, with their paging, error codes
// and rate limits, and faults on request.
//
// It follows Feishu's documentation. It is not evidence of what the service does.
//
// A [Tenant] describes what exists at the start, and [New] builds a [Server] from it. The files named routes list
// the endpoints, and those named api serve them. A test changes the tenant from outside with the methods in control.go,
// looks at it with those in inspect.go, and makes requests go wrong with [Server.AddFault].
package sandbox

import (
	"cmp"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

const maxRequestSize = 64 << 20

// Server serves one tenant. Its methods may be called at any time, from any goroutine.
//
// One lock guards the whole tenant, so each request and each method sees it in one state and changes it in one step.
// The server keeps no timer: a change that a fault has delayed is made by whoever next takes the lock after it is due.
type Server struct {
	// tenant is the description that it started from. It never changes.
	tenant Tenant
	mux    *http.ServeMux
	http   *http.Server

	// mu guards all the fields below. Take it with lock.
	mu sync.Mutex

	// What exists. The maps are by id or by token.
	ids      idMaker
	app      *party
	parties  directory[party]
	items    directory[item]
	sheets   map[string]Embed
	messages map[string]*message
	threads  map[string]*message // the root of each
	uploads  map[string]*upload
	tasks    map[string]bool
	imports  map[string]object // the result of each

	// Who may call, and what has been called.
	appToken     string
	userTokens   map[string]*party
	firstAnswers map[string]firstAnswer
	windows      map[windowKey]*window
	requests     map[Endpoint]int

	// What is to go wrong.
	faults  []*armedFault
	delayed []delayedChange
	// released is closed, and replaced, to end the requests that hang.
	released chan struct{}
}

// New returns a server for the tenant.
func New(tenant Tenant) (*Server, error) {
	tenant.AppID = cmp.Or(tenant.AppID, AppID)
	tenant.AppSecret = cmp.Or(tenant.AppSecret, AppSecret)
	s := &Server{
		tenant:       tenant,
		ids:          idMaker{taken: map[string]bool{}},
		app:          &party{kind: user, id: AppOpenID, name: "Sandbox app"},
		parties:      newDirectory[party](phrase.Of("person, chat, department or group")),
		items:        newDirectory[item](phrase.Of("document, folder or space")),
		sheets:       map[string]Embed{},
		messages:     map[string]*message{},
		threads:      map[string]*message{},
		uploads:      map[string]*upload{},
		tasks:        map[string]bool{},
		imports:      map[string]object{},
		userTokens:   map[string]*party{},
		firstAnswers: map[string]firstAnswer{},
		windows:      map[windowKey]*window{},
		requests:     map[Endpoint]int{},
		released:     make(chan struct{}),
	}
	s.mux = s.newMux()
	s.http = &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second}
	if err := s.populate(tenant); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Server) newMux() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("/", http.NotFound) // also for a wrong method
	for _, route := range routes() {
		method, path, _ := strings.Cut(route.pattern, " ")
		mux.HandleFunc(method+" /open-apis"+path, func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, route) })
	}
	return mux
}

// ServeHTTP answers a request to the open platform.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

func (s *Server) hasQuirk(quirk Quirk) bool { return slices.Contains(s.tenant.Quirks, quirk) }

// lock takes the lock, and makes the delayed changes that have fallen due.
func (s *Server) lock() {
	s.mu.Lock()
	s.applyDelayed(delayedChange.isDue)
}

func (s *Server) unlock() { s.mu.Unlock() }

func (s *Server) serve(w http.ResponseWriter, r *http.Request, route route) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestSize))
	if err != nil {
		http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
		return
	}
	c := &call{route: route, request: r, query: r.URL.Query(), body: body}
	callbacks := s.receive(c)
	for _, callback := range callbacks { // without the lock, since they may call the server's methods
		callback()
	}
	s.respond(w, c)
}

// handle carries the call out.
func (s *Server) handle(c *call) (object, *refusal) {
	s.lock()
	defer s.unlock()
	if refused := s.admit(c); refused != nil {
		return nil, refused
	}
	return c.route.handle(s, c)
}

// admit finds out who is calling, checks their scope, and counts the call against the rate limits.
func (s *Server) admit(c *call) *refusal {
	if c.route.name != TenantToken {
		caller, refused := s.authenticate(c.request)
		if refused != nil {
			return refused
		}
		c.caller = caller
	}
	if !s.hasScope(c, c.route.scope) {
		return missingScope(c.route.scope)
	}
	return s.throttle(string(c.route.name), c.route.limits, c.route.throttled())
}

func (s *Server) authenticate(request *http.Request) (*party, *refusal) {
	token := strings.TrimPrefix(request.Header.Get("Authorization"), "Bearer ")
	switch {
	case token == "":
		return nil, errNoToken
	case s.userTokens[token] != nil:
		return s.userTokens[token], nil
	case token == s.appToken:
		return s.app, nil
	case strings.HasPrefix(token, "t-"):
		return nil, errTenantToken
	}
	return nil, errUserToken
}

// hasScope reports whether the caller has one of the app's scopes. A person's own token has all of those.
func (s *Server) hasScope(c *call, scope string) bool {
	return c.caller != s.app || !slices.Contains(s.tenant.MissingScopes, scope)
}
