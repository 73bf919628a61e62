package logs

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

func isAnthropic(e entry) bool {
	return e.has("role") && (e.has("stop_reason") || slices.ContainsFunc(elements(e.Get("content")), func(block gjson.Result) bool {
		return isToolUse(block) || isToolResult(block)
	}))
}

// Hosted tools have blocks such as server_tool_use and web_search_tool_result.
func isToolUse(block gjson.Result) bool { return strings.HasSuffix(block.Get("type").Str, "tool_use") }

func isToolResult(block gjson.Result) bool {
	return strings.HasSuffix(block.Get("type").Str, "tool_result")
}

// readToolBlocks reads the calls and results in a message's content, and reports whether it held any.
func (s *session) readToolBlocks(content gjson.Result) (found bool) {
	for _, block := range elements(content) {
		switch {
		case isToolUse(block):
			s.beginToolUse(block)
		case isToolResult(block):
			answer := answerOf(block.Get("content"), flagged(block.Get("is_error")))
			if strings.HasSuffix(block.Get("content.type").Str, "_error") {
				answer.Outcome = run.Refused
			}
			s.end(block.Get("tool_use_id").Str, answer)
		default:
			continue
		}
		found = true
	}
	return found
}

func (s *session) beginToolUse(block gjson.Result) {
	s.begin(block.Get("id").Str, onServer(block.Get("server_name").Str, block.Get("name").Str), asJSON(block.Get("input")))
}

// onServer names an MCP server's tool as Claude Code and Codex do.
func onServer(server, tool string) string {
	if server == "" {
		return tool
	}
	return "mcp__" + server + "__" + tool
}
