package tools

import (
	"cmp"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/files"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// followed is what a script was found to do.
type followed struct {
	// listed are the commands that get a call of their own.
	listed []invocation
	// others is the effect of all the rest: Read, Local, or empty if any of it is unknown.
	others run.Effect
	// endsIn is the index of the listed command after which nothing can fail, or -1.
	endsIn int
}

// maxRunning bounds the arguments that are kept of the scripts that still run.
const maxRunning = 8 * input.MiB

// scriptOf follows a shell call's script, once. A script that is described again after a poll keeps the files as it found them.
func (c *Catalogue) scriptOf(m match, use Use, state process, outcome run.Outcome) followed {
	if use.resumed {
		return c.resumedScript(m, state)
	}
	script := m.script()
	script.Ending, script.FileErrors = endingOf(state, outcome), hasFileErrors(state.Output)
	script.Files = &c.files
	keepsDir := m.entry.KeepsDirectory && !m.isOnServer()
	if keepsDir && use.Dir == "" {
		script.Dir = cmp.Or(c.shellDir, script.Dir)
	}
	if dir := m.first(m.entry.Directory).Str; dir != "" {
		script.Dir, keepsDir = files.Resolve(m.dir, dir), false
	}
	if m.isOnServer() {
		c.files.ForgetAll() // its files may be the agent's, or another machine's
		script.Files = &files.Store{}
	}
	f, summary := c.follow(m, script)
	// A script that runs in the background has a shell of its own.
	if keepsDir && state.Status != stillRunning && !(output{process: state, outcome: outcome}).neverRan() {
		c.shellDir = strings.Clone(cmp.Or(dirAfterReset(state.Output), summary.Dir))
	}
	if state.Status == stillRunning {
		c.keepRunning(state.Session, f)
	}
	return f
}

func (c *Catalogue) keepRunning(task string, f followed) {
	for _, one := range f.listed {
		c.runningSize += len(one.args.Raw) + len(one.fileText)
	}
	if c.runningSize > maxRunning || len(c.running) >= maxSearches {
		clear(c.running)
		c.runningSize = 0
		return
	}
	c.running[task] = f
}

func (c *Catalogue) resumedScript(m match, state process) followed {
	f, wasKept := c.running[state.Session]
	if !wasKept {
		script := m.script()
		script.Files = &files.Store{}
		f, _ = c.follow(m, script)
	}
	if f.others != run.Read {
		c.files.ForgetAll() // it may have changed them at any time since it started
	}
	return f
}

func (m match) script() shell.Script {
	source := m.first(m.entry.Shell)
	script := shell.Script{Text: source.Str, PowerShell: m.entry.PowerShell, Dir: m.dir}
	if source.IsArray() {
		for _, word := range source.Array() {
			script.Words = append(script.Words, word.String())
		}
	}
	return script
}

// isOnServer reports whether the tool belongs to an MCP server, and not to the agent itself.
func (m match) isOnServer() bool { return strings.Contains(m.call.Tool, "__") }

func (c *Catalogue) follow(m match, script shell.Script) (followed, shell.Summary) {
	f := followed{others: run.Read, endsIn: -1}
	commands := 0
	summary := shell.Follow(script, func(command shell.Command) files.Reach {
		commands++
		one := c.recognise(command)
		f.add(one, command)
		return one.reach
	})
	if summary.WritesFiles {
		f.addOther(run.Local)
	}
	didNothing := commands == 0 && !summary.WritesFiles
	isCut := strings.HasSuffix(script.Text, Truncated)
	if didNothing && script.Text == "" || isCut {
		script.Files.ForgetAll() // the log lacks the script, or its end
	}
	// A server's shell may be on another machine, where its files are no longer the agent's own.
	mayBeRemote := f.others == run.Local && m.isOnServer()
	if summary.Opaque || didNothing || isCut || mayBeRemote {
		f.addOther("")
	}
	return f, summary
}

func (f *followed) add(one invocation, command shell.Command) {
	if one.isListed() {
		f.endsIn = len(f.listed)
		f.listed = append(f.listed, one)
		return
	}
	f.addOther(one.effect())
	if !command.OnlyPrints() {
		f.endsIn = -1
	}
}

// addOther notes the effect of a command that is not listed. Unknown outweighs Local, which outweighs Read.
func (f *followed) addOther(effect run.Effect) {
	if f.others != "" && effect != run.Read {
		f.others = effect
	}
}

func endingOf(state process, outcome run.Outcome) shell.Ending {
	switch {
	case outcome == run.OK:
		return shell.Succeeded
	case outcome == run.Refused && state.Exit != nil:
		return shell.Failed
	}
	return shell.Unclear
}

var (
	// fileUtilities begin a message of a program that a script is otherwise trusted to have run well.
	fileUtilities = []string{"cat: ", "cp: ", "mv: ", "tee: ", "rm: ", "mkdir: ", "touch: ", "printf: "}
	// fileErrors are the words in which a shell says that it could not reach a file.
	fileErrors = []string{
		"no such file", "permission denied", "read-only file system", "no space left", "is a directory", "not a directory",
		"operation not permitted", "cannot overwrite", "file exists", "cannot find path",
	}
)

// hasFileErrors looks at the start and the end of an output. Lines of JSON do not count, since they tell of a service.
func hasFileErrors(output string) bool {
	const reach = 4096
	for line := range strings.Lines(ends(output, reach)) {
		isJSON := strings.HasPrefix(line, "{") || strings.HasPrefix(strings.TrimSpace(line), `"`)
		if isJSON || !strings.Contains(line, ": ") {
			continue
		}
		if hasAnyPrefix(line, fileUtilities) || containsAny(strings.ToLower(line), fileErrors) {
			return true
		}
	}
	return false
}

// dirAfterReset returns the folder to which Claude Code says that it has moved its shell back, or "".
func dirAfterReset(output string) string {
	output = strings.TrimSpace(output)
	dir, wasReset := strings.CutPrefix(output[strings.LastIndex(output, "\n")+1:], "Shell cwd was reset to ")
	if !wasReset {
		return ""
	}
	return files.Resolve(files.Start, dir)
}
