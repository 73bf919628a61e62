package formats

import (
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

func isMCP(e scan.Entry) bool { return e.Has("jsonrpc") || e.Get("request.method").Str == "tools/call" }

// mcp reads the JSON-RPC messages of one connection, alone or in recorded pairs.
type mcp struct {
	base
	// cancelled holds the requests that the client has given up on.
	cancelled idSet
	// otherRequests holds the requests that are not calls.
	otherRequests idSet
}

func openMCP(b base) reader { return &mcp{base: b, cancelled: idSet{}, otherRequests: idSet{}} }

func (m *mcp) read(e scan.Entry) {
	m.rec.Tick(timeOf(e.Get("timestamp")))
	for _, message := range []gjson.Result{e.Result, e.Get("request"), e.Get("response")} {
		id, method := message.Get("id").Raw, message.Get("method")
		switch method.Str {
		case "tools/call":
			m.rec.Begin(id, message.Get("params.name").Str, message.Get("params.arguments").Raw)
		case "notifications/cancelled":
			m.cancelled.add(message.Get("params.requestId").Raw)
		case "":
			m.readResponse(id, message)
		default:
			m.otherRequests.add(id)
		}
	}
}

// finish takes a log that ends while the client still awaits an answer for a run that was cancelled.
func (m *mcp) finish() (*run.Record, error) {
	for id := range m.rec.OpenIDs() {
		if !m.cancelled[id] {
			m.rec.AtWork()
		}
	}
	return m.base.finish()
}

func (m *mcp) readResponse(id string, message gjson.Result) {
	result := message.Get("result")
	// The server makes requests too, and their ids are its own.
	answersServer := first(result, "roots", "action", "role").Exists()
	switch {
	case answersServer:
	case !m.rec.IsOpen(id):
		m.readOtherResponse(id, message)
	case message.Get("error").Exists():
		m.rec.End(id, answerOf(message.Get("{error}"), run.Refused))
	case result.Get("resultType").Str == "input_required": // not carried out; the client asks again with more
		m.rec.End(id, answerOf(result, run.Refused))
	case result.Exists():
		m.rec.End(id, answerOf(result, ""))
	}
}

// readOtherResponse reads a response to no open call. One that may be a tool's shows that its call is lost.
func (m *mcp) readOtherResponse(id string, message gjson.Result) {
	isToolResult := message.Get("result.content").IsArray()
	isUnexplainedError := message.Get("error").Exists() && !m.otherRequests[id] && id != "null"
	if isToolResult || isUnexplainedError {
		m.rec.Gap(run.OrphanResult)
	}
}
