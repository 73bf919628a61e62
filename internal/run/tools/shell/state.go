package shell

import "slices"

// mark is a point in a script, after which changes may have to be taken back.
type mark struct {
	// assigned and written are the lengths of the follower's lists of those names.
	assigned, written int
	dir               string
}

func (f *follower) mark() *mark {
	return &mark{assigned: len(f.assigned), written: len(f.written), dir: f.Dir}
}

// doubt makes unknown all that the script has changed since a point, because that part may not have run. It accepts nil.
func (f *follower) doubt(since *mark) {
	if since == nil {
		return
	}
	f.forgetVariables(since)
	for _, name := range slices.Compact(slices.Clone(f.written[since.written:])) {
		f.files.Forget(name)
	}
	if f.Dir != since.dir {
		f.Dir = Unknown
	}
}

func (f *follower) forgetVariables(since *mark) {
	kept := min(since.assigned, len(f.assigned))
	for _, name := range f.assigned[kept:] {
		delete(f.variables, name)
	}
	f.assigned = f.assigned[:kept]
}

// subshell follows a part of the script whose variables and folder do not outlast it.
func (f *follower) subshell(follow func() string) string {
	before := f.mark()
	printed := follow()
	f.forgetVariables(before)
	f.Dir = before.dir
	return printed
}

// reliable programs fail only for reasons that they print, which [Script.FileErrors] tells of.
var reliable = []string{"cd", "mkdir", "cat", "echo", "printf", "tee", "cp", "mv", "rm", "touch", "set", "true", ":", "pwd"}

// noteRisk records that a script may fail here, or skip what depends on this point.
func (f *follower) noteRisk() {
	f.risks++
	if f.firstRisk == nil {
		f.firstRisk = f.mark()
	}
}

// noteCommand records how a command bears on the rest of the script.
func (f *follower) noteCommand(command Command) {
	words := command.Words
	if !slices.Contains(reliable, words[0]) || command.ErrorsHidden {
		f.noteRisk()
	}
	endsWell := words[0] == "exit" && (len(words) == 1 || words[1] == "0")
	if endsWell && f.firstExit == nil {
		f.firstExit = f.mark()
	}
	if slices.Contains(f.functions, words[0]) {
		clear(f.variables)
		f.Dir = Unknown
	}
	if setsVariables(words) {
		clear(f.variables)
	}
}

// finish keeps only the changes that the script is sure to have made, given how it ended.
func (f *follower) finish(start *mark, ending Ending) {
	switch {
	case ending == Succeeded:
		f.doubt(f.firstExit)
	case ending == Failed && f.firstRisk != nil:
		f.doubt(f.firstRisk)
	default:
		f.doubt(start)
	}
	// What stands for a command's output means nothing to a later script.
	f.files.ForgetIncomplete(f.written)
}
