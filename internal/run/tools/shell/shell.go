// Package shell works out which commands a script starts, and with which words, without running anything.
//
// It follows what the script's own text decides: quotes, heredocs, pipes, variables, nested shells,
// and the files that the log wrote.
// Whatever only a run would reveal becomes [Unknown].
package shell

import (
	"errors"
	"io"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/files"
)

// Unknown stands for text that only running the script would reveal.
const Unknown = files.Unknown

const (
	maxScript = 2 * input.MiB
	// maxExpansion bounds the text that a script can make, for instance by doubling a variable again and again.
	maxExpansion = 16 * input.MiB
	maxDepth     = 500
)

// Script is what a shell tool was asked to run.
type Script struct {
	// Text is the script. A tool that starts one program without a shell gives Words instead.
	Text  string
	Words []string
	// PowerShell says that Text is for PowerShell, and not for a POSIX shell.
	PowerShell bool
	// Dir is the folder in which it starts. Files holds the files that it finds there, and gets those that it writes.
	Dir   string
	Files *files.Store
	// Ending says how it ended, and so which of its writes are sure to have been made.
	Ending Ending
	// FileErrors says that its output complains of a file, so that any read or write may have failed.
	FileErrors bool
}

// Ending is how a script ended.
type Ending int

// The endings.
const (
	// Unclear is that of a script that still runs, was killed, or may not have started.
	Unclear Ending = iota
	Succeeded
	Failed
)

// Command is one program that a script starts.
type Command struct {
	// Number counts the script's commands from 0.
	Number int
	// Words are the program's name, without its folder, and then its arguments. Any of them may hold [Unknown].
	Words []string
	// Folder is the path that stood before the program's name, if any.
	Folder string
	Stdin  string
	// ReadFile returns a file's text as the command finds it, or [Unknown]. It is valid only while the command is visited.
	ReadFile func(name string) string
	Setting
}

// Setting says how a command stands in its script.
type Setting struct {
	// Captured says that its output goes to a variable or a file, and so not to the log.
	Captured bool
	// Piped says that its output passes through another program.
	Piped bool
	// ErrorsHidden says that its error messages do not go straight to the log.
	ErrorsHidden bool
	// ExitHidden says that the script may end well although the command failed.
	ExitHidden bool
	// Unsure says that it may have run any number of times, as in a loop or a branch.
	Unsure bool
}

// Summary is what a script does besides starting commands.
type Summary struct {
	// Opaque says that a part of the script could not be followed.
	Opaque bool
	// WritesFiles says that it redirects output to a file.
	WritesFiles bool
	// Dir is the folder in which it ends.
	Dir string
}

// Follow calls visit for each command of the script, in order. visit says which files the command may change.
func Follow(script Script, visit func(Command) files.Reach) Summary {
	f := &follower{visit: visit, variables: map[string]string{}, files: script.Files, ending: script.Ending, fileErrors: script.FileErrors}
	f.Dir = script.Dir
	start := f.mark()
	switch {
	case script.Words != nil:
		f.start(script.Words, Unknown, Setting{})
	case script.PowerShell:
		f.powerShell(script.Text, Setting{})
	default:
		f.source(script.Text, Setting{})
	}
	f.finish(start, script.Ending)
	return f.Summary
}

// follower is the state of a script at one point. Its methods that return a string return what that part of the script prints.
type follower struct {
	Summary
	visit      func(Command) files.Reach
	files      *files.Store
	ending     Ending
	fileErrors bool

	variables map[string]string
	// assigned and written list the variables and the files in the order in which they were set.
	assigned, written []string
	functions         []string

	// risks counts the commands that may have failed, and firstRisk is the point before the first.
	risks     int
	firstRisk *mark
	// firstExit is the point at which the script may first have ended well.
	firstExit *mark
	// conditional is the point from which the present statement ran only if a command succeeded.
	conditional *mark

	commands, depth, expanded, rounds int
}

// source follows the text of a script. It starts with no variables, as a new shell does.
func (f *follower) source(text string, in Setting) string {
	file, err := f.parse(text)
	if err != nil {
		f.skim(text)
		return Unknown
	}
	outer := f.variables
	f.variables = map[string]string{}
	printed := f.statements(file.Stmts, Unknown, in)
	f.variables = outer
	return printed
}

func (f *follower) powerShell(text string, in Setting) string {
	translated, err := fromPowerShell(text[:min(len(text), maxScript)])
	if err != nil || len(text) > maxScript {
		f.skim(text)
		return Unknown
	}
	in.ExitHidden = true // the exit code of a program is not always PowerShell's own
	return f.source(translated, in)
}

func (f *follower) parse(text string) (*syntax.File, error) {
	if len(text) > maxScript || IsUnknown(f.spend(text)) {
		return nil, errors.New("the script is too long")
	}
	return syntax.NewParser().Parse(shallowReader{Reader: strings.NewReader(text)}, "")
}

// shallowReader stops the parser, which recurses without a limit, before it exhausts the stack.
type shallowReader struct{ io.Reader }

func (r shallowReader) Read(p []byte) (int, error) {
	const deepestStack = 4 * maxDepth
	if runtime.Callers(deepestStack, make([]uintptr, 1)) > 0 {
		return 0, errors.New("the script is nested too deeply")
	}
	return r.Reader.Read(p)
}

// skim picks the names of commands out of a script that cannot be parsed. Their arguments stay unknown.
func (f *follower) skim(text string) {
	const longestName = 4
	f.loseTrack()
	endsCommand := func(r rune) bool { return strings.ContainsRune("\n;&|({", r) }
	for line := range strings.FieldsFuncSeq(text[:min(len(text), maxScript)], endsCommand) {
		beforeFlags, _, _ := strings.Cut(line, " --")
		words := strings.Fields(beforeFlags[strings.LastIndex(beforeFlags, "=")+1:])
		if len(words) < 2 || len(words) > longestName {
			continue
		}
		words = append(words, Unknown)
		if strings.Contains(line, " --help") || strings.Contains(line, " --dry-run") {
			words = append(words, "--dry-run")
		}
		f.visit(f.newCommand(words, Unknown, Setting{ExitHidden: true}))
	}
}

// loseTrack notes a part of the script that cannot be followed, and so may have done anything.
func (f *follower) loseTrack() {
	f.Opaque, f.Dir = true, Unknown
	f.files.ForgetAll()
}

// spend counts text against maxExpansion. It returns the text, or Unknown once the limit is passed.
func (f *follower) spend(text string) string {
	f.expanded += len(text)
	if f.expanded > maxExpansion {
		f.loseTrack()
		return Unknown
	}
	return text
}
