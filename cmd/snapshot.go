package cmd

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

func (a *app) snapshotCommand() *cobra.Command {
	var (
		options verify.Options
		path    string
	)
	command := &cobra.Command{
		Use:   "snapshot LINK|FILE... -o FILE",
		Short: "Save documents as they are, before an agent edits them",
		Long: `Save documents as they are, before an agent edits them. Give the file to verify with --before,
and it reports what the run lost of them. Taking a snapshot needs only permission to view.`,
		Example: `  acceptcheck snapshot https://acme.feishu.cn/docx/TOKEN -o before.json
  acceptcheck verify -r session.jsonl --before before.json`,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 || path == "" {
				return usageError(command, phrase.Errorf("give the link of a document, and a file with -o"))
			}
			options.Links = args
			return a.snapshot(command, options, path)
		},
	}
	singleFlag(command.Flags(), &path, "output", "o", "write the snapshot to this `file`")
	command.Flags().StringSliceVar(&options.AllowHosts, "allow-host", nil, "let a link reach this private `host`")
	return command
}

func (a *app) snapshot(command *cobra.Command, options verify.Options, path string) error {
	if err := a.configure(command); err != nil {
		return err
	}
	if err := a.protectInputs(options, output{flag: "--output", path: path}); err != nil {
		return err
	}
	request, err := a.verifier.Load(options)
	if err != nil {
		return err
	}
	result, err := a.verifier.Snapshot(command.Context(), request)
	if err != nil {
		return err
	}
	if err := save(path, private, func(w io.Writer) error { return a.verifier.WriteEvidence(w, result) }); err != nil {
		return err
	}
	table := render.Table{Style: a.style()}
	for _, d := range result.Outcome.Documents {
		content := d.Read.Content.Value
		size := phrase.Count(len(content.Blocks), "%d block", "%d blocks")
		table.Line(table.Sayf("saved"), table.Sayf("%q", cmp.Or(content.Title, d.Address)), table.Say(size))
	}
	return a.printText(table.String())
}
