package cmd

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/ledger/plan"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

// require refuses flags that were left out or are blank.
// Cobra's own required flags may be blank, and are checked before the settings can fill them in.
func require(command *cobra.Command, names ...string) error {
	for _, name := range names {
		flag := command.Flags().Lookup(name)
		if !flag.Changed || strings.TrimSpace(flag.Value.String()) == "" {
			return usageError(command, phrase.Errorf("--%s is required, and cannot be blank", name))
		}
	}
	return nil
}

// itemAfterRecording returns where the board's item stands now that something was recorded.
func (b openBoard) itemAfterRecording(ctx context.Context) (plan.ItemStatus, error) {
	status, err := b.Status(ctx, b.item)
	if err != nil {
		return plan.ItemStatus{}, phrase.Errorf("it was recorded, but: %s", err)
	}
	return status.Item(b.item.ID), nil
}

// printItem says where the board's item stands after something was recorded. It prints before first.
func (a *app) printItem(ctx context.Context, board openBoard, before string) error {
	item, err := board.itemAfterRecording(ctx)
	if err != nil {
		return err
	}
	return a.printText(before + plan.ItemsText(a.style(), item))
}

func (a *app) submitCommand() *cobra.Command {
	var f planFlags
	var attempt plan.Attempt
	command := &cobra.Command{
		Use:   "submit ITEM [LINK|FILE]...",
		Short: "Record an attempt at an item, and verify it",
		Long: `Record an attempt at an item, and verify it against the item's criteria.
It exits as verify does, or as status ITEM does if the item is not unlocked.
An item without criteria is a sign-off: the attempt is recorded, and awaits a review.`,
		Example: `  acceptcheck plan submit api https://acme.feishu.cn/docx/TOKEN -r session.jsonl --ledger ledger.db \
    --by agent --scope "The export endpoint" --limit "Not tried with more than 100,000 rows"`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if f.Criteria != "" { // checked before the settings apply, since criteria from there are just not used
				return usageError(command, phrase.Errorf("an item's criteria come from the plan"))
			}
			if err := a.configure(command); err != nil {
				return err
			}
			if err := require(command, "by", "scope"); err != nil {
				return err
			}
			attempt.By = strings.TrimSpace(f.By)
			return a.submit(command.Context(), &f, attempt, args)
		},
	}
	f.registerFiles(command)
	requestFlags(command, &f.Options)
	flags := command.Flags()
	runFlags(flags, &f.Options)
	flags.Lookup("criteria").Hidden = true
	flags.Lookup("by").Usage = "the `name` of the submitter"
	flags.StringVar(&attempt.Scope, "scope", "", "a `text` that says what this attempt delivers")
	flags.StringArrayVar(&attempt.Limits, "limit", nil, "a `text` that says what it does not cover, and calls for a review; may be repeated")
	formatFlag(command, &f.format, render.Names()...)
	return command
}

func (a *app) submit(ctx context.Context, f *planFlags, attempt plan.Attempt, args []string) error {
	f.Links, f.Stdin = args[1:], a.stdin
	board, err := a.openPlan(ctx, f, args, createIfMissing)
	if err != nil {
		return err
	}
	defer board.close()
	r, err := board.Submit(ctx, board.item, attempt, f.Options)
	if locked, ok := errors.AsType[*plan.Locked](err); ok {
		a.warn(a.style().Say(phrase.Sentences(phrase.Of("Nothing was submitted."), phrase.Plain(locked.Error()))))
		return exitWith(locked.Verdict)
	}
	if err != nil {
		return err
	}
	if r == nil {
		return a.printSignOff(ctx, board, f.format)
	}
	if err := a.printReceipts(f.format, r); err != nil {
		return err
	}
	if f.format == "text" {
		if err := a.printItem(ctx, board, "\n"); err != nil {
			return err
		}
	}
	return exitWith(r.Verdict)
}

// printSignOff stands in for the receipt of a submission that verified nothing.
func (a *app) printSignOff(ctx context.Context, board openBoard, format string) error {
	if format != "json" {
		return a.printItem(ctx, board, "")
	}
	item, err := board.itemAfterRecording(ctx)
	if err != nil {
		return err
	}
	return a.printJSON(item)
}

func (a *app) blockCommand() *cobra.Command {
	var f planFlags
	var block ledger.Block
	command := &cobra.Command{
		Use:   "block ITEM",
		Short: "Record what input an item awaits, or that it has come",
		Example: `  acceptcheck plan block compatibility --awaiting "Which spreadsheet programs must open it?" --by agent
  acceptcheck plan block compatibility --resolved "Excel 2019 and WPS" --by lead`,
		Args: cobra.ExactArgs(1),
		RunE: a.configured(func(command *cobra.Command, args []string) error {
			block.Awaiting, block.Resolved = strings.TrimSpace(block.Awaiting), strings.TrimSpace(block.Resolved)
			startsWait, endsWait := block.Awaiting != "", block.Resolved != ""
			if startsWait == endsWait {
				return usageError(command, phrase.Errorf("give either --awaiting or --resolved"))
			}
			if err := require(command, "by"); err != nil {
				return err
			}
			return a.block(command.Context(), &f, block, args)
		}),
	}
	f.registerReading(command)
	flags := command.Flags()
	flags.StringVar(&f.By, "by", "", "the `name` of who records it")
	flags.StringVar(&block.Awaiting, "awaiting", "", "the `input` that is needed")
	flags.StringVar(&block.Resolved, "resolved", "", "the `input` that has come, for the latest wait")
	return command
}

func (a *app) block(ctx context.Context, f *planFlags, block ledger.Block, args []string) error {
	mayBeFirstEvent := block.Awaiting != ""
	board, err := a.openPlan(ctx, f, args, mayBeFirstEvent)
	if err != nil {
		return err
	}
	defer board.close()
	if err := board.Block(ctx, board.item, strings.TrimSpace(f.By), block); err != nil {
		return err
	}
	return a.printItem(ctx, board, "")
}
