// Package recorder builds a [run.Record] from what a format's reader finds in a log.
package recorder

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

// Part says which part of a log is wanted. The zero value is all of it.
type Part struct {
	// Since leaves out what happened before it.
	Since time.Time
	// LastRequest leaves out what came before the user's last request.
	LastRequest bool
}

// Recorder is told what happened in a run, in the order of the log, and [Recorder.Close] returns the record.
//
// It knows no format. It pairs results with their calls, has the catalogue describe the calls, leaves out what is
// not in the wanted [Part], and keeps the record within a budget of memory. The strings that it is given may be parts of
// a large entry, so it copies those that it keeps.
type Recorder struct {
	catalogue func() *tools.Catalogue
	part      Part
	// record lacks its calls, turns and reply until Close makes them from steps.
	record run.Record
	steps  []*step
	err    error

	// line is that of the current entry, and repaired says that invalid bytes in it were replaced.
	line     int
	repaired bool
	// folder is where the agent works, if the log says.
	folder string
	// now is the time of the latest entry that had one.
	now time.Time
	// request is the number of the current request, from 0, and asked is how many the log has shown.
	request, asked int

	waiting   waitingCalls
	spent     spending
	userLinks map[string]bool
	// undatedGap is a gap that follows an entry before [Part.Since].
	undatedGap *run.Gap

	// sawStart says that the log shows how the agent's work began.
	sawStart bool
	// afterGap says that no call has been noted since the latest gap.
	afterGap bool
	// sawCall says that the log has a call, be it outside the wanted part.
	sawCall bool
	// atWork says that the agent had not finished at the latest entry.
	atWork bool
	// outOfOrder says that the log's entries are not in the order of time.
	outOfOrder bool
	// statedReply is the closing reply that [Recorder.EndWith] was given. It is nil if only the log says how the run ended.
	statedReply *string
}

// step is one thing that the agent did: it made a call, or it told the user something.
type step struct {
	at      time.Time
	request int
	// inTime says that the step is not earlier than [Part.Since].
	inTime bool
	// text is what the agent said.
	text string
	// calls are the call and its further effects, once the catalogue has described it.
	calls []run.Call
}

// New returns a recorder for one log. The function must always return the same catalogue.
// Making one takes longer than reading a short log, so it is not asked for before the first call.
func New(catalogue func() *tools.Catalogue, part Part) *Recorder {
	return &Recorder{
		catalogue: catalogue,
		part:      part,
		record:    run.Record{Version: 1, Stop: run.Completed, Complete: true},
		waiting:   newWaitingCalls(),
		userLinks: map[string]bool{},
	}
}

// Part returns the part of the log that is wanted.
func (r *Recorder) Part() Part { return r.part }

// Enter notes where the entry stands that is read next, and whether invalid bytes in it were replaced.
func (r *Recorder) Enter(line int, repaired bool) { r.line, r.repaired = line, repaired }

// Line returns the line of the current entry.
func (r *Recorder) Line() int { return r.line }

// Refuse gives up on the log, because of the current entry.
func (r *Recorder) Refuse(cause, remedy phrase.Phrase) {
	r.Fail(&input.Error{Line: r.line, Cause: cause, Remedy: remedy})
}

// Fail gives up on the log. The first reason stands.
func (r *Recorder) Fail(err error) { r.err = cmp.Or(r.err, err) }

// Err returns why the log was given up on, if it was.
func (r *Recorder) Err() error { return r.err }

// Tick notes the time of the current entry. The zero time changes nothing.
func (r *Recorder) Tick(at time.Time) {
	if at.IsZero() {
		return
	}
	r.now = at
	r.settleUndatedGap(r.InTime())
	if !r.InTime() {
		return
	}
	// A request starts when the user makes it, even if a sub-agent's entry bears an earlier time.
	startIsFixed := r.part.LastRequest && r.sawStart
	isEarlier := at.Before(r.record.StartedAt) && !startIsFixed
	if r.record.StartedAt.IsZero() || isEarlier {
		r.record.StartedAt = at
	}
}

