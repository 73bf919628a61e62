package recorder

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

// Describe returns what the catalogue makes of a call, without recording it.
func (r *Recorder) Describe(use tools.Use) tools.Reading { return r.catalogue().Describe(use) }

// AddDescribed notes a call that needs no description, followed by its further effects.
// It is for a log that states each call in full.
func (r *Recorder) AddDescribed(calls []run.Call) {
	r.sawCall = true
	first := &calls[0]
	r.checkEncoding(string(first.Args) + first.Content)
	if first.ArgLinks == nil {
		first.ArgLinks = linksIn(string(first.Args))
	}
	if first.ResultLinks == nil {
		first.ResultLinks = linksIn(string(first.Result))
	}
	if s := r.addStep(); r.keeps(s) {
		r.store(s, calls)
	}
}

// withValues adds what the catalogue leaves out of its description: the time, the arguments, the result and their links.
func withValues(reading tools.Reading, use tools.Use, at time.Time) []run.Call {
	result := use.Structured()
	if reading.Shell {
		result = cmp.Or(use.Result, use.Details) // the output says more than the exit code
	}
	first := &reading.Calls[0]
	first.Args, first.ArgLinks = Value(use.Args), linksIn(use.Args)
	first.Result, first.ResultLinks = Value(result), linksIn(use.Result, use.Details)
	for i := range reading.Calls {
		reading.Calls[i].At = at
	}
	return reading.Calls
}

// Value returns a copy of a JSON text as a record holds it. Null counts as no value.
func Value(text string) json.RawMessage {
	if text == "" || text == "null" {
		return nil
	}
	return json.RawMessage(text)
}

// store makes the calls those of the step, in place of an earlier description.
func (r *Recorder) store(s *step, calls []run.Call) {
	keepWhatWasSent(calls, s.calls)
	r.spent.calls += len(calls) - len(s.calls)
	before := s.size()
	s.calls = calls
	r.trim(s)
	r.spend(s.size() - before)
}

// keepWhatWasSent carries bodies over from a call's earlier description. By the time that a background task ends,
// the file that it sent may have been written again.
func keepWhatWasSent(calls, earlier []run.Call) {
	for i := range min(len(calls), len(earlier)) {
		now, was := &calls[i], earlier[i]
		isSameAction := now.Changes() && now.Effect == was.Effect
		if isSameAction && was.Content != "" && !was.Lossy {
			now.Content, now.Lossy = was.Content, false
		}
	}
}
