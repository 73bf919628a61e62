package trial

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/input"
)

// This file holds the rules for a suite that its schema cannot state.

func (l *loader) checkAgent() error {
	if l.Timeout <= 0 {
		return l.mistake("a timeout of zero leaves a run no time", "write one such as 2m", "timeout")
	}
	if i := slices.IndexFunc(l.Cases, (*Case).StartsAgent); i >= 0 && len(l.Agent) == 0 {
		return l.mistakeInCase(i, `has no "runs", and the suite has no "agent"`, "add one of them")
	}
	for i, argument := range l.Agent {
		for _, name := range criteria.VariablesIn(argument) {
			if !slices.Contains(placeholders, name) {
				remedy := fmt.Sprintf("the nearest is {{%s}}", input.Nearest(name, placeholders))
				return l.mistake(fmt.Sprintf("{{%s}} stands for nothing in the agent's arguments", name), remedy, "agent", strconv.Itoa(i))
			}
		}
	}
	return nil
}

func (l *loader) checkTools() error {
	seen := map[string]bool{}
	for i, tool := range l.Tools {
		place := []string{"tools", strconv.Itoa(i)}
		if strings.ContainsFunc(tool.Name, isForeignToNames) {
			return l.mistake(fmt.Sprintf("%q is not a name for a tool", tool.Name), "use letters, digits and _ - . /", place...)
		}
		if seen[tool.Name] {
			return l.mistake(fmt.Sprintf("two tools are named %q", tool.Name), "rename one", place...)
		}
		seen[tool.Name] = true
		if err := tool.canBeServed(); err != nil {
			return l.mistake(fmt.Sprintf("the input of %q cannot be served: %v", tool.Name, err), "", place...)
		}
	}
	return nil
}

func isForeignToNames(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./", r)
}

func (l *loader) checkCases() error {
	seen := map[string]bool{}
	for i, c := range l.Cases {
		if seen[c.Name] {
			return l.mistakeInCase(i, "has the name of an earlier one", "rename it")
		}
		seen[c.Name] = true
		if !c.StartsAgent() && len(c.Answers) > 0 {
			return l.mistakeInCase(i, `has "runs", so its "answers" would never be given`, "remove one of the two", "answers")
		}
		if err := l.checkAnswers(i); err != nil {
			return err
		}
	}
	return nil
}

// checkAnswers refuses answers of a tool that the suite lacks. A misspelt name would else turn them into errors.
func (l *loader) checkAnswers(i int) error {
	var declared []string
	for _, tool := range l.Tools {
		declared = append(declared, tool.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(l.Cases[i].Answers)) {
		if slices.Contains(declared, name) {
			continue
		}
		remedy := `add it under "tools"`
		if len(declared) > 0 {
			remedy += fmt.Sprintf(" (the nearest there is %q)", input.Nearest(name, declared))
		}
		return l.mistakeInCase(i, fmt.Sprintf("has answers for %q, which is no tool of the suite", name), remedy, "answers", name)
	}
	return nil
}

// nameFolders gives each case a name that is safe on any file system, also one that ignores letter case.
func (l *loader) nameFolders() {
	const longest = 60 // characters, of which 255 bytes always hold this many
	isUnsafe := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	taken := map[string]bool{}
	for i, c := range l.Cases {
		c.Folder = fmt.Sprintf("%.*s", longest, strings.Join(strings.FieldsFunc(c.Name, isUnsafe), "-"))
		if c.Folder == "" || taken[strings.ToLower(c.Folder)] {
			c.Folder += "+" + strconv.Itoa(i+1) // no other name has a plus
		}
		taken[strings.ToLower(c.Folder)] = true
	}
}
