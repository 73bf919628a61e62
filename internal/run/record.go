// Package run describes what an agent did: its tool calls, how it stopped, and what it said.
// Every log format is read into a [Record].
package run

import (
	"encoding/json"
	"slices"
	"time"
)

// Record is one run of an agent. Its JSON form is the native run record.
//
// A record holds only what the log says. It tells where to look and what was tried,
// and is never taken as proof that something exists.
type Record struct {
	Version        int       `json:"version"`
	Intent         string    `json:"intent,omitempty"`
	CriteriaDigest string    `json:"criteria_digest,omitempty"`
	StartedAt      time.Time `json:"started_at,omitzero"`
	Stop           Stop      `json:"stop"`
	// Complete is false when the log may lack calls. A log with gaps is never complete.
	// Others are incomplete by nature, such as one whose sub-agent logged elsewhere.
	Complete bool `json:"complete"`
	// Gaps lists the first few places where the log is damaged.
	Gaps  []Gap  `json:"gaps,omitempty"`
	Calls []Call `json:"calls"`
	// Turns holds what the agent told the user before its closing reply, oldest first.
	Turns []Turn `json:"turns,omitempty"`
	// Reply is what the agent last told the user.
	Reply string `json:"reply,omitempty"`
	// ReplyRequest is the request that the reply answers. See [Call.Request].
	ReplyRequest int `json:"reply_request,omitempty"`
	// Result is the agent's structured answer.
	Result json.RawMessage `json:"result,omitempty"`
	// UserLinks are the addresses that the run was given: those in the user's own messages and,
	// where only the last request is kept, those of the documents that the agent recalls from earlier ones.
	UserLinks []string `json:"user_links,omitempty"`

	// Format names the log's format, Digest its bytes, and Modified when it was last written.
	Format   string    `json:"-"`
	Digest   string    `json:"-"`
	Modified time.Time `json:"-"`
	// Path is the log's absolute path. It is empty for a log that came from a stream.
	Path string `json:"-"`
	// RequestID tells the user's last request from others, and stays the same while the log grows.
	// It is empty for a log that shows no request.
	RequestID string `json:"-"`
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

// Turn is something that the agent told the user in the course of a run.
type Turn struct {
	Text string `json:"text"`
	// After is how many entries of [Record.Calls] came before it.
	After int `json:"after"`
	// Request is the request that it answers. See [Call.Request].
	Request int `json:"request,omitempty"`
}

// Gap is a place where the log is damaged, so that a call or its result may be hidden.
type Gap struct {
	Kind GapKind `json:"kind"`
	// Line is the line of the log, or the row of its database, from 1. It is 0 if that is not known.
	Line int `json:"line,omitempty"`
}

// GapKind is a kind of damage.
type GapKind string

// The kinds of gap.
const (
	// BrokenOff is a log that ends in the middle of a call or of its result.
	BrokenOff GapKind = "broken_off"
	// TornLine is a line before the end that cannot be read.
	TornLine GapKind = "torn_line"
	// OrphanResult is a result whose call is not in the log.
	OrphanResult GapKind = "result_without_call"
	// PackedRow is a stored row that cannot be unpacked.
	PackedRow GapKind = "packed_row"
	// HiddenCalls is a wrapper that made calls which the log does not show.
	HiddenCalls GapKind = "hidden_calls"
)

// StoppedEarly reports whether the run ended before the agent was done. It is false for a nil record.
func (r *Record) StoppedEarly() bool {
	return r != nil && (r.Stop != Completed || r.BreaksOff())
}

// BreaksOff reports whether the log ends in the middle of a call.
func (r *Record) BreaksOff() bool {
	return slices.ContainsFunc(r.Gaps, func(gap Gap) bool { return gap.Kind == BrokenOff })
}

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

// Ended returns when the last call was made, or the zero time if the log does not say.
func (r *Record) Ended() (ended time.Time) {
	if r == nil {
		return ended
	}
	for _, call := range r.Calls {
		if call.At.After(ended) {
			ended = call.At
		}
	}
	return ended
}
