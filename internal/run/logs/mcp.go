package logs

import (
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

func isMCP(e entry) bool { return e.has("jsonrpc") || e.Get("request.method").Str == "tools/call" }

// readMCP reads the JSON-RPC messages of one connection, alone or in recorded pairs.
func (s *session) readMCP(e entry) {
	s.tick(timeOf(e.Get("timestamp")))
	for _, message := range []gjson.Result{e.Result, e.Get("request"), e.Get("response")} {
		id := message.Get("id").Raw
		switch method := message.Get("method"); {
		case method.Str == "tools/call":
			s.begin(id, message.Get("params.name").Str, message.Get("params.arguments").Raw)
		case message.Get("result.roots").Exists(), message.Get("result.action").Exists(), message.Get("result.role").Exists():
			// The client's answer to a request of the server's, whose ids are its own.
		case method.Exists(), s.open[id] == nil: // another kind of request, or its answer
		case message.Get("error").Exists():
			s.end(id, answerOf(message.Get("{error}"), run.Refused))
		case message.Get("result.resultType").Str == "input_required": // not carried out; the client asks again with more
			s.end(id, answerOf(message.Get("result"), run.Refused))
		case message.Get("result").Exists():
			s.end(id, answerOf(message.Get("result"), ""))
		}
	}
}
