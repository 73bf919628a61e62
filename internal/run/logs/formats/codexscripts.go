package formats

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// In code mode, the model's only call is "exec", whose input is JavaScript. What a script really did is logged as items,
// and those are the calls of the record. The script is not parsed. It is only searched for the tools that it names,
// to tell whether the log has an item for each.

// The kinds of item that a script's calls leave.
const (
	commandItem = "CommandExecution"
	patchItem   = "FileChange"
	mcpItem     = "McpToolCall"
	otherItem   = "other"
)

// toolInScript matches a use of a tool, and captures its name. It matches strings too, so that their text is passed over.
var toolInScript = sync.OnceValue(func() *regexp.Regexp {
	const text = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`(?:\\\\.|[^`\\\\])*`"
	return regexp.MustCompile(`(?s)` + text + `|\btools(\.\w+|\[)`)
})

// quietCodexTools change nothing outside the agent by themselves, and need leave no item.
var quietCodexTools = []string{
	"update_plan", "view_image", "write_stdin", "tool_search", "request_user_input", "web", "clock", "list_", "read_", "get_",
}

// itemOfTool returns the kind of item that a call of a tool leaves, or "" if it need leave none.
func itemOfTool(tool string) string {
	switch {
	case tool == "exec_command", tool == "shell", tool == "shell_command":
		return commandItem
	case tool == "apply_patch":
		return patchItem
	case strings.HasPrefix(tool, "mcp__"):
		return mcpItem
	case hasAnyPrefix(tool, quietCodexTools...):
		return ""
	}
	return otherItem
}

// codexScripts keeps count of the calls that scripts name and that no item has shown yet.
type codexScripts struct {
	// open holds the ids of the calls to "exec" and "wait" that await their output.
	open idSet
	// unshown holds those calls by the kind of their item, oldest first. An item may come late, when its process ends.
	unshown map[string][]scriptCall
	// logsItems says that the log has had an item. Older versions log none.
	logsItems bool
}

// scriptCall is a call that a script names.
type scriptCall struct {
	// script is the id of the call to "exec", and line its line in the log.
	script string
	line   int
}

// isScript reports whether a response item runs a script, or waits for one that takes long.
func isScript(call gjson.Result) bool {
	if namespace := call.Get("namespace").Str; namespace != "" && namespace != "functions" {
		return false
	}
	switch call.Get("name").Str {
	case "exec":
		return call.Get("type").Str == "custom_tool_call"
	case "wait":
		return gjson.Get(asJSON(call.Get("arguments")), "cell_id").Exists()
	}
	return false
}

func (c *codexRollout) beginScript(call gjson.Result) {
	id := strings.Clone(call.Get("call_id").Str)
	c.scripts.open.add(id)
	if !c.rec.InTime() {
		return
	}
	for _, match := range toolInScript().FindAllStringSubmatch(call.Get("input").Str, -1) {
		tool, isNamed := strings.CutPrefix(match[1], ".")
		isComputed := tool == "["
		if strings.Contains(tool, "spawn_agent") {
			c.rec.MayLackCalls() // its calls are in a rollout of its own
			continue
		}
		// Nothing tells which item a computed name leaves, so the items that there are have to be trusted.
		if kind := itemOfTool(tool); kind != "" && (isNamed || isComputed && !c.scripts.logsItems) {
			c.scripts.unshown[kind] = append(c.scripts.unshown[kind], scriptCall{script: id, line: c.rec.Line()})
		}
	}
}

// endScript reads a script's output. One that failed stopped there, so the calls that have no item were not made.
func (s *codexScripts) endScript(id, output string) {
	if !s.logsItems || !strings.HasPrefix(output, "Script failed") {
		return
	}
	for kind, calls := range s.unshown {
		for len(calls) > 0 && calls[len(calls)-1].script == id {
			calls = calls[:len(calls)-1]
		}
		s.unshown[kind] = calls
	}
}

// noteItem notes that an item has shown a call. A loop leaves more items than its script names calls.
func (s *codexScripts) noteItem(kind string) {
	if kind != commandItem && kind != patchItem && kind != mcpItem {
		kind = otherItem
	}
	if calls := s.unshown[kind]; len(calls) > 0 {
		s.unshown[kind] = calls[:len(calls)-1]
	}
}

// reportUnshownCalls makes a gap of each script that names a call which no item has shown.
func (c *codexRollout) reportUnshownCalls() {
	var lines []int
	for _, calls := range c.scripts.unshown {
		for _, call := range calls {
			lines = append(lines, call.line)
		}
	}
	slices.Sort(lines)
	for _, line := range lines {
		c.rec.AddGap(run.Gap{Kind: run.HiddenCalls, Line: line})
	}
}
