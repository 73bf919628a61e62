package formats

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func isCodexRollout(e scan.Entry) bool {
	return e.Is("session_meta", "response_item", "event_msg", "turn_context") && e.Has("payload")
}

// codexFeedback begins the message in which a stop hook sends the agent back.
const codexFeedback = "<hook_prompt"

// codexOwnMessages begin the messages that Codex writes in the user's name.
var codexOwnMessages = []string{
	"<environment_context>", "<user_instructions>", "# AGENTS.md", "<turn_aborted>", codexFeedback, "<skill>",
	"<subagent_notification>", "<user_shell_command>",
}

// codexRollout reads the file that Codex keeps of a session. Its response items are what the model sent and received.
// Its events repeat some of them, and add how the calls and the turn ended.
type codexRollout struct {
	base
	// answered holds the calls whose result came in an event, until their output item repeats it.
	answered idSet
	// direct holds the calls that the model made itself, and not through a script.
	direct  idSet
	scripts codexScripts
}

func openCodexRollout(b base) reader {
	scripts := codexScripts{open: idSet{}, unshown: map[string][]scriptCall{}}
	return &codexRollout{base: b, answered: idSet{}, direct: idSet{}, scripts: scripts}
}

func (c *codexRollout) read(e scan.Entry) {
	c.rec.Tick(timeOf(e.Get("timestamp")))
	switch e.Get("type").Str {
	case "response_item":
		c.readResponseItem(e.Get("payload"))
	case "turn_context":
		c.rec.WorkIn(e.Get("payload.cwd").Str)
	case "event_msg":
		c.readEvent(e.Get("payload"))
	}
}

func (c *codexRollout) readCutLine(mended scan.Mended) bool {
	payload := mended.Get("payload")
	switch cmp.Or(payload.Get("item.type").Str, payload.Get("role").Str, payload.Get("type").Str, mended.Get("type").Str) {
	case "AgentMessage", "agent_message": // the event comes before the response item that it repeats
		c.readReply(first(payload, "item", "@this"))
	case "assistant", "task_complete", "token_count", "token_usage_record":
		c.read(mended.Entry)
	default:
		return false
	}
	return true
}

func (c *codexRollout) readResponseItem(item gjson.Result) {
	kind := item.Get("type").Str
	switch {
	case strings.HasSuffix(kind, "_call"):
		c.readCall(item)
	case strings.HasSuffix(kind, "_call_output"):
		c.readOutput(item)
	default:
		c.readMessage(item)
	}
}

func (c *codexRollout) readMessage(message gjson.Result) {
	switch message.Get("role").Str {
	case "user":
		c.readUserMessage(message.Get("content"))
	case "assistant":
		c.readReply(message)
	}
}

func (c *codexRollout) readUserMessage(content gjson.Result) {
	text := textOf(content)
	switch {
	case isFromUser(content, codexOwnMessages):
		if c.rec.Part().LastRequest {
			clear(c.scripts.unshown)
		}
		c.rec.Ask(text)
	case strings.HasPrefix(text, codexFeedback):
		c.rec.AtWork()
	default:
		c.rec.Hear(text)
	}
}

func (c *codexRollout) readReply(message gjson.Result) {
	c.say(textOf(first(message, "content", "message")))
	c.rec.Stop(run.Completed)
	if message.Get("phase").Str == "commentary" {
		c.rec.AtWork()
	}
}

func (c *codexRollout) readCall(item gjson.Result) {
	c.rec.AtWork()
	if isScript(item) {
		c.beginScript(item)
		return
	}
	c.direct.add(first(item, "call_id", "id").Str)
	if item.Get("name").Str == "spawn_agent" {
		c.rec.MayLackCalls() // its calls are in a rollout of its own
	}
	readResponsesItem(c.rec, item)
}

func (c *codexRollout) readOutput(item gjson.Result) {
	id := item.Get("call_id").Str
	switch {
	case c.scripts.open.take(id):
		c.scripts.endScript(id, textOf(item.Get("output")))
	case !c.answered.take(id):
		readResponsesItem(c.rec, item)
	}
}

func (c *codexRollout) readEvent(event gjson.Result) {
	switch event.Get("type").Str {
	case "mcp_tool_call_end": // only the event has the error flag
		answer := answerOf(event.Get("result.Ok"), "")
		if failure := event.Get("result.Err"); failure.Exists() {
			answer = answerOf(failure, run.Refused)
		}
		c.answer(event.Get("call_id").Str, answer)
	case "item_completed":
		c.readItem(event)
	case "task_complete":
		c.rec.SayAgain(event.Get("last_agent_message").Str)
		c.rec.Stop(run.Completed)
		if first(event, "error").Exists() {
			c.rec.Stop(run.Crashed)
		}
	case "turn_aborted":
		c.rec.Stop(run.Cancelled)
	}
}

// answer gives a call the result that an event holds, if the call has none yet.
func (c *codexRollout) answer(id string, answer tools.Use) {
	if c.rec.IsOpen(id) {
		c.rec.End(id, answer)
		c.answered.add(id)
	}
}

func (c *codexRollout) finish() (*run.Record, error) {
	c.reportUnshownCalls()
	return c.base.finish()
}
