package cmd

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/ledger/reverify"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

func (a *app) ledgerAcceptCommand() *cobra.Command {
	var path, by string
	command := &cobra.Command{
		Use:   "accept LINK|FILE|TITLE --by NAME",
		Short: "Take a watched document's present text as the accepted one",
		Long: `Take a watched document's present text as the accepted one, and print what changed.
Its criteria go on applying, and whatever they still have against it is printed too.

It exits 0 if the text was recorded, and 2 if it was not. reverify gives the verdict.`,
		Example: `  acceptcheck ledger accept https://acme.feishu.cn/docx/TOKEN --by lead --ledger ledger.db`,
		RunE: a.configured(func(command *cobra.Command, names []string) error {
			if len(names) != 1 {
				return usageError(command, phrase.Errorf("name one document"))
			}
			if by == "" {
				return usageError(command, phrase.Errorf("--by is required: give the name of the person who accepts the text"))
			}
			return a.acceptEdit(command.Context(), path, names[0], strings.TrimSpace(by))
		}),
	}
	ledgerFlag(command.Flags(), &path)
	singleFlag(command.Flags(), &by, "by", "", "the `name` of the person who accepts the text")
	return command
}

func (a *app) acceptEdit(ctx context.Context, path, name, by string) error {
	l, err := a.openLedger(ctx, path, mustExist)
	if err != nil {
		return err
	}
	defer l.Close()
	id, err := l.Find(ctx, name, a.verifier.Providers)
	if err != nil {
		return err
	}
	edit, err := reverify.Accept(ctx, a.verifier, l, id, by)
	if err != nil {
		return err
	}
	return a.printText(describeAcceptedEdit(edit, by, a.style()))
}

func describeAcceptedEdit(edit reverify.AcceptedEdit, by string, style render.Style) string {
	head := phrase.Of("%s accepted the present text of %q.", by, edit.Name)
	if edit.Revision != "" {
		head = phrase.Of("%s accepted revision %s of %q.", by, edit.Revision, edit.Name)
	}
	table := render.Table{Style: style}
	table.Line(style.Say(head))
	for _, change := range edit.Changes {
		change.Severity = receipt.SeverityError // so that none is called a warning: all are accepted alike
		table.Line("  " + style.Finding(change))
		for _, side := range style.Sides("changes", change) {
			table.Line("    " + side)
		}
	}
	paragraphs := []string{table.String()}
	if len(edit.Remaining) > 0 {
		paragraphs = append(paragraphs, style.Sayf("Its criteria go on applying, and it does not meet them:")+"\n")
	}
	for _, drift := range edit.Remaining {
		paragraphs = append(paragraphs, style.Report(drift.Brief()))
	}
	return strings.Join(paragraphs, "\n")
}
