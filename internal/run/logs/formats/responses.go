package formats

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/recorder"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

func isResponses(e scan.Entry) bool {
	kind := e.Get("type").Str
	if !strings.HasSuffix(kind, "_call") && !strings.HasSuffix(kind, "_call_output") {
		return e.Get("object").Str == "response"
	}
	return e.Has("call_id") || e.Has("status") || kind == "mcp_call"
}

// responseStops are the statuses of a response that did not complete.
var responseStops = map[string]run.Stop{
	"incomplete": run.Budget, "failed": run.Crashed, "cancelled": run.Cancelled, "in_progress": run.Cancelled, "queued": run.Cancelled,
}

// readResponsesItem reads an item of the Responses API other than a message, or what is left of a request or a response.
func readResponsesItem(rec *recorder.Recorder, item gjson.Result) {
	kind := item.Get("type").Str
	switch {
	case strings.HasSuffix(kind, "_call"):
		readResponsesCall(rec, kind, item)
	case strings.HasSuffix(kind, "_call_output"):
		answer := answerOf(item.Get("output"), "") // the status "completed" says only that the tool answered
		if item.Get("status").Str == "failed" {
			answer.Outcome = run.Refused
		}
		rec.End(first(item, "call_id", "id").Str, answer)
	case kind == "mcp_approval_request":
		rec.Stop(run.Waiting)
	case item.Get("object").Str == "response" && item.Get("status").Str != "completed":
		rec.Stop(responseStops[item.Get("status").Str])
	}
	if item.Get("previous_response_id").Str != "" {
		rec.MayLackCalls() // the server holds the earlier items
	}
}

func readResponsesCall(rec *recorder.Recorder, kind string, item gjson.Result) {
	id, builtInTool := item.Get("call_id").Str, strings.TrimSuffix(kind, "_call")
	switch {
	case kind == "function_call", kind == "custom_tool_call":
		name := item.Get("name").Str
		if namespace := strings.TrimRight(item.Get("namespace").Str, "_"); namespace != "" {
			name = namespace + "__" + name
		}
		rec.Begin(id, name, asJSON(first(item, "arguments", "input")))
	case kind == "mcp_call":
		tool := onServer(item.Get("server_label").Str, item.Get("name").Str)
		rec.Add(useOfItem(item, tool, item.Get("arguments"), item.Get("output")))
	case id != "": // the client runs it, and gives the result in an item of its own
		rec.Begin(id, builtInTool, first(item, "action", "operation", "arguments").Raw)
	default:
		args, result := first(item, "action", "queries", "code"), first(item, "results", "outputs", "action.sources")
		rec.Add(useOfItem(item, builtInTool, args, result))
	}
}
