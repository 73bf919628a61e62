package formats

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

// callMarks are words that, as a key or a value, show that an entry holds a call or its result.
var callMarks = []string{
	"tool", "tool_use", "tool_use_id", "tool_result", "tool_calls", "tool_call_id", "call-started",
	"toolCall", "toolCalls", "toolResult", "functionCall", "functionResponse",
	"function_call", "function_call_output", "custom_tool_call", "custom_tool_call_output",
	"command_execution", "mcp_tool_call", "CommandExecution", "McpToolCall",
	"tools/call", "actionId", "execute_tool",
}

// showsCall reports whether the beginning of an entry has one of the callMarks.
// Text inside a string cannot look like one, since its quotes are escaped.
func showsCall(partial string) bool {
	return slices.ContainsFunc(callMarks, func(mark string) bool { return strings.Contains(partial, `"`+mark+`"`) })
}

// readCutLine takes no cut line for harmless. That is right for a format in which a call may follow text in one entry.
func (*base) readCutLine(scan.Mended) bool { return false }

func (b *base) readDamaged(e scan.Entry) {
	b.isCutOff = e.Damage.AtEnd
	switch {
	case !e.Damage.AtEnd:
		b.rec.Gap(run.TornLine)
	case showsCall(e.Damage.Partial), b.rec.AwaitsResult():
		b.rec.Gap(run.BrokenOff)
		b.rec.AtWork()
	default:
		// What is missing may be a call, or may be the reply, so nothing says that the run stopped early.
		b.rec.Gap(run.TornLine)
		b.rec.NotAtWork()
	}
}
