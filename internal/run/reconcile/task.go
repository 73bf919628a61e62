// Package reconcile sets what a run tried beside what was read back: which documents and messages
// it delivered, what each should hold, and what may still be on its way. It reads nothing itself,
// so the planning of the reads and the checks can both use it, and cannot disagree.
package reconcile

import (
	"cmp"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Task is what the user brought to say what was to be done, and what was.
type Task struct {
	// Criteria is never nil.
	Criteria *criteria.Criteria
	// Run and Draft may be nil.
	Run   *run.Record
	Draft *document.Document
	// Links are the links and paths that were given. With any, only what they name is judged.
	Links []string
	// Messenger is the provider that reads a chat when nothing says which does.
	Messenger string
	// Dialects holds, by provider, those of the platforms that write chats and messages in a way of their own.
	Dialects map[string]evidence.Dialect
}

// IsTold reports whether the user said what the task is. Otherwise the log does, and all that it tried must be confirmed.
func (t Task) IsTold() bool { return t.Criteria.Digest != "" || len(t.Links) > 0 || t.Draft != nil }

// Calls returns the run's calls, which are none without a run.
func (t Task) Calls() []run.Call {
	if t.Run == nil {
		return nil
	}
	return t.Run.Calls
}

// ClockSkew is how far the agent's clock and a service's may differ.
const ClockSkew = time.Minute

// Clock tells whether a call is recent enough to take effect yet.
type Clock struct {
	Now    time.Time
	Settle time.Duration
	// Undated is when a call without a time counts as made.
	Undated time.Time
}

// ClockAt returns the task's clock at a moment.
func (t Task) ClockAt(now time.Time) Clock {
	clock := Clock{Now: now, Settle: time.Duration(t.Criteria.Settle)}
	if t.Run != nil {
		clock.Undated = t.Run.Modified
	}
	return clock
}

// SettlesAt returns when all that the call can do has been done.
func (c Clock) SettlesAt(call run.Call) time.Time {
	return cmp.Or(call.At, c.Undated, c.Now).Add(c.Settle)
}

// IsRecent reports whether the call was made within the time to settle.
func (c Clock) IsRecent(call run.Call) bool { return c.Now.Before(c.SettlesAt(call)) }
