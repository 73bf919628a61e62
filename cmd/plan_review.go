package cmd

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/ledger/plan"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

func (a *app) reviewCommand() *cobra.Command {
	var f planFlags
	var decision plan.Decision
	var requestsChanges bool
	var keyFile string
	command := &cobra.Command{
		Use:   "review ITEM",
		Short: "Accept one submission, or ask for changes",
		Long: `Accept one submission, or ask for changes. The decision holds for that submission alone, and a submitter
cannot review their own. If the plan gives the reviewer's key, the review must be signed with it.`,
		Example: `  acceptcheck plan review api --submission 1 --request-changes --note "Empty tables are not covered" --by lead
  acceptcheck plan review api --submission 2 --accept --by lead --sign ~/.ssh/id_ed25519`,
		Args: cobra.ExactArgs(1),
		RunE: a.configured(func(command *cobra.Command, args []string) error {
			if decision.Accept == requestsChanges {
				return usageError(command, phrase.Errorf("give either --accept or --request-changes"))
			}
			required := []string{"by", "submission"}
			if requestsChanges {
				required = append(required, "note")
			}
			if err := require(command, required...); err != nil {
				return err
			}
			decision.By = strings.TrimSpace(f.By)
			return a.review(command.Context(), &f, decision, keyFile, args)
		}),
	}
	f.registerReading(command)
	flags := command.Flags()
	flags.StringVar(&f.By, "by", "", "the `name` of the reviewer")
	flags.IntVar(&decision.Submission, "submission", 0, "the `number` of the submission that was reviewed")
	flags.BoolVar(&decision.Accept, "accept", false, "accept it")
	flags.BoolVar(&requestsChanges, "request-changes", false, "return it, with a --note")
	singleFlag(flags, &keyFile, "sign", "", "sign the review with the SSH key in this `file`; a public key stands for one in ssh-agent")
	flags.StringVar(&decision.Note, "note", "", "the reviewer's `comment`")
	return command
}

func (a *app) review(ctx context.Context, f *planFlags, decision plan.Decision, keyFile string, args []string) error {
	board, err := a.openPlan(ctx, f, args, mustExist)
	if err != nil {
		return err
	}
	defer board.close()
	if decision.Key, err = a.openKey(ctx, keyFile); err != nil {
		return err
	}
	if err := board.Review(ctx, board.item, decision); err != nil {
		return err
	}
	if decision.Key != nil && board.item.Reviewer.Key == nil {
		a.warn(a.style().Sayf("The plan gives no key for the reviewer of %s, so this review counts as unsigned.", board.item.ID))
	}
	return a.printItem(ctx, board, "")
}
