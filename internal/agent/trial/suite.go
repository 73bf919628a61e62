// Package trial tries an agent in a job before it gets real tools.
//
// [Load] reads a suite of cases. For each run, a [Runner] serves the suite's tools over MCP, starts the agent, and
// records every call itself, so the agent cannot forge the log. The record is then judged by the checks of verify.
// Package report sums the runs up.
package trial

import (
	"fmt"
	"slices"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Suite is a suite file, with all that it names looked up. schemas/suite.schema.json defines the file.
type Suite struct {
	Name string `yaml:"trial"`
	// Agent is the program and its arguments. It starts in the suite's folder.
	Agent []string
	// Repeat is how often the agent is started for each case, and Timeout how long one run may take.
	Repeat  int
	Timeout input.Duration
	Tools   []Tool
	Cases   []*Case

	Path string `yaml:"-"`
	// Digest covers what the suite and its criteria say.
	Digest string `yaml:"-"`
	// Files lists the suite, its criteria and its logs.
	Files []string `yaml:"-"`
	// Unjudged lists the keys of its criteria that need a read-back, which a trial does not make.
	Unjudged []string `yaml:"-"`
}

// defaultTimeout is for a suite that states none.
const defaultTimeout = input.Duration(2 * time.Minute)

// Tool is a tool that the agent is offered. Nothing stands behind it but the answers of a case.
type Tool struct {
	Name, Description string
	// Effect is empty if it is left to the catalogue of tools.
	Effect run.Effect
	// Input is the JSON Schema of its arguments.
	Input map[string]any
}

// Case is one situation in which the agent is tried, or a set of logs from runs that were made elsewhere.
type Case struct {
	Name   string
	Prompt string
	// Answers holds what each tool answers, call by call. The last answer repeats.
	Answers map[string]input.List[Answer]
	// Patterns names logs to judge instead of starting the agent, and Logs lists the files that they match.
	Patterns input.List[string] `yaml:"runs"`
	Logs     []string           `yaml:"-"`
	// Criteria holds the suite's criteria and its own.
	Criteria *criteria.Criteria `yaml:"-"`
	// Folder is a file name that no other case of the suite has.
	Folder string `yaml:"-"`
}

// StartsAgent reports whether the case's runs are still to be made.
func (c *Case) StartsAgent() bool { return len(c.Patterns) == 0 }

// Answer is what a tool says to one call: a result, an error or a timeout.
type Answer struct {
	Result  input.JSON
	Error   string
	Timeout bool
}

// UnmarshalYAML insists on one kind of answer.
func (a *Answer) UnmarshalYAML(node *yaml.Node) error {
	var keys map[string]yaml.Node
	if err := node.Decode(&keys); err != nil {
		return err
	}
	if len(keys) != 1 {
		return input.Invalid(node, `an answer needs exactly one of "result", "error" and "timeout"`)
	}
	type plain Answer
	return node.Decode((*plain)(a))
}

// Select leaves only the cases with these names. With no names it leaves all.
func (s *Suite) Select(names []string) error {
	if len(names) == 0 {
		return nil
	}
	var known []string
	for _, c := range s.Cases {
		known = append(known, c.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("--case: %s has no case %q; the nearest is %q", s.Path, name, input.Nearest(name, known))
		}
	}
	s.Cases = slices.DeleteFunc(s.Cases, func(c *Case) bool { return !slices.Contains(names, c.Name) })
	return nil
}

// runsOf returns how many runs a case has.
func (s *Suite) runsOf(c *Case) int {
	if c.StartsAgent() {
		return s.Repeat
	}
	return len(c.Logs)
}
