// Package cmd is the command line: flags and settings in, one call, output out.
package cmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// version is set by the release build.
var version string

// exitInterrupted is what shells expect of a program that Ctrl-C ended.
const exitInterrupted = 130

// gracePeriod is how long a command may go on after Ctrl-C.
const gracePeriod = time.Second

// exit is the error by which a command sets its exit code. The command has already printed all that it has to say.
type exit int

func (e exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// exitWith ends a command with a verdict's exit code.
func exitWith(verdict receipt.Verdict) error { return exit(verdict.ExitCode()) }

// Main runs the command line and returns the exit code.
func Main() int {
	paceCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A read from a service ends with the context, and the receipt is still written. Parsing a long file does not end with it.
	cancelExit := context.AfterFunc(ctx, exitAfterGracePeriod)
	defer cancelExit()

	a := newApp()
	a.stdin = &interruptible{ctx: ctx}
	err := a.root().ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[exit](err); ok {
		return int(code)
	}
	if ctx.Err() != nil {
		return exitInterrupted
	}
	a.learnSecrets() // a bad flag ends a command before its settings are read, and the error quotes it
	a.learnLanguage()
	a.warnOf(cobraError(err))
	return receipt.Error.ExitCode()
}

func exitAfterGracePeriod() {
	time.Sleep(gracePeriod)
	os.Exit(exitInterrupted)
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "acceptcheck",
		Short: `An AI agent says "done". Is it?`,
		Long: `An AI agent says "done". Is it? acceptcheck reads its documents, records and messages back
from Feishu, Notion, Slack, files or any JSON API, and checks them and the agent's tool calls.

Exit codes: 0 accepted, 1 rejected, 2 error, 3 blocked, 4 unknown, 5 incomplete.`,
		Example: `  acceptcheck demo
  acceptcheck verify https://acme.feishu.cn/docx/TOKEN --draft report.md`,
		Version:       toolVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	flags := root.PersistentFlags()
	singleFlag(flags, new(string), "config", "", "settings `file` (default: acceptcheck/config.yaml in the user's config folder)")
	flags.String("lang", "", "`language` of reports, help and errors: en or zh (default: the locale's)")
	root.SetFlagErrorFunc(usageError)
	a.translateHelp(root)
	root.AddCommand(
		a.verifyCommand(), a.snapshotCommand(), a.initCommand(), a.lintCommand(), a.doctorCommand(), a.traceCommand(), a.hookCommand(),
		a.reverifyCommand(), a.reportCommand(), a.ledgerCommand(), a.planCommand(),
		a.demoCommand(), a.sandboxCommand(), a.schemaCommand(),
		a.trialCommand(), exampleAgentCommand(),
	)
	return root
}

// group makes a command of subcommands, one of which must be named. Cobra itself would answer a misspelt one with help, and exit 0.
func group(command *cobra.Command, subcommands ...*cobra.Command) *cobra.Command {
	command.AddCommand(subcommands...)
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usageError(command, phrase.Errorf("name a command"))
		}
		return usageError(command, phrase.Errorf("unknown command %q", args[0]))
	}
	return command
}

// toolVersion is the release's version, or else the one that the go command recorded.
func toolVersion() string {
	if version != "" {
		return version
	}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	return info.Main.Version
}
