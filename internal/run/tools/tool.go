package tools

import (
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Tool is one entry of the catalogue, as a file or the settings write it.
//
// An entry matches a call by Name or by Command, if When holds too. The first entry that matches describes the call:
// most other fields say where in the call's arguments or result to find the field of [run.Call] that has the same name.
type Tool struct {
	// Name holds patterns for the tool's name or one of its aliases. Letter case and the separators _ - . do not count.
	Name input.List[string] `yaml:"name"`
	// Command holds patterns for the first words of a command inside a shell call. Its flags are its args.
	Command input.List[string] `yaml:"command"`
	When    Conditions         `yaml:"when"`

	// Effect, if empty, is guessed from the name.
	Effect run.Effect `yaml:"effect"`
	// Mode is that of a write for which neither AppendWhen nor ReplaceWhen holds. The default is edit.
	Mode        run.Mode   `yaml:"mode"`
	AppendWhen  Conditions `yaml:"append_when"`
	ReplaceWhen Conditions `yaml:"replace_when"`

	Document Paths `yaml:"document"`
	Title    Paths `yaml:"title"`
	Parent   Paths `yaml:"parent"`
	Who      Paths `yaml:"who"`
	Chat     Paths `yaml:"chat"`
	// To is a recipient that may be a chat or a person.
	To      Paths  `yaml:"to"`
	Message Paths  `yaml:"message"`
	Key     Paths  `yaml:"key"`
	Grant   *Grant `yaml:"grant"`

	Content Paths `yaml:"content"`
	// Lossy holds if the log does not have the whole content.
	Lossy Conditions `yaml:"lossy"`

	// Failed, Unanswered and Running tell of outcomes that the result shows in a way of this tool's own.
	Failed     Conditions `yaml:"failed"`
	Unanswered Conditions `yaml:"unanswered"`
	Running    Conditions `yaml:"running"`
	// Task is the id of the task that a running call started or, for a read, that it polls.
	Task Paths `yaml:"task"`

	// Shell is the script or argument list of a tool that runs commands.
	Shell Paths    `yaml:"shell"`
	Wraps *Wrapped `yaml:"wraps"`

	// Unknown collects misspelt keys, so that they are refused and not ignored.
	Unknown map[string]any `yaml:",inline"`
}

// Grant describes the share that a tool tries by itself after it has created a document.
type Grant struct {
	// Granted and Failed tell how it ended. If neither holds, the tool did not try.
	Granted Conditions `yaml:"granted"`
	Failed  Conditions `yaml:"failed"`
	Who     Paths      `yaml:"who"`
}

// Wrapped says which other tool a tool calls, for one that only passes calls on.
type Wrapped struct {
	Tool Paths `yaml:"tool"`
	Args Paths `yaml:"args"`
}
