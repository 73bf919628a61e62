package notion

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

// idOf returns the nth id of a test. Those of one workspace share their beginning.
func idOf(n int) id { return id(fmt.Sprintf("2a4c6e8f10b281aa8000%012d", n)) }

var thePage = idOf(1)

// stub answers requests from a table, by their paths. It has no network, so a test may run it on a fake clock.
type stub struct {
	latency time.Duration

	mu sync.Mutex
	// answers holds, by path and then "@cursor", the answers to give in turn. The last repeats. Any other path is not found.
	answers map[string][]string
	asked   []*http.Request
}

func newStub() *stub {
	s := &stub{answers: map[string][]string{}}
	s.page(thePage, `"parent":{"workspace":true}`)
	s.children(thePage)
	return s
}

func (s *stub) RoundTrip(request *http.Request) (*http.Response, error) {
	cursor := request.URL.Query().Get("start_cursor")
	if request.Body != nil {
		body, _ := io.ReadAll(request.Body)
		cursor = gjson.GetBytes(body, "start_cursor").Str
	}
	key := strings.TrimSuffix(strings.TrimPrefix(request.URL.Path, "/v1/")+"@"+cursor, "@")
	s.mu.Lock()
	s.asked = append(s.asked, request)
	answer := refusal(http.StatusNotFound, "object_not_found")
	if queue := s.answers[key]; len(queue) > 0 {
		answer, s.answers[key] = queue[0], queue[min(1, len(queue)-1):]
	}
	s.mu.Unlock()
	time.Sleep(s.latency)
	status := cmp.Or(int(gjson.Get(answer, "status").Int()), http.StatusOK)
	return &http.Response{StatusCode: status, Header: http.Header{"Retry-After": {"2"}}, Body: io.NopCloser(strings.NewReader(answer))}, nil
}

func refusal(status int, code string) string {
	return fmt.Sprintf(`{"object":"error","status":%d,"code":%q}`, status, code)
}

func objectJSON(of id, members string) string {
	const times = `"created_time":"2027-01-04T09:00:00.000Z","last_edited_time":"2027-01-04T09:30:00.000Z"`
	return fmt.Sprintf(`{"id":%q,%s,%s}`, of.dashed(), times, members)
}

func (s *stub) set(in collection, of id, members string) {
	s.answers[place{collection: in, id: of}.path()] = []string{objectJSON(of, members)}
}

func (s *stub) page(of id, members string) {
	s.set(pages, of, `"properties":{"Name":{"type":"title","title":`+rich("Plan")+`}},`+members)
}

func childrenPath(of id) string { return "blocks/" + of.dashed() + "/children" }

func (s *stub) children(of id, blocks ...string) {
	s.answers[childrenPath(of)] = []string{listingJSON("", blocks...)}
}

func listingJSON(next string, items ...string) string {
	return fmt.Sprintf(`{"results":[%s],"has_more":%t,"next_cursor":%q}`, strings.Join(items, ","), next != "", next)
}

func rich(words string) string { return fmt.Sprintf(`[{"type":"text","plain_text":%q}]`, words) }

func leaf(typeName, content string) string {
	return fmt.Sprintf(`{"type":%q,%[1]q:%s}`, typeName, content)
}

func saying(typeName, words string) string { return leaf(typeName, `{"rich_text":`+rich(words)+`}`) }

// holding gives a block an id and children.
func (s *stub) holding(block string, n int, children ...string) string {
	s.children(idOf(n), children...)
	return fmt.Sprintf(`{"id":%q,"has_children":true,%s`, idOf(n).dashed(), block[1:])
}

func (s *stub) session() *session { return New(Config{Token: "secret", Transport: s}).newSession() }

// outline writes blocks on one line, each as kind:text.
func outline(blocks []document.Block) string {
	parts := make([]string, len(blocks))
	for i, b := range blocks {
		parts[i] = strings.Repeat(">", b.Depth) + string(b.Kind) + ":" + string(b.Object) + b.String()
		if b.Wrapper != "" {
			parts[i] = string(b.Wrapper) + "/" + parts[i]
		}
	}
	return strings.Join(parts, " ¶ ")
}

// stateOf names a fact's state, or its cause if it is unreadable.
func stateOf[T any](fact evidence.Fact[T]) string {
	if fact.State == evidence.Unreadable {
		return string(fact.Problem.Cause)
	}
	return string(fact.State)
}

var (
	_ providers.RecordReader   = (*Provider)(nil)
	_ providers.SessionStarter = (*Provider)(nil)
	_ providers.Lister         = (*session)(nil)
	_ providers.Resolver       = (*session)(nil)
	_ providers.Directory      = (*session)(nil)
	_ providers.Doctor         = (*session)(nil)
)
