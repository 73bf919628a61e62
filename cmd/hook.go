package cmd

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/agent/hook"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// hookTimeout keeps an agent's user from waiting long on a service that hangs.
const hookTimeout = 45 * time.Second

func (a *app) hookCommand() *cobra.Command {
	f := verify.Options{Timeout: input.Duration(hookTimeout)}
	var ledger string
	command := &cobra.Command{
		Use:   "hook",
		Short: `Stop an agent from saying "done" too early`,
		Long: `A Stop hook for Claude Code and compatible agents. It reads the event on standard input,
verifies what the last request delivered, and sends the agent back, once, if that is not accepted.
It always exits 0.`,
		Example: `  In .claude/settings.json:
  {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "acceptcheck hook"}]}]}}`,
		RunE: func(command *cobra.Command, args []string) (err error) {
			// A panic exits 2, which the agent would take for an order to go on.
			defer func() {
				if fault := recover(); fault != nil {
					err = a.answerHook(hook.Answer{}, fmt.Errorf("internal error: %v", fault))
				}
			}()
			return a.answerHook(a.hook(command, &f, ledger, args))
		},
	}
	requestFlags(command, &f)
	ledgerFlag(command.Flags(), &ledger)
	command.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return a.answerHook(hook.Answer{}, usageError(command, err))
	})
	return command
}

func (a *app) hook(command *cobra.Command, f *verify.Options, ledger string, args []string) (answer hook.Answer, err error) {
	event, err := hook.ReadEvent(a.stdin)
	if err != nil || event.Continuing {
		return answer, err
	}
	if err := a.configure(command); err != nil {
		return answer, err
	}
	record, err := a.verifier.LoadRun(verify.Options{Run: event.Log(), Since: verify.LastRequest})
	if err != nil {
		return answer, err
	}
	delivered, err := event.Delivery(record, a.verifier.Providers.Parse, func() (*run.Record, error) { return a.verifier.LoadRun(verify.Options{Run: event.Log()}) })
	if err != nil || !delivered {
		return answer, err
	}
	f.Links = args
	request, err := a.verifier.Load(*f)
	request.Run = record
	if err != nil {
		return answer, err
	}
	result, err := a.verifyInto(command.Context(), ledger, request)
	if err != nil || result.Receipt.Verdict == receipt.Accepted {
		return answer, err
	}
	return hook.Block(result.Receipt, a.verifier.Printer), nil
}

// answerHook tells the user, never the agent, of a fault of our own.
func (a *app) answerHook(answer hook.Answer, failure error) error {
	if failure != nil {
		a.warn(failure.Error())
		answer = hook.Answer{SystemMessage: a.verifier.Printer.Sayf("acceptcheck did not verify this delivery: %s", failure.Error())}
	}
	if answer != (hook.Answer{}) {
		_ = a.printJSON(answer) // with nobody listening there is nothing to stop
	}
	return nil
}
