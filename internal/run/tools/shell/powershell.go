package shell

import (
	"errors"
	"regexp"
	"strings"
	"sync"
)

var errNotTranslated = errors.New("the script uses more of PowerShell than commands, strings and variables")

// fromPowerShell rewrites a PowerShell script for bash, so that one follower serves both.
// It knows commands, pipes, redirections, strings, variables and parentheses, and no loops, branches or script blocks.
func fromPowerShell(text string) (string, error) {
	t := &translator{rest: strings.ReplaceAll(text, "\r\n", "\n")}
	script := t.statements()
	if t.failed || t.rest != "" {
		return "", errNotTranslated
	}
	return script, nil
}

// translator reads PowerShell from the start of rest. Its methods return the bash for what they have read.
type translator struct {
	rest   string
	depth  int
	failed bool
}

// powerShellTokens match at the start of what is left.
var powerShellTokens = sync.OnceValue(func() (tokens struct{ blank, assignment, operator, redirect, variable, members *regexp.Regexp }) {
	tokens.blank = regexp.MustCompile("^(?:[ \t]|`\n|#[^\n]*)*")
	tokens.assignment = regexp.MustCompile(`^\$([\w:]+)[ \t]*=`)
	tokens.operator = regexp.MustCompile(`^(&&|\|\||\|)\s*`)
	tokens.redirect = regexp.MustCompile(`^[2*]?(?:>&1|>>?)`)
	tokens.variable = regexp.MustCompile(`^\$(?:\{([\w:]+)\}|(\w+(?::\w+)?))`)
	tokens.members = regexp.MustCompile(`^(?:\.\w+|\[\w+\])+`)
	return tokens
})

// take reads a token, and returns it with its groups, or nil if it is not next.
func (t *translator) take(token *regexp.Regexp) []string {
	groups := token.FindStringSubmatch(t.rest)
	if groups != nil {
		t.rest = t.rest[len(groups[0]):]
	}
	return groups
}

// skip reads the text if it is next, and reports whether it was.
func (t *translator) skip(text string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, text)
	return found
}

// isAt reports whether one of the characters is next.
func (t *translator) isAt(characters string) bool {
	return t.rest != "" && strings.IndexByte(characters, t.rest[0]) >= 0
}

func (t *translator) fail() string {
	t.rest, t.failed = "", true
	return ""
}

// statements reads up to a closing parenthesis or the end.
func (t *translator) statements() string {
	var script strings.Builder
	for t.rest != "" && !t.isAt(")") {
		t.take(powerShellTokens().blank)
		if assignment := t.take(powerShellTokens().assignment); assignment != nil {
			script.WriteString(variableName(assignment[1]) + "=$( " + t.pipeline() + " )")
		} else {
			script.WriteString(t.pipeline())
		}
		if t.skip("\n") || t.skip(";") {
			script.WriteString("\n")
		}
	}
	return script.String()
}

// pipeline reads up to the end of a statement.
func (t *translator) pipeline() string {
	tokens := powerShellTokens()
	var line strings.Builder
	line.WriteString(t.commandStart())
	for {
		t.take(tokens.blank)
		if t.rest == "" || t.isAt("\n;)") {
			return line.String()
		}
		if operator := t.take(tokens.operator); operator != nil {
			line.WriteString(operator[1] + " " + t.commandStart())
		} else if redirect := t.take(tokens.redirect); redirect != nil {
			line.WriteString(strings.NewReplacer("*>&", "2>&", "*", "&").Replace(redirect[0]) + " ")
		} else {
			line.WriteString(t.word() + " ")
		}
	}
}

// commandStart deals with the commands that do not begin with a program's name.
func (t *translator) commandStart() string {
	t.take(powerShellTokens().blank)
	switch {
	case t.skip("&"): // it calls the program that the next word names
		return ""
	case t.isAt(`'"@$(`): // a value on its own is printed
		return `printf '%s\n' `
	case t.isAt("["): // a call into .NET, which may do anything
		return ".NET "
	}
	return ""
}

func variableName(name string) string {
	return "_" + strings.ToLower(strings.ReplaceAll(name, ":", "_"))
}
