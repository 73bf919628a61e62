package tools

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// process is what a shell tool, or a poll of it, reports. Every framework words it differently.
// Its JSON form is one of those that [readProcess] reads.
type process struct {
	Output string `json:"output"`
	// Exit is nil while no exit code has been seen.
	Exit     *int64 `json:"exit_code,omitempty"`
	Status   string `json:"status,omitempty"`
	Session  string `json:"sessionId,omitempty"`
	TimedOut bool   `json:"timedOut,omitempty"`
}

const stillRunning = "running"

func readProcess(use Use) process {
	result, details := gjson.Parse(use.Result), gjson.Parse(use.Details)
	p := process{Output: result.String()}
	if details.IsObject() {
		p.readFields(details)
	} else if holdsOutput(result) {
		p.Output = ""
		p.readFields(result)
	}
	if p.Exit == nil && p.Status == "" {
		p.readWords()
	}
	p.removeFrame()
	return p
}

// holdsOutput tells a framework's report on a process from JSON that the process printed.
func holdsOutput(result gjson.Result) bool {
	return slices.ContainsFunc([]string{"output", "stdout", "aggregated"}, func(key string) bool { return within(result, key).Exists() })
}

var exitFields = Paths{"result.exitCode", "result.exit_code", "result.metadata.exit_code", "result.returncode", "result.exit"}

func (p *process) readFields(report gjson.Result) {
	streams := report.Get("output").Str + report.Get("stdout").Str + report.Get("stderr").Str
	p.Output = cmp.Or(report.Get("aggregated").Str, p.Output, streams)
	p.Status, p.TimedOut = report.Get("status").Str, report.Get("timedOut").Bool()
	p.Session = strings.Clone(report.Get("sessionId").String())
	exit := facts{result: report}.first(exitFields)
	if exit.Type == gjson.Number {
		p.Exit = new(exit.Int())
	}
	if isFilled(report.Get("error")) {
		p.Status = "error"
	}
}

// afterHeader anchors a wording at the start of the output, below the lines that Codex puts first.
const afterHeader = `^(?:(?:Chunk ID|Wall time|Original token count): .*\n)*`

// Each wording is anchored, so that a command's own output is not taken for the framework's words.
var (
	runningWords = lazyRegexp(afterHeader +
		`(?:Process running with session ID|Command still running \(session|Command [^\n]*background[^\n]*?ID:) ([\w-]+)`)
	statusTags       = lazyRegexp(`^\s*(?:<[\w-]+>[^<]*</[\w-]+>\s*)*?<status>(\w+)</status>\s*(?:<exit_code>(-?\d+))?`)
	openingExitWords = lazyRegexp(afterHeader + `(?:Error: )?(?:Exit code:?|Process exited with code) (-?\d+)`)
	timeoutWords     = lazyRegexp(`(?m)^(?:error: )?command (?:timed out|was automatically cancelled)`)
	closingExitWords = lazyRegexp(`(?:Command|Process) exited with code (-?\d+)[.)]*\s*$`)
)

// readWords reads the state of a process from what a framework wrote before or after its output.
func (p *process) readWords() {
	const headLength, tailLength = 512, 64
	head := p.Output[:min(len(p.Output), headLength)]
	tail := p.Output[max(0, len(p.Output)-tailLength):]
	if parts := runningWords().FindStringSubmatch(head); parts != nil {
		p.Status, p.Session = stillRunning, strings.Clone(parts[1])
		return
	}
	if parts := statusTags().FindStringSubmatch(head); parts != nil {
		p.Status = parts[1]
		p.setExit(parts[2])
		return
	}
	if parts := openingExitWords().FindStringSubmatch(head); parts != nil {
		p.setExit(parts[1])
		return
	}
	if parts := closingExitWords().FindStringSubmatch(tail); parts != nil {
		p.setExit(parts[1])
	}
}

// These match the lines with which Codex, Gemini CLI and Qwen Code frame a command's output.
var (
	codexFrame = lazyRegexp(`^(?:(?:Chunk ID|Wall time|Original token count|Total output lines|Exit code): .*\n|Process .*\n)+Output:\n?`)
	// Qwen Code repeats the command, which may hold JSON of its own.
	frameStart = lazyRegexp(`(?s)^(?:<untrusted_context>\n)?(?:Command: .*?\nDirectory: [^\n]*\n)?(?:Output|Stdout): `)
	frameEnd   = lazyRegexp(`(?:\nError: \(none\))?(?:\nExit Code: (-?\d+|\(none\)))?` +
		`(?:\n(?:Signal|Background PIDs|Process Group PGID): .*)*(?:\n</untrusted_context>)?\s*$`)
)

// removeFrame leaves only what the command printed, and notes an exit code that stands after it.
func (p *process) removeFrame() {
	const tailLength = 256
	p.Output = p.Output[len(codexFrame().FindString(p.Output)):]
	start := frameStart().FindString(p.Output)
	if start == "" {
		return
	}
	p.Output = p.Output[len(start):]
	end := frameEnd().FindStringSubmatch(p.Output[max(0, len(p.Output)-tailLength):])
	p.Output = strings.TrimSuffix(p.Output, end[0])
	if p.Exit == nil {
		p.setExit(end[1])
	}
}

func (p *process) setExit(digits string) {
	if code, err := strconv.ParseInt(digits, 10, 64); err == nil {
		p.Exit = &code
	}
}

// exitCode is 0 if none was seen.
func (p process) exitCode() int64 {
	if p.Exit == nil {
		return 0
	}
	return *p.Exit
}

// outcome is that of the shell call as a whole.
func (p process) outcome(logged run.Outcome) run.Outcome {
	failed := p.failed(logged)
	switch {
	case p.Status == stillRunning, p.Status == "approval-pending", isLostResult(p.Output):
		return run.Pending
	case logged == run.Pending, logged == run.TimedOut:
		return logged
	case p.wasKilled(), (failed || p.Exit == nil) && timeoutWords().MatchString(opening(p.Output)):
		return run.TimedOut
	case failed:
		return run.Refused
	}
	return run.OK
}

func (p process) failed(logged run.Outcome) bool {
	if logged == run.Refused || p.exitCode() != 0 || p.Status == "failed" || p.Status == "error" {
		return true
	}
	onlyOutputTells := logged == "" && p.Exit == nil
	return onlyOutputTells && saysError(p.Output)
}

func (p process) wasKilled() bool {
	const byTimeout, bySIGKILL, bySIGTERM = 124, 137, 143
	exit := p.exitCode()
	return p.TimedOut || p.Status == "killed" || exit == byTimeout || exit == bySIGKILL || exit == bySIGTERM
}

// resumeShell adds what a poll saw to a running shell call. A poll that does not say how the process stands changes nothing.
func resumeShell(task, poll Use) Use {
	before, now := readProcess(task), readProcess(poll)
	if now.Exit == nil && (now.Status == "" || now.Status == "error") {
		return task
	}
	// Some polls repeat all the output so far, and others give only what is new.
	earlier := objectsIn(before.Output)
	if len(earlier) > 0 && !strings.Contains(now.Output, earlier[0].Raw) {
		now.Output = before.Output + "\n" + now.Output
	}
	now.Session = before.Session
	result, _ := json.Marshal(now) // it holds only strings and numbers
	task.Result, task.Details, task.Outcome = string(result), "", run.OK
	return task
}
