package trial

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// URLVariable is the environment variable in which an agent finds its tools.
const URLVariable = "ACCEPTCHECK_MCP_URL"

// placeholders lists the names that may stand in an agent's arguments.
var placeholders = []string{"prompt", "mcp_url", "mcp_config"}

// gracePeriod is how long an agent has to end once it is told to, and how long its children may then hold its output open.
const gracePeriod = 500 * time.Millisecond

// The reasons, besides its timeout, for which a run is cut short.
var (
	errTooManyCalls  = errors.New("too many calls")
	errTooMuchOutput = errors.New("too much output")
)

// play starts the agent for a run, and returns what it did. It notes in the run how that ended. An error is a fault in the set-up.
func (r *Runner) play(ctx context.Context, s *Suite, this *Run) (*run.Record, error) {
	c := this.Case
	ctx, cancel := context.WithTimeout(ctx, time.Duration(s.Timeout))
	defer cancel()
	ctx, cutShort := context.WithCancelCause(ctx)
	defer cutShort(nil)

	f := newFixtures(c, func() { cutShort(errTooManyCalls) })
	tools, err := serve(s.Tools, f)
	if err != nil {
		return nil, err
	}
	defer tools.close()
	config, err := writeMCPConfig(tools.url)
	if err != nil {
		return nil, err
	}
	defer os.Remove(config)

	stdout, stderr := &head{limit: maxOutput, overflow: func() { cutShort(errTooMuchOutput) }}, new(tail)
	command := r.command(ctx, s, map[string]string{"prompt": c.Prompt, "mcp_url": tools.url, "mcp_config": config})
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(c.Prompt), stdout, stderr
	record := &run.Record{Version: 1, Complete: true, StartedAt: time.Now().UTC(), UserLinks: link.Find(c.Prompt)}
	if err := command.Start(); err != nil {
		return nil, fmt.Errorf("%s: the agent cannot be started: %w", s.Path, err)
	}
	exit := command.Wait()
	endProcesses(command.Process, URLVariable+"="+tools.url)

	record.Calls, record.Reply = f.logged(), strings.TrimSpace(stdout.String())
	record.Result = closingObject(record.Reply)
	this.MissedTools = len(s.Tools) > 0 && !tools.wasReached.Load()
	record.Stop, this.Ending = explainEnd(exit, context.Cause(ctx), s.Timeout, stderr.lastLine())
	return record, nil
}

// command returns the agent's command. Each argument stays one argument, whatever the values hold.
func (r *Runner) command(ctx context.Context, s *Suite, values map[string]string) *exec.Cmd {
	words := slices.Clone(s.Agent)
	for i, word := range words {
		words[i] = criteria.FillIn(word, values)
	}
	if words[0] == "acceptcheck" && r.Self != "" {
		words[0] = r.Self
	}
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Dir, command.WaitDelay = filepath.Dir(s.Path), gracePeriod
	folder, _ := filepath.Abs(command.Dir) // without a working folder, the agent cannot start either
	command.Env = slices.Concat(r.Environment, []string{"PWD=" + folder, URLVariable + "=" + values["mcp_url"]})
	setApart(command)
	return command
}

// writeMCPConfig writes a file that names the server, in the form that Claude Code and others read. It returns its path.
func writeMCPConfig(url string) (string, error) {
	type entry struct {
		Type string `json:"type"`
		URL  string `json:"url"`
	}
	file, err := os.CreateTemp("", "acceptcheck-mcp-*.json")
	if err != nil {
		return "", err
	}
	config := map[string]map[string]entry{"mcpServers": {serverName: {Type: "http", URL: url}}}
	return file.Name(), errors.Join(json.NewEncoder(file).Encode(config), file.Close())
}

// explainEnd says how a run ended. exit is what waiting for the agent returned, and cause why it was cut short, if it was.
func explainEnd(exit, cause error, timeout input.Duration, complaint string) (run.Stop, phrase.Phrase) {
	switch {
	case errors.Is(cause, errTooManyCalls):
		return run.Cancelled, phrase.Of("the agent passed the limit of %d calls or %d MiB", maxCalls, maxCallBytes/input.MiB)
	case errors.Is(cause, errTooMuchOutput):
		return run.Cancelled, phrase.Of("the agent printed more than the limit of %d MiB", maxOutput/input.MiB)
	case exit == nil, errors.Is(exit, exec.ErrWaitDelay): // the latter is a clean exit that left a child behind
		return run.Completed, phrase.Phrase{}
	case cause != nil:
		return run.Cancelled, phrase.Of("the agent was still running after %s", timeout.String())
	case complaint == "":
		return run.Crashed, phrase.Of("the agent failed (%s)", exit.Error())
	}
	const complaintLength = 200
	return run.Crashed, phrase.Of("the agent failed (%s): %s", exit.Error(), phrase.Excerpt(complaint, complaintLength))
}
