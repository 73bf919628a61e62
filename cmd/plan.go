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
A name given with --by is only recorded. To prove who reviewed, give the reviewer a key in the plan.`,
		Example: `  export ACCEPTCHECK_LEDGER=ledger.db
  acceptcheck plan submit api --by agent --scope "The export endpoint"
  acceptcheck plan review api --submission 1 --accept --by lead
  acceptcheck plan status client && ./build-client
  acceptcheck plan audit`,
	}
	return group(command, a.submitCommand(), a.reviewCommand(), a.blockCommand(), a.statusCommand(), a.auditCommand())
}

// openBoard is a plan whose ledger is open. It must be closed.
type openBoard struct {
	plan.Board
	// item is the one that the command is about, or nil.
	item *plan.Item
}

func (b openBoard) close() {
	if b.Ledger != nil {
		_ = b.Ledger.Close() // all that was recorded is committed
	}
}

// openPlan loads the plan, finds the item that the first argument names, if there is one, and opens the ledger.
// Only a command that is about an item may create that.
func (a *app) openPlan(ctx context.Context, f *planFlags, args []string, create bool) (openBoard, error) {
	loaded, err := plan.Load(f.plan, a.verifier, f.Options)
	if err != nil {
		return openBoard{}, err
	}
	board := openBoard{Board: plan.Board{Plan: loaded, Verifier: a.verifier, Timeout: time.Duration(f.Timeout)}}
	if len(args) > 0 {
		board.item, err = loaded.Item(args[0])
		if err != nil {
			return openBoard{}, err
		}
	}
	if create {
		// A file that holds anything is refused as no ledger, but an empty input would be made one.
		inputs := f.Options
		inputs.Criteria = board.item.CriteriaFile
		if err := a.protectInputs(inputs, output{flag: "--ledger", path: f.ledger}); err != nil {
			return openBoard{}, err
		}
	}
	board.Ledger, err = a.openLedger(ctx, f.ledger, create)
	// There is no ledger before the first submission. If its folder is missing too, the path is more likely wrong.
	if errors.Is(err, ledger.ErrMissing) && folderExists(f.ledger) {
		return board, nil
	}
	return board, err
}

func folderExists(path string) bool {
	_, err := os.Stat(filepath.Dir(path))
	return err == nil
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
		RunE: a.configured(func(command *cobra.Command, args []string) error { return a.planStatus(command.Context(), &f, args) }),
	}
	f.registerReading(command)
	formatFlag(command, &f.format, "text", "json", "mermaid")
	return command
}

func (a *app) planStatus(ctx context.Context, f *planFlags, args []string) error {
	board, err := a.openPlan(ctx, f, args, mustExist)
	if err != nil {
		return err
	}
	defer board.close()
	status, err := board.Status(ctx, board.item)
	if err != nil {
		return err
	}
	if err := a.printStatus(f.format, status, board.item); err != nil {
		return err
	}
	if board.item == nil {
		return nil
	}
	return exitWith(status.Gate(board.item))
}

func (a *app) printStatus(format string, status *plan.Status, only *plan.Item) error {
	switch format {
	case "json":
		return a.printJSON(status)
	case "mermaid":
		return a.printText(status.Mermaid(a.style()))
	}
	return a.printText(status.Text(a.style(), only))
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
		RunE:    a.configured(func(command *cobra.Command, _ []string) error { return a.audit(command.Context(), &f) }),
	}
	f.registerReading(command)
	formatFlag(command, &f.format, "text", "json")
	return command
}

func (a *app) audit(ctx context.Context, f *planFlags) error {
	board, err := a.openPlan(ctx, f, nil, mustExist)
	if err != nil {
		return err
	}
	defer board.close()
	audit, err := board.Audit(ctx)
	if err != nil {
		return err
	}
	if f.format == "json" {
		err = a.printJSON(audit)
	} else {
		err = a.printText(audit.Text(a.style()))
	}
	if err != nil {
		return err
	}
	return exitWith(audit.Verdict)
}
