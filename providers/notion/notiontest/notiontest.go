// Package notiontest is a stub of Notion's API for tests, with functions that write its answers.
package notiontest

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

// Answers holds, by a path under /v1 and then "@cursor", the answers to give in turn. The last repeats. Any other path is not found.
type Answers map[string][]string

// Stub answers requests from a table. It has no network, so a test may run it on a fake clock.
type Stub struct {
	Latency time.Duration
	Answers Answers
	// Asked holds the requests so far.
	Asked []*http.Request

	mu sync.Mutex
}

// RoundTrip gives an answer with the HTTP status that its body names, or else 200.
func (s *Stub) RoundTrip(request *http.Request) (*http.Response, error) {
	cursor := request.URL.Query().Get("start_cursor")
	if request.Body != nil {
		body, _ := io.ReadAll(request.Body)
		cursor = gjson.GetBytes(body, "start_cursor").Str
	}
	key := strings.TrimSuffix(strings.TrimPrefix(request.URL.Path, "/v1/")+"@"+cursor, "@")
	s.mu.Lock()
	s.Asked = append(s.Asked, request)
	answer := Refusal(http.StatusNotFound, "object_not_found")
	if queue := s.Answers[key]; len(queue) > 0 {
		answer, s.Answers[key] = queue[0], queue[min(1, len(queue)-1):]
	}
	s.mu.Unlock()
	time.Sleep(s.Latency)
	status := cmp.Or(int(gjson.Get(answer, "status").Int()), http.StatusOK)
	return &http.Response{StatusCode: status, Header: http.Header{"Retry-After": {"2"}}, Body: io.NopCloser(strings.NewReader(answer))}, nil
}

// ID returns the nth id of a test, as the API writes it. Those of one workspace share their beginning.
func ID(n int) string { return fmt.Sprintf("2a4c6e8f-10b2-81aa-8000-%012d", n) }

// Refusal writes an error.
func Refusal(status int, code string) string {
	return fmt.Sprintf(`{"object":"error","status":%d,"code":%q}`, status, code)
}

// Object writes a page, a database, a data source or a block. Unless the members say otherwise,
// it stands at the top of the workspace, has no properties, and is neither trashed nor published.
func Object(id, members string) string {
	given := "{" + members + "}"
	for _, usual := range []struct{ key, value string }{
		{key: "created_time", value: `"2027-01-04T09:00:00.000Z"`},
		{key: "last_edited_time", value: `"2027-01-04T09:30:00.000Z"`},
		{key: "parent", value: `{"workspace":true}`},
		{key: "properties", value: "{}"},
		{key: "in_trash", value: "false"},
		{key: "public_url", value: "null"},
	} {
		if !gjson.Get(given, usual.key).Exists() {
			members += fmt.Sprintf(",%q:%s", usual.key, usual.value)
		}
	}
	return fmt.Sprintf(`{"id":%q,%s}`, id, members)
}

// Listing writes one answer of a list. next is the cursor of the one that follows, if any does.
func Listing(next string, items ...string) string {
	return fmt.Sprintf(`{"results":[%s],"has_more":%t,"next_cursor":%q}`, strings.Join(items, ","), next != "", next)
}

// Rich writes plain words as rich text.
func Rich(words string) string { return fmt.Sprintf(`[{"type":"text","plain_text":%q}]`, words) }

// Leaf writes a block with no children, or a cell.
func Leaf(typeName, content string) string {
	return fmt.Sprintf(`{"type":%q,%[1]q:%s}`, typeName, content)
}

// Saying writes a block of text.
func Saying(typeName, words string) string { return Leaf(typeName, `{"rich_text":`+Rich(words)+`}`) }

// WithChildren gives a block an id, and says that it has children.
func WithChildren(block, id string) string {
	return fmt.Sprintf(`{"id":%q,"has_children":true,%s`, id, block[1:])
}
