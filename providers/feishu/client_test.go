package feishu

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"
	larkdocx "github.com/larksuite/oapi-sdk-go/v3/service/docx/v1"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/secret"
)

const (
	docID      = "Doc000000000000000000000001"
	appSecret  = "the-app-secret"
	headAnswer = `{"code":0,"data":{"document":{"revision_id":1,"title":"T"}}}`
)

// service answers from a function, and hands out a new token each time that it is asked.
type service struct {
	answer func(r *http.Request) (status int, body string)

	mu     sync.Mutex
	tokens int
	times  []time.Time // of the other requests
}

func (s *service) RoundTrip(r *http.Request) (*http.Response, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	status, body := http.StatusOK, ""
	if strings.HasSuffix(r.URL.Path, tokenPath) {
		s.tokens++
		body = fmt.Sprintf(`{"code":0,"tenant_access_token":"t-token-%d","expire":7200}`, s.tokens)
	} else {
		s.times = append(s.times, time.Now())
		status, body = s.answer(r)
	}
	return &http.Response{StatusCode: status, Body: io.NopCloser(strings.NewReader(body)), Header: http.Header{"Location": {"/elsewhere"}}, Request: r}, nil
}

func serve(t testing.TB, answer func(*http.Request) (int, string)) (*Client, *service) {
	s := &service{answer: answer}
	client, err := New(Config{BaseURL: "http://127.0.0.1:1", AppID: "cli_test", AppSecret: appSecret, Secrets: secrets, Transport: s}, "")
	if err != nil {
		t.Fatal(err)
	}
	return client, s
}

func always(status int, body string) func(*http.Request) (int, string) {
	return func(*http.Request) (int, string) { return status, body }
}

func TestNothingButReadsGetsOut(t *testing.T) {
	client, s := serve(t, always(http.StatusOK, headAnswer))
	if _, err := larkdocx.New(client.sdk).Document.Create(t.Context(), larkdocx.NewCreateDocumentReqBuilder().Build()); err == nil {
		t.Error("a document was created")
	}
	for _, request := range []larkcore.ApiReq{
		{HttpMethod: http.MethodPost, ApiPath: "/open-apis/im/v1/messages"},
		{HttpMethod: http.MethodDelete, ApiPath: "/open-apis/docx/v1/documents/" + docID},
		{HttpMethod: http.MethodGet, ApiPath: "/open-apis/docx/v1/documents/.."},
		{HttpMethod: http.MethodGet, ApiPath: "http://127.0.0.2:1/open-apis/bot/v3/info"},
	} {
		if _, err := larkcore.Request(t.Context(), &request, client.sdk); evidence.CauseOf(err) != evidence.Refused {
			t.Errorf("%s %s: %v", request.HttpMethod, request.ApiPath, err)
		}
	}
	if s.tokens+len(s.times) > 0 {
		t.Error("a request was sent")
	}
}

func TestAnswersAreClassified(t *testing.T) {
	for _, test := range []struct {
		status   int
		body     string
		cause    evidence.Cause
		attempts int
	}{
		{500, `{"message":"internal error"}`, evidence.Outage, maxFailures},
		{502, `<html>Bad Gateway</html>`, evidence.Outage, maxFailures},
		{200, headAnswer[:40], evidence.Outage, maxFailures},
		{200, `{"code":0}`, evidence.Outage, maxFailures},
		{200, `{"data":{"document":{"revision_id":1}}}`, evidence.Outage, maxFailures},
		{400, `{"code":99991400}`, evidence.Throttled, maxAttempts},
		{429, `{"code":99991403}`, evidence.Quota, 1},
		{400, `{"code":99991672}`, evidence.NoScope, 1},
		{403, `{"code":1770032}`, evidence.Denied, 1},
		{400, `{"code":1770003}`, evidence.NotFound, 1},
		{404, `404 page not found`, evidence.Refused, 1},
		{400, `{"code":99992402}`, evidence.Refused, 1},
		{302, ``, evidence.Refused, 1},
		{400, `{"code":99991663,"msg":"t-token-2 of ` + appSecret + ` is invalid"}`, evidence.Credentials, 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, s := serve(t, always(test.status, test.body))
			_, err := client.Title(t.Context(), docID)
			if evidence.CauseOf(err) != test.cause || len(s.times) != test.attempts || strings.Contains(secrets.Hide(err.Error()), appSecret) || strings.Contains(secrets.Hide(err.Error()), "t-token") {
				t.Errorf("%d %s: %v after %d attempts, want %s after %d", test.status, test.body, err, len(s.times), test.cause, test.attempts)
			}
		})
	}
}

