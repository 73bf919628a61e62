package cmd

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/doctor"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor [LINK]",
		Short: "Find out why Feishu cannot be read",
		Long: `Try the credentials, each scope, and the document if a link is given.

Exit codes: 0 all is well, 2 nothing can be verified, 4 some checks would be unknown.`,
		Example: `  acceptcheck doctor
  acceptcheck doctor https://acme.feishu.cn/docx/TOKEN`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.configured(func(command *cobra.Command, args []string) error {
			ctx, cancel := context.WithTimeout(command.Context(), time.Minute)
			defer cancel()
			diagnosis, err := doctor.Examine(ctx, a.verifier, strings.Join(args, ""))
			if err := cmp.Or(command.Context().Err(), err); err != nil {
				return err
			}
			table := render.Table{Style: a.style()}
			for _, line := range diagnosis.Lines {
				status := render.Cell{Text: table.Status(line.Status), Outcome: string(line.Status)}
				table.Row(status, render.Cell{Text: table.Say(line.What)}, render.Cell{Text: table.Say(line.Detail)})
			}
			report := []string{table.String()}
			for _, advice := range diagnosis.Advice {
				report = append(report, receipt.Inert(table.Say(advice))+"\n")
			}
			if err := a.printText(strings.Join(report, "\n")); err != nil {
				return err
			}
			return exitWith(diagnosis.Verdict)
		}),
	}
}
