package cmd

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/doctor"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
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
			address := strings.Join(args, "")
			client, err := a.verifier.Client(address)
			if err != nil {
				return err
			}
			var read func() evidence.Fact[evidence.Snapshot]
			if address != "" {
				read = func() evidence.Fact[evidence.Snapshot] {
					snapshot, _, err := a.verifier.Read(ctx, address)
					return evidence.Of(snapshot, err)
				}
			}
			diagnosis := doctor.Examine(ctx, client, a.verifier.Feishu.AppID, read)
			if err := command.Context().Err(); err != nil {
				return err
			}

			table := render.Table{Style: a.style()}
			for _, line := range diagnosis.Lines {
				table.Row(render.Cell{Text: table.Status(line.Status), Outcome: string(line.Status)}, render.Cell{Text: table.Say(line.What)}, render.Cell{Text: table.Say(line.Detail)})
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
