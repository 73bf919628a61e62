package logs

import (
	"cmp"
	"errors"
	"hash/maphash"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func isClaudeTranscript(e entry) bool {
	return e.has("sessionId") && (e.has("parentUuid") || e.has("isSidechain")) || e.is("user", "assistant") && e.has("message.role") && !e.has("session_id")
}

// claudeState is what the readers of Claude Code's logs remember.
type claudeState struct {
	// seen holds the hashes of calls' ids, since a sub-agent's call may be logged in two places.
	seen map[uint64]bool
	// begun says that a message has been read, and ownSidechain that it was a sub-agent's: then the log is that agent's own.
	begun, ownSidechain bool
	// delegated says that a sub-agent made calls, and followed that the log shows a sub-agent at work.
	delegated, followed bool
	// aside says that a sub-agent's file is being read.
	aside bool
}

var idSeed = maphash.MakeSeed()

// notRequests begin the messages that Claude Code writes in the user's name.
var notRequests = []string{
	"Stop hook feedback", "Stop hook blocking error", "<system-reminder>", "<local-command-", "<command-name>", "<bash-", "Caveat: The messages below",
}

func (s *session) readClaudeTranscript(e entry) {
	kind := e.Get("type").Str
	if kind == "user" || kind == "assistant" || kind == "progress" {
		s.tick(timeOf(e.Get("timestamp")))
	}
	switch {
	case kind == "user", kind == "assistant":
		sidechain := e.Get("isSidechain").Bool()
		if !s.claude.begun {
			s.claude.begun, s.claude.ownSidechain = true, sidechain
		}
		s.claude.ownSidechain = s.claude.ownSidechain && sidechain
		s.readClaudeMessage(e.Result, s.claude.aside || sidechain && !s.claude.ownSidechain)
	case kind == "progress" && e.Get("data.type").Str == "agent_progress":
		s.readClaudeMessage(e.Get("data.message"), true)
	case kind == "attachment" && e.Get("attachment.type").Str == "max_turns_reached" && !s.claude.aside && !e.Get("isSidechain").Bool():
		s.stop(run.Budget)
	}
}

// readClaudeMessage reads a line that wraps an Anthropic message. Of a sub-agent's, only the calls count.
func (s *session) readClaudeMessage(line gjson.Result, subagent bool) {
	message := line.Get("message")
	content := message.Get("content")
	s.claude.followed = s.claude.followed || subagent
	calls, results := false, false
	for _, block := range elements(content) {
		if isToolUse(block) {
			calls = true
			if !s.claude.repeats(block.Get("id").Str, true) {
				s.beginToolUse(block)
			}
		} else if isToolResult(block) {
			results = true
			s.readClaudeResult(block, first(line, "toolUseResult", "tool_use_result"))
		}
	}
	switch text := textOf(content); {
	case subagent:
	case line.Get("isApiErrorMessage").Bool():
		s.stop(run.Crashed)
	case message.Get("model").Str == "<synthetic>":
	case cmp.Or(message.Get("role").Str, line.Get("type").Str) == "assistant":
		s.say(text)
		reason := message.Get("stop_reason").Str
		s.stop(stops[reason])
		s.unfinished = calls || text == "" && reason != "end_turn"
	case strings.HasPrefix(text, "[Request interrupted by user"):
		s.stop(run.Cancelled)
	case strings.HasPrefix(text, "<task-notification>"):
		_, rest, _ := strings.Cut(text, "<task-id>")
		task, _, _ := strings.Cut(rest, "<")
		s.poll(task, tools.Use{Result: textAsJSON(strings.TrimPrefix(text, "<task-notification>"))})
	case results, first(line, "isMeta", "isCompactSummary", "isSynthetic").Bool(), !isRequest(content, notRequests):
		s.hear(text)
	default:
		s.ask(text)
	}
}

// isRequest reports whether a message has a part that the framework did not write.
func isRequest(content gjson.Result, framework []string) bool {
	return slices.ContainsFunc(content.Array(), func(part gjson.Result) bool {
		text := strings.TrimSpace(cmp.Or(part.Str, part.Get("text").Str))
		return !slices.ContainsFunc(framework, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
	})
}

func (c *claudeState) repeats(id string, note bool) bool {
	key := maphash.String(idSeed, id)
	seen := c.seen[key]
	if c.seen == nil {
		c.seen = map[uint64]bool{}
	}
	if note && id != "" && len(c.seen) < maxCalls {
		c.seen[key] = true
	}
	return seen
}

// readClaudeResult reads a result and its second copy, which says more of shells and sub-agents.
func (s *session) readClaudeResult(block, twin gjson.Result) {
	id := block.Get("tool_use_id").Str
	waiting := s.open[id]
	if len(waiting) == 0 && s.claude.repeats(id, false) {
		return
	}
	answer := answerOf(block.Get("content"), cmp.Or(flagged(block.Get("is_error")), run.OK))
	if len(waiting) > 0 && answer.Outcome == run.OK && s.counts() {
		switch tool := waiting[0].use.Tool; {
		case tool == "Task", tool == "Agent":
			s.claude.delegated = s.claude.delegated || twin.Get("totalToolUseCount").Raw != "0"
		case strings.HasPrefix(tool, "mcp__"):
			answer.Outcome = "" // many servers never set the flag
		}
	}
	if task := twin.Get("backgroundTaskId"); twin.IsObject() && task.Type == gjson.String {
		answer.Details = `{"status":"running","sessionId":` + task.Raw + "}"
	} else if twin.IsObject() && twin.Get("interrupted").Bool() {
		answer.Outcome = run.Pending
	}
	s.end(id, answer)
}

// readSubagents reads the files that Claude Code keeps beside a transcript, in SESSION/subagents.
func (s *session) readSubagents(transcript string) error {
	folder := filepath.Join(strings.TrimSuffix(transcript, filepath.Ext(transcript)), "subagents")
	last, torn, since := s.now, s.torn, s.opts.Since
	if s.request > 0 && s.record.StartedAt.After(since) {
		s.opts.Since = s.record.StartedAt
	}
	s.claude.aside = true
	defer func() { s.now, s.torn, s.opts.Since = last, torn, since }()
	return filepath.WalkDir(folder, func(path string, file fs.DirEntry, err error) error {
		if path == folder && (errors.Is(err, fs.ErrNotExist) || file == nil) {
			return nil
		}
		if named, _ := filepath.Match("agent-*.jsonl", filepath.Base(path)); err != nil || !named || !file.Type().IsRegular() {
			return err
		}
		s.file, s.unordered = path, true
		if _, err := s.readFile(path); err != nil {
			return err
		}
		s.file = transcript
		return nil
	})
}

func (s *session) finishClaude() {
	s.lacksCalls = s.lacksCalls || s.claude.delegated && !s.claude.followed
}
