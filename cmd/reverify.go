package cmd

import (
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/ledger/reverify"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

type reverifyFlags struct {
	ledger, format  string
	tasks           []string
	maxAge, timeout input.Duration
	onlyNew, quiet  bool
}

func (a *app) reverifyCommand() *cobra.Command {
	f := reverifyFlags{maxAge: input.Duration(reverify.DefaultMaxAge)}
	command := &cobra.Command{
		Use:   "reverify",
		Short: "Judge accepted documents again, for cron",
		Long: `Judge every accepted document in a ledger again. It prints only those that are
no longer accepted, with what changed, and exits with the worst verdict.

Exit codes: 0 accepted, 1 rejected, 2 error, 3 blocked, 4 unknown.`,
		Example: `  acceptcheck reverify --ledger ledger.db
  acceptcheck reverify --ledger ledger.db --task weekly-report --only-new`,
		Args: cobra.NoArgs,
		RunE: a.configured(func(command *cobra.Command, _ []string) error { return a.reverify(command, &f) }),
	}
	flags := command.Flags()
	ledgerFlag(flags, &f.ledger)
	taskFlag(flags, &f.tasks)
	formatFlag(command, &f.format, render.Names()...)
	flags.Var(&f.maxAge, "max-age", "read a body and its citations again when they were last read this long ago")
	flags.Var(&f.timeout, "timeout", "bound on all reads; if not given, 2m plus 2s for each document")
	flags.BoolVar(&f.onlyNew, "only-new", false, "print only what is new since the last look")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print no report")
	return command
}

func (a *app) reverify(command *cobra.Command, f *reverifyFlags) error {
	options := reverify.Options{Tasks: f.tasks, MaxAge: time.Duration(f.maxAge), Timeout: time.Duration(f.timeout), Comparisons: f.format == "html"}
	progress := a.progress()
	defer progress(phrase.Phrase{})
	if !f.quiet {
		options.Progress = func(done, all int) { progress(phrase.Of("Looked at %d of %d documents.", done, all)) }
	}
	show := func(drifts []reverify.Drift) error {
		if progress(phrase.Phrase{}); f.quiet {
			return nil
		}
		drifts = slices.DeleteFunc(slices.Clone(drifts), func(d reverify.Drift) bool { return f.onlyNew && !d.New })
		return a.print(func(w io.Writer) error {
			var receipts []*receipt.Receipt
			for _, drift := range drifts {
				if f.format != "json" {
					receipts = append(receipts, drift.Receipt)
				} else if err := receipt.WriteJSON(w, drift); err != nil { // the receipt, and whether it is new
					return err
				}
			}
			return render.Receipts(w, f.format, a.style(), receipts...)
		})
	}
	return a.withLedger(command.Context(), f.ledger, false, func(l *ledger.Ledger) error {
		verdict, err := reverify.Run(command.Context(), a.verifier, l, options, show)
		if err != nil {
			return err
		}
		return exitWith(verdict)
	})
}
