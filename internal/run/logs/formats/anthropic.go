package formats

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/recorder"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

func isAnthropic(e scan.Entry) bool {
	isToolBlock := func(block gjson.Result) bool { return isToolUse(block) || isToolResult(block) }
	return e.Has("role") && (e.Has("stop_reason") || slices.ContainsFunc(elements(e.Get("content")), isToolBlock))
}

// isToolUse and isToolResult match the blocks of hosted tools too, such as server_tool_use and web_search_tool_result.
func isToolUse(block gjson.Result) bool { return strings.HasSuffix(block.Get("type").Str, "tool_use") }

func isToolResult(block gjson.Result) bool {
	return strings.HasSuffix(block.Get("type").Str, "tool_result")
}

// readBlock reads a block of a message's content, if it is a call or a result.
func (m *modelAPI) readBlock(block gjson.Result) {
	switch {
	case isToolUse(block):
		m.rec.AtWork()
		beginToolUse(m.rec, block)
	case isToolResult(block):
		content := block.Get("content")
		answer := answerOf(content, outcomeOfFlag(block.Get("is_error")))
		if content.IsObject() && strings.HasSuffix(content.Get("type").Str, "_error") {
			answer.Outcome = run.Refused
		}
		m.rec.End(block.Get("tool_use_id").Str, answer)
	default:
		m.checkMembers(membersOf(block))
	}
}

func beginToolUse(rec *recorder.Recorder, block gjson.Result) {
	tool := onServer(block.Get("server_name").Str, block.Get("name").Str)
	rec.Begin(block.Get("id").Str, tool, asJSON(block.Get("input")))
}
