package formats

import (
	"cmp"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

func isGeminiStream(e scan.Entry) bool {
	isInit := e.Is("init") && e.Has("session_id")
	return isInit || e.Is("tool_use", "tool_result") && e.Has("tool_id")
}

// geminiStream reads Gemini CLI's output with -o stream-json. A run that is killed leaves no result line.
type geminiStream struct {
	base
	// pieces are those of the text that the agent is saying.
	pieces strings.Builder
}

func openGeminiStream(b base) reader { return &geminiStream{base: b} }

func (g *geminiStream) read(e scan.Entry) {
	kind, role := e.Get("type").Str, e.Get("role").Str
	if kind != "message" || role != "assistant" {
		g.sayPieces()
	}
	g.rec.Tick(timeOf(e.Get("timestamp")))
	switch kind {
	case "init":
		g.noteSession(e.Get("session_id").Str)
		g.rec.AtWork()
	case "message":
		if role == "user" {
			g.rec.Ask(e.Get("content").Str)
		} else {
			g.pieces.WriteString(e.Get("content").Str)
		}
	case "tool_use":
		g.beginCall(e.Get("tool_id").Str, e.Get("tool_name").Str, e.Get("parameters"))
	case "tool_result":
		g.readResult(e)
	case "result":
		g.rec.Stop(geminiStop(e))
	}
}

func (g *geminiStream) readCutLine(mended scan.Mended) bool {
	showsEnd := mended.Is("result") && mended.Get("status").Str != ""
	if showsEnd {
		g.read(mended.Entry)
	}
	return showsEnd
}

func (g *geminiStream) sayPieces() {
	g.say(g.pieces.String())
	g.pieces.Reset()
}

// readResult reads a result. That of a command has no exit code, so only its text can show a failure.
func (g *geminiStream) readResult(e scan.Entry) {
	id := e.Get("tool_id").Str
	tool, _ := g.rec.OpenTool(id)
	output := cmp.Or(e.Get("error.message").Str, e.Get("output").Str)
	g.rec.End(id, withStatus(answerOfOutput(tool, output), e.Get("status").Str))
}

func geminiStop(end scan.Entry) run.Stop {
	failure := end.Get("error.type").Str
	switch {
	case end.Get("status").Str == "success":
		return run.Completed
	case strings.Contains(failure, "TurnLimit"):
		return run.Budget
	case strings.Contains(failure, "Cancel"):
		return run.Cancelled
	}
	return run.Crashed
}

func (g *geminiStream) finish() (*run.Record, error) {
	g.sayPieces()
	return g.base.finish()
}
