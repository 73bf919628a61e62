package formats

import (
	"cmp"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func isCodexExec(e scan.Entry) bool {
	isItem := e.Is("item.started", "item.completed") && e.Has("item")
	return isItem || e.Is("thread.started", "turn.started")
}

// codexExec reads the output of codex exec --json.
type codexExec struct{ base }

func openCodexExec(b base) reader { return &codexExec{base: b} }

func (c *codexExec) read(e scan.Entry) {
	switch kind := e.Get("type").Str; kind {
	case "thread.started":
		c.noteSession(e.Get("thread_id").Str)
	case "turn.started":
		c.rec.Ask("") // the output leaves the request out
		c.rec.AtWork()
	case "turn.completed":
		c.rec.Stop(run.Completed)
	case "turn.failed":
		c.rec.Stop(run.Crashed)
	case "item.started", "item.completed":
		c.readItem(e.Get("item"), kind == "item.completed")
	}
}

func (c *codexExec) readCutLine(mended scan.Mended) bool {
	showsEnd := mended.Is("turn.completed", "turn.failed")
	if showsEnd {
		c.read(mended.Entry)
	}
	return showsEnd
}

func (c *codexExec) readItem(item gjson.Result, isCompleted bool) {
	switch item.Get("type").Str {
	case "agent_message":
		if isCompleted {
			c.rec.Say(item.Get("text").Str)
		}
		return
	case "collab_tool_call":
		c.rec.MayLackCalls() // a sub-agent's calls are not shown
	}
	use, isCall := useOfExecItem(item)
	if !isCall {
		return
	}
	id := item.Get("id").Str
	if !c.rec.IsOpen(id) {
		c.rec.Begin(id, use.Tool, use.Args)
	}
	if isCompleted {
		c.rec.End(id, use)
	}
}

func useOfExecItem(item gjson.Result) (use tools.Use, isCall bool) {
	kind := item.Get("type").Str
	switch kind {
	case "command_execution":
		return useOfCommand(item, kind, item.Get("{command}")), true
	case "mcp_tool_call":
		return useOfMCPItem(item), true
	case "file_change", "web_search", "collab_tool_call":
		return useOfItem(item, kind, item.Get("{changes,query,action,tool,prompt}"), gjson.Result{}), true
	}
	return useOfItem(item, cmp.Or(item.Get("tool").Str, kind), item.Get("arguments"), item.Get("result")), suggestsCall(kind)
}

// useOfCommand reads Codex's item for a command that it ran.
func useOfCommand(item gjson.Result, tool string, args gjson.Result) tools.Use {
	use := useOfItem(item, tool, args, item.Get("aggregated_output"))
	if item.Get("exit_code").Type == gjson.Number {
		use.Details = item.Get("{exit_code}").Raw
	}
	return use
}

// useOfMCPItem reads Codex's item for a call to an MCP server.
func useOfMCPItem(item gjson.Result) tools.Use {
	tool := onServer(item.Get("server").Str, item.Get("tool").Str)
	return useOfItem(item, tool, item.Get("arguments"), item.Get("result"))
}
