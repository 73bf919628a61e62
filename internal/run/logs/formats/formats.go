// Package formats recognises the format of a log, and tells a recorder what its entries say.
package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/recorder"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

// format is one kind of log.
type format struct {
	name string
	// matches reports whether an entry shows that its log is of this format.
	matches func(scan.Entry) bool
	// open returns a reader for one log.
	open func(base) reader
	// isGeneral says that the format is no single program's, so that logs in other shapes may be taken for it.
	isGeneral bool
	// transcript is set for a format that can be searched from its end.
	transcript *Transcript
}

// Names of formats that other code refers to.
const (
	// ClaudeCode is Claude Code's transcript, whose sub-agents log to files of their own.
	ClaudeCode = "claude-code"
	// OpenClawStore is OpenClaw's database, which is recognised before it has entries.
	OpenClawStore = "openclaw-sqlite"

	callList      = "call-list"
	openConnector = "open-connector"
	openAIChat    = "openai-chat"
	responsesAPI  = "openai-responses"
	anthropicAPI  = "anthropic"
)

// table is tried on each entry of a log, until a row matches. The order matters where a later row is the more general.
var table = []format{
	{name: run.Native, matches: isNativeCall, open: openNative},
	{name: "atif", matches: isATIF, open: openATIF},
	{name: "qwen-code", matches: isQwenSession, open: openQwenSession, transcript: qwenLines},
	{name: "qwen-code-stream", matches: isQwenStream, open: openClaudeStream},
	{name: ClaudeCode, matches: isClaudeTranscript, open: openClaudeTranscript, transcript: claudeLines},
	{name: "claude-code-stream", matches: isClaudeStream, open: openClaudeStream},
	{name: "codex-rollout", matches: isCodexRollout, open: openCodexRollout, transcript: codexLines},
	{name: "codex-exec", matches: isCodexExec, open: openCodexExec},
	{name: "openclaw-trajectory", matches: isOpenClawTrajectory, open: openOpenClawTrajectory},
	{name: "openclaw", matches: isOpenClaw, open: openOpenClaw},
	{name: "gemini-cli", matches: isGeminiSession, open: openGeminiSession, transcript: geminiLines},
	{name: "gemini-cli-stream", matches: isGeminiStream, open: openGeminiStream},
	{name: "opencode-stream", matches: isOpencodeStream, open: openOpencodeStream},
	{name: "opencode-export", matches: isOpencodeExport, open: openOpencodeExport},
	{name: "otlp", matches: isSpan, open: openSpans},
	{name: openConnector, matches: isOpenConnector, open: openOpenConnector},
	{name: "open-flow", matches: isOpenFlow, open: openOpenConnector},
	{name: "mcp", matches: isMCP, open: openMCP, isGeneral: true},
	{name: "langchain", matches: isLangChain, open: openLangChain, isGeneral: true},
	{name: responsesAPI, matches: isResponses, open: openModelAPI, isGeneral: true},
	{name: anthropicAPI, matches: isAnthropic, open: openModelAPI, isGeneral: true},
	{name: openAIChat, matches: isChatMessage, open: openModelAPI, isGeneral: true},
	{name: callList, matches: isListedCall, open: openNative},
	{name: "lark-cli", matches: isLarkOutput, open: openLarkOutput},
	{name: run.Native, matches: isNativeRecord, open: openNative},
}

// Names lists the formats in alphabetical order.
func Names() []string {
	names := []string{OpenClawStore}
	for _, f := range table {
		names = append(names, f.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// formatOf returns the format that an entry shows its log to have, or nil.
func formatOf(e scan.Entry) *format {
	for i := range table {
		if table[i].matches(e) {
			return &table[i]
		}
	}
	return nil
}

// reader reads one log of one format. It reports a fault through the recorder's Refuse or Fail.
type reader interface {
	// read is given each entry, from the one that showed the format. It passes over an entry of a type that it does not know.
	read(scan.Entry)
	// readCutLine is given what can be read of a last line that is cut off. If that shows the line to hide neither a call
	// nor a result, as with the closing reply, it reads the line and reports true.
	readCutLine(mended scan.Mended) (isHarmless bool)
	// readDamaged is given every other entry that cannot be read.
	readDamaged(scan.Entry)
	// finish returns the record.
	finish() (*run.Record, error)
}

// base is what all readers share. It has the usual form of each method but read.
type base struct {
	rec *recorder.Recorder
	// name is the format's.
	name string
	// prompt is the user's last request, if it is known. See [NewParser].
	prompt string
	// isCutOff says that the log ends in the middle of an entry that may matter.
	isCutOff bool
	// session is the id of the session that the log is of, if the format gives one.
	session string
	unknown *unknownShape
}

func (b *base) finish() (*run.Record, error) {
	record, err := b.rec.Close()
	if err != nil {
		return nil, err
	}
	record.Format = b.name
	if record.Result == nil {
		record.Result = objectIn(record.Reply)
	}
	// Only a whole conversation shows that no call was made.
	showsEnd := record.Reply != "" || record.StoppedEarly()
	isWhole := b.rec.SawStart() && showsEnd
	if len(record.Calls) == 0 && !isWhole {
		record.Complete = false
	}
	return record, nil
}

// noteSession refuses a log in which a second session begins.
func (b *base) noteSession(id string) {
	if id != "" && b.session != "" && id != b.session {
		b.refuseSecondRun()
	}
	b.session = cmp.Or(b.session, strings.Clone(id))
}

// refuseSecondRun refuses the log, because the current entry begins another run.
func (b *base) refuseSecondRun() {
	b.rec.Refuse(phrase.Of("the file holds many runs, and a second one starts here"), phrase.Of("give one run in a file"))
}
