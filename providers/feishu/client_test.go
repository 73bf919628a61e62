package feishu

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"
	larkdocx "github.com/larksuite/oapi-sdk-go/v3/service/docx/v1"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

func TestNothingButReadsGetsOut(t *testing.T) {
	client, s := serve(always(http.StatusOK, headAnswer))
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
		{status: 500, body: `{"message":"internal error"}`, cause: evidence.Outage, attempts: 4},
		{status: 502, body: `<html>Bad Gateway</html>`, cause: evidence.Outage, attempts: 4},
		{status: 200, body: headAnswer[:40], cause: evidence.Outage, attempts: 4},
		{status: 200, body: `{"code":0}`, cause: evidence.Outage, attempts: 4},
		{status: 200, body: `{"data":{"document":{"revision_id":1}}}`, cause: evidence.Outage, attempts: 4},
		{status: 200, body: `{"code":90235}`, cause: evidence.Outage, attempts: 4},
		{status: 429, body: `{"code":99991403}`, cause: evidence.Quota, attempts: 1},
		{status: 400, body: `{"code":99991672}`, cause: evidence.NoScope, attempts: 1},
		{status: 403, body: `{"code":1770032}`, cause: evidence.Denied, attempts: 1},
		{status: 400, body: `{"code":1770003}`, cause: evidence.NotFound, attempts: 1},
		{status: 404, body: `404 page not found`, cause: evidence.Refused, attempts: 1},
		{status: 400, body: `{"code":99992402}`, cause: evidence.Refused, attempts: 1},
		{status: 302, body: ``, cause: evidence.Refused, attempts: 1},
		{status: 400, body: `{"code":99991663,"msg":"t-token-2 of ` + appSecret + ` is invalid"}`, cause: evidence.Credentials, attempts: 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, s := serve(always(test.status, test.body))
			_, err := client.head(t.Context(), docID)
			if evidence.CauseOf(err) != test.cause || len(s.times) != test.attempts {
				t.Fatalf("%d %s: %v after %d attempts, want %s after %d", test.status, test.body, err, len(s.times), test.cause, test.attempts)
			}
			shown := client.service.config.Secrets.Hide(err.Error())
			if strings.Contains(shown, appSecret) || strings.Contains(shown, "t-token") {
				t.Errorf("a secret is shown: %s", shown)
			}
		})
	}
}

func TestBusySheetIsReadAgain(t *testing.T) {
	for _, code := range []string{"90217", "90235"} {
		synctest.Test(t, func(t *testing.T) {
			answers := []string{`{"code":` + code + `}`, `{"code":0,"data":{"valueRange":{"values":[["a"]]}}}`}
			client, _ := serve(func(*http.Request) (int, string) {
				answer := answers[0]
				answers = answers[1:]
				return http.StatusOK, answer
			})
			blocks, err := client.sheet(t.Context(), "book", "sheet")
			if err != nil || len(blocks[0].Rows) != 1 {
				t.Errorf("after %s: %+v, %v", code, blocks, err)
			}
		})
	}
}

func TestOneRenewalServesAllAndTheRateIsKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, s := serve(func(r *http.Request) (int, string) {
			if r.Header.Get("Authorization") == "Bearer t-token-1" {
				return http.StatusBadRequest, `{"code":99991663}`
			}
			return http.StatusOK, headAnswer
		})
		var reads sync.WaitGroup
		for range 20 {
			reads.Go(func() {
				if _, err := client.head(t.Context(), docID); err != nil {
					t.Error(err)
				}
			})
		}
		reads.Wait()
		if s.tokens != 2 {
			t.Errorf("%d tokens were fetched, want 2", s.tokens)
		}
		requirePerSecond(t, 5, s.times)
	})
}

// requirePerSecond checks that requests came as fast as a rate allows, and no faster.
func requirePerSecond(t *testing.T, rate int, times []time.Time) {
	for i := range len(times) - rate {
		gap := times[i+rate].Sub(times[i])
		if gap < time.Second || gap > 1100*time.Millisecond {
			t.Fatalf("requests %d and %d are %v apart", i, i+rate, gap)
		}
	}
}

func TestCredentialsGoOnlyToAKnownHost(t *testing.T) {
	for address, want := range map[string]string{
		"https://acme.sg.larksuite.com/docx/x":   larkBaseURL,
		"https://larksuite.com.example/docx/x":   feishuBaseURL,
		"https://notlarksuite.com/docx/" + docID: feishuBaseURL,
	} {
		if got := editionOf([]string{address}); got != want {
			t.Errorf("%s is served by %s", address, got)
		}
	}
	for cause, config := range map[evidence.Cause]Config{
		evidence.Misconfigured: {BaseURL: "http://feishu.example", UserToken: "u"}, // the token would travel in the clear
		evidence.NoCredentials: {BaseURL: "http://127.0.0.1:1", AppID: "cli_test"},
	} {
		config.Transport = &fakeService{answer: func(*http.Request) (int, string) { panic("a request was sent") }}
		read := New(config).Read(t.Context(), refTo(evidence.KindDocument, docID), providers.Want{})
		if got := read.Content.Why().Cause; got != cause {
			t.Errorf("got %s, want %s", got, cause)
		}
	}
}

func TestAnswerThatCannotBeDecodedIsNoOutage(t *testing.T) {
	client, _ := serve(always(http.StatusOK, `{"code":0,"data":{"document":{"revision_id":"seven"}}}`))
	if _, err := client.head(t.Context(), docID); evidence.CauseOf(err) != evidence.Unexpected {
		t.Errorf("got %v", err)
	}
}
