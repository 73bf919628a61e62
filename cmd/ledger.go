package cmd

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

func ledgerFlag(flags *pflag.FlagSet, path *string) {
	singleFlag(flags, path, "ledger", "", "the ledger `file`")
}

func taskFlag(flags *pflag.FlagSet, tasks *[]string) {
	flags.StringArrayVar(tasks, "task", nil, "only the task of this `name`; may be repeated")
}

// withLedger calls use with the ledger open.
func (a *app) withLedger(ctx context.Context, path string, create bool, use func(*ledger.Ledger) error) error {
	if strings.TrimSpace(path) == "" {
		return errors.New("no ledger is named: give --ledger FILE, or set ACCEPTCHECK_LEDGER")
	}
	l, err := ledger.Open(ctx, path, ledger.Options{Create: create, Secrets: a.secrets})
	if err != nil {
		return err
	}
	defer l.Close()
	return use(l)
}

// verifyInto verifies, and records the outcome if a ledger is named.
func (a *app) verifyInto(ctx context.Context, path string, request verify.Request) (result verify.Result, err error) {
	if path == "" {
		return a.verifier.Verify(ctx, request)
	}
	err = a.withLedger(ctx, path, true, func(l *ledger.Ledger) (err error) {
		result, err = l.Verify(ctx, a.verifier, request, nil)
		return err
	})
	return result, err
}

func (a *app) ledgerCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "ledger",
		Short: "List the documents that reverify watches, or stop watching some",
		Example: `  acceptcheck ledger list --ledger ledger.db
  acceptcheck ledger forget https://acme.feishu.cn/docx/TOKEN --ledger ledger.db`,
	}
	return group(command, a.ledgerListCommand(), a.ledgerForgetCommand())
}

// group makes a command of subcommands, one of which must be named: cobra would answer a misspelt one with help and exit 0.
func group(command *cobra.Command, subcommands ...*cobra.Command) *cobra.Command {
	command.AddCommand(subcommands...)
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usageError(command, errors.New("name a command"))
		}
		return usageError(command, fmt.Errorf("unknown command %q", args[0]))
	}
	return command
}

func (a *app) ledgerListCommand() *cobra.Command {
	var path, format string
	var tasks []string
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the watched documents, as they were at the last look",
		Example: `  acceptcheck ledger list --ledger ledger.db --task weekly-report`,
		Args:    cobra.NoArgs,
		RunE: a.configured(func(command *cobra.Command, _ []string) error {
			return a.withLedger(command.Context(), path, false, func(l *ledger.Ledger) error {
				watches, err := l.Watches(command.Context(), tasks...)
				if err != nil {
					return err
				}
				if format == "json" {
					return a.printJSON(append([]ledger.Watch{}, watches...))
				}
				table := render.Table{Style: a.style()}
				for _, w := range watches {
					table.Row(render.Cell{Text: table.Verdict(w.Last.Verdict), Outcome: string(w.Last.Verdict)},
						render.Cell{Text: w.Last.Since.Local().Format(time.DateOnly)}, render.Cell{Text: w.Task}, render.Cell{Text: w.Name()}, render.Cell{Text: w.Document.Link()})
				}
				return a.printText(table.String())
			})
		}),
	}
	ledgerFlag(command.Flags(), &path)
	taskFlag(command.Flags(), &tasks)
	formatFlag(command, &format, "text", "json")
	return command
}

func (a *app) ledgerForgetCommand() *cobra.Command {
	var path string
	var tasks []string
	command := &cobra.Command{
		Use:   "forget [LINK|FILE|TITLE]...",
		Short: "Stop watching documents, and free their intents",
		Long:  "Stop watching documents, and free their intents. Their receipts stay, and a later acceptance is watched again.",
		Example: `  acceptcheck ledger forget https://acme.feishu.cn/docx/TOKEN --ledger ledger.db
  acceptcheck ledger forget --task weekly-report --ledger ledger.db`,
		RunE: a.configured(func(command *cobra.Command, names []string) error {
			hasNames, hasTasks := len(names) > 0, len(tasks) > 0
			if hasNames == hasTasks {
				return usageError(command, errors.New("name either documents or a --task"))
			}
			ctx := command.Context()
			return a.withLedger(ctx, path, false, func(l *ledger.Ledger) error {
				ids, err := a.findDocuments(ctx, l, names, tasks)
				if err != nil {
					return err
				}
				if err := l.Forget(ctx, ids...); err != nil {
					return err
				}
				return a.printText(a.style().Say(phrase.Count(len(ids), "%d document is forgotten.", "%d documents are forgotten.")) + "\n")
			})
		}),
	}
	ledgerFlag(command.Flags(), &path)
	taskFlag(command.Flags(), &tasks)
	return command
}

func (a *app) findDocuments(ctx context.Context, l *ledger.Ledger, names, tasks []string) (ids []string, err error) {
	if len(tasks) > 0 {
		watches, err := l.Watches(ctx, tasks...)
		for _, w := range watches {
			ids = append(ids, w.Document.ID)
		}
		return ids, err
	}
	ids = make([]string, len(names))
	for i, name := range names {
		if ids[i], err = l.Find(ctx, name, a.verifier.Providers); err != nil {
			return nil, err
		}
	}
	return ids, nil
}
