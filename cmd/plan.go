package cmd

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/ledger/plan"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// planFlags are those of all plan commands. Only submit has all of the request's.
type planFlags struct {
	verify.Options
	plan, ledger, format string
}

func (f *planFlags) registerFiles(command *cobra.Command) {
	f.plan = "plan.yaml"
	singleFlag(command.Flags(), &f.plan, "plan", "p", "the plan `file`")
	ledgerFlag(command.Flags(), &f.ledger)
}

// registerReading adds the flags of a command that verifies nothing, but may read documents to see whether they changed.
func (f *planFlags) registerReading(command *cobra.Command) {
	f.registerFiles(command)
	variableFlags(command.Flags(), &f.Options)
	f.Timeout = input.Duration(verify.DefaultTimeout)
	command.Flags().Var(&f.Timeout, "timeout", "bound on the read of one document")
}

func (a *app) planCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "plan",
		Short: "Take work items through submission and review, and judge their goal",
		Long: `Take work items through submission and review, and judge their goal.
Names given with --by are recorded, not authenticated.`,
		Example: `  export ACCEPTCHECK_LEDGER=ledger.db
  acceptcheck plan submit api --by agent --scope "The export endpoint"
  acceptcheck plan review api --submission 1 --accept --by lead
  acceptcheck plan status client && ./build-client
  acceptcheck plan audit`,
	}
	return group(command, a.submitCommand(), a.reviewCommand(), a.blockCommand(), a.statusCommand(), a.auditCommand())
}

// withBoard calls use with the plan, and with the item that the first argument names, if there is one.
func (a *app) withBoard(ctx context.Context, f *planFlags, args []string, create bool, use func(plan.Board, *plan.Item) error) (err error) {
	board := plan.Board{Verifier: a.verifier, Timeout: time.Duration(f.Timeout)}
	if board.Plan, err = plan.Load(f.plan, a.verifier, f.Options); err != nil {
		return err
	}
	var item *plan.Item
	if len(args) > 0 {
		if item, err = board.Item(args[0]); err != nil {
			return err
		}
	}
	err = a.withLedger(ctx, f.ledger, create, func(l *ledger.Ledger) error {
		board.Ledger = l
		return use(board, item)
	})
	if errors.Is(err, ledger.ErrMissing) { // as before the first submission, unless the path is plainly wrong
		if _, missing := os.Stat(filepath.Dir(f.ledger)); missing != nil {
			return err
		}
		return use(board, item)
	}
	return err
}

func (a *app) statusCommand() *cobra.Command {
	var f planFlags
	command := &cobra.Command{
		Use:   "status [ITEM]",
		Short: "Show where the items stand, or gate one on those that it needs",
		Long: `Show where the items stand. Given an ITEM, it also shows that item's history, and exits 0 only if
all that the item needs is accepted and it awaits no input; otherwise 3, or 4 if that cannot be told.`,
		Example: `  acceptcheck plan status --ledger ledger.db --format mermaid
  acceptcheck plan status client --ledger ledger.db && ./build-client`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.configured(func(command *cobra.Command, args []string) error {
			return a.withBoard(command.Context(), &f, args, false, func(board plan.Board, item *plan.Item) error {
				status, err := board.Status(command.Context(), item)
				switch {
				case err != nil:
				case f.format == "json":
					err = a.printJSON(status)
				case f.format == "mermaid":
					err = a.printText(status.Mermaid(a.style()))
				default:
					err = a.printText(status.Text(a.style(), item))
				}
				if err != nil || item == nil {
					return err
				}
				return exitWith(status.Gate(item))
			})
		}),
	}
	f.registerReading(command)
	formatFlag(command, &f.format, "text", "json", "mermaid")
	return command
}

func (a *app) auditCommand() *cobra.Command {
	var f planFlags
	command := &cobra.Command{
		Use:   "audit",
		Short: "Judge whether the goal is reached",
		Long: `Judge whether the goal is reached: every item is accepted as it now stands, and together they cover all of its criteria.

Exit codes: 0 reached, 2 error, 3 an item is blocked, 4 an item is unknown, 5 otherwise open.`,
		Example: `  acceptcheck plan audit --plan plan.yaml --ledger ledger.db`,
		Args:    cobra.NoArgs,
		RunE: a.configured(func(command *cobra.Command, _ []string) error {
			return a.withBoard(command.Context(), &f, nil, false, func(board plan.Board, _ *plan.Item) error {
				audit, err := board.Audit(command.Context())
				switch {
				case err != nil:
				case f.format == "json":
					err = a.printJSON(audit)
				default:
					err = a.printText(audit.Text(a.style()))
				}
				if err != nil {
					return err
				}
				return exitWith(audit.Verdict)
			})
		}),
	}
	f.registerReading(command)
	formatFlag(command, &f.format, "text", "json")
	return command
}
