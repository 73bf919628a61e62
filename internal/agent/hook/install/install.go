// Package install adds the stop hook to an agent's settings. It only ever inserts text: every byte that was in the file stays.
package install

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2/maybe"
	"github.com/tailscale/hujson"
	"mvdan.cc/sh/v3/syntax"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

const (
	program = "acceptcheck"
	// timeout is when the agent gives up on the hook. It is well past the hook's own, so that a slow service still gets an answer.
	timeout     = 2 * time.Minute
	maxSettings = input.MiB
)

// Command returns the command line by which an agent can run the hook.
// It has the program's bare name if that is on the PATH, so that the settings work on a colleague's machine too.
func Command() (line string, isOnPath bool, err error) {
	if _, err := exec.LookPath(program); err == nil {
		return program + " hook", true, nil
	}
	self, err := os.Executable()
	if err != nil {
		return "", false, err
	}
	quoted, err := syntax.Quote(filepath.ToSlash(self), syntax.LangBash)
	return quoted + " hook", false, err
}

// Install adds a command to the agent's stop hooks in the settings at path, and creates the file if there is none.
// It reports false, and writes nothing, if the hook is there already. After an error the file is as it was.
func (a Agent) Install(path, command string) (added bool, err error) {
	target, text, err := readSettings(path)
	if err != nil {
		return false, err
	}
	s, err := parseSettings(path, text, a)
	if err != nil {
		return false, err
	}
	groups, err := s.list("hooks", a.event)
	if err != nil || holdsHook(groups, command) {
		return false, err
	}
	entry := hookEntry{Type: "command", Command: command, Timeout: int(timeout / a.timeoutUnit)}
	changed, err := s.withItem(hookGroup{Hooks: []hookEntry{entry}}, "hooks", a.event)
	if err != nil {
		return false, err
	}
	if err := write(target, changed); err != nil {
		return false, &input.Error{File: path, Cause: phrase.Of("cannot be written: %s", input.FileError(path, err).Cause)}
	}
	return true, nil
}

// hookGroup and hookEntry have the shape that all the agents share.
type hookGroup struct {
	Hooks []hookEntry `json:"hooks"`
}

type hookEntry struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int    `json:"timeout"`
}

// readSettings returns the file that a path leads to, and its bytes. A symbolic link is followed, so that it stays a link.
func readSettings(path string) (target string, text []byte, err error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return path, nil, nil
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil, &input.Error{
			File:   path,
			Cause:  phrase.Of("it is a link to a file that does not exist"),
			Remedy: phrase.Of("mend or remove the link"),
		}
	case err != nil:
		return "", nil, input.FileError(path, err)
	case !info.Mode().IsRegular():
		return "", nil, &input.Error{File: path, Cause: phrase.Of("it is not a regular file"), Remedy: phrase.Of("move it out of the way")}
	case info.Size() > maxSettings:
		return "", nil, input.TooLarge(path, maxSettings)
	}
	if text, err = os.ReadFile(path); err != nil {
		return "", nil, input.FileError(path, err)
	}
	target, err = filepath.EvalSymlinks(path)
	return target, text, err
}

// write replaces a file in one step. One that exists keeps its mode.
func write(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return maybe.WriteFile(path, text, 0o644)
}

// holdsHook reports whether an event's groups of hooks run acceptcheck's, be it from another folder or with flags.
func holdsHook(groups *hujson.Value, command string) bool {
	if groups == nil {
		return false
	}
	for value := range groups.All() {
		found := member(value, "command")
		if found == nil {
			continue
		}
		line, _ := found.Value.(hujson.Literal)
		if line.String() == command || runsHook(line.String()) {
			return true
		}
	}
	return false
}

func runsHook(line string) bool {
	words := strings.Fields(strings.NewReplacer(`\`, "/", `"`, " ", "'", " ").Replace(line))
	at := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(path.Base(word), program) })
	return at >= 0 && slices.Contains(words[at:], "hook")
}
