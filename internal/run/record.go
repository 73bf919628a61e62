// Package run describes what an agent did: its tool calls, how it stopped, and what it said.
// Every log format is read into a [Record].
package run

import (
	"encoding/json"
	"time"
)

// Record is one run of an agent. Its JSON form is the native run record.
type Record struct {
	Version        int       `json:"version"`
	Intent         string    `json:"intent,omitempty"`
	CriteriaDigest string    `json:"criteria_digest,omitempty"`
	StartedAt      time.Time `json:"started_at,omitzero"`
	Stop           Stop      `json:"stop"`
	// Complete is false when the log may lack calls.
	Complete bool   `json:"complete"`
	Calls    []Call `json:"calls"`
	// Reply is what the agent last told the user.
	Reply string `json:"reply,omitempty"`
	// Result is the agent's structured answer.
	Result json.RawMessage `json:"result,omitempty"`
	// UserLinks are the addresses in the user's own messages.
	UserLinks []string `json:"user_links,omitempty"`

	// Format names the log's format, Digest its bytes, and Modified when it was last written.
	Format   string    `json:"-"`
	Digest   string    `json:"-"`
	Modified time.Time `json:"-"`
}

// Native is the Format of a record that was written as one.
const Native = "native"

// Stop is why a run ended.
type Stop string

// The reasons to stop. All but Completed are early.
const (
	Completed Stop = "completed"
	Budget    Stop = "budget"
	Crashed   Stop = "error"
	Cancelled Stop = "cancelled"
	Waiting   Stop = "waiting"
)

// Outcome is what the agent learnt of a call.
type Outcome string

// The outcomes.
const (
	OK       Outcome = "ok"
	Refused  Outcome = "error"
	TimedOut Outcome = "timeout"
	Pending  Outcome = "pending"
)

// Effect is what a call does to the world. It is empty when that is not known.
type Effect string

// The effects.
const (
	Create Effect = "create"
	Write  Effect = "write"
	Share  Effect = "share"
	Notify Effect = "notify"
	Read   Effect = "read"
	Change Effect = "change"
)

// Mode is how a write treats the text that is already there.
type Mode string

// The modes of a write.
const (
	Append  Mode = "append"
	Replace Mode = "replace"
	Edit    Mode = "edit"
)

// Call is one use of a tool.
type Call struct {
	Tool string `json:"tool"`
	// Aliases are other names that a tool pattern may match: the name without
	// its server prefix, tool.action, and known commands inside a shell call.
	Aliases []string        `json:"aliases,omitempty"`
	Args    json.RawMessage `json:"args,omitempty"`
	Outcome Outcome         `json:"outcome"`
	// Running says that a Pending call is known to be still at work.
	Running bool            `json:"running,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	At      time.Time       `json:"at,omitzero"`

	Effect Effect `json:"effect,omitempty"`
	// Document is the id or link of the document that was created, written, shared or read.
	Document string `json:"document,omitempty"`
	Title    string `json:"title,omitempty"`
	Parent   string `json:"parent,omitempty"`
	Mode     Mode   `json:"mode,omitempty"`
	// Content is the body that was sent, in a draft dialect.
	Content string `json:"content,omitempty"`
	// Lossy says that the log does not hold the whole body: it was cut off or came from a file.
	Lossy bool `json:"lossy,omitempty"`
	// Who is the person or chat that was shared with, or the recipient of a direct message.
	Who     string `json:"who,omitempty"`
	Chat    string `json:"chat,omitempty"`
	Message string `json:"message,omitempty"`
	Key     string `json:"key,omitempty"`

	// ArgLinks and ResultLinks are the addresses in the arguments and the result.
	// They are kept even where a long Args or Result is not.
	ArgLinks    []string `json:"arg_links,omitempty"`
	ResultLinks []string `json:"result_links,omitempty"`
	// ArgsCut and ResultCut say that Args or Result was too long to keep, so a rule cannot look inside it.
	ArgsCut   bool `json:"args_cut,omitempty"`
	ResultCut bool `json:"result_cut,omitempty"`
	// Inner marks a further effect of the call before it, such as the second
	// command of one shell call. It does not count as a call of its own.
	Inner bool `json:"inner,omitempty"`
}

// StoppedEarly reports whether the run ended before the agent was done. No run did not.
func (r *Record) StoppedEarly() bool { return r != nil && r.Stop != Completed }

// CallCount returns how many tool calls the agent made.
func (r *Record) CallCount() int {
	return r.Count(func(c Call) bool { return !c.Inner })
}

// Count returns how many calls satisfy match.
func (r *Record) Count(match func(Call) bool) int {
	n := 0
	for _, call := range r.Calls {
		if match(call) {
			n++
		}
	}
	return n
}

// Began returns when the run started, or the zero time if the log does not say.
func (r *Record) Began() time.Time {
	if r == nil {
		return time.Time{}
	}
	began := r.StartedAt
	for _, call := range r.Calls {
		if !call.At.IsZero() && (began.IsZero() || call.At.Before(began)) {
			began = call.At
		}
	}
	return began
}

// Unanswered reports whether nobody knows how the call ended.
func (c Call) Unanswered() bool { return c.Outcome == TimedOut || c.Outcome == Pending }

// Changes reports whether the call is known to change something outside the agent.
func (c Call) Changes() bool { return c.Effect != "" && c.Effect != Read }

// WritesDocument reports whether the call creates or writes a document.
func (c Call) WritesDocument() bool { return c.Effect == Create || c.Effect == Write }

// Number returns the number, from 1, of the tool call that Calls[i] is or is part of.
func (r *Record) Number(i int) int {
	n := 0
	for _, call := range r.Calls[:i+1] {
		if !call.Inner {
			n++
		}
	}
	return n
}
