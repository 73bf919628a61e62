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
		Short: "Find out why a platform cannot be read",
		Long: `Try the credentials and each scope of every platform that has credentials.
With a link, try its platform alone, and then the link.

Exit codes: 0 all is well, 2 nothing can be verified, 4 some checks would be unknown.`,
		Example: `  acceptcheck doctor
  acceptcheck doctor https://acme.feishu.cn/docx/TOKEN`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.configured(func(command *cobra.Command, args []string) error {
			ctx, cancel := context.WithTimeout(command.Context(), time.Minute)
			defer cancel()
			diagnoses, err := doctor.Examine(ctx, a.verifier, strings.Join(args, ""))
			if err := cmp.Or(command.Context().Err(), err); err != nil {
				return err
			}
			if err := a.printText(diagnosesText(a.style(), diagnoses)); err != nil {
				return err
			}
			return exitWith(doctor.Verdict(diagnoses))
		}),
	}
}

// diagnosesText gives a section to each platform, under its name.
func diagnosesText(style render.Style, diagnoses []doctor.Diagnosis) string {
	var sections []string
	for _, diagnosis := range diagnoses {
		sections = append(sections, diagnosis.Platform+"\n"+diagnosisText(style, diagnosis))
	}
	return strings.Join(sections, "\n")
}

// diagnosisText gives a line to each thing that was tried, and a paragraph to each piece of advice.
func diagnosisText(style render.Style, diagnosis doctor.Diagnosis) string {
	table := render.Table{Style: style}
	for _, line := range diagnosis.Lines {
		table.Marked(style.StatusCell(line.Status), style.Say(line.What), style.Say(line.Detail))
	}
	paragraphs := []string{table.String()}
	for _, advice := range diagnosis.Advice {
		paragraphs = append(paragraphs, receipt.Inert(style.Say(advice))+"\n")
	}
	return strings.Join(paragraphs, "\n")
}
