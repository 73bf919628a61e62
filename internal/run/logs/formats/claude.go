package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

// claude reads the rows that wrap an Anthropic message. Claude Code's transcript and its stream both have them.
type claude struct {
	base
	// seen holds the ids of calls, since a sub-agent's call may be logged in two places.
	seen idSet
	// delegated says that a sub-agent made calls, and sawSubagent that the log shows a sub-agent at work.
	delegated, sawSubagent bool
}

// claudeOwnMessages begin the messages that Claude Code writes in the user's name.
var claudeOwnMessages = []string{
	"Stop hook feedback", "Stop hook blocking error", "<task-notification>", "[Request interrupted by user",
	"<system-reminder>", "<local-command-", "<command-name>", "<bash-", "Caveat: The messages below",
}

// claudeRow is a row that wraps a message.
type claudeRow struct {
	members
	message members
	// blocks are those of the message's content. Content that is a plain string has none.
	blocks []gjson.Result
}

func claudeRowOf(row members) claudeRow {
	message := membersOf(row.get("message"))
	return claudeRow{members: row, message: message, blocks: elements(message.get("content"))}
}

func (r claudeRow) text() string { return textOf(r.message.get("content")) }

func (r claudeRow) isAssistant() bool {
	return cmp.Or(r.message.get("role").Str, r.get("type").Str) == "assistant"
}

// isRequest reports whether the user wrote the row, which is not the assistant's.
func (r claudeRow) isRequest() bool {
	isFlagged := func(flag string) bool { return r.get(flag).Bool() }
	switch {
	case slices.ContainsFunc(r.blocks, isToolResult):
		return false
	case slices.ContainsFunc([]string{"isMeta", "isCompactSummary", "isSynthetic"}, isFlagged):
		return false
	}
	return isFromUser(r.message.get("content"), claudeOwnMessages)
}

// readRow reads a row of the agent's own conversation with the user.
func (c *claude) readRow(row claudeRow) {
	switch {
	case row.get("isApiErrorMessage").Bool():
		c.rec.Stop(run.Crashed)
	case row.message.get("model").Str == "<synthetic>": // no model wrote it
	case row.isAssistant():
		c.readAssistantRow(row)
	case slices.ContainsFunc(row.blocks, isToolResult):
		c.readTools(row)
	case row.isRequest():
		c.rec.Ask(row.text())
	default:
		c.readOwnMessage(row.text())
	}
}

// readSubagentRow reads a row of a sub-agent's conversation. Only its calls count, since the user sees none of its words.
func (c *claude) readSubagentRow(row claudeRow) {
	c.sawSubagent = true
	c.readTools(row)
}

func (c *claude) readAssistantRow(row claudeRow) {
	text, reason := row.text(), row.message.get("stop_reason").Str
	c.rec.Say(text)
	c.readTools(row)
	c.rec.Stop(earlyStops[reason])

	onlyThinks := text == "" && reason != "end_turn"
	if onlyThinks || slices.ContainsFunc(row.blocks, isToolUse) {
		c.rec.AtWork()
	}
}

// readOwnMessage reads a message that Claude Code wrote in the user's name.
func (c *claude) readOwnMessage(text string) {
	switch {
	case strings.HasPrefix(text, "[Request interrupted by user"):
		c.rec.Stop(run.Cancelled)
	case strings.HasPrefix(text, "<task-notification>"):
		_, rest, _ := strings.Cut(text, "<task-id>")
		task, _, _ := strings.Cut(rest, "<")
		c.rec.Notify(task, tools.Use{Result: textAsJSON(strings.TrimPrefix(text, "<task-notification>"))})
	default:
		c.rec.Hear(text)
	}
}

func (c *claude) readTools(row claudeRow) {
	for _, block := range row.blocks {
		switch {
		case isToolUse(block):
			c.readCall(block)
		case isToolResult(block):
			c.readResult(membersOf(block), row.get("toolUseResult", "tool_use_result"))
		}
	}
}

func (c *claude) readCall(block gjson.Result) {
	id := block.Get("id").Str
	if id != "" && c.seen[id] {
		return
	}
	c.seen.add(id)
	beginToolUse(c.rec, block)
}

// readResult reads a result. The row's details of it say more about shells and sub-agents.
func (c *claude) readResult(block members, details gjson.Result) {
	id := block.get("tool_use_id").Str
	tool, isOpen := c.rec.OpenTool(id)
	if !isOpen && c.seen[id] {
		return
	}
	if !details.IsObject() {
		details = gjson.Result{}
	}
	answer := answerOf(block.get("content"), cmp.Or(outcomeOfFlag(block.get("is_error")), run.OK))
	task := details.Get("backgroundTaskId")
	switch {
	case task.Type == gjson.String:
		answer.Details = `{"status":"running","sessionId":` + task.Raw + "}"
	case details.Get("interrupted").Bool():
		answer.Outcome = run.Pending
	case answer.Outcome != run.OK:
	case tool == "Task", tool == "Agent":
		c.noteDelegation(details)
	case strings.HasPrefix(tool, "mcp__"):
		answer.Outcome = "" // many servers never set the error flag
	}
	c.rec.End(id, answer)
}

func (c *claude) noteDelegation(details gjson.Result) {
	if c.rec.InTime() && details.Get("totalToolUseCount").Raw != "0" {
		c.delegated = true
	}
}

func (c *claude) finish() (*run.Record, error) {
	if c.delegated && !c.sawSubagent {
		c.rec.MayLackCalls()
	}
	return c.base.finish()
}
