// Package sandbox is a stand-in for Feishu on the loopback interface: a tenant
// in memory behind the open platform's endpoints, with their paging, error codes
// and rate limits, and faults on request.
//
// It follows Feishu's documentation. It is not evidence of what the service does.
package sandbox

import (
	"cmp"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

const maxRequestSize = 64 << 20

// Server serves one tenant. Its methods may be called at any time, from any goroutine.
type Server struct {
	tenant Tenant
	mux    *http.ServeMux
	http   *http.Server

	mu         sync.Mutex
	app        *party
	parties    directory[party]
	items      directory[item]
	sheets     map[string]Embed
	messages   map[string]*message
	threads    map[string]*message
	uploads    map[string]*upload
	tasks      map[string]bool
	imports    map[string]object
	userTokens map[string]*party
	appToken   string
	ids        idMaker
	remembered map[string]remembered
	windows    map[windowKey]*window
	requests   map[Endpoint]int
	faults     []*armedFault
	held       []held
	released   chan struct{}
}

// New returns a server for the tenant.
func New(tenant Tenant) (*Server, error) {
	tenant.AppID, tenant.AppSecret = cmp.Or(tenant.AppID, AppID), cmp.Or(tenant.AppSecret, AppSecret)
	s := &Server{
		tenant:     tenant,
		mux:        http.NewServeMux(),
		app:        &party{kind: user, id: AppOpenID, name: "Sandbox app"},
		parties:    newDirectory[party]("person, chat, department or group"),
		items:      newDirectory[item]("document, folder or space"),
		sheets:     map[string]Embed{},
		messages:   map[string]*message{},
		threads:    map[string]*message{},
		uploads:    map[string]*upload{},
		tasks:      map[string]bool{},
		imports:    map[string]object{},
		userTokens: map[string]*party{},
		remembered: map[string]remembered{},
		ids:        idMaker{taken: map[string]bool{}},
		windows:    map[windowKey]*window{},
		requests:   map[Endpoint]int{},
		released:   make(chan struct{}),
	}
	s.http = &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second}
	s.ids.reserveTenant(tenant)
	s.ExpireToken()
	s.deriveUserIDs(s.app)
	s.mux.HandleFunc("/", http.NotFound) // also for a wrong method
	for _, route := range routes() {
		method, path, _ := strings.Cut(route.pattern, " ")
		s.mux.HandleFunc(method+" /open-apis"+path, func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, route) })
	}
	if err := s.populate(tenant); err != nil {
		return nil, err
	}
	return s, nil
}

// ServeHTTP answers a request to the open platform.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

func (s *Server) has(quirk Quirk) bool { return slices.Contains(s.tenant.Quirks, quirk) }

// lock takes the tenant, brought up to the present, and returns the function that gives it back.
func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	now := time.Now()
	s.letGo(func(h held) bool { return !h.due.IsZero() && !h.due.After(now) })
	return s.mu.Unlock
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request, route route) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestSize))
	if err != nil {
		http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
		return
	}
	c := &call{route: route, request: r, query: r.URL.Query(), body: body}
	for _, before := range s.arrive(c) {
		before()
	}
	s.respond(w, c)
}

// admit authenticates the call and charges it to the rate limits.
func (s *Server) admit(c *call) *refusal {
	if c.route.name != TenantToken {
		token, _ := strings.CutPrefix(c.request.Header.Get("Authorization"), "Bearer ")
		switch c.caller = s.userTokens[token]; {
		case token == "":
			return errNoToken
		case c.caller != nil:
		case token == s.appToken:
			c.caller = s.app
		case strings.HasPrefix(token, "t-"):
			return errTenantToken
		default:
			return errUserToken
		}
	}
	if !s.holds(c, c.route.scope) {
		return missingScope(c.route.scope)
	}
	return s.charge(string(c.route.name), c.route.throttled(), c.route.limits...)
}

func (s *Server) holds(c *call, scope string) bool {
	return c.caller != s.app || !slices.Contains(s.tenant.MissingScopes, scope)
}

// handle carries the call out.
func (s *Server) handle(c *call) (object, *refusal) {
	defer s.lock()()
	if refused := s.admit(c); refused != nil {
		return nil, refused
	}
	return c.route.handle(s, c)
}
