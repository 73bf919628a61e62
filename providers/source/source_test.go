package source_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/secret"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/source"
	"github.com/acceptcheck/acceptcheck/providers/source/sourcetest"
)

const token = "token-of-the-shop-0001"

var answers = sourcetest.Stub{
	"/api/orders/A%201%2F2":   {Body: `{"items": {"id": 1}}`},
	"/api/orders?q=%E4%B8%8A": {Body: `{"items": []}`},
	"/api/paged":              {Body: `{"items": [1, 2]}`, Link: `</api/first>; rel="first", <?page=2>; rel="next"`},
	"/api/paged?page=2":       {Body: `{"items": [3], "has_more": false, "next_cursor": "last"}`},
	"/api/more":               {Body: `{"items": [1], "has_more": true}`},
	"/api/cursor":             {Body: `{"items": [1], "meta": {"next_cursor": "x"}}`},
	"/api/leaves":             {Body: `{"items": [1]}`, Link: `</admin>; rel=next`},
	"/api/circle":             {Body: `{"items": [1]}`, Link: `</api/circle>; rel=next`},
	"/api/torn":               {Body: `{"items": [1]}`, Link: `</api/nothing>; rel=next`},
	"/api/moved":              {Status: http.StatusFound, Location: "/api/more"},
	"/api/gone":               {Status: http.StatusGone},
	"/api/private":            {Status: http.StatusUnauthorized},
	"/api/busy":               {Body: `{"code": 500, "msg": "busy", "items": null}`},
	"/api/sign-in":            {Body: "<html>Sign in</html>"},
}

// newShop returns the provider, and the requests that its one source got.
func newShop(t *testing.T, secrets *secret.Set) (*source.Provider, *[]string) {
	var asked []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked = append(asked, r.RequestURI)
		if r.Header.Get("Authorization") != "Bearer "+token {
			t.Errorf("%s was asked without the token", r.RequestURI)
		}
		answers.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	config := source.Config{URL: server.URL + "/api", Headers: map[string]string{"authorization": "Bearer ${SHOP_TOKEN}"}}
	return source.New(map[string]source.Config{"Shop": config}, secrets), &asked
}

// read says how many rows there are at a path and why there may be more, or else why none were read.
func read(t *testing.T, shop *source.Provider, path string) string {
	ref, ok := shop.ParseRecords("shop:" + path)
	if !ok {
		t.Fatalf("%s is not recognised", path)
	}
	got, err := shop.ReadRecords(t.Context(), ref, providers.RecordsWant{At: "items"})
	if err != nil {
		return string(evidence.CauseOf(err))
	}
	return strings.TrimSpace(fmt.Sprint(len(got.Rows), " ", cmp.Or(got.Hidden, &evidence.Problem{}).Cause))
}

func TestWhatASourceAnswers(t *testing.T) {
	t.Setenv("SHOP_TOKEN", token)
	shop, asked := newShop(t, nil)
	for path, want := range map[string]string{
		"/orders/A%201%2F2": "1", "/orders?q=上": "0", "/paged": "3",
		"/more": "1 partial", "/cursor": "1 partial", "/leaves": "1 partial", "/circle": "1 partial",
		"/nothing": "not_found", "/torn": "inconsistent", "/moved": "refused", "/gone": "refused", "/private": "denied", "/sign-in": "malformed",
		"/busy": "refused",
	} {
		if got := read(t, shop, path); got != want {
			t.Errorf("%s gives %q, want %q", path, got, want)
		}
	}
	if slices.Contains(*asked, "/admin") {
		t.Error("a link led out of the source")
	}
}

func TestAPathCannotLeaveItsSource(t *testing.T) {
	t.Setenv("SHOP_TOKEN", token)
	shop, asked := newShop(t, nil)
	paths := []string{"/..", "/orders/.", "/orders/%2e%2E", "/orders/..%2F..%2Fadmin", "/orders/..%5Cx", "/a/..;/b", "/orders//x", "//x"}
	for _, path := range paths {
		if got := read(t, shop, path); got != "refused" || len(*asked) > 0 {
			t.Errorf("%s gives %q, after the requests %v", path, got, *asked)
		}
	}
}

func TestAHeaderIsASecret(t *testing.T) {
	t.Setenv("SHOP_TOKEN", token)
	secrets := new(secret.Set)
	newShop(t, secrets)
	if shown := secrets.Hide("it said " + token); strings.Contains(shown, token[:12]) {
		t.Errorf("this is shown: %s", shown)
	}
}

func TestNothingIsSentWithoutTheVariable(t *testing.T) {
	t.Setenv("SHOP_TOKEN", "")
	shop, asked := newShop(t, nil)
	if got := read(t, shop, "/paged"); got != "no_credentials" || len(*asked) > 0 {
		t.Errorf("it gives %q, after the requests %v", got, *asked)
	}
}
