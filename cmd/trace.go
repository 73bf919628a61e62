package cmd

import (
	"io"

	"github.com/spf13/cobra"
)

func (a *app) traceCommand() *cobra.Command {
	var format, since string
	command := &cobra.Command{
		Use:   "trace LOG",
		Short: "Show how an agent's log was understood",
		Example: `  acceptcheck trace session.jsonl
  acceptcheck trace session.jsonl --since last-request --format json`,
		Args: cobra.ExactArgs(1),
		RunE: a.configured(func(_ *cobra.Command, args []string) error {
			record, err := a.loadRun(args[0], since)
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
	sinceFlag(command.Flags(), &since)
	return command
}
