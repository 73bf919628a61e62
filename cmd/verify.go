package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

type verifyFlags struct {
	requestFlags
	format, receipt        string
	ledger                 string
	evidence, saveEvidence string
	quiet                  bool
}

func (a *app) verifyCommand() *cobra.Command {
	var f verifyFlags
	command := &cobra.Command{
		Use:   "verify [LINK|FILE]",
		Short: "Read a delivery back and judge it",
		Long: `Read a delivery back and judge it. Any one of a link, criteria and a run is enough.

Exit codes: 0 accepted, 1 rejected, 2 error, 3 blocked, 4 unknown, 5 incomplete.`,
		Example: `  acceptcheck verify https://acme.feishu.cn/docx/TOKEN
  acceptcheck verify https://acme.feishu.cn/docx/TOKEN --draft report.md
  acceptcheck verify -c criteria.yaml -r session.jsonl --receipt receipt.json`,
		RunE: func(command *cobra.Command, args []string) error {
			result, err := a.verify(command, &f, args)
			if err != nil {
				err = cmp.Or(command.Context().Err(), err)
			}
			return a.conclude(&f, args, result.Receipt, err)
		},
	}
	f.register(command)
	flags := command.Flags()
	f.registerRun(flags)
	formatFlag(command, &f.format, render.Names()...)
	flags.StringVar(&f.receipt, "receipt", "", "write the JSON receipt to this `file`, whatever the outcome")
	flags.StringVar(&f.saveEvidence, "save-evidence", "", "keep all that was read in this `file`")
	flags.StringVar(&f.evidence, "evidence", "", "judge the evidence in this `file` instead of reading")
	flags.StringVar(&f.ledger, "ledger", "", "record the outcome in this ledger `file`, for reverify and report")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print no report")

	// A bad flag is an outcome too, and must not leave an older receipt standing.
	command.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		lenient := pflag.NewFlagSet("", pflag.ContinueOnError)
		lenient.ParseErrorsAllowlist.UnknownFlags = true
		for _, name := range []string{"receipt", "format", "criteria", "run", "draft", "evidence", "ledger", "config"} {
			lenient.AddFlag(command.Flags().Lookup(name))
		}
		// The first fault is the one to report.
		_ = lenient.ParseAll(os.Args[1:], func(flag *pflag.Flag, value string) error { _ = lenient.Set(flag.Name, value); return nil })
		_ = a.configure(command)
		return a.conclude(&f, lenient.Args(), nil, usageError(command, err))
	})
	return command
}

func (a *app) verify(command *cobra.Command, f *verifyFlags, args []string) (result verify.Result, err error) {
	if err := errors.Join(a.configure(command), f.clearReceipt(args)); err != nil {
		return result, err
	}
	request, err := a.request(&f.requestFlags, args)
	if err != nil {
		return result, err
	}
	if f.evidence != "" {
		if request.Saved, err = verify.LoadEvidence(f.evidence, a.secrets); err != nil {
			return result, err
		}
	}
	if !f.quiet {
		a.verifier.Progress = a.progress()
		defer a.verifier.Progress(phrase.Phrase{})
	}
	if result, err = a.verifyInto(command, f.ledger, request); err == nil && f.saveEvidence != "" {
		err = a.save(f.saveEvidence, true, func(w io.Writer) error { return verify.WriteEvidence(w, result.Evidence, a.secrets) })
	}
	return result, err
}

// errOverwrites is returned for an output that names one of the inputs.
var errOverwrites = errors.New("names a file that is also an input; choose another")

// clearReceipt removes the old receipt, so that a crash cannot leave it to be taken for the new one.
func (f *verifyFlags) clearReceipt(args []string) error {
	for flag, output := range map[string]string{"--receipt": f.receipt, "--save-evidence": f.saveEvidence} {
		for _, path := range append([]string{f.criteria, f.run, f.draft, f.evidence, f.ledger}, args...) {
			if isSameFile(output, path) && (flag == "--receipt" || path != f.evidence) {
				return fmt.Errorf("%s %w", flag, errOverwrites)
			}
		}
	}
	if info, err := os.Stat(f.receipt); err == nil && info.Mode().IsRegular() {
		return os.Remove(f.receipt)
	}
	return nil
}

func isSameFile(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && x.Mode().IsRegular() && os.SameFile(x, y)
}

// conclude writes the receipt and the report, on every outcome.
func (a *app) conclude(f *verifyFlags, args []string, r *receipt.Receipt, failure error) error {
	if failure != nil {
		r = a.verifier.Failure(failure)
	}
	if errors.Is(failure, context.Canceled) {
		r.Summary, r.ExitCode = "interrupted", exitInterrupted
	}
	if f.receipt != "" && f.clearReceipt(args) == nil {
		if err := a.save(f.receipt, false, func(w io.Writer) error { return receipt.WriteJSON(w, r) }); err != nil {
			failure = errors.Join(failure, err)
			r = a.verifier.Failure(failure)
		}
	}
	if failure != nil {
		a.warn(r.Summary)
	}
	if !f.quiet && (failure == nil || f.format != "text") {
		if err := a.printReceipts(f.format, r); err != nil {
			return err
		}
	}
	return exit(r.ExitCode)
}
