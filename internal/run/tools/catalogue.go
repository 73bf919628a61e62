package tools

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

//go:embed catalogue.yaml
var builtInSource []byte

var builtIn = sync.OnceValue(func() (entries []Tool) {
	if err := yaml.Unmarshal(builtInSource, &entries); err != nil {
		panic("the built-in catalogue of tools: " + err.Error())
	}
	return entries
})

// Use is a call as a log holds it. Args, Result and Details are valid JSON or empty.
type Use struct {
	Tool         string
	Args, Result string
	// Details is a structured twin of Result, which some frameworks keep beside the text.
	Details string
	// Outcome is what the log says. It is empty for an answer in a format that has no error flag.
	Outcome run.Outcome
}

// Structured returns the form of the result that says most.
func (u Use) Structured() string {
	if details := gjson.Parse(u.Details); details.IsObject() && filled(details) {
		return u.Details
	}
	return u.Result
}

// Reading is what the catalogue makes of a use.
type Reading struct {
	// Calls are the call itself and then its further effects, without Args, Result and time.
	Calls []run.Call
	// Task names the task that the call left running, and Polls the one that it asked about.
	Task, Polls string
	// Shell says that the tool runs commands.
	Shell bool
}

// Catalogue describes calls. It is not safe for concurrent use.
type Catalogue struct {
	entries []Tool
	// programs are the first words of the entries' commands.
	programs []string
	named    map[callName]*named
}

type callName struct{ tool, action string }

// named is all that follows from a call's name alone.
type named struct {
	spellings []string
	entries   []*Tool
	effect    run.Effect
}

// New returns the built-in catalogue with the user's entries before it.
func New(own []Tool) (*Catalogue, error) {
	if err := Validate(own); err != nil {
		return nil, err
	}
	c := &Catalogue{entries: slices.Concat(own, builtIn()), named: map[callName]*named{}}
	for _, tool := range c.entries {
		for _, command := range tool.Command {
			c.programs = append(c.programs, strings.Fields(command)[0])
		}
	}
	c.programs = slices.Compact(c.programs)
	return c, nil
}

// Describe says what a call did.
func (c *Catalogue) Describe(use Use) Reading {
	f := facts{gjson.Parse(use.Args), gjson.Parse(use.Structured())}
	name := c.lookUp(use.Tool, f.args)
	base := run.Call{Tool: name.spellings[0], Outcome: use.Outcome}
	if len(name.spellings) > 1 {
		base.Aliases = name.spellings[1:]
	}
	// OpenConnector offers every action through one tool.
	if strings.HasSuffix(use.Tool, "execute_action") && f.args.Get("actionId").Str != "" {
		action := f.args.Get("actionId").Str
		f.args = f.args.Get("input")
		name = c.lookUp(action, f.args)
		base.Aliases = slices.Concat(base.Aliases, name.spellings)
	}

	tool := f.choose(name.entries)
	if len(tool.Shell) > 0 {
		return c.describeShell(tool, base, f, use)
	}
	if tool != &unlisted && fold(tool.Effect) != run.Read && !saysError(f.result.Str) {
		// Some tools put words or a fence around their JSON.
		if objects := objectsIn(f.result.Str); len(objects) == 1 {
			f.result = objects[0]
			tool = f.choose(name.entries)
		}
	}
	base.Effect = name.effect
	reading := Reading{Calls: tool.describe(base, f)}
	if call := reading.Calls[0]; call.Effect == run.Read {
		reading.Polls = f.name(tool.Task)
	} else if call.Running {
		reading.Task = f.name(tool.Task)
	}
	return reading
}

// Resume returns a running call as a later poll of its task shows it.
func (c *Catalogue) Resume(task, poll Use) Use {
	switch {
	case c.Describe(task).Shell:
		return resumeShell(task, poll)
	case c.Describe(poll).Calls[0].Unanswered():
		return task
	}
	task.Result, task.Details, task.Outcome = poll.Result, poll.Details, poll.Outcome
	return task
}

func (c *Catalogue) lookUp(tool string, args gjson.Result) *named {
	key := callName{tool: tool}
	if action := args.Get("action").Str; args.IsObject() && len(action) <= 64 && !strings.ContainsAny(action, " \n") {
		key.action = action
	}
	if name, ok := c.named[key]; ok {
		return name
	}
	key = callName{strings.Clone(key.tool), strings.Clone(key.action)}
	name := &named{spellings: spellings(key.tool, key.action), effect: effectOfName(bareName(key.tool) + " " + key.action)}
	squashed := make([]string, len(name.spellings))
	for i, spelling := range name.spellings {
		squashed[i] = squash(spelling)
	}
	for i := range c.entries {
		if slices.ContainsFunc(c.entries[i].Name, func(pattern string) bool {
			pattern = squash(pattern)
			return slices.ContainsFunc(squashed, func(spelling string) bool { return matches(pattern, spelling) })
		}) {
			name.entries = append(name.entries, &c.entries[i])
		}
	}
	c.named[key] = name
	return name
}

var unlisted Tool

func (f facts) choose(entries []*Tool) *Tool {
	at := slices.IndexFunc(entries, func(tool *Tool) bool { return len(tool.When) == 0 || f.hold(tool.When) })
	if at < 0 {
		return &unlisted
	}
	return entries[at]
}
