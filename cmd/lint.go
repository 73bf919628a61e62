package cmd

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/agent/trial"
	"github.com/acceptcheck/acceptcheck/internal/ledger/plan"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

func (a *app) lintCommand() *cobra.Command {
	var options verify.Options
	command := &cobra.Command{
		Use:   "lint FILE...",
		Short: "Validate criteria, a plan or a suite, and print the digest to pin",
		Example: `  digest=$(acceptcheck lint criteria.yaml)
  acceptcheck lint plans/*.yaml suite.yaml`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.configured(func(_ *cobra.Command, paths []string) error {
			var faults []error
			for _, path := range paths {
				faults = append(faults, a.lint(path, options, len(paths) > 1))
			}
			return errors.Join(faults...)
		}),
	}
	variableFlags(command.Flags(), &options)
	return command
}

// lint prints the digest of a valid file. withPath puts the file's path after it, to tell it from others.
func (a *app) lint(path string, options verify.Options, withPath bool) error {
	line, err := a.digestOf(path, options)
	if err != nil {
		return err
	}
	if withPath {
		line += "  " + path
	}
	return a.printText(line + "\n")
}

// digestOf loads a suite, a plan or criteria.
func (a *app) digestOf(path string, options verify.Options) (string, error) {
	if trial.IsSuite(path) {
		loaded, err := a.loadSuite(path, options, nil)
		if err != nil {
			return "", err
		}
		return loaded.Digest, nil
	}
	if plan.Is(path) {
		loaded, err := plan.Load(path, a.verifier, options)
		if err != nil {
			return "", err
		}
		return loaded.Digest, nil
	}
	options.Criteria = cmp.Or(path, ".") // an empty name is no file, and must not pass as no criteria
	loaded, err := a.verifier.LoadCriteria(options)
	if err != nil {
		return "", err
	}
	return loaded.Digest, nil
}
