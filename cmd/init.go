package cmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/criteria/starter"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers/file"
)

func (a *app) initCommand() *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:   "init LINK|FILE",
		Short: "Write first criteria from a good document or table",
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

// writeCriteria writes first criteria for the document or the table at an address. With no output file it prints them.
func (a *app) writeCriteria(ctx context.Context, address, output string) error {
	if _, err := os.Lstat(output); err == nil {
		return fmt.Errorf("%s already exists; remove it, or choose another name", output)
	}
	text, err := a.firstCriteria(ctx, address, pathFrom(filepath.Dir(output), address))
	if err != nil {
		return err
	}
	if output == "" {
		return a.printText(text)
	}
	return save(output, public, writing(text))
}

// firstCriteria reads what is at an address. path is how the criteria would name it, if it is a file.
func (a *app) firstCriteria(ctx context.Context, address, path string) (string, error) {
	model, ref, err := a.verifier.ReadModel(ctx, address)
	if errors.Is(err, verify.ErrHoldsRecords) {
		return a.firstCriteriaOfTable(ctx, address, path)
	}
	if err != nil {
		return "", err
	}
	if isFile(ref) {
		model.File = path
	}
	return starter.Criteria(model, time.Now(), a.verifier.Printer), nil
}

func (a *app) firstCriteriaOfTable(ctx context.Context, address, path string) (string, error) {
	table, ref, err := a.verifier.ReadTable(ctx, address)
	if err != nil {
		return "", err
	}
	if isFile(ref) {
		address = path
	}
	return starter.ForTable(table, address, a.verifier.Printer), nil
}

func isFile(ref evidence.Ref) bool { return ref.Provider == (file.Provider{}).Name() }

// pathFrom returns a path as a file in a folder would write it: relative to that folder, if it can be.
func pathFrom(folder, path string) string {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
