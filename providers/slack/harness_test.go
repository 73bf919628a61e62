package slack

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

const (
	testToken = "xoxb-made-up"
	team      = "C0000TEAM1"
	// old is a timestamp from before since. The others are from after it.
	old, first, second, third = "1700000000.000100", "1800000001.000100", "1800000002.000100", "1800000003.000100"
)

var since = time.Unix(1_800_000_000, 0)

// answers holds the body for each question: a method, and then the values of ts, types and cursor that the form has.
// A body that is a number is an HTTP status.
type answers map[string]string

// stub is a service with set answers.
type stub struct {
	t       *testing.T
	answers answers
	mu      sync.Mutex
	asked   []string
}

func (s *stub) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Host != "slack.com" || request.Header.Get("Authorization") != "Bearer "+testToken {
		s.t.Errorf("a request went to %s with %q", request.Host, request.Header.Get("Authorization"))
	}
	parts := []string{
		strings.TrimPrefix(request.URL.Path, "/api/"), request.FormValue("ts"), request.FormValue("types"), request.FormValue("cursor"),
	}
	question := strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
	s.mu.Lock()
	defer s.mu.Unlock()
	s.asked = append(s.asked, question)

	body, isSet := s.answers[question]
	switch {
	case isSet:
	case question == methodWhoAmI:
		body = `{"ok": true, "user_id": "U00000BOT1", "bot_id": "B00000BOT1"}`
	case parts[0] == methodReplies:
		body = refusal("thread_not_found")
	default:
		body = refusal("unknown_method")
	}
	response := httptest.NewRecorder()
	response.Header().Set("X-OAuth-Scopes", s.answers["scopes"])
	var status int
	if _, err := fmt.Sscan(body, &status); err == nil {
		response.WriteHeader(status)
	}
	_, err := response.WriteString(body)
	return response.Result(), err
}

func (s *stub) count(method string) int {
	return len(slices.DeleteFunc(slices.Clone(s.asked), func(question string) bool { return !strings.HasPrefix(question, method) }))
}

func serve(t *testing.T, set answers) (*Provider, *stub) {
	s := &stub{t: t, answers: set}
	return New(Config{Token: testToken, Transport: s}), s
}

func read(t *testing.T, set answers, want providers.MessageWant) (*evidence.Messages, *stub) {
	p, s := serve(t, set)
	want.Since = since
	return p.Messages(t.Context(), want), s
}

func refusal(code string) string { return `{"ok": false, "error": "` + code + `"}` }

// page lists messages, each a timestamp and perhaps more members after a space.
func page(cursor string, messages ...string) string {
	items := make([]string, len(messages))
	for i, message := range messages {
		ts, more, _ := strings.Cut(message, " ")
		items[i] = strings.TrimSuffix(`{"ts": "`+ts+`", "text": "Hello", `+more, ", ") + "}"
	}
	return `{"ok": true, "messages": [` + strings.Join(items, ",") + `], "response_metadata": {"next_cursor": "` + cursor + `"}}`
}

// outcome says in a word what became of a read.
func outcome[T any](fact evidence.Fact[T]) string {
	if fact.Known() {
		return "found"
	}
	return string(fact.Why().Cause)
}
