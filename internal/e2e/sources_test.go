package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
	"github.com/acceptcheck/acceptcheck/providers/model"
	"github.com/acceptcheck/acceptcheck/providers/web"
)

const sourceText = "The new gateway served 1200 requests per second."

func serveSource(t *testing.T, handler http.Handler) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// verifyCiting verifies a local file, and then again from the saved evidence.
func verifyCiting(t *testing.T, v *verify.Verifier, markdown string, want receipt.Verdict) verify.Result {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.md")
	request := verify.NewRequest(path)
	request.Criteria.Documents = []criteria.Document{{Citations: &criteria.Citations{Reachable: true, Supported: true}}}
	if err := os.WriteFile(path, []byte(markdown), 0o600); err != nil {
		t.Fatal(err)
	}
	live, err := v.Verify(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	saved, _ := json.Marshal(live.Evidence)
	request.Saved = new(evidence.Evidence)
	if err := json.Unmarshal(saved, request.Saved); err != nil {
		t.Fatal(err)
	}
	offline, err := verifierFor(nil).Verify(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	if live.Receipt.Verdict != want || offline.Receipt.Verdict != want {
		t.Errorf("%s: %s, and offline %s; want %s", markdown, live.Receipt.Summary, offline.Receipt.Verdict, want)
	}
	return live
}

func TestModelDecidesOnlyTheUndecided(t *testing.T) {
	site := serveSource(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<p>", sourceText) }))
	var questions atomic.Int32
	endpoint := serveSource(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		questions.Add(1)
		fmt.Fprintf(w, `{"choices": [{"message": {"content": %q}}]}`, `{"stance": "supports", "quote": "served 1200 requests per second"}`)
	}))
	body := fmt.Sprintf("%s[1](%s)\n\n新网关每秒处理 1200 个请求。[1](%[2]s)", sourceText, site)

	v := verifierFor(nil)
	v.Web = web.Options{AllowHosts: []string{"127.0.0.1"}}
	verifyCiting(t, v, body, "unknown")
	v.Model = model.Config{BaseURL: endpoint, Name: "judge-1", APIKey: "secret-key"}
	result := verifyCiting(t, v, body, "accepted")
	written, _ := json.Marshal([]any{result.Receipt, result.Evidence})
	if questions.Load() != 1 || !strings.Contains(string(written), "model judge-1") || strings.Contains(string(written), "secret-key") {
		t.Errorf("after %d questions: %s", questions.Load(), written)
	}
}

func TestFeishuSourcesAreReadThroughTheAPI(t *testing.T) {
	id := sandbox.Token("source")
	tenant, err := sandbox.New(sandbox.Tenant{Unlimited: true, Documents: []sandbox.Document{{ID: id, Title: "Load test", Body: sourceText}}})
	if err != nil {
		t.Fatal(err)
	}
	v := verifierFor(tenant)
	ownHost := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the link's own host was asked") })
	pasted := serveSource(t, ownHost) + "/docx/"
	v.Web.AllowHosts = []string{"127.0.0.1"}

	verifyCiting(t, v, sourceText+"[1]("+pasted+id+")", "accepted")
	verifyCiting(t, v, "The new gateway served 3400 requests per second.[1]("+pasted+id+")", "rejected")
	verifyCiting(t, v, sourceText+"[1]("+pasted+sandbox.Token("invented")+")", "rejected")
	v.Providers.Platforms = []providers.Provider{feishu.New(feishu.Config{BaseURL: "http://127.0.0.1:1"})} // no credentials
	verifyCiting(t, v, sourceText+"[1]("+pasted+id+")", "unknown")
}
