package formats

import (
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

func isClaudeTranscript(e scan.Entry) bool {
	if e.Has("sessionId") && (e.Has("parentUuid") || e.Has("isSidechain")) {
		return true
	}
	return e.Is("user", "assistant") && e.Has("message.role") && !e.Has("session_id")
}

// claudeTranscript reads the file that Claude Code keeps of a session.
type claudeTranscript struct {
	claude
	// sawMainRow says that a row has come from the main conversation. In a sub-agent's own transcript none does,
	// and there the sub-agent is the agent.
	sawMainRow bool
}

func openClaudeTranscript(b base) reader {
	return &claudeTranscript{claude: claude{base: b, seen: idSet{}}}
}

func (t *claudeTranscript) read(e scan.Entry) {
	row := membersOf(e.Result)
	isSidechain := row.get("isSidechain").Bool()
	switch row.get("type").Str {
	case "user", "assistant":
		t.rec.Tick(timeOf(row.get("timestamp")))
		if isSidechain && t.sawMainRow {
			t.readSubagentRow(claudeRowOf(row))
			return
		}
		t.sawMainRow = t.sawMainRow || !isSidechain
		t.readRow(claudeRowOf(row))
	case "progress":
		t.readProgress(row)
	case "attachment":
		t.readAttachment(row.get("attachment"), isSidechain)
	case "queue-operation": // a notice is queued before the agent sees it, and a run may end in between
		t.readNotifications(row.get("content").Str)
	}
}

func (t *claudeTranscript) readAttachment(attachment gjson.Result, isSidechain bool) {
	switch attachment.Get("type").Str {
	case "max_turns_reached":
		if !isSidechain {
			t.rec.Stop(run.Budget)
		}
	case "queued_command": // what came while the agent was at work: a notice, or more words on the same request
		t.readOwnMessage(textOf(attachment.Get("prompt")))
	}
}

func (t *claudeTranscript) readCutLine(mended scan.Mended) bool {
	row := claudeRowOf(membersOf(mended.Result))
	if !row.isAssistant() {
		return isClaudeBookkeeping(row)
	}
	isSubagents := row.get("isSidechain").Bool() && t.sawMainRow
	if isSubagents || !row.speaks() {
		return false
	}
	// A block that was cut off before its type may be a call.
	isText := func(block gjson.Result) bool { return block.Get("type").Str == "text" }
	endsInText := len(row.blocks) == 0 || isText(row.blocks[len(row.blocks)-1])
	mayHoldCall := t.mixesTextAndCalls && row.message.get("stop_reason").Str != "end_turn"
	if !endsInText || mayHoldCall || slices.ContainsFunc(row.blocks, isToolUse) {
		return false
	}
	t.readRow(row)
	return true
}

// isClaudeBookkeeping reports whether a row shows itself to be neither a message nor about a call.
func isClaudeBookkeeping(row claudeRow) bool {
	switch row.get("type").Str {
	case "user", "progress", "call-started":
		return false
	case "": // it may stand after the row's other members
		return row.get("attachment").Exists()
	}
	return true
}

// readProgress reads a row in which older versions nest a sub-agent's.
func (t *claudeTranscript) readProgress(row members) {
	t.rec.Tick(timeOf(row.get("timestamp")))
	if data := row.get("data"); data.Get("type").Str == "agent_progress" {
		t.readSubagentRow(claudeRowOf(membersOf(data.Get("message"))))
	}
}

// ClaudeMessageTime returns the time of an entry of Claude Code's, and whether the entry is a message.
func ClaudeMessageTime(e scan.Entry) (at time.Time, isMessage bool) {
	if !e.Is("user", "assistant") && e.Get("attachment.type").Str != "queued_command" {
		return time.Time{}, false
	}
	return timeOf(e.Get("timestamp")), true
}

// ReadSubagent reads an entry from the file of a sub-agent. The log's format must be [ClaudeCode].
func (p *Parser) ReadSubagent(e scan.Entry) error {
	p.rec.Enter(0, e.Repaired) // its line is not one of the log's
	if e.Damage != nil {
		p.rec.Gap(run.TornLine)
		return nil
	}
	row := membersOf(e.Result)
	p.rec.Tick(timeOf(row.get("timestamp")))
	transcript := p.reader.(*claudeTranscript)
	transcript.readSubagentRow(claudeRowOf(row))
	transcript.readNotifications(row.get("attachment").Get("prompt").Str)
	return p.rec.Err()
}
