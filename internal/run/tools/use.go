package tools

import (
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Use is a call as a log holds it. Args, Result and Details are valid JSON or empty.
type Use struct {
	Tool         string
	Args, Result string
	// Details is a structured twin of Result, which some frameworks keep beside the text.
	Details string
	// Outcome is what the log says. It is empty for an answer in a format that has no error flag.
	Outcome run.Outcome
	// Dir is the folder in which the agent made the call, if the log says. It settles which file a relative path names.
	Dir string

	// resumed says that the call has been described before, when it was still running.
	resumed bool
}

// Structured returns the form of the result that says most.
func (u Use) Structured() string {
	details := gjson.Parse(u.Details)
	if details.IsObject() && isFilled(details) {
		return u.Details
	}
	return u.Result
}

// Reading is what the catalogue makes of a use.
type Reading struct {
	// Calls holds the call itself and then its further effects, which are marked Inner. It is never empty.
	// Their arguments, results, links and times are left to the caller.
	Calls []run.Call
	// Task names the task that the call left running.
	Task string
	// Polls names the task that the call asked about. [Catalogue.Resume] passes the answer on to that task.
	Polls string
	// Shell says that the tool runs commands.
	Shell bool
}

// Truncated ends a text that was cut off, by the log's writer or by its reader.
const Truncated = "[truncated]"
