package feishu

import (
	"context"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

func TestRefusedSignInIsNotKeptForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, s := serve(always(http.StatusOK, headAnswer))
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
		client, s := serve(always(http.StatusOK, headAnswer))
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

func TestAnUnknownErrorAtSignInDoesNotBlameTheCredentials(t *testing.T) {
	app, s := serve(always(http.StatusOK, headAnswer))
	s.signIn = func() string { return `{"code":2200,"msg":"internal error"}` }
	if err := app.signIn(t.Context()); err == nil || problemOf(err).Lasting() {
		t.Errorf("got %v, want a problem that may not last", err)
	}
}
