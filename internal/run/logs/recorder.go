package logs

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

// recorder builds a record from what a reader finds, in the log's order.
type recorder struct {
	record    run.Record
	catalogue *tools.Catalogue
	opts      Options
	err       error

	// now is the time of the latest entry that had one.
	now time.Time
	// open holds the calls that await a result, by id, and running those that await a poll, by task.
	open    map[string][]*openCall
	running map[string]*openCall
	held    int
	// inner holds the further effects of each call, by its index.
	inner map[int][]run.Call
	// request counts the times that the record has begun again.
	request int
	budget
	userLinks map[string]bool

	// repairedLine is the line of the current entry, if invalid bytes in it were replaced.
	repairedLine int
	// sawStart says that the log shows how the agent's work began.
	sawStart bool

	lacksCalls bool
	// unordered says that calls did not come oldest first.
	unordered bool
	// unfinished says that the agent was still at work at the latest entry.
	unfinished bool
}

// openCall is a call whose outcome may still change.
type openCall struct {
	use tools.Use
	at  time.Time
	// index is its place among the calls of that request.
	index, request int
}

// The places of a call that has none in the record.
const (
	outside  = -1 // before the part that counts
	overflow = -2 // after the record was full
)

func newRecorder(catalogue *tools.Catalogue, opts Options) *recorder {
	return &recorder{
		record:    run.Record{Version: 1, Stop: run.Completed, Calls: []run.Call{}},
		catalogue: catalogue, opts: opts,
		open: map[string][]*openCall{}, running: map[string]*openCall{}, inner: map[int][]run.Call{}, userLinks: map[string]bool{},
	}
}

// tick notes the time of an entry, if it has one.
func (r *recorder) tick(at time.Time) {
	if at.IsZero() {
		return
	}
	if r.now = at; r.counts() && (r.record.StartedAt.IsZero() || at.Before(r.record.StartedAt) && r.request == 0) {
		r.record.StartedAt = at
	}
}

// counts reports whether the latest entry lies in the part of the log that was asked for.
func (r *recorder) counts() bool { return r.now.IsZero() || !r.now.Before(r.opts.Since) }

// ask notes a message from the user, which begins a request.
func (r *recorder) ask(text string) {
	r.sawStart = true
	r.checkEncoding(text)
	r.hear(text)
	r.record.Stop, r.record.Result, r.unfinished = run.Completed, nil, false
	if r.opts.LastRequest {
		r.lacksCalls = false
		clear(r.record.Calls)
		clear(r.inner)
		r.record.Calls, r.record.Reply, r.record.StartedAt, r.budget = r.record.Calls[:0], "", time.Time{}, budget{}
		r.request++
		r.tick(r.now)
	}
}

// hear notes the links in the user's words.
func (r *recorder) hear(text string) {
	for _, address := range appendLinks(nil, text) {
		if !r.userLinks[address] && len(r.userLinks) < maxUserLinks {
			r.userLinks[address] = true
			r.record.UserLinks = append(r.record.UserLinks, address)
		}
	}
}

// say notes what the agent told the user.
func (r *recorder) say(text string) {
	r.checkEncoding(text)
	if strings.TrimSpace(text) != "" && r.counts() {
		r.record.Reply = strings.Clone(text)
	}
}

// stop notes why the agent last stopped.
func (r *recorder) stop(reason run.Stop) {
	if r.unfinished = false; r.counts() {
		r.record.Stop = cmp.Or(reason, run.Completed)
	}
}

// begin notes a call whose result is still to come.
func (r *recorder) begin(id, tool, args string) {
	r.checkEncoding(args)
	if r.held += len(args); r.held > maxHeld {
		r.giveUpWaiting()
	}
	call := r.place()
	call.use = tools.Use{Tool: strings.Clone(tool), Args: strings.Clone(args), Outcome: run.Pending}
	id = strings.Clone(id)
	r.open[id] = append(r.open[id], call)
}

