// Package tools is the catalogue of tools. It says what a call did to the world,
// and sees the failures that hide inside a successful result.
package tools

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Tool is one entry of the catalogue. The first entry that matches a call describes it.
type Tool struct {
	// Name holds patterns for the tool's name or one of its aliases. Letter case and the separators _ - . do not count.
	Name input.List[string] `mapstructure:"name" yaml:"name"`
	// Command holds patterns for the first words of a command inside a shell call. Its flags are its args.
	Command input.List[string] `mapstructure:"command" yaml:"command"`
	When    Conditions         `mapstructure:"when" yaml:"when"`

	// Effect, if empty, is guessed from the name.
	Effect run.Effect `mapstructure:"effect" yaml:"effect"`
	// Mode is that of a write for which neither AppendWhen nor ReplaceWhen holds. The default is edit.
	Mode        run.Mode   `mapstructure:"mode" yaml:"mode"`
	AppendWhen  Conditions `mapstructure:"append_when" yaml:"append_when"`
	ReplaceWhen Conditions `mapstructure:"replace_when" yaml:"replace_when"`

	Document Paths `mapstructure:"document" yaml:"document"`
	Title    Paths `mapstructure:"title" yaml:"title"`
	Parent   Paths `mapstructure:"parent" yaml:"parent"`
	Content  Paths `mapstructure:"content" yaml:"content"`
	Who      Paths `mapstructure:"who" yaml:"who"`
	Chat     Paths `mapstructure:"chat" yaml:"chat"`
	// To is a recipient that may be a chat or a person.
	To      Paths `mapstructure:"to" yaml:"to"`
	Message Paths `mapstructure:"message" yaml:"message"`
	Key     Paths `mapstructure:"key" yaml:"key"`

	Lossy      Conditions `mapstructure:"lossy" yaml:"lossy"`
	Failed     Conditions `mapstructure:"failed" yaml:"failed"`
	Unanswered Conditions `mapstructure:"unanswered" yaml:"unanswered"`
	Running    Conditions `mapstructure:"running" yaml:"running"`
	// Task is the id of the task that a running call started or, for a read, that it polls.
	Task Paths `mapstructure:"task" yaml:"task"`
	// Shell is the script or argument list of a tool that runs commands.
	Shell Paths `mapstructure:"shell" yaml:"shell"`

	// Unknown collects misspelt keys, so that they are refused and not ignored.
	Unknown map[string]any `mapstructure:",remain" yaml:",inline"`
}

// Validate says what is wrong with the first bad entry.
func Validate(entries []Tool) error {
	for i, tool := range entries {
		if err := tool.validate(); err != nil {
			return fmt.Errorf("entry %d of tools %w", i+1, err)
		}
	}
	return nil
}

func (t Tool) validate() error {
	var keys []string
	for field, value := range reflect.ValueOf(t).Fields() {
		key := field.Tag.Get("yaml")
		keys = append(keys, key)
		if list, ok := reflect.TypeAssert[interface{ validate() error }](value); ok {
			if err := list.validate(); err != nil {
				return fmt.Errorf("has a bad %s: %w", key, err)
			}
		}
	}
	effects := []run.Effect{run.Create, run.Write, run.Share, run.Notify, run.Read, run.Change}
	modes := []run.Mode{run.Append, run.Replace, run.InPlace}
	switch {
	case len(t.Unknown) > 0:
		key := slices.Min(slices.Collect(maps.Keys(t.Unknown)))
		return fmt.Errorf("has the unknown key %q; the nearest known key is %q", key, input.Nearest(key, keys))
	case len(t.Name)+len(t.Command) == 0:
		return errors.New("matches nothing; give it a name or a command")
	case t.Effect != "" && !slices.Contains(effects, fold(t.Effect)):
		return fmt.Errorf("has the effect %q; use one of %v", t.Effect, effects)
	case t.Mode != "" && !slices.Contains(modes, fold(t.Mode)):
		return fmt.Errorf("has the mode %q; use one of %v", t.Mode, modes)
	}
	for _, pattern := range slices.Concat(t.Name, t.Command) {
		if _, err := path.Match(pattern, ""); err != nil || strings.TrimSpace(pattern) == "" {
			return fmt.Errorf("has the bad pattern %q; write a name, with * for any text", pattern)
		}
	}
	return nil
}

func fold[Word ~string](word Word) Word {
	return Word(strings.ToLower(strings.TrimSpace(string(word))))
}
