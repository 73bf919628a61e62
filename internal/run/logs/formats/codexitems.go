package formats

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

// readItem reads an item_completed event. Its item repeats a call of the model's that has the same id,
// or else is a call that a script made.
func (c *codexRollout) readItem(event gjson.Result) {
	c.scripts.logsItems = true
	item := event.Get("item")
	if item.Get("type").Str == "WebSearch" && len(c.scripts.open) > 0 { // outside a script, a response item holds it
		c.rec.Add(useOfItem(item, "web_search", item.Get("{query,action}"), item.Get("results")))
		return
	}
	use, isCall := useOfRolloutItem(item)
	if !isCall || item.Get("source").Str == "user_shell" {
		return
	}
	id, kind := item.Get("id").Str, item.Get("type").Str
	switch {
	case !c.direct[id]:
		c.scripts.noteItem(kind)
		c.rec.Tick(timeOf(event.Get("started_at_ms")))
		c.rec.Add(use)
	case kind != commandItem && kind != mcpItem: // the call's own output says as much
	case c.rec.IsOpen(id):
		use.Tool, use.Args = "", ""
		c.answer(id, use)
	default: // the command outlived its call
		c.rec.Notify(item.Get("process_id").String(), use)
	}
}

func useOfRolloutItem(item gjson.Result) (use tools.Use, isCall bool) {
	switch kind := item.Get("type").Str; {
	case kind == commandItem:
		return useOfCommand(item, "exec_command", argsOfCommand(item)), true
	case kind == mcpItem:
		return useOfMCPItem(item), true
	case kind == patchItem:
		return useOfItem(item, "apply_patch", item.Get("{changes}"), item.Get("stdout")), true
	case strings.HasSuffix(kind, "ToolCall"):
		use := useOfItem(item, cmp.Or(item.Get("tool").Str, kind), item.Get("arguments"), first(item, "result", "content_items"))
		if item.Get("success").Type == gjson.False {
			use.Outcome = run.Refused
		}
		return use, true
	}
	return tools.Use{}, false
}

// argsOfCommand returns the arguments with which the model would have called exec_command itself.
func argsOfCommand(item gjson.Result) gjson.Result {
	command := `"command":` + cmp.Or(item.Get("command").Raw, "null")
	words := elements(item.Get("command"))
	if len(words) == 3 && (words[1].Str == "-lc" || words[1].Str == "-c") && strings.HasSuffix(words[0].Str, "sh") {
		command = `"cmd":` + words[2].Raw
	}
	folder, err := url.Parse(item.Get("cwd").Str)
	if err != nil || folder.Path == "" {
		return gjson.Parse("{" + command + "}")
	}
	return gjson.Parse("{" + command + `,"workdir":` + quote(folder.Path) + "}")
}
