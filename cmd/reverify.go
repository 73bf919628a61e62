package cmd

import (
	"context"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/input"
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
		Short: "Judge what was accepted again, for cron",
		Long: `Judge again the documents and the records that a ledger watches. It prints only those that are
no longer accepted, with what changed, and exits with the worst verdict.
Lost or changed text is drift. Added text and ticked boxes are not.

Exit codes: 0 accepted, 1 rejected, 2 error, 3 blocked, 4 unknown.`,
		Example: `  acceptcheck reverify --ledger ledger.db
  acceptcheck reverify --ledger ledger.db --task weekly-report --only-new`,
		Args: cobra.NoArgs,
		RunE: a.configured(func(command *cobra.Command, _ []string) error { return a.reverify(command.Context(), &f) }),
	}
	flags := command.Flags()
	ledgerFlag(flags, &f.ledger)
	taskFlag(flags, &f.tasks)
	formatFlag(command, &f.format, render.Names()...)
	flags.Var(&f.maxAge, "max-age", "read a body and its citations again when they were last read this long ago")
	flags.Var(&f.timeout, "timeout", "bound on all reads; if not given, 2m plus 2s for each document")
	flags.BoolVar(&f.onlyNew, "only-new", false, "print only what has not been printed yet")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print no report, and so use up no alert")
	return command
}

func (a *app) reverify(ctx context.Context, f *reverifyFlags) error {
	l, err := a.openLedger(ctx, f.ledger, mustExist)
	if err != nil {
		return err
	}
	defer l.Close()

	options := reverify.Options{
		Tasks:       f.tasks,
		MaxAge:      time.Duration(f.maxAge),
		Timeout:     time.Duration(f.timeout),
		OnlyNew:     f.onlyNew,
		Comparisons: f.format == "html",
	}
	progress := a.progress()
	clearProgress := func() { progress(phrase.Phrase{}) }
	defer clearProgress()
	var show reverify.Show
	if !f.quiet {
		options.Progress = func(done, all int) { progress(phrase.Of("Looked at %d of %d documents.", done, all)) }
		show = func(drifts []reverify.Drift) error {
			clearProgress()
			return a.printDrifts(f.format, drifts)
		}
	}
	verdict, err := reverify.Run(ctx, a.verifier, l, options, show)
	if err != nil {
		return err
	}
	return exitWith(verdict)
}

// printDrifts gives programs whole receipts, and people only what is wrong.
func (a *app) printDrifts(format string, drifts []reverify.Drift) error {
	if format == "json" {
		return a.print(func(w io.Writer) error { return writeDrifts(w, drifts) })
	}
	var receipts []*receipt.Receipt
	for _, drift := range drifts {
		if format == "junit" {
			receipts = append(receipts, drift.Receipt)
		} else {
			receipts = append(receipts, drift.Brief())
		}
	}
	return a.printReceipts(format, receipts...)
}

// writeDrifts writes one receipt after another, each with the keys that say how old its drift is.
func writeDrifts(w io.Writer, drifts []reverify.Drift) error {
	for _, drift := range drifts {
		if err := receipt.WriteJSON(w, drift); err != nil {
			return err
		}
	}
	return nil
}
