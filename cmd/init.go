package cmd

import (
	"cmp"
	"fmt"
	"io"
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
			if _, err := os.Lstat(output); err == nil {
				return fmt.Errorf("%s already exists; remove it, or choose another name", output)
			}
			snapshot, ref, err := a.verifier.ReadOne(command.Context(), args[0])
			if err != nil {
				return err
			}
			draft := ""
			if ref.Provider == (file.Provider{}).Name() {
				relative, _ := filepath.Rel(filepath.Dir(output), args[0])
				draft = filepath.ToSlash(cmp.Or(relative, args[0]))
			}
			text := a.secrets.Hide(starter.Criteria(snapshot.Document, draft, a.verifier.Printer))
			if output == "" {
				return a.printText(text)
			}
			return save(output, public, func(w io.Writer) error { _, err := io.WriteString(w, text); return err })
		}),
	}
	singleFlag(command.Flags(), &output, "output", "o", "write the criteria to this new `file`")
	return command
}
