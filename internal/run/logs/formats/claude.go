package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// claude reads the rows that wrap an Anthropic message. Claude Code's transcript and its stream both have them.
type claude struct {
	base
	// seen holds the ids of calls, since a sub-agent's call may be logged in two places.
	seen idSet
	// mixesTextAndCalls says that a row has held both. Most versions write a row for each block.
	mixesTextAndCalls bool
	subagents         subagentWork
}

// subagentWork compares what sub-agents report with what the log shows of them.
type subagentWork struct {
	// reportedCalls is how many calls they say that they made, and shownCalls how many the log holds.
	reportedCalls, shownCalls int
	// uncounted says that one did not report its calls, and shown that the log holds a row of any.
	uncounted, shown bool
}

func (w subagentWork) isMissing() bool {
	return w.shownCalls < w.reportedCalls || w.uncounted && !w.shown
}

// claudeFeedback begins the messages in which a stop hook sends the agent back.
var claudeFeedback = []string{"Stop hook feedback", "Stop hook blocking error"}

// claudeOwnMessages begin the messages that Claude Code writes in the user's name.
var claudeOwnMessages = append([]string{
	taskNotification, "[Request interrupted by user",
	"<system-reminder>", "<local-command-", "<command-name>", "<bash-", "Caveat: The messages below",
}, claudeFeedback...)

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

// speaks reports whether the row has text, however little of it.
func (r claudeRow) speaks() bool {
	isText := func(block gjson.Result) bool { return block.Get("type").Str == "text" }
	return r.message.get("content").Type == gjson.String || slices.ContainsFunc(r.blocks, isText)
}

// isRequest reports whether the user wrote the row, which is not the assistant's.
func (r claudeRow) isRequest() bool {
	isFlagged := func(flag string) bool { return r.get(flag).Bool() }
	switch {
	case slices.ContainsFunc(r.blocks, isToolResult):
		return false
	case r.get("origin").Get("kind").Str == "task-notification", r.get("rowSource").Str == "hook":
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
		if c.rec.Part().LastRequest {
			c.subagents = subagentWork{}
		}
		c.rec.Ask(row.text())
	default:
		c.readOwnMessage(row.text())
	}
}

// readSubagentRow reads a row of a sub-agent's conversation. Only its calls count, since the user sees none of its words.
func (c *claude) readSubagentRow(row claudeRow) {
	before := len(c.seen)
	c.readTools(row)
	if !row.isAssistant() {
		c.readNotifications(row.message.get("content").Str)
	}
	c.subagents.shown = true
	c.subagents.shownCalls += len(c.seen) - before
}

func (c *claude) readAssistantRow(row claudeRow) {
	if !row.message.get("content").Exists() {
		c.unknown.noteSign(callSignIn(row.get("message"), 0), c.rec.Line())
	}
	c.checkMembers(row.message)
	c.readAgentContent(row.message.get("content"), func(block gjson.Result) { c.readTool(row, block) })
	reason := row.message.get("stop_reason").Str
	c.rec.Stop(earlyStops[reason])

	speaks, calls := row.speaks(), slices.ContainsFunc(row.blocks, isToolUse)
	c.mixesTextAndCalls = c.mixesTextAndCalls || speaks && calls
	onlyThinks := !speaks && reason != "end_turn"
	if calls || onlyThinks || reason == "tool_use" {
		c.rec.AtWork()
	}
}

// readOwnMessage reads a message that Claude Code wrote in the user's name.
func (c *claude) readOwnMessage(text string) {
	switch {
	case strings.HasPrefix(text, "[Request interrupted by user"):
		c.rec.Stop(run.Cancelled)
	case hasAnyPrefix(text, claudeFeedback...):
		c.rec.AtWork() // its links are not the user's: it may quote one that the agent made up
	case strings.Contains(text, taskNotification):
		c.readNotifications(text)
	default:
		c.rec.Hear(text)
	}
}

func (c *claude) readTools(row claudeRow) {
	for _, block := range row.blocks {
		c.readTool(row, block)
	}
}

func (c *claude) readTool(row claudeRow, block gjson.Result) {
	switch {
	case isToolUse(block):
		c.rec.WorkIn(row.get("cwd").Str)
		c.readCall(block)
	case isToolResult(block):
		c.readResult(membersOf(block), row.get("toolUseResult", "tool_use_result"))
	default:
		c.checkMembers(membersOf(block))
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
	case strings.EqualFold(tool, "task"), strings.EqualFold(tool, "agent"):
		c.noteDelegation(details)
	case strings.HasPrefix(tool, "mcp__"):
		answer.Outcome = "" // many servers never set the error flag
	}
	c.rec.End(id, answer)
}

func (c *claude) noteDelegation(details gjson.Result) {
	if !c.rec.InTime() {
		return
	}
	count := details.Get("totalToolUseCount")
	c.subagents.reportedCalls += int(count.Int())
	c.subagents.uncounted = c.subagents.uncounted || !count.Exists()
}

func (c *claude) finish() (*run.Record, error) {
	if c.subagents.isMissing() {
		c.rec.MayLackCalls()
	}
	return c.base.finish()
}
