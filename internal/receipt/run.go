package receipt

import (
	"time"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Run identifies and counts the run.
type Run struct {
	// Format names the log's format, and Digest identifies its bytes.
	Format string `json:"format"`
	Digest string `json:"digest"`
	// Log is the log's absolute path. It is empty for one that came from a stream, and in a receipt of an earlier release.
	Log       string    `json:"log,omitempty"`
	StartedAt time.Time `json:"started_at,omitzero"`
	Stop      run.Stop  `json:"stop"`
	// Complete is false if the log may lack calls.
	Complete        bool `json:"complete"`
	Calls           int  `json:"calls"`
	FailedCalls     int  `json:"failed_calls"`
	UnansweredCalls int  `json:"unanswered_calls"`
}

// Step is a call that changes something: what the log says of it, and what the read-back shows.
type Step struct {
	// Call is its number in the run, from 1.
	Call    int         `json:"call"`
	Tool    string      `json:"tool"`
	Effect  run.Effect  `json:"effect"`
	Outcome run.Outcome `json:"outcome"`
	// ID is the message or the document that it acted on.
	ID     string `json:"id,omitempty"`
	Landed Landed `json:"landed"`
}

// Landed is whether the read-back shows a step.
type Landed string

// The answers.
const (
	Yes   Landed = "yes"
	No    Landed = "no"
	Maybe Landed = "unknown"
)
