package cmd

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/agent/hook/install"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

func (a *app) hookInstallCommand() *cobra.Command {
	var forUser bool
	names := install.Names()
	command := &cobra.Command{
		Use:   "install [" + strings.Join(names, "|") + "]",
		Short: "Add the hook to an agent's settings",
		Long: `Add the hook to an agent's settings in the working folder, and keep everything else in them.
The agent is ` + names[0] + ` unless you name another. A second call changes nothing.`,
		Example: `  acceptcheck hook install claude
  acceptcheck hook install codex --user`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: names,
		RunE: a.configured(func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				args = names
			}
			return a.installHook(args[0], forUser)
		}),
	}
	command.Flags().BoolVar(&forUser, "user", false, "use your own settings, which hold for every project")
	command.SetFlagErrorFunc(usageError) // the hook's own would exit 0
	return command
}

func (a *app) installHook(name string, forUser bool) error {
	agent, err := install.Named(name)
	if err != nil {
		return err
	}
	path := agent.ProjectSettings()
	if forUser {
		if path, err = agent.UserSettings(); err != nil {
			return err
		}
	}
	line, isOnPath, err := install.Command()
	if err != nil {
		return err
	}
	added, err := agent.Install(path, line)
	if err != nil {
		return err
	}
	if !added {
		return a.printLines(phrase.Of("%s has the hook already.", path))
	}
	var pathNote phrase.Phrase
	if !isOnPath {
		pathNote = phrase.Of("acceptcheck is not on your PATH, so the hook names it in full: %s", line)
	}
	return a.printLines(phrase.Of("Added the hook for %s to %s.", agent.Title, path), pathNote, agent.FirstUse)
}

// printLines prints a line for each phrase that says anything.
func (a *app) printLines(lines ...phrase.Phrase) error {
	var text strings.Builder
	for _, line := range lines {
		if !line.IsZero() {
			text.WriteString(a.verifier.Printer.Say(line) + "\n")
		}
	}
	return a.printText(text.String())
}
