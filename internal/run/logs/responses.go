package logs

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func isResponses(e entry) bool {
	kind := e.Get("type").Str
	isCall := strings.HasSuffix(kind, "_call") || strings.HasSuffix(kind, "_call_output")
	return isCall && (e.has("call_id") || e.has("status") || kind == "mcp_call") || e.Get("object").Str == "response"
}

var (
	responseStops = map[string]run.Stop{
		"incomplete": run.Budget, "failed": run.Crashed, "cancelled": run.Cancelled, "in_progress": run.Cancelled, "queued": run.Cancelled,
	}
	// itemOutcomes are those of a call that holds its own result, in the Responses API and in Codex.
	itemOutcomes = map[string]run.Outcome{
		"failed": run.Refused, "declined": run.Refused, "completed": run.OK,
		"in_progress": run.Pending, "incomplete": run.Pending, "calling": run.Pending, "searching": run.Pending,
	}
)

// readResponsesItem reads an item other than a message, or what is left of a request or a response.
func (s *session) readResponsesItem(item gjson.Result) {
	kind, id := item.Get("type").Str, item.Get("call_id").Str
	switch {
	case kind == "function_call", kind == "custom_tool_call":
		name := item.Get("name").Str
		if namespace := strings.TrimRight(item.Get("namespace").Str, "_"); namespace != "" {
			name = namespace + "__" + name
		}
		s.begin(id, name, asJSON(first(item, "arguments", "input")))
	case strings.HasSuffix(kind, "_call_output"):
		answer := answerOf(item.Get("output"), "") // completed says only that the tool answered
		if item.Get("status").Str == "failed" {
			answer.Outcome = run.Refused
		}
		s.end(first(item, "call_id", "id").Str, answer)
	case kind == "mcp_call":
		s.add(hostedCall(item, onServer(item.Get("server_label").Str, item.Get("name").Str), item.Get("arguments"), item.Get("output")))
	case strings.HasSuffix(kind, "_call") && id != "":
		s.begin(id, strings.TrimSuffix(kind, "_call"), first(item, "action", "operation", "arguments").Raw)
	case strings.HasSuffix(kind, "_call"):
		s.add(hostedCall(item, strings.TrimSuffix(kind, "_call"), first(item, "action", "queries", "code"), first(item, "results", "outputs", "action.sources")))
	case kind == "mcp_approval_request":
		s.stop(run.Waiting)
	case item.Get("object").Str == "response" && item.Get("status").Str != "completed":
		s.stop(responseStops[item.Get("status").Str])
	}
	// The server holds the earlier items.
	s.lacksCalls = s.lacksCalls || item.Get("previous_response_id").Str != ""
}

// hostedCall reads an item that holds both a call and how it ended.
func hostedCall(item gjson.Result, tool string, args, result gjson.Result) tools.Use {
	use := answerOf(result, itemOutcomes[item.Get("status").Str])
	if failure := first(item, "error.message", "error"); failure.Exists() {
		use = answerOf(failure, run.Refused)
	}
	use.Tool, use.Args = tool, asJSON(args)
	return use
}
