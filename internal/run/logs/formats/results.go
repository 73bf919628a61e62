package formats

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

// answerOf reads a tool's result: text, a list of parts, MCP's wrapper around those, or any other value.
// The outcome is what the log says, and is empty if it says nothing.
func answerOf(value gjson.Result, outcome run.Outcome) tools.Use {
	answer := tools.Use{Result: asJSON(value), Outcome: outcome}
	if strings.HasPrefix(answer.Result, `"`) {
		return answer
	}
	parts := gjson.Parse(answer.Result)
	if isMCPResult(parts) {
		if parts.Get("isError").Bool() {
			answer.Outcome = run.Refused
		}
		answer.Result, answer.Details = "", first(parts, "structuredContent", "structured_content").Raw
		parts = parts.Get("content")
	}
	if areParts(parts) {
		answer.Result = textAsJSON(textOf(parts))
	}
	return answer
}

func isMCPResult(value gjson.Result) bool {
	if !value.IsObject() {
		return false
	}
	content := value.Get("content")
	if content.Raw == "[]" {
		return first(value, "isError", "structuredContent", "structured_content").Exists()
	}
	return areParts(content)
}

var partTypes = []string{"text", "input_text", "output_text", "image", "input_image", "image_url"}

func areParts(list gjson.Result) bool {
	return list.IsArray() && slices.Contains(partTypes, list.Get("0.type").Str)
}

// outcomeOfFlag returns the outcome that an error flag gives. Without a flag it is empty, and the result has to tell.
func outcomeOfFlag(isError gjson.Result) run.Outcome {
	switch isError.Type {
	case gjson.Null:
		return ""
	case gjson.False:
		return run.OK
	}
	return run.Refused
}

// itemOutcomes are the statuses of an item that holds a call with its result, in the Responses API and in Codex.
var itemOutcomes = map[string]run.Outcome{
	"completed": run.OK, "failed": run.Refused, "declined": run.Refused,
	"in_progress": run.Pending, "incomplete": run.Pending, "calling": run.Pending, "searching": run.Pending,
}

// useOfItem reads an item that holds both a call and how it ended.
func useOfItem(item gjson.Result, tool string, args, result gjson.Result) tools.Use {
	use := answerOf(result, itemOutcomes[item.Get("status").Str])
	if failure := first(item, "error.message", "error"); failure.Exists() {
		use = answerOf(failure, run.Refused)
	}
	use.Tool, use.Args = tool, asJSON(args)
	return use
}

// onServer names an MCP server's tool as Claude Code and Codex do.
func onServer(server, tool string) string {
	if server == "" {
		return tool
	}
	return "mcp__" + server + "__" + tool
}
