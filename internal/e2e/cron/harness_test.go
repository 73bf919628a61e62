package cron

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/ledger/reverify"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
	"github.com/acceptcheck/acceptcheck/providers/file"
	"github.com/acceptcheck/acceptcheck/providers/web"
)

const (
	head = "## Progress\n\nThe index serves 120 queries a second.\n\n"
	tail = "## Risks\n\nThe replica is short of memory.\n"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// world is a tenant and a ledger. Requests need no socket, so that a test's fake clock can run.
type world struct {
	t testing.TB
	*sandbox.Server
	ledger   *ledger.Ledger
	path     string
	options  reverify.Options
	accepted int
}

func newWorld(t testing.TB, tenant sandbox.Tenant) *world {
	w := &world{t: t, Server: must(sandbox.New(tenant))(t), path: filepath.Join(t.TempDir(), "ledger.db")}
	w.options.MaxAge = reverify.DefaultMaxAge
	w.ledger = must(ledger.Open(t.Context(), w.path, ledger.Options{Create: true}))(t)
	t.Cleanup(func() { _ = w.ledger.Close() })
	return w
}

func (w *world) RoundTrip(request *http.Request) (*http.Response, error) {
	answer := httptest.NewRecorder()
	if request = request.Clone(request.Context()); request.Body == nil {
		request.Body = http.NoBody
	}
	w.ServeHTTP(answer, request)
	return answer.Result(), request.Context().Err()
}

// verifier is what a new process would have.
func (w *world) verifier() *verify.Verifier {
	config := feishu.Config{BaseURL: "http://127.0.0.1:1", AppID: sandbox.AppID, AppSecret: sandbox.AppSecret, Transport: w}
	return &verify.Verifier{Providers: providers.Set{
		Platforms: []providers.Provider{feishu.New(config)}, Others: []providers.Provider{web.Provider{}, file.Provider{}},
	}}
}

func (w *world) file(name, text string) string {
	path := filepath.Join(filepath.Dir(w.path), name)
	must(0, os.WriteFile(path, []byte(text), 0o600))(w.t)
	return path
}

// publish adds an hour-old document that the lead can read, and has it accepted. It returns its title.
func (w *world) publish(d sandbox.Document, rules string, change ...func(*verify.Request)) string {
	w.t.Helper()
	w.accepted++
	d.Title, d.Body = fmt.Sprint("Report ", w.accepted), head+tail+d.Body
	d.Age, d.Collaborators = input.Duration(time.Hour), append(d.Collaborators, sandbox.Grant{Who: sandbox.DefaultPerson})
	request := verify.NewRequest(must(w.AddDocument(d))(w.t).URL)
	request.Criteria = must(w.verifier().LoadCriteria(verify.Options{Criteria: w.file("criteria.yaml", "document: {"+rules+"}")}))(w.t)
	for _, apply := range change {
		apply(&request)
	}
	if r := must(w.ledger.Verify(w.t.Context(), w.verifier(), request, nil))(w.t).Receipt; r.Verdict != receipt.Accepted {
		w.t.Fatalf("%s: %s", r.Verdict, r.Summary)
	}
	return d.Title
}

// calls says how many requests a look may make of some endpoints.
type calls map[sandbox.Endpoint]int

// look runs reverify, and expects a verdict and exactly so many calls.
func (w *world) look(want receipt.Verdict, wantCalls calls) (drifts []reverify.Drift) {
	w.t.Helper()
	before := calls{}
	for endpoint := range wantCalls {
		before[endpoint] = w.Requests(endpoint)
	}
	show := func(shown []reverify.Drift) error {
		drifts = shown
		return nil
	}
	got := must(reverify.Run(w.t.Context(), w.verifier(), w.ledger, w.options, show))(w.t)
	if got != want {
		for _, drift := range drifts[:min(len(drifts), 3)] {
			w.t.Log(drift.Summary)
		}
		w.t.Fatalf("got %s, want %s", got, want)
	}
	for endpoint, count := range wantCalls {
		if made := w.Requests(endpoint) - before[endpoint]; made != count {
			w.t.Errorf("%d calls of %q, want %d", made, endpoint, count)
		}
	}
	return drifts
}

func (w *world) content() string { return string(must(os.ReadFile(w.path))(w.t)) }
