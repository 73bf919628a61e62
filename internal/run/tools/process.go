package tools

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// process is what a shell tool, or a poll of it, reports. Every framework words it differently.
type process struct {
	Output string `json:"output"`
	// Exit is nil while no exit code has been seen.
	Exit     *int64 `json:"exit_code,omitempty"`
	Status   string `json:"status,omitempty"`
	Session  string `json:"sessionId,omitempty"`
	TimedOut bool   `json:"timedOut,omitempty"`
}

const stillRunning = "running"

// Each pattern is anchored, so that a command's own output is not taken for the framework's words.
var wordings = sync.OnceValue(func() (w struct{ exit, lastExit, session, tags *regexp.Regexp }) {
	const codexHeader = `^(?:(?:Chunk ID|Wall time|Original token count): .*\n)*`
	w.exit = regexp.MustCompile(codexHeader + `(?:Error: )?(?:Exit code:?|Process exited with code) (-?\d+)`)
	w.lastExit = regexp.MustCompile(`(?:Command|Process) exited with code (-?\d+)[.)]*\s*$`)
	w.session = regexp.MustCompile(codexHeader + `(?:Process running with session ID|Command still running \(session|Command [^\n]*background[^\n]*?ID:) ([\w-]+)`)
	w.tags = regexp.MustCompile(`^\s*(?:<[\w-]+>[^<]*</[\w-]+>\s*)*?<status>(\w+)</status>\s*(?:<exit_code>(-?\d+))?`)
	return w
})

func readProcess(use Use) process {
	var p process
	result := gjson.Parse(use.Result)
	p.Output = result.String()
	wrapper := gjson.Parse(use.Details)
	if result.IsObject() && !wrapper.IsObject() && (result.Get("output").Exists() || result.Get("stdout").Exists() || result.Get("aggregated").Exists()) {
		wrapper, p.Output = result, ""
	}
	if wrapper.IsObject() {
		f := facts{result: wrapper}
		p.Output = cmp.Or(wrapper.Get("aggregated").Str, p.Output, wrapper.Get("output").Str+wrapper.Get("stdout").Str+wrapper.Get("stderr").Str)
		p.Status, p.Session, p.TimedOut = wrapper.Get("status").Str, f.name(Paths{"result.sessionId"}), wrapper.Get("timedOut").Bool()
		if exit := f.first(Paths{"result.exitCode", "result.exit_code", "result.metadata.exit_code", "result.returncode"}); exit.Type == gjson.Number {
			p.Exit = new(exit.Int())
		}
		if filled(wrapper.Get("error")) {
			p.Status = "error"
		}
	}
	if p.Exit == nil && p.Status == "" {
		p.readWords()
	}
	return p
}

func (p *process) readWords() {
	const reach = 512
	head, tail := p.Output[:min(len(p.Output), reach)], p.Output[max(0, len(p.Output)-64):]
	exit := ""
	if parts := wordings().session.FindStringSubmatch(head); parts != nil {
		p.Status, p.Session = stillRunning, strings.Clone(parts[1])
	} else if parts := wordings().tags.FindStringSubmatch(head); parts != nil {
		p.Status, exit = parts[1], parts[2]
	} else if parts := wordings().exit.FindStringSubmatch(head); parts != nil {
		exit = parts[1]
	} else if parts := wordings().lastExit.FindStringSubmatch(tail); parts != nil {
		exit = parts[1]
	}
	if code, err := strconv.ParseInt(exit, 10, 64); err == nil {
		p.Exit = &code
	}
}

// outcome is that of the shell call as a whole.
func (p process) outcome(logged run.Outcome) run.Outcome {
	const byTimeout, byKill, byTerm = 124, 137, 143
	var exit int64
	if p.Exit != nil {
		exit = *p.Exit
	}
	start := opening(p.Output)
	failed := logged == run.Refused || exit != 0 || p.Status == "failed" || p.Status == "error" || logged == "" && p.Exit == nil && saysError(p.Output)
	switch {
	case p.Status == stillRunning, p.Status == "approval-pending", start == "aborted", hasAnyPrefix(start, lostResults):
		return run.Pending
	case logged == run.Pending, logged == run.TimedOut:
		return logged
	case p.TimedOut, p.Status == "killed", exit == byTimeout, exit == byKill, exit == byTerm, failed && strings.Contains(start, "command timed out"):
		return run.TimedOut
	case failed:
		return run.Refused
	}
	return run.OK
}

// resumeShell adds what a poll saw to a running shell call. A poll that does not say how the process stands changes nothing.
func resumeShell(task, poll Use) Use {
	before, now := readProcess(task), readProcess(poll)
	if now.Exit == nil && (now.Status == "" || now.Status == "error") {
		return task
	}
	// Some polls repeat all the output so far, and others give only what is new.
	if objects := objectsIn(before.Output); len(objects) > 0 && !strings.Contains(now.Output, objects[0].Raw) {
		now.Output = before.Output + "\n" + now.Output
	}
	now.Session = before.Session
	result, _ := json.Marshal(now) // plain strings and numbers
	task.Result, task.Details, task.Outcome = string(result), "", run.OK
	return task
}