// InTime reports whether the current entry is not earlier than [Part.Since].
func (r *Recorder) InTime() bool { return r.now.IsZero() || !r.now.Before(r.part.Since) }

// WorkIn notes the folder in which the next calls are made. An empty one changes nothing.
func (r *Recorder) WorkIn(folder string) {
	if folder != "" && folder != r.folder {
		r.folder = strings.Clone(folder)
	}
}

// OutOfOrder says that the log is not in the order of time, so that its steps have to be sorted.
func (r *Recorder) OutOfOrder() { r.outOfOrder = true }

// MayLackCalls says that the log is incomplete by nature, as when a sub-agent logs its calls elsewhere.
func (r *Recorder) MayLackCalls() {
	if r.InTime() {
		r.record.Complete = false
	}
}

// Start notes that the log shows the agent beginning its work, although it may not hold the request.
func (r *Recorder) Start() { r.sawStart = true }

// SawStart reports whether Start or Ask has been called.
func (r *Recorder) SawStart() bool { return r.sawStart }

// Ask notes a request from the user, which sets the agent to work.
func (r *Recorder) Ask(text string) {
	if r.sawStart || len(r.steps) > 0 {
		r.request++
	}
	r.asked++
	r.sawStart, r.atWork = true, true
	r.record.Stop, r.record.Result = run.Completed, nil
	if r.part.LastRequest {
		r.steps, r.spent = nil, spending{}
		r.record.Complete, r.record.Gaps, r.record.StartedAt = true, nil, time.Time{}
		r.Tick(r.now)
	}
	r.checkEncoding(text)
	r.Hear(text)
}

// Asked returns how many times Ask has been called.
func (r *Recorder) Asked() int { return r.asked }

// Hear notes the links in a text that comes from the user's side.
func (r *Recorder) Hear(text string) {
	const maxUserLinks = 10_000
	for _, address := range appendLinks(nil, text) {
		if !r.userLinks[address] && len(r.userLinks) < maxUserLinks {
			r.userLinks[address] = true
			r.record.UserLinks = append(r.record.UserLinks, address)
		}
	}
}

// Say notes what the agent told the user. The last such text is the reply.
func (r *Recorder) Say(text string) {
	if strings.TrimSpace(text) == "" || !r.InTime() {
		return
	}
	r.checkEncoding(text)
	r.addStep().text = strings.Clone(text)
	r.spend(len(text))
}

// SayAgain notes a closing reply that the log may have given already.
func (r *Recorder) SayAgain(text string) {
	if strings.TrimSpace(text) == "" {
		return
	}
	last := r.lastSaid()
	isRepeat := last != nil && last.request == r.request && strings.Contains(last.text, strings.TrimSpace(text))
	if !isRepeat {
		r.Say(text)
	}
}

// SetResult notes the agent's structured answer, which is JSON.
func (r *Recorder) SetResult(value string) { r.record.Result = json.RawMessage(value) }

// AtWork notes that the agent has more to do. If the log ends before the next Stop, the run was cancelled.
func (r *Recorder) AtWork() { r.atWork = true }

// NotAtWork takes AtWork back, and leaves the reason to stop as it is.
func (r *Recorder) NotAtWork() { r.atWork = false }

// SetStop notes why the run ended, in a log that states it for the run as a whole.
func (r *Recorder) SetStop(reason run.Stop) { r.record.Stop = reason }

// Stop notes why the agent stopped. The empty reason means that it completed its work.
func (r *Recorder) Stop(reason run.Stop) {
	r.atWork = false
	if r.InTime() {
		r.record.Stop = cmp.Or(reason, run.Completed)
	}
}

// addStep returns a new step, which is in the record if it is in time.
func (r *Recorder) addStep() *step {
	s := &step{at: r.now, request: r.request, inTime: r.InTime()}
	if s.inTime {
		r.steps = append(r.steps, s)
	}
	return s
}

// keeps reports whether a step is in the wanted part of the log.
func (r *Recorder) keeps(s *step) bool {
	isSuperseded := r.part.LastRequest && s.request != r.request
	return s.inTime && !isSuperseded
}
