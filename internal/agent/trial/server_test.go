package trial

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

func TestTheServerAnswersInTurnAndLogsEveryCall(t *testing.T) {
	answers := []Answer{{Result: input.JSON(`{"status":"paid"}`)}, {Timeout: true}, {Error: "gone"}, {Result: input.JSON(`"shipped"`)}}
	f := newFixtures(&Case{Answers: map[string]input.List[Answer]{"read": answers}}, func() { t.Error("it overflowed") })
	s, err := serve([]Tool{{Name: "read"}, {Name: "mute"}}, f)
	check(t, err)
	defer s.close()
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	session, err := client.Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: s.url}, nil)
	check(t, err)
	defer session.Close()

	var heard, logged []string
	for i, tool := range []string{"read", "read", "read", "read", "read", "mute"} {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: map[string]int{"n": i}})
		check(t, err)
		heard = append(heard, fmt.Sprint(result.IsError, " ", result.Content[0].(*mcp.TextContent).Text))
	}
	if _, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "other", Arguments: map[string]int{"n": 6}}); err == nil {
		t.Error("a tool that the suite lacks was answered")
	}
	for _, call := range f.logged() {
		logged = append(logged, fmt.Sprintf("%s %s %s", call.Tool, call.Args, call.Outcome))
	}

	wantHeard := []string{
		`false {"status":"paid"}`, "true the call timed out", "true gone", "false shipped", "false shipped", "true mute is not available",
	}
	wantLogged := []string{
		`read {"n":0} ok`, `read {"n":1} timeout`, `read {"n":2} error`, `read {"n":3} ok`, `read {"n":4} ok`,
		`mute {"n":5} error`, `other {"n":6} error`,
	}
	if !slices.Equal(heard, wantHeard) || !slices.Equal(logged, wantLogged) {
		t.Errorf("heard %q\nlogged %q", heard, logged)
	}
}

func TestThePortAloneDoesNotReachTheTools(t *testing.T) {
	s, err := serve(nil, nil)
	check(t, err)
	defer s.close()
	address, err := url.Parse(s.url)
	check(t, err)
	response, err := http.Post("http://"+address.Host+"/mcp", "application/json", nil)
	check(t, err)
	defer response.Body.Close()
	if address.Hostname() != "127.0.0.1" || response.StatusCode != http.StatusNotFound || s.wasReached.Load() {
		t.Errorf("%s answered %s", address.Host, response.Status)
	}
}

func TestALoopOfCallsIsCutShort(t *testing.T) {
	overflows := 0
	f := newFixtures(&Case{}, func() { overflows++ })
	for range maxCalls + 1 {
		f.answer("read", json.RawMessage(`{}`))
	}
	if overflows != 1 || len(f.logged()) != maxCalls {
		t.Errorf("%d overflows, and %d calls logged", overflows, len(f.logged()))
	}
}
