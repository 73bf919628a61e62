package logs

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// entry is one JSON object of a log: a line, an element of a list, or what is left of the object around a list.
type entry struct {
	gjson.Result
	// list is the key of the list that it stands in, topList, or empty.
	list string
	line int
	// opensList says that it is the first of its list, and repaired that invalid bytes in it were replaced.
	opensList, repaired bool
	// The lines of a list that was taken out of it are missing after its line gapAt.
	gapAt, gap int
}

const topList = "[]"

func (e entry) has(path string) bool { return e.Get(path).Exists() }

func (e entry) is(types ...string) bool { return slices.Contains(types, e.Get("type").Str) }

// format is one kind of log.
type format struct {
	name string
	// matches reports whether the entry shows that the log is of this kind.
	matches func(entry) bool
	// tentative lets a later entry show that it is of another.
	tentative bool
	// read ignores the entries that it does not know.
	read   func(*session, entry)
	finish func(*session)
}

const (
	nativeRecord     = run.Native
	callList         = "call-list"
	claudeTranscript = "claude-code"
)

// formats are tried in order on each entry, until one that is not tentative matches.
var formats = []format{
	{name: nativeRecord, matches: isNativeCall, read: (*session).readNative, finish: (*session).finishNative},
	{name: claudeTranscript, matches: isClaudeTranscript, read: (*session).readClaudeTranscript, finish: (*session).finishClaude},
	{name: "claude-code-stream", matches: isClaudeStream, read: (*session).readClaudeStream, finish: (*session).finishClaude},
	{name: "codex-rollout", matches: isCodexRollout, read: (*session).readCodexRollout},
	{name: "codex-exec", matches: isCodexExec, read: (*session).readCodexExec},
	{name: "openclaw-trajectory", matches: isTrajectory, read: (*session).readTrajectory},
	{name: "openclaw", matches: isOpenClaw, read: (*session).readOpenClaw},
	{name: "otlp", matches: isSpan, read: (*session).readSpan, finish: (*session).finishSpans},
	{name: "open-connector", matches: isOpenConnector, read: (*session).readOpenConnector},
	{name: "open-flow", matches: isOpenFlow, tentative: true, read: (*session).readOpenFlow},
	{name: "mcp", matches: isMCP, read: (*session).readMCP},
	{name: "openai-responses", matches: isResponses, read: (*session).readModelAPI},
	{name: "anthropic", matches: isAnthropic, read: (*session).readModelAPI},
	{name: "openai-chat", matches: isChat, read: (*session).readModelAPI},
	{name: "openai-chat", matches: isPlainMessage, tentative: true, read: (*session).readModelAPI},
	{name: callList, matches: isListedCall, read: (*session).readNative, finish: (*session).finishNative},
	{name: "lark-cli", matches: isLarkOutput, read: (*session).readLarkOutput},
	{name: nativeRecord, matches: isNativeRecord, read: (*session).readNative, finish: (*session).finishNative},
}

func recognise(e entry) *format {
	if at := slices.IndexFunc(formats, func(f format) bool { return f.matches(e) }); at >= 0 {
		return &formats[at]
	}
	return nil
}

func unrecognised() error {
	names := []string{storeFormat}
	for _, f := range formats {
		names = append(names, f.name)
	}
	slices.Sort(names)
	return &input.Error{Cause: "this is not a log in a known format", Remedy: "give one of: " + strings.Join(slices.Compact(names), ", ")}
}
