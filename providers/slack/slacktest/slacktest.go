// Package slacktest is a stub of Slack's Web API for tests, with functions that write its answers.
package slacktest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
)

// The ids of the bot whose token reads.
const (
	UserID = "U00000BOT1"
	BotID  = "B00000BOT1"
)

// Answers holds the body for each question: a method, and then the values of ts, types and cursor that the form has.
// A body that is a number is an HTTP status. The key "scopes" holds the token's scopes.
type Answers map[string]string

// Stub is a service with set answers. It has no network, so a test may run it on a fake clock.
type Stub struct {
	Answers Answers
	// Asked holds the questions so far.
	Asked []string

	mu sync.Mutex
}

// RoundTrip answers a question. Unless the answers say otherwise, the token is the bot's and no thread is found.
func (s *Stub) RoundTrip(request *http.Request) (*http.Response, error) {
	method := strings.TrimPrefix(request.URL.Path, "/api/")
	parts := []string{method, request.FormValue("ts"), request.FormValue("types"), request.FormValue("cursor")}
	question := strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Asked = append(s.Asked, question)

	body, isSet := s.Answers[question]
	switch {
	case isSet:
	case method == "auth.test":
		body = fmt.Sprintf(`{"ok": true, "user_id": %q, "bot_id": %q}`, UserID, BotID)
	case method == "conversations.replies":
		body = Refusal("thread_not_found")
	default:
		body = Refusal("unknown_method")
	}
	response := httptest.NewRecorder()
	response.Header().Set("X-OAuth-Scopes", s.Answers["scopes"])
	var status int
	if _, err := fmt.Sscan(body, &status); err == nil {
		response.WriteHeader(status)
	}
	_, err := response.WriteString(body)
	return response.Result(), err
}

// Refusal writes an error, which comes with HTTP 200.
func Refusal(code string) string { return `{"ok": false, "error": "` + code + `"}` }

// Page writes one answer of a history or a thread. cursor is that of the one that follows, if any does.
func Page(cursor string, messages ...string) string {
	const page = `{"ok": true, "messages": [%s], "has_more": %t, "response_metadata": {"next_cursor": %q}}`
	return fmt.Sprintf(page, strings.Join(messages, ","), cursor != "", cursor)
}