func TestOneRenewalServesAllAndTheRateIsKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, s := serve(t, func(r *http.Request) (int, string) {
			if r.Header.Get("Authorization") == "Bearer t-token-1" {
				return http.StatusBadRequest, `{"code":99991663}`
			}
			return http.StatusOK, headAnswer
		})
		var reads sync.WaitGroup
		for range 20 {
			reads.Go(func() {
				if _, err := client.Title(t.Context(), docID); err != nil {
					t.Error(err)
				}
			})
		}
		reads.Wait()
		if s.tokens != 2 {
			t.Errorf("%d tokens were fetched, want 2", s.tokens)
		}
		for i := range len(s.times) - 5 {
			if gap := s.times[i+5].Sub(s.times[i]); gap < time.Second || gap > 1100*time.Millisecond {
				t.Fatalf("requests %d and %d are %v apart", i, i+5, gap)
			}
		}
	})
}

func TestCredentialsGoOnlyToAKnownHost(t *testing.T) {
	for address, want := range map[string]string{
		"https://acme.sg.larksuite.com/docx/x":   larkBaseURL,
		"https://larksuite.com.example/docx/x":   feishuBaseURL,
		"https://notlarksuite.com/docx/" + docID: feishuBaseURL,
	} {
		if got := Edition(address); got != want {
			t.Errorf("%s is served by %s", address, got)
		}
	}
	if _, err := New(Config{BaseURL: "http://feishu.example", UserToken: "u"}, ""); err == nil {
		t.Error("a token may travel in the clear")
	}
	if _, err := New(Config{AppID: "cli_test"}, ""); !errors.Is(err, ErrNoCredentials) {
		t.Errorf("without a secret: %v", err)
	}
}

// TestLiveTenant reads a real document. See docs/feishu.md for how to run it.
func TestLiveTenant(t *testing.T) {
	address := os.Getenv("ACCEPTCHECK_LIVE_LINK")
	if address == "" {
		t.Skip("ACCEPTCHECK_LIVE_LINK is not set")
	}
	client, err := New(Config{BaseURL: os.Getenv("FEISHU_BASE_URL"), AppID: os.Getenv("FEISHU_APP_ID"), AppSecret: os.Getenv("FEISHU_APP_SECRET")}, address)
	ref, ok := link.Parse(address)
	if err != nil || !ok {
		t.Fatalf("%s: %v", address, err)
	}
	if ref.Kind == link.Wiki {
		node, err := client.Node(t.Context(), ref)
		if err != nil {
			t.Fatal(err)
		}
		ref = node.Object
	}
	snapshot, err := client.Document(t.Context(), ref.Token)
	if err != nil || len(snapshot.Blocks) == 0 {
		t.Fatalf("%d blocks: %v", len(snapshot.Blocks), err)
	}
	if meta := client.Metas(t.Context(), link.Docx, ref.Token)[ref.Token]; meta.Value.Title != snapshot.Title || meta.Value.Modified.IsZero() {
		t.Errorf("the metadata is %+v: %v", meta.Value, meta.Problem)
	}
	if _, err := client.Grants(t.Context(), ref, ""); err != nil {
		t.Errorf("collaborators: %v", err)
	}
	if _, err := client.LinkSharing(t.Context(), ref); err != nil {
		t.Errorf("link settings: %v", err)
	}
	if _, err := client.Title(t.Context(), docID); evidence.CauseOf(err) != evidence.NotFound {
		t.Errorf("a made-up id gives %v, want not found", err)
	}
}

// secrets is what the command line would hide.
var secrets = func() *secret.Set {
	set := new(secret.Set)
	set.Add(appSecret)
	return set
}()
