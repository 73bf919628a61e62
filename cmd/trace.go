package cmd

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/verify"
)

func (a *app) traceCommand() *cobra.Command {
	var format string
	var options verify.Options
	command := &cobra.Command{
		Use:   "trace LOG",
		Short: "Show how an agent's log was understood",
		Example: `  acceptcheck trace session.jsonl
  acceptcheck trace session.jsonl --since last-request --format json`,
		Args: cobra.ExactArgs(1),
		RunE: a.configured(func(_ *cobra.Command, args []string) error {
			options.Run, options.Stdin = args[0], a.stdin
			record, err := a.verifier.LoadRun(options)
			if err != nil {
				return err
			}
			if format == "json" {
				return a.print(func(w io.Writer) error { return a.style().RunRecord(w, record) })
			}
			return a.printText(a.style().Run(record))
		}),
	}
	formatFlag(command, &format, "text", "json")
	sinceFlag(command.Flags(), &options)
	return command
}
