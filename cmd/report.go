package cmd

import (
	"context"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/ledger/report"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

type reportFlags struct {
	ledger, format, from, until string
	tasks                       []string
	latest                      uint
	limits                      report.Limits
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
			// This is checked before the settings apply, since a ledger from there gives way to the paths.
			if len(paths) > 0 && f.ledger != "" {
				return usageError(command, phrase.Errorf("give either a ledger or receipts, not both"))
			}
			if err := a.configure(command); err != nil {
				return err
			}
			f.limits = report.Limits{Others: int(f.latest)}
			if command.Flags().Changed("latest") {
				f.limits.NotAccepted = int(f.latest)
			}
			r, err := a.report(command.Context(), &f, paths)
			if err != nil {
				return err
			}
			return a.printReport(f.format, r)
		},
	}
	flags := command.Flags()
	ledgerFlag(flags, &f.ledger)
	taskFlag(flags, &f.tasks)
	formatFlag(command, &f.format, "text", "json", "html")
	flags.StringVar(&f.from, "from", "", "only receipts from this `time` on, or this long ago, such as 30d")
	flags.StringVar(&f.until, "until", "", "only receipts before this `time`, or this long ago")
	flags.UintVar(&f.latest, "latest", 20, "the `number` of entries shown of each list; 0 is all (the default for what is not accepted)")
	return command
}

func (a *app) report(ctx context.Context, f *reportFlags, paths []string) (*report.Report, error) {
	from, err := timeOrAgo("--from", f.from)
	if err != nil {
		return nil, err
	}
	until, err := timeOrAgo("--until", f.until)
	if err != nil {
		return nil, err
	}
	tally := &report.Tally{Tasks: f.tasks, From: from, Until: until}
	if len(paths) == 0 {
		return a.reportOnLedger(ctx, f, tally)
	}
	for _, path := range paths {
		if err := tally.AddPath(ctx, path); err != nil {
			return nil, err
		}
	}
	return tally.Report(f.limits, time.Local)
}

func (a *app) reportOnLedger(ctx context.Context, f *reportFlags, tally *report.Tally) (*report.Report, error) {
	l, err := a.openLedger(ctx, f.ledger, mustExist)
	if err != nil {
		return nil, err
	}
	defer l.Close()
	if err := l.Receipts(ctx, tally.Add); err != nil {
		return nil, err
	}
	r, err := tally.Report(f.limits, time.Local)
	if err != nil {
		return nil, err
	}
	// The ledger is not asked for the tasks' watches, since a task that has none is no error here.
	watches, err := l.Watches(ctx)
	if err != nil {
		return nil, err
	}
	watches = slices.DeleteFunc(watches, func(w ledger.Watch) bool { return !ledger.OfTask(w.Task, f.tasks) })
	r.AddDrift(watches)
	return r, nil
}

func (a *app) printReport(format string, r *report.Report) error {
	switch format {
	case "json":
		return a.printJSON(r)
	case "html":
		return a.print(func(w io.Writer) error { return r.HTML(w, a.style()) })
	}
	return a.print(func(w io.Writer) error { return r.Text(w, a.style()) })
}

// timeOrAgo reads a flag that holds a time, or how long ago that was. An empty one is the zero time.
func timeOrAgo(flag, text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	if ago, err := input.ParseDuration(text); err == nil {
		return time.Now().Add(-time.Duration(ago)), nil
	}
	at, err := input.ParseTime(text, time.Local)
	if err != nil {
		return at, phrase.Errorf("%s: %s, or a span such as 30d", flag, err)
	}
	return at, nil
}
