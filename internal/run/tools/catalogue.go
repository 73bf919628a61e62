// Package tools is the catalogue of tools. It says what a call did to the world,
// and sees the failures that hide inside a successful result.
//
// What is known of each tool is data: the files in the folder catalogue, and the user's own entries.
// The code only applies that data, and knows no platform.
package tools

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Catalogue describes the calls of one log. It is not safe for concurrent use.
type Catalogue struct {
	*library
	// entries are the user's entries, and then the built-in ones.
	entries []*entry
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
	c := &Catalogue{library: builtIn(), byName: map[callName]*named{}, byProgram: map[string][]*entry{}}
	for _, tool := range own {
		c.entries = append(c.entries, newEntry(tool, &section{}))
	}
	c.entries = append(c.entries, c.library.entries...)
	return c, nil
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

// match is a call, or one command of a shell call, together with the entry that describes it.
type match struct {
	facts
	entry *entry
	// call has the names, the outcome that the log gives, and the effect that the name suggests.
	call run.Call
}

// find looks up the entry for a use.
func (c *Catalogue) find(use Use) match {
	m := match{facts: facts{args: gjson.Parse(use.Args), result: gjson.Parse(use.Structured())}}
	name := c.lookUp(use.Tool, m.args)
	m.call = run.Call{Tool: name.spellings[0], Outcome: use.Outcome}
	if len(name.spellings) > 1 {
		m.call.Aliases = name.spellings[1:]
	}
	m.entry = m.choose(name.entries)
	if wraps := m.entry.Wraps; wraps != nil {
		inner := m.name(wraps.Tool)
		m.args = m.first(wraps.Args)
		name = c.lookUp(inner, m.args)
		m.call.Aliases = slices.Concat(m.call.Aliases, name.spellings)
		m.entry = m.choose(name.entries)
	}
	m.call.Effect = name.effect
	if object, found := m.fencedObject(); found {
		m.result = object
		m.entry = m.choose(name.entries)
	}
	return m
}

// fencedObject finds the JSON in the answer of a tool that puts words or a fence around it.
// The text that a read returns is left alone: any JSON in it is part of what was read.
func (m match) fencedObject() (object gjson.Result, found bool) {
	if m.entry == unlisted || m.entry.Effect == run.Read || len(m.entry.Shell) > 0 || saysError(m.result.Str) {
		return gjson.Result{}, false
	}
	objects := objectsIn(m.result.Str)
	if len(objects) != 1 {
		return gjson.Result{}, false
	}
	return objects[0], true
}

// callName is a tool, and the action that a call chose if the tool has several.
type callName struct{ tool, action string }

// named is all that follows from a call's name alone.
type named struct {
	spellings []string
	entries   []*entry
	effect    run.Effect
}

func (c *Catalogue) lookUp(tool string, args gjson.Result) *named {
	key := callName{tool: tool, action: actionIn(args)}
	if name, found := c.byName[key]; found {
		return name
	}
	// The copies keep the map from holding on to the log's text.
	key = callName{tool: strings.Clone(key.tool), action: strings.Clone(key.action)}
	name := &named{spellings: spellings(key.tool, key.action), effect: effectOfName(bareName(key.tool) + " " + key.action)}
	squashed := make([]string, len(name.spellings))
	for i, spelling := range name.spellings {
		squashed[i] = squash(spelling)
	}
	for _, e := range c.entries {
		if slices.ContainsFunc(squashed, e.isNamed) {
			name.entries = append(name.entries, e)
		}
	}
	if len(c.byName) >= maxSearches {
		clear(c.byName)
	}
	c.byName[key] = name
	return name
}

// actionIn returns the argument "action" if it is one short word.
func actionIn(args gjson.Result) string {
	const longest = 64
	if !args.IsObject() {
		return ""
	}
	action := args.Get("action").Str
	if len(action) > longest || strings.ContainsAny(action, " \n") {
		return ""
	}
	return action
}
