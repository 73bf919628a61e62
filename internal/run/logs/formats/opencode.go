package formats

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func isOpencodeStream(e scan.Entry) bool {
	return e.Has("sessionID") && (e.Has("part.type") || e.Is("error"))
}

func isOpencodeExport(e scan.Entry) bool { return e.Has("info.role") && e.Get("parts").IsArray() }

// opencode reads the parts of opencode's messages. Its stream and its export both have them.
type opencode struct{ base }

func (o *opencode) readAgentPart(part gjson.Result) {
	switch part.Get("type").Str {
	case "step-start":
		o.rec.AtWork()
	case "text":
		if isSpoken(part) {
			o.rec.Tick(timeOf(part.Get("time.start")))
			o.say(part.Get("text").Str)
		}
	case "tool":
		o.readCall(part)
	case "step-finish":
		o.readFinish(part.Get("reason").Str)
	}
}

// isSpoken reports whether a part is text that opencode did not add itself.
func isSpoken(part gjson.Result) bool {
	return part.Get("type").Str == "text" && !part.Get("synthetic").Bool() && !part.Get("ignored").Bool()
}

func (o *opencode) readCall(part gjson.Result) {
	id, state := part.Get("callID").Str, part.Get("state")
	o.rec.Tick(timeOf(state.Get("time.start")))
	if !o.rec.IsOpen(id) {
		o.beginCall(id, part.Get("tool").Str, state.Get("input"))
	}
	switch state.Get("status").Str {
	case "completed":
		o.rec.End(id, opencodeAnswer(state))
	case "error":
		answer := answerOf(state.Get("error"), run.Refused)
		if strings.Contains(state.Get("error").Str, "execution aborted") {
			answer.Outcome = run.Pending
		}
		o.rec.End(id, answer)
	}
}

// opencodeAnswer reads the state of a call that completed, as a command does even if it failed.
func opencodeAnswer(state gjson.Result) tools.Use {
	answer := answerOf(state.Get("output"), "")
	switch exit := state.Get("metadata.exit"); {
	case exit.Type == gjson.Number:
		answer.Details = `{"exit_code":` + exit.Raw + "}"
	case exit.Exists(): // it is null for a command that was ended from outside
		answer.Outcome = run.TimedOut
	}
	return answer
}

// readFinish reads why one step of the model's ended.
func (o *opencode) readFinish(reason string) {
	o.rec.Stop(earlyStops[strings.ReplaceAll(reason, "-", "_")])
	if reason == "tool-calls" || reason == "" {
		o.rec.AtWork()
	}
}

func (o *opencode) readError(failure gjson.Result) {
	stops := map[string]run.Stop{"MessageAbortedError": run.Cancelled, "MessageOutputLengthError": run.Budget}
	o.rec.Stop(cmp.Or(stops[failure.Get("name").Str], run.Crashed))
}

// opencodeStream reads the output of opencode run --format json, which leaves the request out.
type opencodeStream struct{ opencode }

func openOpencodeStream(b base) reader {
	b.rec.Start()
	return &opencodeStream{opencode: opencode{base: b}}
}

func (o *opencodeStream) read(e scan.Entry) {
	o.rec.Tick(timeOf(e.Get("timestamp")))
	if e.Is("error") {
		o.readError(e.Get("error"))
		return
	}
	o.readAgentPart(e.Get("part"))
}

func (o *opencodeStream) readCutLine(mended scan.Mended) bool {
	showsEnd := mended.Is("step_finish") && mended.Get("part.reason").Str != ""
	if showsEnd {
		o.readFinish(mended.Get("part.reason").Str)
	}
	return showsEnd
}

// opencodeExport reads the output of opencode export.
type opencodeExport struct{ opencode }

func openOpencodeExport(b base) reader { return &opencodeExport{opencode: opencode{base: b}} }

func (o *opencodeExport) read(e scan.Entry) {
	if !isOpencodeExport(e) {
		return
	}
	info, parts := e.Get("info"), elements(e.Get("parts"))
	o.noteSession(info.Get("sessionID").Str)
	o.rec.Tick(timeOf(info.Get("time.created")))
	switch {
	case info.Get("role").Str == "user":
		o.readUserMessage(parts)
	case info.Get("summary").Type == gjson.True: // the model shortened the conversation, for itself
	default:
		for _, part := range parts {
			o.readAgentPart(part)
		}
		o.readFinish(info.Get("finish").Str)
		if failure := first(info, "error"); failure.Exists() {
			o.readError(failure)
		}
	}
}

func (o *opencodeExport) readUserMessage(parts []gjson.Result) {
	var texts []string
	for _, part := range parts {
		if isSpoken(part) {
			texts = append(texts, part.Get("text").Str)
		}
	}
	if len(texts) > 0 {
		o.rec.Ask(strings.Join(texts, "\n"))
	}
}
