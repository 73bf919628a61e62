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

	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// version is set by the release build.
var version string

// exitInterrupted is what shells expect of a program that Ctrl-C ended.
const exitInterrupted = 130

const gracePeriod = time.Second

// exit ends a command that has said all it has to say.
type exit int

func (e exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// exitWith ends a command with a verdict's exit code.
func exitWith(verdict receipt.Verdict) error { return exit(verdict.ExitCode()) }

// Main runs the command line and returns the exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// Reads stop by themselves, and leave time to write the receipt. Parsing does not.
	defer context.AfterFunc(ctx, func() { time.AfterFunc(gracePeriod, func() { os.Exit(exitInterrupted) }) })()

	a := newApp()
	a.stdin = &interruptible{ctx: ctx}
	err := a.root().ExecuteContext(ctx)
	code, said := errors.AsType[exit](err)
	switch {
	case ctx.Err() != nil && err != nil && !said:
		return exitInterrupted
	case err != nil && !said:
		a.warn(err.Error())
		return receipt.Error.ExitCode()
	}
	return int(code)
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "acceptcheck",
		Short: `An AI agent says "done". Is it?`,
		Long: `An AI agent says "done". Is it? acceptcheck reads the delivered Feishu document
back, and checks its content, citations, access and notifications, and the agent's tool calls.

Exit codes: 0 accepted, 1 rejected, 2 error, 3 blocked, 4 unknown, 5 incomplete.`,
		Example: `  acceptcheck demo
  acceptcheck verify https://acme.feishu.cn/docx/TOKEN --draft report.md`,
		Version:       toolVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().String("config", "", "settings `file` (default: acceptcheck/config.yaml in the user's config folder)")
	root.PersistentFlags().String("lang", "", "`language` of reports: en or zh (default: the locale's)")
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(
		a.verifyCommand(), a.snapshotCommand(), a.initCommand(), a.lintCommand(), a.doctorCommand(), a.traceCommand(), a.hookCommand(),
		a.reverifyCommand(), a.reportCommand(), a.ledgerCommand(), a.planCommand(),
		a.demoCommand(), a.sandboxCommand(), a.schemaCommand(),
	)
	return root
}

func usageError(command *cobra.Command, err error) error {
	return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
}

func toolVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return version
}
