// Package tools is the catalogue of tools. It says what a call did to the world,
// and sees the failures that hide inside a successful result.
//
// What is known of each tool is data: the files in the folder catalogue, and the user's own entries.
// The code only applies that data, and knows no platform.
package tools

import (
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Catalogue describes the calls of one log. It is not safe for concurrent use.
type Catalogue struct {
	*library
	// entries are the user's entries, and then the built-in ones.
	entries []*entry
	// endpoints are the entries that describe HTTP requests.
	endpoints []*entry
	// byName and byProgram keep the results of searching the entries.
	byName    map[callName]*named
	byProgram map[string][]*entry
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
	c := &Catalogue{library: l, byName: map[callName]*named{}, byProgram: map[string][]*entry{}}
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
	reading := Reading{Calls: c.describe(found)}
	call := reading.Calls[0]
	if call.Effect == run.Read {
		reading.Polls = found.name(found.entry.Task)
	} else if call.Running {
		reading.Task = found.name(found.entry.Task)
	}
	return reading
}

// Resume returns a running call as a later poll of its task shows it. The caller describes it again.
func (c *Catalogue) Resume(task, poll Use) Use {
	if len(c.find(task).entry.Shell) > 0 {
		return resumeShell(task, poll)
	}
	if c.find(poll).judge().Unanswered() {
		return task
	}
	task.Result, task.Details, task.Outcome = poll.Result, poll.Details, poll.Outcome
	return task
}
