package rest_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

const base = "http://127.0.0.1:1/api"

var endpoints = []rest.Endpoint{
	{Method: http.MethodGet, Pattern: "documents/*"},
	{Method: http.MethodGet, Pattern: "documents/*/blocks"},
	{Method: http.MethodPost, Pattern: "search"},
}

// service is a transport that answers from a handler, with no network, and notes when each request came.
type service struct {
	handler http.HandlerFunc

	mu       sync.Mutex
	arrivals []time.Time
}

func (s *service) RoundTrip(request *http.Request) (*http.Response, error) {
	s.mu.Lock()
	s.arrivals = append(s.arrivals, time.Now())
	s.mu.Unlock()
	recorder := httptest.NewRecorder()
	s.handler(recorder, request)
	if err := request.Context().Err(); err != nil {
		return nil, err
	}
	return recorder.Result(), nil
}

// client completes a config, so that its requests reach the service.
func (s *service) client(config rest.Config, hooks rest.Hooks) *rest.Client {
	config.BaseURL, _ = url.Parse(base)
	config.Transport = s
	if config.Endpoints == nil {
		config.Endpoints = endpoints
	}
	return rest.New(config, hooks)
}

func answering(status int) *service {
	return &service{handler: func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }}
}

func wantCause(t *testing.T, err error, want evidence.Cause) {
	t.Helper()
	problem, isProblem := errors.AsType[*evidence.Problem](err)
	switch {
	case want == "" && err == nil:
	case !isProblem || problem.Cause != want:
		t.Errorf("got the error %v, want the cause %q", err, want)
	}
}

func TestOnlyListedReadsAreSent(t *testing.T) {
	anyGet := []rest.Endpoint{{Method: http.MethodGet, Pattern: rest.AnyPath}}
	for _, test := range []struct {
		request   string
		endpoints []rest.Endpoint
		sent      bool
	}{
		{request: "GET " + base + "/documents/a?page=2", sent: true},
		{request: "GET " + base + "/documents/a%2Fb/blocks", sent: true},
		{request: "POST " + base + "/search", sent: true},
		{request: "DELETE " + base + "/documents/a"},
		{request: "POST " + base + "/documents/a"},
		{request: "GET " + base + "/documents/"},
		{request: "GET " + base + "/documents//blocks"},
		{request: "GET " + base + "/documents/a/b/blocks"},
		{request: "GET " + base + "/documents/.."},
		{request: "GET " + base + "/documents/%2e%2e"},
		{request: "GET http://127.0.0.1:2/api/documents/a"},
		{request: "GET https://127.0.0.1:1/api/documents/a"},
		{request: "GET http://127.0.0.1:1/documents/a"},
		{request: "GET " + base, endpoints: anyGet, sent: true},
		{request: "GET " + base + "/orders/v1.2/", endpoints: anyGet, sent: true},
		{request: "POST " + base + "/orders", endpoints: anyGet},
		{request: "GET " + base + "-admin/orders", endpoints: anyGet},
		{request: "GET " + base + "/orders/..%2F..%2Fadmin", endpoints: anyGet},
		{request: "GET " + base + "/orders/..%5Cadmin", endpoints: anyGet},
		{request: "GET " + base + "/..;/admin", endpoints: anyGet},
	} {
		t.Run(test.request, func(t *testing.T) {
			authorized := false
			hooks := rest.Hooks{Authorize: func(*http.Request, rest.Endpoint) error {
				authorized = true
				return nil
			}}
			method, address, _ := strings.Cut(test.request, " ")
			request, err := http.NewRequestWithContext(t.Context(), method, address, nil)
			if err != nil {
				t.Fatal(err)
			}
			s := answering(http.StatusOK)
			_, err = s.client(rest.Config{Endpoints: test.endpoints}, hooks).Send(request)
			if sent := len(s.arrivals) > 0; sent != test.sent || authorized != test.sent {
				t.Errorf("sent: %v, authorized: %v, want %v", sent, authorized, test.sent)
			}
			if !test.sent {
				wantCause(t, err, evidence.Refused)
			}
		})
	}
}

