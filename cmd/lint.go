package cmd

import (
	"errors"

	"github.com/acceptcheck/acceptcheck/internal/ledger/plan"

	"github.com/spf13/cobra"
)

func (a *app) lintCommand() *cobra.Command {
	var f variableFlags
	command := &cobra.Command{
		Use:   "lint FILE...",
		Short: "Validate criteria or a plan, and print the digest to pin",
		Example: `  digest=$(acceptcheck lint criteria.yaml)
  acceptcheck lint plans/*.yaml`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.configured(func(_ *cobra.Command, paths []string) error {
			var faults []error
			for _, path := range paths {
				line, err := f.lint(path)
				if len(paths) > 1 {
					line += "  " + path
				}
				if err == nil {
					err = a.printText(line + "\n")
				}
				faults = append(faults, err)
			}
			return errors.Join(faults...)
		}),
	}
	f.register(command.Flags())
	return command
}

// lint returns the digest of a valid file.
func (f *variableFlags) lint(path string) (string, error) {
	if plan.Is(path) {
		loaded, err := plan.Load(path, f.loadCriteria)
		if err != nil {
			return "", err
		}
		return loaded.Digest, nil
	}
	loaded, err := f.loadCriteria(path)
	if err != nil {
		return "", err
	}
	return loaded.Digest, nil
}
