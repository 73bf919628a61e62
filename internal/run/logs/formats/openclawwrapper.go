package formats

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

// With tool search, which is OpenClaw's default, the model calls "tool_call" with the id and the arguments of the real tool.
// A nested message then holds the real call, and the wrapper's result repeats the real result.

const (
	openClawWrapper    = "tool_call"
	openClawNestedCall = "openclaw.nested-tool.v1"
)

// beginWrapped notes the call that a wrapper is asked to make, in case the log ends before the nested message.
func (o *openClaw) beginWrapped(id string, wrapper gjson.Result) {
	toolID := wrapper.Get("id").Str // a name, or an id such as openclaw:feishu:feishu_doc
	tool := toolID[strings.LastIndexByte(toolID, ':')+1:]
	o.wrappers.add(id)
	o.begin(id, cmp.Or(tool, openClawWrapper), asJSON(wrapper.Get("args")))
}

// readNestedCall reads a call that another tool made.
func (o *openClaw) readNestedCall(nested gjson.Result) {
	use := openClawAnswer(nested.Get("result"), nested.Get("isError"))
	use.Tool, use.Args = nested.Get("toolName").Str, asJSON(nested.Get("input"))
	o.noteTool(use.Tool)

	parent := nested.Get("parentToolCallId").Str
	if o.wrappers[parent] && o.rec.IsOpen(parent) {
		o.rec.End(parent, use)
	} else {
		o.rec.Add(use)
	}
}

// endWrapped reads a wrapper's result, which counts only if no nested message came before it.
func (o *openClaw) endWrapped(id string, message gjson.Result) {
	if !o.rec.IsOpen(id) {
		return
	}
	details := message.Get("details")
	own := openClawAnswer(message, message.Get("isError"))
	switch {
	case details.Get("result").IsObject():
		use := openClawAnswer(details.Get("result"), first(message, "details.result.isError", "isError"))
		use.Tool = details.Get("tool.name").Str
		o.rec.End(id, use)
	case own.Outcome == run.Refused, first(details, "error").Exists(): // as when there is no such tool
		o.rec.End(id, own)
	default:
		o.rec.Gap(run.HiddenCalls)
		o.rec.End(id, tools.Use{Outcome: run.Pending})
	}
}
