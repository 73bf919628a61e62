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
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// This file holds the rules for a suite that its schema cannot state.

func (l *loader) checkAgent() error {
	if l.Timeout <= 0 {
		return l.mistake(phrase.Of("a timeout of zero leaves a run no time"), phrase.Of("write one such as 2m"), "timeout")
	}
	if i := slices.IndexFunc(l.Cases, (*Case).StartsAgent); i >= 0 && len(l.Agent) == 0 {
		return l.mistakeInCase(i, phrase.Of(`has no "runs", and the suite has no "agent"`), phrase.Of("add one of them"))
	}
	for i, argument := range l.Agent {
		for _, name := range criteria.VariablesIn(argument) {
			if !slices.Contains(placeholders, name) {
				remedy := phrase.Of("the nearest is {{%s}}", input.Nearest(name, placeholders))
				return l.mistake(phrase.Of("{{%s}} stands for nothing in the agent's arguments", name), remedy, "agent", strconv.Itoa(i))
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
			return l.mistake(phrase.Of("%q is not a name for a tool", tool.Name), phrase.Of("use letters, digits and _ - . /"), place...)
		}
		if seen[tool.Name] {
			return l.mistake(phrase.Of("two tools are named %q", tool.Name), phrase.Of("rename one"), place...)
		}
		seen[tool.Name] = true
		if err := tool.canBeServed(); err != nil {
			return l.mistake(phrase.Of("the input of %q cannot be served: %s", tool.Name, err), phrase.Phrase{}, place...)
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
			return l.mistakeInCase(i, phrase.Of("has the name of an earlier one"), phrase.Of("rename it"))
		}
		seen[c.Name] = true
		if !c.StartsAgent() && len(c.Answers) > 0 {
			return l.mistakeInCase(i, phrase.Of(`has "runs", so its "answers" would never be given`), phrase.Of("remove one of the two"), "answers")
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
		remedy := phrase.Of(`add it under "tools"`)
		if len(declared) > 0 {
			remedy = phrase.Of("%s (the nearest there is %q)", remedy, input.Nearest(name, declared))
		}
		return l.mistakeInCase(i, phrase.Of("has answers for %q, which is no tool of the suite", name), remedy, "answers", name)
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