// end gives a result to the nearest open call of that id. One with no call shows that the log lacks some.
func (r *recorder) end(id string, answer tools.Use) {
	waiting := r.open[id]
	if len(waiting) == 0 {
		r.lacksCalls = r.lacksCalls || r.counts()
		return
	}
	call := waiting[len(waiting)-1]
	if len(waiting) == 1 {
		delete(r.open, id)
	} else {
		r.open[strings.Clone(id)] = waiting[:len(waiting)-1]
	}
	r.held -= len(call.use.Args)
	answer.Tool, answer.Args = call.use.Tool, call.use.Args
	call.use = answer
	r.settle(call)
}

// add notes a call together with its result.
func (r *recorder) add(use tools.Use) {
	call := r.place()
	call.use = use
	r.settle(call)
}

// place keeps the next place in the record for a call.
func (r *recorder) place() *openCall {
	call := &openCall{at: r.now, request: r.request, index: len(r.record.Calls)}
	switch {
	case !r.counts():
		call.index = outside
	case call.index >= fullRecord:
		call.index = overflow
	default:
		r.record.Calls = appendCall(r.record.Calls, run.Call{})
	}
	return call
}

// settle describes a call as it now stands.
func (r *recorder) settle(call *openCall) {
	if call.index == outside || call.request != r.request {
		return
	}
	call.use.Tool = cmp.Or(call.use.Tool, "unnamed")
	reading := r.catalogue.Describe(call.use)
	first := &reading.Calls[0]
	first.ArgLinks, first.ResultLinks = linksIn(call.use.Args), linksIn(call.use.Result, call.use.Details)
	result := call.use.Structured()
	if reading.Shell {
		result = cmp.Or(call.use.Result, call.use.Details)
	}
	r.store(call, reading.Calls, call.use.Args, result)

	if reading.Task != "" && r.tasks+len(call.use.Args)+len(call.use.Result) <= maxHeld {
		r.tasks += len(call.use.Args) + len(call.use.Result)
		call.use.Result, call.use.Details = strings.Clone(call.use.Result), strings.Clone(call.use.Details)
		r.running[reading.Task] = call
	}
	r.poll(reading.Polls, call.use)
}

// poll passes news of a task to the call that started it.
func (r *recorder) poll(task string, news tools.Use) {
	call := r.running[task]
	if call == nil {
		return
	}
	delete(r.running, task)
	r.tasks -= len(call.use.Args) + len(call.use.Result)
	call.use = r.catalogue.Resume(call.use, news)
	r.settle(call)
	if call.index >= 0 && call.request == r.request && r.record.Calls[call.index].Running {
		r.running[strings.Clone(task)] = call // a poll need not repeat the task's id
	}
}

func (r *recorder) giveUpWaiting() {
	var calls []*openCall
	for _, waiting := range r.open {
		calls = append(calls, waiting...)
	}
	slices.SortFunc(calls, func(a, b *openCall) int { return a.index - b.index })
	for _, call := range calls {
		r.settle(call)
	}
	clear(r.open)
	r.held = 0
}

// close completes the record.
func (r *recorder) close() {
	r.giveUpWaiting()
	r.spliceInner()
	if r.unordered {
		slices.SortStableFunc(r.record.Calls, func(a, b run.Call) int { return a.At.Compare(b.At) })
	}
	if r.unfinished && r.record.Stop == run.Completed {
		r.stop(run.Cancelled)
	}
	if r.opts.Since.IsZero() {
		return
	}
	if r.now.IsZero() && r.record.StartedAt.Before(r.opts.Since) && len(r.record.Calls) > 0 && r.err == nil {
		r.err = &input.Error{Cause: "the calls in this log have no times, so it cannot be narrowed to one", Remedy: "use --since last-request, or leave --since out"}
	}
	if r.record.StartedAt.Before(r.opts.Since) {
		r.record.StartedAt = r.opts.Since
	}
}

// spliceInner moves each call's further effects in behind it, without a second copy of the calls.
func (r *recorder) spliceInner() {
	count, calls := len(r.record.Calls), r.record.Calls
	for _, more := range r.inner {
		calls = append(calls, more...)
	}
	end := len(calls)
	for i := count - 1; end > i+1; i-- {
		end -= 1 + len(r.inner[i])
		calls[end] = calls[i]
		copy(calls[end+1:], r.inner[i])
	}
	r.record.Calls = calls
	clear(r.inner)
}
