package feishu

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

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

	// signIn, if set, is asked first for the answer to a request for a token.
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
		if err := r.Context().Err(); err != nil {
			return nil, err // as the network would, if the caller gave up meanwhile
		}
	} else {
		s.times = append(s.times, time.Now())
		status, body = s.answer(r)
	}
	header := http.Header{"Location": {"/elsewhere"}} // which a client that followed redirects would go on to
	return &http.Response{StatusCode: status, Body: io.NopCloser(strings.NewReader(body)), Header: header, Request: r}, nil
}

// serve returns the app's client for a fake service. Nothing is sent over the network.
func serve(answer func(*http.Request) (int, string)) (*client, *fakeService) {
	s := &fakeService{answer: answer}
	secrets := new(secret.Set)
	secrets.Add(appSecret)
	config := Config{AppID: "cli_test", AppSecret: appSecret, Secrets: secrets, Transport: s}
	return newService(config, "http://127.0.0.1:1").client(""), s
}

func always(status int, body string) func(*http.Request) (int, string) {
	return func(*http.Request) (int, string) { return status, body }
}
