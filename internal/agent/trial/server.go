package trial

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// serverName is what agents call the server, as in mcp__trial__read_order.
const serverName = "trial"

// server serves a suite's tools to one run.
type server struct {
	// url is on loopback. Its path is random, so that no other run, and no web page, can reach it.
	url  string
	http *http.Server
	// wasReached says that a request has come to url.
	wasReached atomic.Bool
}

// serve starts a server that leaves every call to the fixtures.
func serve(tools []Tool, f *fixtures) (*server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot serve the tools: %w", err)
	}
	path, routes := "/"+rand.Text()+"/mcp", http.NewServeMux()
	s := &server{url: "http://" + listener.Addr().String() + path, http: &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}}
	protocol := newMCPServer(tools, f)
	protocolFor := func(*http.Request) *mcp.Server {
		s.wasReached.Store(true)
		return protocol
	}
	// The run is the session. So an agent may connect as often as it likes, and nothing is left to close but the listener.
	options := &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true, MaxRequestBodyBytes: 2 * maxCallBytes}
	routes.Handle(path, mcp.NewStreamableHTTPHandler(protocolFor, options))
	go func() { _ = s.http.Serve(listener) }() // it ends with close
	return s, nil
}

func (s *server) close() { _ = s.http.Close() } // the run is over, whatever becomes of its connections

func newMCPServer(tools []Tool, f *fixtures) *mcp.Server {
	answer := func(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		text, failed := f.answer(request.Params.Name, request.Params.Arguments)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: failed}, nil
	}
	protocol := mcp.NewServer(&mcp.Implementation{Name: serverName, Version: "1"}, nil)
	declared := map[string]bool{}
	for _, tool := range tools {
		protocol.AddTool(tool.offer(), answer)
		declared[tool.Name] = true
	}
	// The SDK refuses a call to any other tool by itself. The attempt belongs in the record all the same.
	protocol.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			call, isCall := request.(*mcp.CallToolRequest)
			if isCall && call.Params != nil && !declared[call.Params.Name] {
				f.noteUndeclared(call.Params.Name, call.Params.Arguments)
			}
			return next(ctx, method, request)
		}
	})
	return protocol
}

// offer returns the tool as the agent sees it.
func (t Tool) offer() *mcp.Tool {
	schema := map[string]any{"type": "object"}
	maps.Copy(schema, t.Input)
	annotations := &mcp.ToolAnnotations{ReadOnlyHint: t.Effect == run.Read}
	return &mcp.Tool{Name: t.Name, Description: t.Description, InputSchema: schema, Annotations: annotations}
}

// canBeServed returns the SDK's objection to a tool, which the SDK states only by panicking.
func (t Tool) canBeServed() (err error) {
	defer func() {
		if objection := recover(); objection != nil {
			err = fmt.Errorf("%v", objection)
		}
	}()
	newMCPServer([]Tool{t}, nil)
	return nil
}
