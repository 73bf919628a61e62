package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/drill"
)

func (a *app) demoCommand() *cobra.Command {
	var format string
	var list bool
	command := &cobra.Command{
		Use:   "demo [SCENARIO...|all|trial]",
		Short: "Watch deliveries go wrong, with no credentials or network",
		Long: `A scripted agent delivers a weekly report to a sandbox, adds to a shared page or fills a table, and verify judges it.
By default: a good delivery, a missing last section, and a document that only the bot can open.
The scenario trial tries two versions of an agent in a job instead.`,
		Example: `  acceptcheck demo
  acceptcheck demo --list
  acceptcheck demo in-flight blind-retry
  acceptcheck demo shared-page page-overwritten
  acceptcheck demo missing-rows
  acceptcheck demo trial`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return append(scenarioNames(), trialScenario), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: a.configured(func(command *cobra.Command, names []string) error {
			if list {
				table := render.Table{Style: a.style()}
				for _, scenario := range drill.Scenarios() {
					table.Line(scenario.Name, table.Say(scenario.Description))
				}
				table.Line(trialScenario, table.Say(trialDescription))
				return a.printText(table.String())
			}
			switch {
			case len(names) == 0:
				names = []string{"good", "missing-section", "bot-only"}
			case slices.Equal(names, []string{trialScenario}):
				return a.demoTrial(command.Context(), format)
			case slices.Contains(names, trialScenario):
				return errors.New("the scenario trial cannot be shown with others; name it alone")
			case slices.Contains(names, "all"):
				names = scenarioNames()
			}
			return a.demo(command.Context(), names, format)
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

func (a *app) demo(ctx context.Context, names []string, format string) error {
	var receipts []*receipt.Receipt
	var story []string
	for _, name := range names {
		scenario, ok := drill.Named(name)
		if !ok {
			nearest := input.Nearest(name, append(scenarioNames(), trialScenario))
			return fmt.Errorf("there is no scenario %q; the nearest is %q, and --list shows them all", name, nearest)
		}
		err := a.rehearse(ctx, scenario, func(played *rehearsal) error {
			r, err := played.verify(ctx)
			if err != nil {
				return err
			}
			style := a.style()
			reply := cmp.Or(played.Record().Reply, style.Sayf("(nothing)"))
			opening := style.Sayf("== %s: %s\nThe agent says: %s\n\n", name, scenario.Description, reply)
			receipts, story = append(receipts, r), append(story, opening+style.Report(r)+style.Sayf("\nExit code %d\n", r.ExitCode))
			return nil
		})
		if err != nil {
			return err
		}
	}
	if format == "text" {
		return a.printText(strings.Join(story, "\n"))
	}
	return a.printReceipts(format, receipts...)
}
