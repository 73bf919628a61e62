package recorder

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// SetStart notes when the run began, in a log that states it.
func (r *Recorder) SetStart(at time.Time) { r.record.StartedAt = at }

// SplitAt divides all the steps into requests, by the times at which those began, oldest first.
// It is for a log that is out of order, where that is not known until its end.
func (r *Recorder) SplitAt(starts []time.Time) {
	r.describeAll()
	for _, s := range r.steps {
		justAfter := s.at.Add(time.Nanosecond)
		begun, _ := slices.BinarySearchFunc(starts, justAfter, time.Time.Compare)
		s.request = max(begun-1, 0)
	}
	if r.part.LastRequest && len(starts) > 0 {
		r.request, r.record.StartedAt = len(starts)-1, starts[len(starts)-1]
		r.steps = slices.DeleteFunc(r.steps, func(s *step) bool { return !r.keeps(s) })
	}
}

// EndWith notes that the agent ended its turn with this reply, whether or not the log gets that far. The reply may be empty.
func (r *Recorder) EndWith(reply string) { r.statedReply = &reply }

// addStatedReply ends the run. A log that has the reply already may know better why the agent stopped.
func (r *Recorder) addStatedReply(reply string) {
	if unlogged := r.unloggedPartOf(reply); unlogged != "" {
		r.Say(unlogged)
		r.Stop(run.Completed)
	}
	r.NotAtWork()
}

// unloggedPartOf returns what the log lacks of a closing reply, which may begin with what the agent said earlier.
func (r *Recorder) unloggedPartOf(reply string) string {
	reply = strings.TrimSpace(reply)
	last := r.lastSaid()
	isUpToDate := last != nil && last == r.steps[len(r.steps)-1] && !r.atWork
	if isUpToDate && endsWithLines(reply, strings.TrimSpace(last.text)) {
		return ""
	}
	for _, s := range r.steps {
		rest, isRepeated := strings.CutPrefix(reply, strings.TrimSpace(s.text)+"\n")
		if isRepeated {
			reply = strings.TrimSpace(rest)
		}
	}
	return reply
}

func endsWithLines(text, lines string) bool {
	return text == lines || strings.HasSuffix(text, "\n"+lines)
}

// Close returns the record. A call that has no result by now stays pending.
func (r *Recorder) Close() (*run.Record, error) {
	r.describeAll()
	if r.outOfOrder {
		slices.SortStableFunc(r.steps, func(a, b *step) int { return a.at.Compare(b.at) })
	}
	if r.statedReply != nil {
		r.addStatedReply(*r.statedReply)
	}
	if r.atWork && r.record.Stop == run.Completed {
		r.Stop(run.Cancelled)
	}
	r.settleUndatedGap(true)
	r.applySince()
	if r.err != nil {
		return nil, r.err
	}

	record := r.record // a copy lets the recorder's memory go
	r.addSteps(&record)
	return &record, nil
}

// addSteps gives a record its calls, its turns and its reply.
func (r *Recorder) addSteps(record *run.Record) {
	record.Calls = make([]run.Call, 0, r.spent.calls)
	reply, firstRequest := r.lastSaid(), r.firstRequest()
	for _, s := range r.steps {
		request := s.request - firstRequest
		switch {
		case s == reply:
			record.Reply, record.ReplyRequest = s.text, request
		case s.text != "":
			record.Turns = append(record.Turns, run.Turn{Text: s.text, After: len(record.Calls), Request: request})
		}
		for _, call := range s.calls {
			call.Request = cmp.Or(call.Request, request) // a native call states its own
			record.Calls = append(record.Calls, call)
		}
	}
}

// firstRequest returns the request that the record numbers 0: the first in the wanted part of the log.
func (r *Recorder) firstRequest() int {
	if r.part == (Part{}) || len(r.steps) == 0 {
		return 0
	}
	return slices.MinFunc(r.steps, func(a, b *step) int { return a.request - b.request }).request
}

// applySince makes the run start no earlier than the wanted part, and refuses a log that has no times to go by.
func (r *Recorder) applySince() {
	if !r.record.StartedAt.Before(r.part.Since) {
		return
	}
	if r.now.IsZero() && r.spent.calls > 0 {
		r.Fail(&input.Error{
			Cause:  phrase.Of("the calls in this log have no times, so it cannot be narrowed to one"),
			Remedy: phrase.Of("use --since last-request, or leave --since out"),
		})
	}
	r.record.StartedAt = r.part.Since
}

// lastSaid returns the latest step in which the agent spoke, or nil.
func (r *Recorder) lastSaid() *step {
	for _, s := range slices.Backward(r.steps) {
		if s.text != "" {
			return s
		}
	}
	return nil
}
