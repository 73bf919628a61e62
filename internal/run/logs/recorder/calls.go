package recorder

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

// call is a call that the recorder still needs as the log gave it.
type call struct {
	*step
	use tools.Use
	// open says that its result has not come yet, and queued that the catalogue has not seen it yet.
	open, queued bool
	// afterGap says that a gap lies before it, in which files may have changed unseen.
	afterGap bool
	// task names the background task that it left running.
	task string
	// newsOf is set if this is no call at all, but the framework's notice about that task.
	newsOf string
}

// waitingCalls holds the calls that are not finished with.
type waitingCalls struct {
	// queue holds the calls that have not been described. The catalogue follows what earlier calls did,
	// such as the files that they wrote, so a call waits here until those before it have their results.
	queue []*call
	// open holds the calls that await a result, by id. Ids may repeat.
	open map[string][]*call
	// running holds the calls that await news of a background task, by task.
	running map[string]*call
	// size is how many bytes of the log they all hold.
	size int
}

func newWaitingCalls() waitingCalls {
	return waitingCalls{open: map[string][]*call{}, running: map[string]*call{}}
}

// hold gives a call its own copy of a use, in place of the one that it had.
func (w *waitingCalls) hold(c *call, use tools.Use) {
	sizeOf := func(use tools.Use) int { return len(use.Args) + len(use.Result) + len(use.Details) }
	w.size += sizeOf(use) - sizeOf(c.use)
	use.Tool, use.Args = strings.Clone(use.Tool), strings.Clone(use.Args)
	use.Result, use.Details = strings.Clone(use.Result), strings.Clone(use.Details)
	c.use = use
}

// Begin notes a call whose result is still to come. Its arguments are JSON, or empty.
func (r *Recorder) Begin(id, tool, args string) {
	r.sawCall = true
	c := &call{step: r.addStep(), open: true}
	id = strings.Clone(id)
	r.waiting.open[id] = append(r.waiting.open[id], c)
	r.enqueue(c, tools.Use{Tool: tool, Args: args, Outcome: run.Pending})
}

// OpenTool returns the tool of the latest call of that id, if that call awaits its result.
func (r *Recorder) OpenTool(id string) (tool string, isOpen bool) {
	calls := r.waiting.open[id]
	if len(calls) == 0 {
		return "", false
	}
	return calls[len(calls)-1].use.Tool, true
}

// IsOpen reports whether a call of that id awaits its result.
func (r *Recorder) IsOpen(id string) bool { return len(r.waiting.open[id]) > 0 }

// AwaitsResult reports whether any call does.
func (r *Recorder) AwaitsResult() bool { return len(r.waiting.open) > 0 }

// OpenIDs returns the ids of the calls that await their results, in no order.
func (r *Recorder) OpenIDs() iter.Seq[string] { return maps.Keys(r.waiting.open) }

// End gives a result to the latest open call of that id. If the answer names a tool or arguments, they correct the call's.
func (r *Recorder) End(id string, answer tools.Use) {
	calls := r.waiting.open[id]
	if len(calls) == 0 {
		r.Gap(run.OrphanResult)
		return
	}
	c := calls[len(calls)-1]
	delete(r.waiting.open, id)
	if len(calls) > 1 {
		r.waiting.open[strings.Clone(id)] = calls[:len(calls)-1]
	}
	c.open = false
	answer.Tool, answer.Args = cmp.Or(answer.Tool, c.use.Tool), cmp.Or(answer.Args, c.use.Args)
	answer.Dir = c.use.Dir
	r.waiting.hold(c, answer)
	if !c.queued {
		r.describe(c) // it was described without its result, to make room
	}
	r.describeReady()
}

// Add notes a call together with its result.
func (r *Recorder) Add(use tools.Use) {
	r.sawCall = true
	r.enqueue(&call{step: r.addStep()}, use)
}

// SawCall reports whether any call has been noted.
func (r *Recorder) SawCall() bool { return r.sawCall }

// Notify notes the framework's own notice of how a background task stands.
func (r *Recorder) Notify(task string, news tools.Use) {
	if task != "" {
		r.enqueue(&call{step: &step{at: r.now}, newsOf: strings.Clone(task)}, news)
	}
}

func (r *Recorder) enqueue(c *call, use tools.Use) {
	r.checkEncoding(use.Args)
	c.queued, c.afterGap, r.afterGap = true, r.afterGap, false
	use.Dir = r.folder
	r.waiting.hold(c, use)
	r.waiting.queue = append(r.waiting.queue, c)
	r.describeReady()
}

// describeReady describes the calls whose turn has come.
func (r *Recorder) describeReady() {
	for !r.outOfOrder && len(r.waiting.queue) > 0 && !r.waiting.queue[0].open {
		r.describeNext()
	}
	if r.waiting.size <= maxWaitingSize && len(r.waiting.queue) <= maxCalls {
		return
	}
	r.describeAll()
	// What remains are calls that were never answered. If a result still comes, it has lost its call.
	if r.waiting.size > maxWaitingSize/2 {
		r.waiting = newWaitingCalls()
	}
}

// describeAll describes the queued calls as they stand.
func (r *Recorder) describeAll() {
	if r.outOfOrder {
		slices.SortStableFunc(r.waiting.queue, func(a, b *call) int { return a.at.Compare(b.at) })
	}
	for len(r.waiting.queue) > 0 {
		r.describeNext()
	}
}

func (r *Recorder) describeNext() {
	c := r.waiting.queue[0]
	r.waiting.queue[0] = nil
	r.waiting.queue = r.waiting.queue[1:]
	c.queued = false
	if c.afterGap {
		r.catalogue().Forget()
	}
	if c.newsOf == "" {
		r.describe(c)
		return
	}
	r.passOn(c.newsOf, c.use)
	r.waiting.hold(c, tools.Use{})
}

// describe has the catalogue describe a call, and stores the description. A call outside the wanted part of the log
// is described too, since it may have written a file that a later call sends.
func (r *Recorder) describe(c *call) {
	use := c.use
	use.Tool = cmp.Or(use.Tool, "unnamed")
	reading := r.catalogue().Describe(use)
	if r.keeps(c.step) {
		r.store(c.step, withValues(reading, use, c.at))
	}

	// Later news of a task need not repeat its name.
	stillRuns := c.task != "" && reading.Calls[0].Running
	if reading.Task != "" || stillRuns {
		c.task = cmp.Or(reading.Task, c.task)
		r.waiting.running[c.task] = c
	} else if !c.open {
		r.waiting.hold(c, tools.Use{})
	}
	r.passOn(reading.Polls, use)
}

// passOn gives news of a task to the call that started it.
func (r *Recorder) passOn(task string, news tools.Use) {
	c := r.waiting.running[task]
	if c == nil {
		return
	}
	delete(r.waiting.running, task)
	r.waiting.hold(c, r.catalogue().Resume(c.use, news))
	r.describe(c)
}
