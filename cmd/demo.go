package cmd

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/examples"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/drill"
)

func (a *app) demoCommand() *cobra.Command {
	var format string
	var list bool
	command := &cobra.Command{
		Use:   "demo [SCENARIO...|all]",
		Short: "Watch deliveries go wrong, with no credentials or network",
		Long: `A scripted agent delivers a weekly report to a sandbox, and verify judges it.
By default: a good delivery, a missing last section, and a document that only the bot can open.`,
		Example: `  acceptcheck demo
  acceptcheck demo --list
  acceptcheck demo in-flight blind-retry`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return scenarioNames(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: a.configured(func(command *cobra.Command, names []string) error {
			if list {
				table := render.Table{Style: a.style()}
				for _, scenario := range drill.Scenarios() {
					table.Line(scenario.Name, table.Say(scenario.Description))
				}
				return a.printText(table.String())
			}
			switch {
			case len(names) == 0:
				names = []string{"good", "missing-section", "bot-only"}
			case slices.Contains(names, "all"):
				names = scenarioNames()
			}
			return examples.WithWeeklyReport(func(folder string) error { return a.demo(command.Context(), folder, names, format) })
		}),
	}
	command.Flags().BoolVar(&list, "list", false, "list the scenarios")
	formatFlag(command, &format, render.Names()...)
	return command
}

func scenarioNames() (names []string) {
	for _, scenario := range drill.Scenarios() {
		names = append(names, scenario.Name)
	}
	return names
}

func (a *app) demo(ctx context.Context, folder string, names []string, format string) error {
	var receipts []*receipt.Receipt
	var story []string
	for _, name := range names {
		scenario, ok := drill.Named(name)
		if !ok {
			return fmt.Errorf("there is no scenario %q; the nearest is %q, and --list shows them all", name, input.Nearest(name, scenarioNames()))
		}
		rehearsal, err := a.startDrill(ctx, folder, scenario)
		if err != nil {
			return err
		}
		defer rehearsal.Close()
		r, err := a.verifyDrill(ctx, folder, rehearsal, verify.Options{})
		if err != nil {
			return err
		}
		style := a.style()
		receipts = append(receipts, r)
		story = append(story, style.Sayf("== %s: %s\nThe agent says: %s\n\n", name, scenario.Description, rehearsal.Record().Reply)+
			style.Report(r)+style.Sayf("\nExit code %d\n", r.ExitCode))
	}
	if format == "text" {
		return a.printText(strings.Join(story, "\n"))
	}
	return a.printReceipts(format, receipts...)
}

// startDrill has the scripted agent deliver what the example's criteria ask for.
func (a *app) startDrill(ctx context.Context, folder string, scenario drill.Scenario) (*drill.Drill, error) {
	wanted, err := a.verifier.LoadCriteria(verify.Options{Criteria: filepath.Join(folder, "criteria.yaml")})
	if err != nil {
		return nil, err
	}
	report := wanted.Documents[0]
	draft, err := input.ReadText(report.DraftFile, markup.MaxSize)
	if err != nil {
		return nil, err
	}
	return drill.Start(ctx, scenario, drill.Job{Title: report.Title.Text, Draft: draft, Reader: report.Readers[0].Who, Chat: wanted.Notify[0].Chat})
}

// verifyDrill does what `verify -c criteria.yaml -r run.json` would. The user's own credentials take no part.
func (a *app) verifyDrill(ctx context.Context, folder string, rehearsal *drill.Drill, options verify.Options) (*receipt.Receipt, error) {
	options.Criteria, options.Run = filepath.Join(folder, "criteria.yaml"), filepath.Join(folder, "run.json")
	if err := save(options.Run, public, func(w io.Writer) error { return receipt.WriteJSON(w, rehearsal.Record()) }); err != nil {
		return nil, err
	}
	config := feishu.Config{BaseURL: rehearsal.BaseURL}
	config.AppID, config.AppSecret = rehearsal.Sandbox.Credentials()
	verifier := &verify.Verifier{Printer: a.verifier.Printer, Version: a.verifier.Version, Providers: newProviders(config)}
	request, err := verifier.Load(options)
	if err != nil {
		return nil, err
	}
	result, err := verifier.Verify(ctx, request)
	return result.Receipt, err
}
