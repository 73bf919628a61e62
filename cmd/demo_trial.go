package cmd

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/examples"
	"github.com/acceptcheck/acceptcheck/examples/address-change/clerk"
	"github.com/acceptcheck/acceptcheck/internal/agent/trial"
	"github.com/acceptcheck/acceptcheck/internal/agent/trial/report"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// trialScenario is the demo of a trial. It is not one of "all", since it gives a report and no receipt.
const trialScenario = "trial"

var trialDescription = phrase.Of("a sound agent and a faulty one are tried in the same job")

// demoTrial tries the example's sound agent, and then its faulty one with the first as the baseline.
// As text it shows both reports, and in any other format the second.
func (a *app) demoTrial(ctx context.Context, format string) error {
	return examples.With(examples.AddressChange, func(folder string) error {
		f := trialFlags{suite: filepath.Join(folder, "suite.yaml"), jobs: defaultJobs}
		sound, err := a.trial(ctx, f)
		if err != nil {
			return err
		}
		f.agent, f.baseline = []string{"acceptcheck", "example-agent", "--faulty"}, filepath.Join(folder, "sound.json")
		if err := save(f.baseline, public, func(w io.Writer) error { return receipt.WriteJSON(w, sound) }); err != nil {
			return err
		}
		faulty, err := a.trial(ctx, f)
		if err != nil {
			return err
		}
		if format != "text" {
			return a.printTrial(faulty, format)
		}
		if err := a.printDemoTrial(phrase.Of("a sound agent prepares changes of address"), sound, "\n"); err != nil {
			return err
		}
		return a.printDemoTrial(phrase.Of("a faulty agent, with the sound one as the baseline"), faulty, "")
	})
}

func (a *app) printDemoTrial(title phrase.Phrase, r *report.Report, after string) error {
	style := a.style()
	text, err := compose(func(w io.Writer) error { return r.Write(w, "text", style) })
	if err != nil {
		return err
	}
	return a.printText(style.Sayf("== %s: %s\n\n", trialScenario, title) + string(text) + style.Sayf("\nExit code %d\n", r.ExitCode) + after)
}

// exampleAgentCommand is the agent of examples/address-change. It is built in, so that the example needs nothing else installed.
func exampleAgentCommand() *cobra.Command {
	var faulty bool
	command := &cobra.Command{
		Use:     "example-agent",
		Short:   "The scripted agent of the example suite, which trial starts",
		Example: "  acceptcheck trial examples/address-change/suite.yaml -- acceptcheck example-agent --faulty",
		Hidden:  true,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return clerk.Clerk{Faulty: faulty}.Work(command.Context(), os.Getenv(trial.URLVariable), os.Stdin, os.Stdout)
		},
	}
	command.Flags().BoolVar(&faulty, "faulty", false, "make a different mistake in each hard case")
	return command
}
