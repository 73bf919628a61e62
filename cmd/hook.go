package cmd

import (
	"context"
	"errors"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/acceptcheck/acceptcheck/internal/agent/hook"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// hookTimeout keeps an agent's user from waiting long on a service that hangs.
const hookTimeout = 45 * time.Second

// hookGCPercent lets an ordinary stop end before the first garbage collection, which would be a fifth of its work.
const hookGCPercent = 400

type hookFlags struct {
	verify.Options
	ledger string
}

func (a *app) hookCommand() *cobra.Command {
	f := hookFlags{Options: verify.Options{Timeout: input.Duration(hookTimeout)}}
	command := &cobra.Command{
		Use:   "hook",
		Short: `Stop an agent from saying "done" too early`,
		Long: `A stop hook for Claude Code, Codex, Gemini CLI and Qwen Code. The agent runs it after each turn.
It reads the event on standard input, and verifies what the last request delivered. If that is not
accepted, it sends the agent back, at most three times, or tells the user. It always exits 0.`,
		Example: `  acceptcheck hook install claude`,
		RunE: func(command *cobra.Command, args []string) error {
			if term.IsTerminal(int(os.Stdin.Fd())) {
				return usageError(command, phrase.Errorf("an agent runs the hook; set that up with acceptcheck hook install"))
			}
			debug.SetGCPercent(hookGCPercent)
			f.Links = args
			a.printAnswer(a.hook(command, &f))
			return nil
		},
	}
	requestFlags(command, &f.Options)
	ledgerFlag(command.Flags(), &f.ledger)
	watchForFlag(command.Flags(), &f.WatchFor)
	// An error exits 2, which the agent would take for an order to go on.
	command.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		a.learnLanguage()
		a.printAnswer(hook.Answer{}, usageError(command, err))
		return nil
	})
	command.AddCommand(a.hookInstallCommand())
	return command
}

func (a *app) hook(command *cobra.Command, f *hookFlags) (answer hook.Answer, err error) {
	defer func() { // a panic exits 2 as well
		if fault := recover(); fault != nil {
			err = phrase.Errorf("internal error: %v", fault)
		}
	}()
	event, eventFault := hook.ReadEvent(a.stdin)
	if err := errors.Join(eventFault, a.configure(command)); err != nil {
		return answer, err
	}
	h := hook.Hook{
		Verifier:  a.verifier,
		Options:   f.Options,
		Arguments: argumentsOf(command),
		Verify: func(ctx context.Context, request verify.Request) (verify.Result, error) {
			return a.verifyInto(ctx, f.ledger, request)
		},
	}
	return h.Answer(command.Context(), event)
}

// argumentsOf returns the command line without the names of the program and the command.
func argumentsOf(command *cobra.Command) []string {
	at := slices.Index(os.Args, command.Name())
	return slices.Concat(os.Args[1:at], os.Args[at+1:])
}

func (a *app) printAnswer(answer hook.Answer, fault error) {
	if fault != nil {
		a.warnOf(fault)
		answer = hook.Failure(a.verifier.Printer, fault)
	}
	if answer != (hook.Answer{}) {
		_ = a.printJSON(answer) // with nobody listening there is nothing to stop
	}
}
