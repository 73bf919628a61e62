package feishu

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/acceptcheck/acceptcheck/providers"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"

	larkdocx "github.com/larksuite/oapi-sdk-go/v3/service/docx/v1"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/secret"
)

const (
	docID      = "Doc000000000000000000000001"
	appSecret  = "the-app-secret"
	headAnswer = `{"code":0,"data":{"document":{"revision_id":1,"title":"T"}}}`
)

// fakeService answers from a function, and hands out a new token each time that it is asked.
type fakeService struct {
	answer func(r *http.Request) (status int, body string)

	// signIn, if set, answers the requests for a token.
	signIn func() (body string)

	mu     sync.Mutex
	tokens int
	times  []time.Time // of the other requests
}

func (s *fakeService) RoundTrip(r *http.Request) (*http.Response, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	status, body := http.StatusOK, ""
	if strings.HasSuffix(r.URL.Path, tokenPath) {
		s.tokens++
		body = fmt.Sprintf(`{"code":0,"tenant_access_token":"t-token-%d","expire":7200}`, s.tokens)
		if s.signIn != nil {
			body = cmp.Or(s.signIn(), body)
		}
	} else {
		s.times = append(s.times, time.Now())
		status, body = s.answer(r)
	}
	return &http.Response{StatusCode: status, Body: io.NopCloser(strings.NewReader(body)), Header: http.Header{"Location": {"/elsewhere"}}, Request: r}, nil
}

func serve(_ testing.TB, answer func(*http.Request) (int, string)) (*client, *fakeService) {
	s := &fakeService{answer: answer}
	config := Config{AppID: "cli_test", AppSecret: appSecret, Secrets: secrets, Transport: s}
	return newService(config, "http://127.0.0.1:1").client(""), s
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
		{500, `{"message":"internal error"}`, evidence.Outage, 4},
		{502, `<html>Bad Gateway</html>`, evidence.Outage, 4},
		{200, headAnswer[:40], evidence.Outage, 4},
		{200, `{"code":0}`, evidence.Outage, 4},
		{200, `{"data":{"document":{"revision_id":1}}}`, evidence.Outage, 4},
		{200, `{"code":90235}`, evidence.Outage, 4},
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
			_, err := client.head(t.Context(), docID)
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
				if _, err := client.head(t.Context(), docID); err != nil {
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
		if got := editionOf([]string{address}); got != want {
			t.Errorf("%s is served by %s", address, got)
		}
	}
	for cause, config := range map[evidence.Cause]Config{
		evidence.Misconfigured: {BaseURL: "http://feishu.example", UserToken: "u"}, // the token would travel in the clear
		evidence.NoCredentials: {BaseURL: "http://127.0.0.1:1", AppID: "cli_test"},
	} {
		config.Transport = &fakeService{answer: func(*http.Request) (int, string) { panic("a request was sent") }}
		if got := New(config).Read(t.Context(), refTo(evidence.KindDocument, docID), providers.Want{}).Content.Why().Cause; got != cause {
			t.Errorf("got %s, want %s", got, cause)
		}
	}
}

func TestRefusedSignInIsNotKeptForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, s := serve(t, always(http.StatusOK, headAnswer))
		s.signIn = func() string { return `{"code":10014,"msg":"app secret invalid"}` }
		for range 3 {
			if _, err := client.head(t.Context(), docID); evidence.CauseOf(err) != evidence.Credentials || s.tokens != 1 {
				t.Fatalf("%v after %d sign-ins", err, s.tokens)
			}
		}
		s.signIn = nil
		time.Sleep(2 * refusalLifetime)
		if _, err := client.head(t.Context(), docID); err != nil {
			t.Errorf("once the app is mended: %v", err)
		}
	})
}

func TestSignInOutlivesItsFirstCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, s := serve(t, always(http.StatusOK, headAnswer))
		s.signIn = func() string { time.Sleep(time.Second); return "" }
		impatient, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if _, err := client.head(impatient, docID); evidence.CauseOf(err) != evidence.Timeout {
			t.Errorf("the first caller got %v", err)
		}
		if _, err := client.head(t.Context(), docID); err != nil || s.tokens != 1 {
			t.Errorf("the second got %v after %d sign-ins", err, s.tokens)
		}
	})
}

