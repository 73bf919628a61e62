package logs

import (
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func isCodexExec(e entry) bool {
	return e.is("thread.started", "turn.started") || e.is("item.started", "item.completed") && e.has("item")
}

// readCodexExec reads the output of codex exec --json.
func (s *session) readCodexExec(e entry) {
	kind, item := e.Get("type").Str, e.Get("item")
	switch kind {
	case "turn.started":
		s.ask("")
		s.unfinished = true
	case "turn.completed":
		s.stop(run.Completed)
	case "turn.failed":
		s.stop(run.Crashed)
	case "item.started", "item.completed":
		id := item.Get("id").Str
		if use, isCall := codexCall(item); isCall {
			if s.open[id] == nil {
				s.begin(id, use.Tool, use.Args)
			}
			if kind == "item.completed" {
				s.end(id, use)
			}
		} else if item.Get("type").Str == "agent_message" {
			s.say(item.Get("text").Str)
		}
		s.lacksCalls = s.lacksCalls || item.Get("type").Str == "collab_tool_call" // a sub-agent's calls are not shown
	}
}

func codexCall(item gjson.Result) (use tools.Use, isCall bool) {
	switch kind := item.Get("type").Str; kind {
	case "command_execution":
		use = hostedCall(item, kind, item.Get("{command}"), item.Get("aggregated_output"))
		if item.Get("exit_code").Type == gjson.Number {
			use.Details = item.Get("{exit_code}").Raw
		}
		return use, true
	case "mcp_tool_call":
		return hostedCall(item, onServer(item.Get("server").Str, item.Get("tool").Str), item.Get("arguments"), item.Get("result")), true
	case "file_change", "web_search", "collab_tool_call":
		return hostedCall(item, kind, item.Get("{changes,query,action,tool,prompt}"), gjson.Result{}), true
	}
	return tools.Use{}, false
}
