package formats

import (
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

func isMCP(e scan.Entry) bool { return e.Has("jsonrpc") || e.Get("request.method").Str == "tools/call" }

// mcp reads the JSON-RPC messages of one connection, alone or in recorded pairs.
type mcp struct{ base }

func openMCP(b base) reader { return &mcp{base: b} }

func (m *mcp) read(e scan.Entry) {
	m.rec.Tick(timeOf(e.Get("timestamp")))
	for _, message := range []gjson.Result{e.Result, e.Get("request"), e.Get("response")} {
		id, method := message.Get("id").Raw, message.Get("method")
		if method.Str == "tools/call" {
			m.rec.Begin(id, message.Get("params.name").Str, message.Get("params.arguments").Raw)
		} else if !method.Exists() {
			m.readResponse(id, message)
		}
	}
}

func (m *mcp) readResponse(id string, message gjson.Result) {
	result := message.Get("result")
	// The server makes requests too, and their ids are its own.
	answersServer := first(result, "roots", "action", "role").Exists()
	switch {
	case answersServer, !m.rec.IsOpen(id):
	case message.Get("error").Exists():
		m.rec.End(id, answerOf(message.Get("{error}"), run.Refused))
	case result.Get("resultType").Str == "input_required": // not carried out; the client asks again with more
		m.rec.End(id, answerOf(result, run.Refused))
	case result.Exists():
		m.rec.End(id, answerOf(result, ""))
	}
}
