package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run/tools/files"
)

// maxWrites bounds the writes to files that are followed in one script.
const maxWrites = 1000

func (f *follower) readFile(name string) string {
	if f.fileErrors {
		return Unknown
	}
	return f.spend(f.files.Read(files.Resolve(f.Dir, name)))
}

// target is a file that takes a command's output.
type target struct {
	path string
	// kept is the text that stays in it: all of it when appending, and otherwise none.
	kept string
	// opened is how many writes the script had made when it opened the file.
	opened int
}

// open does what the shell does before a command starts. The file's text is unknown until [follower.write] gives it one.
func (f *follower) open(name string, appends bool) target {
	t := target{path: files.Resolve(f.Dir, name), opened: len(f.written)}
	if appends {
		t.kept = f.readFile(name)
	}
	f.files.Forget(t.path)
	return t
}

func (f *follower) write(t target, text string) {
	writtenMeanwhile := slices.Contains(f.written[t.opened:], t.path)
	if f.fileErrors || writtenMeanwhile || len(f.written) >= maxWrites {
		f.files.Forget(t.path)
		return
	}
	f.files.Write(t.path, t.kept+text)
	f.written = append(f.written, t.path)
}

// changeFiles follows the commands whose effect on files is plain to see, and reports whether this is one.
func (f *follower) changeFiles(command Command) bool {
	args := command.Words[1:]
	switch command.Words[0] {
	case "tee":
		return f.tee(args, command.Stdin)
	case "cp", "mv":
		return f.copy(args, command.Words[0] == "mv")
	case "apply_patch":
		// The patch's files are not in f.written, so it counts only if the script is sure to have applied it.
		applied := f.ending == Succeeded && !command.ExitHidden
		patch := command.Stdin
		if len(args) == 1 {
			patch = args[0]
		}
		f.files.ApplyPatch(f.Dir, patch, applied)
		return true
	}
	return false
}

func (f *follower) tee(args []string, stdin string) bool {
	names := withoutFlags(args, "-a")
	if slices.ContainsFunc(names, isOption) {
		return false
	}
	for _, name := range names {
		f.write(f.open(name, len(names) < len(args)), stdin)
	}
	return true
}

func (f *follower) copy(args []string, moves bool) bool {
	names := withoutFlags(args, "-f", "-p", "-v")
	if len(names) != 2 || slices.ContainsFunc(names, isOption) {
		return false
	}
	source, destination := names[0], names[1]
	if destination == "." || strings.HasSuffix(destination, "/") {
		destination = path.Join(destination, path.Base(source))
	}
	text := f.readFile(source)
	if text == Unknown || path.Ext(destination) == "" {
		return false // either may be a folder
	}
	if moves {
		f.files.Forget(files.Resolve(f.Dir, source))
	}
	f.write(f.open(destination, false), text)
	return true
}

// changeDir follows cd and its like.
func (f *follower) changeDir(command Command) {
	words := command.Words
	mayHaveFailed := f.fileErrors || command.ErrorsHidden
	switch strings.ToLower(words[0]) {
	case "cd", "pushd", "set-location":
		if len(words) == 2 && !isOption(words[1]) && !mayHaveFailed {
			f.Dir = files.Resolve(f.Dir, words[1])
		} else {
			f.Dir = Unknown
		}
	case "popd", "source", ".", "eval":
		f.Dir = Unknown
	}
}

func isOption(word string) bool { return strings.HasPrefix(word, "-") }

func withoutFlags(args []string, flags ...string) []string {
	return slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return slices.Contains(flags, arg) })
}