func TestGetEscapesTheQueryAndDoesNotResolveThePath(t *testing.T) {
	s := &service{handler: func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.URL.String()) }}
	client := s.client(rest.Config{}, rest.Hooks{})
	answer, err := client.Get(t.Context(), "documents/"+url.PathEscape("A 1#2"), url.Values{"q": {"a&b"}})
	if want := base + "/documents/A%201%232?q=a%26b"; err != nil || string(answer.Body) != want {
		t.Errorf("got %s, %v; want %s", answer.Body, err, want)
	}
	for _, path := range []string{"documents/a/../b", "documents/%zz"} {
		_, err = client.Get(t.Context(), path, nil)
		wantCause(t, err, evidence.Refused)
	}
}

func TestDoReturnsOnlyASuccess(t *testing.T) {
	s := &service{handler: func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/gone") {
			w.WriteHeader(http.StatusNotFound)
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, "{}")
	}}
	for id, want := range map[string]evidence.Cause{"there": "", "gone": evidence.NotFound} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, base+"/documents/"+id, nil)
		response, err := s.client(rest.Config{}, rest.Hooks{}).Do(request)
		wantCause(t, err, want)
		if err != nil {
			continue
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if string(body) != "{}" || response.Header.Get("Content-Type") != "application/json" {
			t.Errorf("got %q with the headers %v", body, response.Header)
		}
	}
}

func TestParseBase(t *testing.T) {
	for address, want := range map[string]error{
		"https://api.test/v1/":      nil,
		"http://127.0.0.1:8080":     nil,
		"http://[::1]:8080":         nil,
		"http://localhost/v1":       nil,
		"http://api.test/v1":        rest.ErrUnencrypted,
		"http://localhost.api.test": rest.ErrUnencrypted,
		"http://10.0.0.1":           rest.ErrUnencrypted,
		"https://api.test/v1?key=k": rest.ErrNotBase,
		"api.test/v1":               rest.ErrNotBase,
		"":                          rest.ErrNotBase,
	} {
		parsed, err := rest.ParseBase(address)
		if !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", address, err, want)
		}
		if err == nil && parsed.String() != strings.TrimSuffix(address, "/") {
			t.Errorf("%q was read as %s", address, parsed)
		}
	}
}

func TestOverARealConnection(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/documents/moved":
			http.Redirect(w, r, "/documents/elsewhere", http.StatusFound)
		case "/documents/elsewhere":
			t.Error("a redirect was followed")
		case "/documents/full":
			_, _ = w.Write(make([]byte, 100))
		case "/documents/declared":
			_, _ = w.Write(make([]byte, 101))
		case "/documents/streamed":
			w.(http.Flusher).Flush()
			_, _ = w.Write(make([]byte, 101))
		case "/documents/cut":
			w.Header().Set("Content-Length", "50")
		}
	}))
	defer server.Close()
	address, err := rest.ParseBase(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	client := rest.New(rest.Config{BaseURL: address, Endpoints: endpoints, MaxAnswer: 100, MaxFailures: 1}, rest.Hooks{})
	for id, want := range map[string]evidence.Cause{
		"moved": evidence.Refused, "full": "", "declared": evidence.TooLarge, "streamed": evidence.TooLarge, "cut": evidence.Outage,
	} {
		t.Run(id, func(t *testing.T) {
			_, err := client.Get(t.Context(), "documents/"+id, nil)
			wantCause(t, err, want)
		})
	}
}

func TestNetworkProblemLeavesTheAddressOut(t *testing.T) {
	problem := rest.NetworkProblem(&url.Error{Op: "Get", URL: "https://api.test/?key=secret", Err: io.ErrUnexpectedEOF})
	if problem.Cause != evidence.Outage || problem.Detail != "unexpected EOF" {
		t.Errorf("got %+v", problem)
	}
}
