package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var (
	// launchers run the command that follows their own options.
	launchers = []string{"env", "sudo", "command", "exec", "nohup", "nice", "timeout", "xargs", "npx", "bunx", "pnpx"}
	shells    = []string{"sh", "bash", "zsh", "dash"}
	// setters give variables values that the script's text does not show.
	setters = []string{"read", "unset", "source", ".", "eval", "mapfile", "readarray", "getopts"}
)

func (f *follower) call(node *syntax.CallExpr, stdin string, in Setting) string {
	if len(node.Args) == 0 {
		f.assign(node.Assigns, in)
		return ""
	}
	words := make([]string, len(node.Args))
	for i, word := range node.Args {
		words[i] = f.argument(word, in)
	}
	return f.start(words, stdin, in)
}

// start follows one command.
func (f *follower) start(words []string, stdin string, in Setting) string {
	if len(words) == 0 {
		return ""
	}
	launched := withoutLaunchers(words)
	if slices.Contains(words[:len(words)-len(launched)], "xargs") {
		launched, stdin, in.Unsure = append(launched, Unknown), Unknown, true
	}
	words = launched
	command := f.newCommand(words, stdin, in)
	if script, found := powerShellScript(words); found {
		return f.subshell(func() string { return f.powerShell(script, in) })
	}
	if script, found := nestedScript(words, stdin); found {
		return f.subshell(func() string { return f.source(script, in) })
	}
	reach := f.visit(command)
	printed := f.printedBy(command)
	f.noteCommand(command)
	if !f.changeFiles(command) {
		f.files.ForgetWithin(reach, words[1:])
	}
	f.changeDir(command)
	return f.spend(printed)
}

// newCommand numbers a command, and splits the folder off its first word.
func (f *follower) newCommand(words []string, stdin string, in Setting) Command {
	folder, _ := path.Split(strings.ReplaceAll(words[0], `\`, "/"))
	words[0] = programName(words[0])
	f.commands++
	return Command{Number: f.commands - 1, Words: words, Folder: folder, Stdin: stdin, ReadFile: f.readFile, Setting: in}
}

func withoutLaunchers(words []string) []string {
	for slices.Contains(launchers, programName(words[0])) {
		options := slices.IndexFunc(words[1:], mayBeProgram)
		onlyLooksUp := words[0] == "command" && options > 0 // command -v NAME
		if options < 0 || onlyLooksUp {
			break
		}
		words = words[1+options:]
	}
	return words
}

// mayBeProgram tells a program from a launcher's options: flags, durations and NAME=value.
func mayBeProgram(word string) bool {
	return word != "" && !strings.ContainsAny(word[:1], "-0123456789") && !strings.Contains(word, "=")
}

// programName drops a program's folder and its ending on Windows. Of a package such as @scope/name@1.2, it drops the version.
func programName(word string) string {
	if scoped, isPackage := strings.CutPrefix(word, "@"); isPackage {
		name, _, _ := strings.Cut(scoped, "@")
		return "@" + name
	}
	name := path.Base(strings.ReplaceAll(word, `\`, "/"))
	return strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
}

// nestedScript returns the script that a command gives to another shell, after -c or as its input.
func nestedScript(words []string, stdin string) (script string, found bool) {
	if !slices.Contains(shells, words[0]) {
		return "", false
	}
	if len(words) == 1 {
		return stdin, !IsUnknown(stdin)
	}
	for i, word := range words[:len(words)-1] {
		isShortFlag := strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--")
		if isShortFlag && strings.HasSuffix(word, "c") {
			return words[i+1], true
		}
	}
	return "", false
}

// powerShellScript returns the script that a command gives to PowerShell.
func powerShellScript(words []string) (script string, found bool) {
	if !strings.EqualFold(words[0], "powershell") && words[0] != "pwsh" {
		return "", false
	}
	at := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, "-Command") || word == "-c" })
	return strings.Join(words[at+1:], " "), at > 0
}

// OnlyPrints reports whether the command does no more than print, so that a script's failure is hardly its own.
func (c Command) OnlyPrints() bool {
	return slices.Contains([]string{"echo", "printf", "true", ":", "head", "tail"}, c.Words[0])
}

func setsVariables(words []string) bool {
	if words[0] == "printf" {
		return slices.Contains(words, "-v")
	}
	return slices.Contains(setters, words[0])
}
