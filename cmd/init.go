package cmd

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/criteria/starter"
	"github.com/acceptcheck/acceptcheck/providers/file"
)

func (a *app) initCommand() *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:   "init LINK|DRAFT",
		Short: "Write first criteria from a good document",
		Example: `  acceptcheck init https://acme.feishu.cn/docx/TOKEN -o criteria.yaml
  acceptcheck init report.md`,
		Args: cobra.ExactArgs(1),
		RunE: a.configured(func(command *cobra.Command, args []string) error {
			return a.writeCriteria(command.Context(), args[0], output)
		}),
	}
	singleFlag(command.Flags(), &output, "output", "o", "write the criteria to this new `file`")
	return command
}

// writeCriteria writes first criteria for the document at an address. With no output file it prints them.
func (a *app) writeCriteria(ctx context.Context, address, output string) error {
	if _, err := os.Lstat(output); err == nil {
		return fmt.Errorf("%s already exists; remove it, or choose another name", output)
	}
	snapshot, ref, err := a.verifier.ReadOne(ctx, address)
	if err != nil {
		return err
	}
	draft := ""
	if ref.Provider == (file.Provider{}).Name() {
		draft = pathFrom(filepath.Dir(output), address)
	}
	text := starter.Criteria(snapshot.Document, draft, a.verifier.Printer)
	if output == "" {
		return a.printText(text)
	}
	return save(output, public, writing(text))
}

// pathFrom returns a path as a file in a folder would write it: relative to that folder, if it can be.
func pathFrom(folder, path string) string {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
