// Package tools is the catalogue of tools. It says what a call did to the world,
// and sees the failures that hide inside a successful result.
//
// What is known of each tool is data: the files in the folder catalogue, and the user's own entries.
// The code only applies that data, and knows no platform.
package tools

import (
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/blocks"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/files"
)

// Catalogue describes the calls of one log, which it must be given in the log's order:
// it remembers the files that earlier calls wrote, and the blocks that they showed. It is not safe for concurrent use.
type Catalogue struct {
	*library
	// entries are the user's entries, and then the built-in ones.
	entries []*entry
	// endpoints are the entries that describe HTTP requests.
	endpoints []*entry
	// byName and byProgram keep the results of searching the entries.
	byName    map[callName]*named
	byProgram map[string][]*entry

	files files.Store
	// shellDir is where the last script left a shell that keeps its folder, or "".
	shellDir string
	blocks   blocks.Memory
	// places is the length of the places of all edits so far.
	places int
	// rowsSize is the size of the rows of all changes so far.
	rowsSize int
	// running holds the scripts that still run, by task, and runningSize the length of their arguments.
	running     map[string]followed
	runningSize int
}

// maxSearches bounds each of the maps that keep the results of searches.
const maxSearches = 10_000

// New returns the built-in catalogue with the user's entries before it.
func New(own []Tool) (*Catalogue, error) {
	if err := Validate(own); err != nil {
		return nil, err
	}
	return newCatalogue(builtIn(), own), nil
}

func newCatalogue(l *library, own []Tool) *Catalogue {
	c := &Catalogue{library: l, byName: map[callName]*named{}, byProgram: map[string][]*entry{}, running: map[string]followed{}}
	for _, tool := range own {
		c.entries = append(c.entries, newEntry(tool, ownSection))
	}
	c.entries = append(c.entries, c.library.entries...)
	for _, e := range c.entries {
		if len(e.Endpoint) > 0 {
			c.endpoints = append(c.endpoints, e)
		}
	}
	return c
}

// Describe says what a call did.
func (c *Catalogue) Describe(use Use) Reading {
	found := c.find(use)
	if len(found.entry.Shell) > 0 {
		return c.describeShell(found, use)
	}
	found.readFile = func(name string) string {
		if use.resumed {
			return files.Unknown // the file may have changed since the call was made
		}
		return c.files.Read(files.Resolve(found.dir, name))
	}
	reading := Reading{Calls: c.describe(found)}
	call := reading.Calls[0]
	c.followFiles(found, call)
	if call.Effect == run.Read {
		reading.Polls = found.name(found.entry.Task)
	} else if call.Running {
		reading.Task = found.name(found.entry.Task)
	}
	return reading
}

// Forget drops what earlier calls showed of files and blocks.
// The caller uses it where something may have changed them unseen, as at a gap in the log.
func (c *Catalogue) Forget() {
	c.files.ForgetAll()
	c.blocks.Forget()
}

// Resume returns a running call as a later poll of its task shows it. The caller describes it again.
func (c *Catalogue) Resume(task, poll Use) Use {
	task.resumed = true
	if len(c.find(task).entry.Shell) > 0 {
		return resumeShell(task, poll)
	}
	if c.find(poll).judge().Unanswered() {
		return task
	}
	task.Result, task.Details, task.Outcome = poll.Result, poll.Details, poll.Outcome
	return task
}