func TestAnswerThatCannotBeDecodedIsNoOutage(t *testing.T) {
	client, _ := serve(t, always(http.StatusOK, `{"code":0,"data":{"document":{"revision_id":"seven"}}}`))
	if _, err := client.head(t.Context(), docID); evidence.CauseOf(err) != evidence.Unexpected {
		t.Errorf("got %v", err)
	}
}

func TestMessageScopeIsTheOneForTheIdentity(t *testing.T) {
	app, _ := serve(t, always(http.StatusBadRequest, `{"code":230027}`))
	for client, want := range map[*client]string{app: "group_msg (230027", app.service.client("u-token"): "group_msg:get_as_user"} {
		_, err := client.message(t.Context(), "om_1")
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "external chat") {
			t.Errorf("as the %s: %v", client.identity(), err)
		}
	}
}

func TestChatIsInternalOnlyIfTheServiceSaysSo(t *testing.T) {
	for data, want := range map[string]evidence.Fact[bool]{
		`{"external":false}`: {State: evidence.Present, Value: true},
		`{"external":true}`:  {State: evidence.Present},
		`{"name":"Team"}`:    {State: evidence.Unreadable},
	} {
		client, _ := serve(t, always(http.StatusOK, `{"code":0,"data":`+data+`}`))
		if got := evidence.Of(client.isInternal(t.Context(), "oc_1")); got.State != want.State || got.Value != want.Value {
			t.Errorf("%s is %+v", data, got)
		}
	}
}

func TestGrantToPartOfAWikiSpaceIsNotCertain(t *testing.T) {
	grant := func(group, perm string) string {
		return fmt.Sprintf(`{"member_type":"wikispaceid","member_id":"7","perm":%q,"type":"wiki_space_%s"}`, perm, group)
	}
	for items, certain := range map[string]evidence.Level{
		grant("member", "edit"):                                 evidence.Edit,
		grant("editor", "edit"):                                 evidence.NoAccess,
		grant("editor", "edit") + "," + grant("viewer", "view"): evidence.View,
	} {
		client, _ := serve(t, func(r *http.Request) (int, string) {
			if r.URL.Query().Get("fields") != "type" {
				t.Error("the type was not asked for")
			}
			return http.StatusOK, `{"code":0,"data":{"items":[` + items + `]}}`
		})
		grants, err := client.grants(t.Context(), refTo(evidence.KindDocument, docID), "")
		if err != nil || grants[0].Level != certain || max(grants[0].Level, grants[0].AtMost) != evidence.Edit {
			t.Errorf("%s: %+v, %v", items, grants, err)
		}
	}
}

// TestLiveTenant reads a real document. See docs/feishu.md for how to run it.
func TestLiveTenant(t *testing.T) {
	address := os.Getenv("ACCEPTCHECK_LIVE_LINK")
	if address == "" {
		t.Skip("ACCEPTCHECK_LIVE_LINK is not set")
	}
	ref, ok := Parse(address)
	if !ok {
		t.Fatalf("%s is not a link to Feishu", address)
	}
	config := Config{BaseURL: os.Getenv("FEISHU_BASE_URL"), AppID: os.Getenv("FEISHU_APP_ID"), AppSecret: os.Getenv("FEISHU_APP_SECRET")}
	live := New(config).StartSession(providers.Scope{Links: []string{address}})
	d := live.Read(t.Context(), ref, providers.Want{AnybodyElse: true, Exposure: new(evidence.Anyone)})
	if len(d.Content.Value.Blocks) == 0 {
		t.Fatalf("no blocks: %v", d.Content.Problem)
	}
	if d.Meta.Value.Title != d.Content.Value.Title || d.Meta.Value.Modified.IsZero() {
		t.Errorf("the metadata is %+v: %v", d.Meta.Value, d.Meta.Problem)
	}
	if !d.Exposure.Known() || !d.AnybodyElse.Granted() {
		t.Errorf("link settings: %v; access: %+v", d.Exposure.Problem, d.AnybodyElse)
	}
	if invented := live.Read(t.Context(), refTo(evidence.KindDocument, docID), providers.Want{}).Content; invented.State != evidence.Absent {
		t.Errorf("a made-up id gives %v, want not found", invented.Problem)
	}
}

// secrets is what the command line would hide.
var secrets = func() *secret.Set {
	set := new(secret.Set)
	set.Add(appSecret)
	return set
}()
