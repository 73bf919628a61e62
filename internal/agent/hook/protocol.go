package hook

import (
	"cmp"
	"encoding/json"
	"io"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

const maxEvent = 16 * input.MiB

// Event is what an agent says when it is about to stop. Each agent fills in only some of the fields.
//
// It has no stop_hook_active. That is also set when another hook has spoken, and Gemini CLI drops it at the next call.
type Event struct {
	Name    string `json:"hook_event_name"`
	Session string `json:"session_id"`
	// Transcript is the session's log. SubagentTranscript is set when it is only a sub-agent that stops.
	Transcript         string `json:"transcript_path"`
	SubagentTranscript string `json:"agent_transcript_path"`

	// The request is known by PromptID in Claude Code and Qwen Code, by TurnID in Codex, and by its text in Gemini CLI.
	PromptID string `json:"prompt_id"`
	TurnID   string `json:"turn_id"`
	Prompt   string `json:"prompt"`

	// LastMessage is the closing reply. Gemini CLI gives AllReplies instead.
	LastMessage string `json:"last_assistant_message"`
	AllReplies  string `json:"prompt_response"`

	// BackgroundTasks has an entry for each task that still runs.
	BackgroundTasks []json.RawMessage `json:"background_tasks"`
}

// ReadEvent reads the hook's standard input.
func ReadEvent(r io.Reader) (Event, error) {
	var event Event
	if err := json.NewDecoder(input.NewReader(io.LimitReader(r, maxEvent))).Decode(&event); err != nil {
		return event, phrase.Errorf("standard input is not an agent's stop event (%s); see acceptcheck hook --help", err)
	}
	switch event.Name {
	case "Stop", "SubagentStop", "AfterAgent":
		return event, nil
	case "":
		if event.log() != "" {
			return event, nil
		}
		return event, phrase.Errorf("standard input has neither hook_event_name nor transcript_path; see acceptcheck hook --help")
	}
	// At another event, the same answer would refuse a tool call or the user's prompt.
	return event, phrase.Errorf("the hook was run for the event %.40q; set it for Stop, or for AfterAgent in Gemini CLI", event.Name)
}

// log returns the path of the transcript of the agent, or sub-agent, that is stopping. It may be empty.
func (e Event) log() string { return cmp.Or(e.SubagentTranscript, e.Transcript) }

func (e Event) reply() string { return cmp.Or(e.LastMessage, e.AllReplies) }

func (e Event) hasBackgroundTasks() bool { return len(e.BackgroundTasks) > 0 }

// requestKey tells a request from all others, of any session. The log's own id comes first,
// because Claude Code gives a new prompt id to the notice that a background task has ended.
func (e Event) requestKey(record *run.Record) string {
	return digest(e.Session, e.SubagentTranscript, cmp.Or(record.RequestID, e.TurnID, e.PromptID, e.Prompt))
}

// Answer is what the hook says back. The zero value is silence. Codex refuses an answer with a key that it does not know.
type Answer struct {
	// Decision is "block" to send the agent back, and Reason is what the agent is then told.
	Decision string `json:"decision,omitempty"`
	Reason   string `json:"reason,omitempty"`
	// SystemMessage is shown to the user.
	SystemMessage string `json:"systemMessage,omitempty"`
}

// Failure returns the answer for a fault of acceptcheck's own. The agent cannot mend that, so only the user is told.
func Failure(printer phrase.Printer, fault error) Answer {
	return Answer{SystemMessage: lines(printer.Sayf("acceptcheck did not verify this delivery: %s", fault))}
}
