package tools

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/files"
)

// match is a call, or one command of a shell call, together with the entry that describes it.
type match struct {
	facts
	entry *entry
	// call has only its names, and the outcome that the log gives it.
	call run.Call
	// guess counts if the entry names no effect.
	guess guess

	// dir is the folder of the call, and readFile returns the text that a file had when the call was made.
	dir      string
	readFile func(name string) string
	// document counts if the entry finds none: it is the one that a shell variable holds.
	document string
	// address is what an HTTP request was aimed at, if its endpoint is about no document or message.
	address string
	// isCommand says that the arguments are the flags of a command.
	isCommand bool
	// filtered says that the result has been through a pipe.
	filtered bool
	// doubtful says that the command may have had more flags than the log shows, or have run more than once.
	doubtful bool
}

// find looks up the entry for a use.
func (c *Catalogue) find(use Use) match {
	m := match{facts: facts{args: gjson.Parse(use.Args), result: gjson.Parse(use.Structured())}}
	m.dir = files.Resolve(files.Start, use.Dir)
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
	m.guess = name.guess
	if object, found := m.fencedObject(); found {
		m.result = object
		m.entry = m.choose(name.entries)
	}
	return c.lookInside(m)
}

// lookInside reads what a general tool was asked to do, unless its name already says that it is an action.
func (c *Catalogue) lookInside(m match) match {
	if m.guess.isAction() && !m.entry.isOwn() {
		return m
	}
	if m.entry.Request != nil {
		return c.followRequest(m)
	}
	if code := m.first(m.entry.Code).Str; code != "" {
		m.guess = cmp.Or(guessFromCode(code), m.guess)
	}
	return m
}

// fencedObject finds the JSON in the answer of a tool that puts words or a fence around it.
// The text that a read returns is left alone: any JSON in it is part of what was read.
func (m match) fencedObject() (object gjson.Result, found bool) {
	answersInJSON := m.effect().isAction() || !m.entry.isGeneral() && m.entry.Effect != run.Read
	if !answersInJSON || len(m.entry.Shell) > 0 || saysError(m.result.Str) {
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

// guess goes by the verbs of the tool and its action. An action that changes something outweighs a tool's name that reads.
func (n callName) guess() guess {
	bare := bareName(n.tool)
	byTool := guessFromName(bare)
	// What stands before a dot may be the thing acted on, as in message.send.
	if whole := guessFromName(n.tool); byTool.effect == run.Change && whole.effect == run.Notify {
		byTool = whole
	}
	byAction := guessFromName(n.action)
	switch {
	case byAction.isAction():
		return guessFromName(n.action + " " + bare)
	case byTool.isAction() && n.action == "":
		return byTool
	}
	return cmp.Or(byAction, guessFromName(bare+" "+n.action))
}

// named is all that follows from a call's name alone.
type named struct {
	spellings []string
	entries   []*entry
	guess     guess
}

func (c *Catalogue) lookUp(tool string, args gjson.Result) *named {
	key := callName{tool: tool, action: actionIn(args)}
	if name, found := c.byName[key]; found {
		return name
	}
	// The copies keep the map from holding on to the log's text.
	key = callName{tool: strings.Clone(key.tool), action: strings.Clone(key.action)}
	name := &named{spellings: spellings(key.tool, key.action), guess: key.guess()}
	squashed := make([]string, len(name.spellings))
	for i, spelling := range name.spellings {
		squashed[i] = squash(spelling)
	}
	for _, e := range c.entries {
		if e.isNamed(key.tool, squashed) {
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
