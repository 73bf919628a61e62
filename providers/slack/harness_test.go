package slack

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/slack/slacktest"
)

const (
	testToken = "xoxb-made-up"
	team      = "C0000TEAM1"
	// old is a timestamp from before since. The others are from after it.
	old, first, second, third = "1700000000.000100", "1800000001.000100", "1800000002.000100", "1800000003.000100"
)

var since = time.Unix(1_800_000_000, 0)

type answers = slacktest.Answers

var refusal = slacktest.Refusal

// stub also checks where each request goes.
type stub struct {
	t *testing.T
	slacktest.Stub
}

func (s *stub) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Host != "slack.com" || request.Header.Get("Authorization") != "Bearer "+testToken {
		s.t.Errorf("a request went to %s with %q", request.Host, request.Header.Get("Authorization"))
	}
	return s.Stub.RoundTrip(request)
}

func (s *stub) count(method string) int {
	return len(slices.DeleteFunc(slices.Clone(s.Asked), func(question string) bool { return !strings.HasPrefix(question, method) }))
}

func serve(t *testing.T, set answers) (*Provider, *stub) {
	s := &stub{t: t, Stub: slacktest.Stub{Answers: set}}
	return New(Config{Token: testToken, Transport: s}), s
}

func read(t *testing.T, set answers, want providers.MessageWant) (*evidence.Messages, *stub) {
	p, s := serve(t, set)
	want.Since = since
	return p.Messages(t.Context(), want), s
}

// page lists messages, each a timestamp and perhaps more members after a space.
func page(cursor string, messages ...string) string {
	items := make([]string, len(messages))
	for i, message := range messages {
		ts, more, _ := strings.Cut(message, " ")
		items[i] = strings.TrimSuffix(`{"ts": "`+ts+`", "text": "Hello", `+more, ", ") + "}"
	}
	return slacktest.Page(cursor, items...)
}

// outcome says in a word what became of a read.
func outcome[T any](fact evidence.Fact[T]) string {
	if fact.Known() {
		return "found"
	}
	return string(fact.Why().Cause)
}
