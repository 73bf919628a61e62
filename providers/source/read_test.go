package source

import (
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// bodies says of each whether it is an error.
var bodies = map[string]bool{
	`{"error": "no healthy upstream"}`:                      true,
	"\ufeff" + `{"ok": false}`:                              true,
	`{"success": false, "message": "busy", "data": []}`:     true,
	`{"errors": [{"message": "busy"}], "data": null}`:       true,
	`{"errcode": 40014, "errmsg": "invalid access_token"}`:  true,
	`{"status": "error", "message": "no", "request_id": 7}`: true,
	`{"id": "job-7", "ok": false, "error": "out of disk"}`:  false,
	`{"code": 0, "msg": "ok", "data": []}`:                  false,
	`{"code": 200, "message": "ok", "errors": []}`:          false,
	`{"code": 10000, "msg": "ok", "data": [{"id": 1}]}`:     false,
	`{"status": "error"}`:                                   false,
	`[{"error": "a row of a log"}]`:                         false,
}

func TestAnErrorIsNoRow(t *testing.T) {
	for body, want := range bodies {
		if got := isError([]byte(body)); got != want {
			t.Errorf("%s is an error: %t, want %t", body, got, want)
		}
	}
}

// FuzzAnswer gives any text as a path, as a Link header and as a body. No path may lead out of the source.
func FuzzAnswer(f *testing.F) {
	for body := range bodies {
		f.Add(body)
	}
	f.Add(`</api/a>; rel="first", <?page=2>; rel="next"`)
	f.Add("orders/%2e%2e/admin?q=a b")
	s := &source{base: &url.URL{Scheme: "http", Host: "127.0.0.1:1", Path: "/api"}}
	f.Fuzz(func(t *testing.T, text string) {
		isError([]byte(text))
		saysThereIsMore(text, "data.items")
		next, _ := nextPage(rest.Answer{Request: &http.Request{URL: s.base}, Header: http.Header{"Link": {text}}})
		s.holds(next)
		address, err := s.address(text)
		if err != nil {
			return
		}
		if address.Host != s.base.Host || !strings.HasPrefix(path.Clean(address.Path)+"/", "/api/") {
			t.Errorf("%q leads to %s", text, address)
		}
	})
}
