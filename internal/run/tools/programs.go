package tools

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (s *script) call(node *syntax.CallExpr, stdin string, in setting) string {
	if len(node.Args) == 0 {
		s.assign(node.Assigns, in)
		return ""
	}
	words := make([]string, len(node.Args))
	for i, word := range node.Args {
		words[i] = s.argument(word, in)
	}
	return s.start(words, stdin, in)
}

// launchers run the command that follows their own options.
var launchers = []string{"env", "sudo", "command", "exec", "nohup", "timeout", "npx", "bunx", "pnpx"}

// start notes one command, and returns what it prints.
func (s *script) start(words []string, stdin string, in setting) string {
	for len(words) > 0 && slices.Contains(launchers, programName(words[0])) {
		at := slices.IndexFunc(words[1:], func(word string) bool {
			return word != "" && !strings.ContainsAny(word[:1], "-0123456789") && !strings.Contains(word, "=")
		})
		if at < 0 {
			break
		}
		words = words[1+at:]
	}
	if len(words) == 0 {
		return ""
	}
	words[0] = programName(words[0])
	switch words[0] {
	case "sh", "bash", "zsh", "dash":
		at := slices.IndexFunc(words, func(word string) bool { return matches("-*c", word) && !strings.HasPrefix(word, "--") })
		if at > 0 && at+1 < len(words) {
			return s.source(words[at+1], in)
		}
		if len(words) == 1 && stdin != unknown {
			return s.source(stdin, in)
		}
	case "read", "unset", "source", ".", "eval", "mapfile", "readarray", "getopts":
		clear(s.variables)
	case "printf":
		if slices.Contains(words, "-v") {
			clear(s.variables)
		}
	}
	s.commands = append(s.commands, command{words, stdin, in})
	return s.spend(printed(words, stdin))
}

func programName(word string) string {
	if word == "@larksuite/cli" || strings.HasPrefix(word, "@larksuite/cli@") {
		return "lark-cli"
	}
	return strings.TrimSuffix(strings.TrimSuffix(path.Base(word), ".exe"), ".cmd")
}

// printed is the output of the commands that only pass text on.
func printed(words []string, stdin string) string {
	args := words[1:]
	switch line := strings.Join(args, " "); words[0] {
	case "cat":
		if line == "" || line == "-" {
			return stdin
		}
	case "echo":
		// Shells disagree about echo's options and backslashes.
		if !strings.Contains(line, `\`) && (len(args) == 0 || !matches("-[neE]*", args[0])) {
			return line + "\n"
		}
	case "printf":
		if len(args) == 0 {
			break
		}
		format := strings.NewReplacer(`\n`, "\n", `\t`, "\t").Replace(args[0])
		if before, after, ok := strings.Cut(format, "%s"); !strings.ContainsAny(before+after, `%\`) && ok == (len(args) > 1) {
			if !ok {
				return format
			}
			if len(format)*len(args) <= maxExpansion {
				return before + strings.Join(args[1:], after+before) + after
			}
		}
	}
	return unknown
}

// harmless programs change nothing outside the shell, whatever their arguments.
var harmless = strings.Fields("cd pwd ls cat echo printf head tail wc grep jq cut tr test [ true false : set exit read sleep which basename dirname")
