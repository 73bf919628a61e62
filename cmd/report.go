package cmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/ledger/report"
)

type reportFlags struct {
	ledger, format, from, until string
	tasks                       []string
	latest                      uint
}

func (a *app) reportCommand() *cobra.Command {
	var f reportFlags
	command := &cobra.Command{
		Use:   "report [FOLDER|FILE]...",
		Short: "Sum up a ledger or a folder of receipts",
		Long: `Sum up a ledger or a folder of receipts: how many runs finished, how many deliveries were
accepted, why the rest were not, and what people must look at. It exits 0 whatever it finds.`,
		Example: `  acceptcheck report --ledger ledger.db --from 30d
  acceptcheck report receipts/ --format html > report.html`,
		RunE: func(command *cobra.Command, paths []string) error {
			if len(paths) > 0 && f.ledger != "" { // a ledger in the settings gives way
				return usageError(command, errors.New("give either a ledger or receipts, not both"))
			}
			if err := a.configure(command); err != nil {
				return err
			}
			r, err := a.report(command.Context(), &f, paths)
			switch {
			case err != nil:
				return err
			case f.format == "json":
				return a.printJSON(r)
			case f.format == "html":
				return a.print(func(w io.Writer) error { return r.HTML(w, a.style()) })
			}
			return a.print(func(w io.Writer) error { return r.Text(w, a.style()) })
		},
	}
	flags := command.Flags()
	ledgerFlag(flags, &f.ledger)
	taskFlag(flags, &f.tasks)
	formatFlag(command, &f.format, "text", "json", "html")
	flags.StringVar(&f.from, "from", "", "only receipts from this `time` on, or this long ago, such as 30d")
	flags.StringVar(&f.until, "until", "", "only receipts before this `time`, or this long ago")
	flags.UintVar(&f.latest, "latest", 20, "the `number` of entries shown of each list; 0 is all")
	return command
}

func (a *app) report(ctx context.Context, f *reportFlags, paths []string) (r *report.Report, err error) {
	tally := report.Tally{Tasks: f.tasks}
	if tally.From, err = timeOrAgo("--from", f.from); err != nil {
		return nil, err
	}
	if tally.Until, err = timeOrAgo("--until", f.until); err != nil {
		return nil, err
	}
	for _, path := range paths {
		if err := tally.AddPath(ctx, path); err != nil {
			return nil, err
		}
	}
	if len(paths) > 0 {
		return tally.Report(int(f.latest), time.Local)
	}
	err = a.withLedger(ctx, f.ledger, false, func(l *ledger.Ledger) error {
		if err := l.Receipts(ctx, tally.Add); err != nil {
			return err
		}
		if r, err = tally.Report(int(f.latest), time.Local); err != nil {
			return err
		}
		watches, err := l.Watches(ctx)
		r.AddDrift(slices.DeleteFunc(watches, func(w ledger.Watch) bool { return !ledger.OfTask(w.Task, f.tasks) }), int(f.latest))
		return err
	})
	return r, err
}

func timeOrAgo(flag, text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	if ago, err := input.ParseDuration(text); err == nil {
		return time.Now().Add(-time.Duration(ago)), nil
	}
	at, err := input.ParseTime(text, time.Local)
	if err != nil {
		return at, fmt.Errorf("%s: %w, or a span such as 30d", flag, err)
	}
	return at, nil
}
