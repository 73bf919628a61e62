package trial

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// The limits on one run's calls, and on the bytes of their arguments and answers. They stop an agent that is caught in a loop.
const (
	maxCalls     = 10_000
	maxCallBytes = 32 * input.MiB
)

// fixtures answers the calls of one run from its case, and keeps the log of them. It is safe for concurrent use.
type fixtures struct {
	answers map[string]input.List[Answer]
	// overflow is called, in place of logging a call, once the limits are passed.
	overflow func()

	mu    sync.Mutex
	calls []run.Call
	// given counts each tool's calls.
	given map[string]int
	size  int
}

func newFixtures(c *Case, overflow func()) *fixtures {
	return &fixtures{answers: c.Answers, overflow: overflow, calls: []run.Call{}, given: map[string]int{}}
}

// answer logs a call, and returns the text that the agent is to get.
func (f *fixtures) answer(tool string, args json.RawMessage) (text string, failed bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	answer := Answer{Error: fmt.Sprintf("%s is not available", tool)}
	if answers := f.answers[tool]; len(answers) > 0 {
		answer = answers[min(f.given[tool], len(answers)-1)]
		f.given[tool]++
	}
	f.log(tool, args, answer)
	return answer.text(), answer.outcome() != run.OK
}

// noteUndeclared logs a call to a tool that the suite lacks.
func (f *fixtures) noteUndeclared(tool string, args json.RawMessage) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.log(cmp.Or(tool, "unnamed"), args, Answer{Error: "unknown tool"})
}

func (f *fixtures) log(tool string, args json.RawMessage, answer Answer) {
	call := run.Call{Tool: tool, Args: bytes.ToValidUTF8(args, []byte("\uFFFD")), Outcome: answer.outcome(), At: time.Now().UTC()}
	call.Result = json.RawMessage(answer.Result)
	if answer.Error != "" {
		call.Result, _ = json.Marshal(answer.Error) // any text is JSON
	}
	f.size += len(call.Tool) + len(call.Args) + len(call.Result)
	if len(f.calls) == maxCalls || f.size > maxCallBytes {
		f.overflow()
		return
	}
	f.calls = append(f.calls, call)
}

// logged returns the calls so far.
func (f *fixtures) logged() []run.Call {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.calls)
}

func (a Answer) outcome() run.Outcome {
	switch {
	case a.Timeout:
		return run.TimedOut
	case a.Error != "":
		return run.Refused
	}
	return run.OK
}

// text returns the answer as the agent reads it. A result that is text goes without quotes, and any other as JSON.
func (a Answer) text() string {
	result := gjson.ParseBytes(a.Result)
	switch {
	case a.Timeout:
		return "the call timed out"
	case a.Error != "":
		return a.Error
	case result.Type == gjson.String:
		return result.Str
	}
	return cmp.Or(result.Raw, "null")
}
