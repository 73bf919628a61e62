package cmd

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/internal/receipt/signing"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

type verifyFlags struct {
	verify.Options
	format                        string
	receipt, saveEvidence, ledger string
	quiet                         bool
	// sign is the file of the key that signs the receipt. key is that key, once it has been opened.
	sign string
	key  *signing.Key
}

func (a *app) verifyCommand() *cobra.Command {
	var f verifyFlags
	command := &cobra.Command{
		Use:   "verify [LINK|FILE]...",
		Short: "Read a delivery back and judge it",
		Long: `Read a delivery back and judge it. Any one of a link, criteria and a run is enough.
With links it judges those. Without, it judges what the criteria name and all that the run changed.

Exit codes: 0 accepted, 1 rejected, 2 error, 3 blocked, 4 unknown, 5 incomplete.`,
		Example: `  acceptcheck verify https://acme.feishu.cn/docx/TOKEN
  acceptcheck verify https://acme.feishu.cn/docx/TOKEN --draft report.md
  acceptcheck verify -c criteria.yaml -r session.jsonl --receipt receipt.json`,
		RunE: func(command *cobra.Command, args []string) error {
			f.Links, f.Stdin = args, a.stdin
			result, err := a.verify(command, &f)
			if err != nil {
				err = cmp.Or(command.Context().Err(), err)
			}
			return a.conclude(&f, result.Receipt, err)
		},
	}
	flags := command.Flags()
	requestFlags(command, &f.Options)
	runFlags(flags, &f.Options)
	formatFlag(command, &f.format, render.Names()...)
	singleFlag(flags, &f.receipt, "receipt", "", "write the JSON receipt to this `file`, whatever the outcome")
	singleFlag(flags, &f.sign, "sign", "", "sign the receipt with the SSH key in this `file`; a public key stands for one in ssh-agent")
	singleFlag(flags, &f.saveEvidence, "save-evidence", "", "keep all that was read in this `file`")
	singleFlag(flags, &f.Evidence, "evidence", "", "judge the evidence in this `file` instead of reading")
	singleFlag(flags, &f.ledger, "ledger", "", "record the outcome in this ledger `file`, for reverify and report")
	watchForFlag(flags, &f.WatchFor)
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print no report")
	command.SetFlagErrorFunc(func(command *cobra.Command, err error) error { return a.concludeBadFlag(command, &f, err) })
	return command
}

func (a *app) verify(command *cobra.Command, f *verifyFlags) (result verify.Result, err error) {
	if err := errors.Join(a.configure(command), a.prepareReceipt(command.Context(), f)); err != nil {
		return result, err
	}
	request, err := a.verifier.Load(f.Options)
	if err != nil {
		return result, err
	}
	if !f.quiet {
		a.verifier.Progress = a.progress()
		defer a.verifier.Progress(phrase.Phrase{})
	}
	result, err = a.verifyInto(command.Context(), f.ledger, request)
	if err != nil || f.saveEvidence == "" {
		return result, err
	}
	return result, save(f.saveEvidence, private, func(w io.Writer) error { return a.verifier.WriteEvidence(w, result) })
}

// concludeBadFlag makes a bad flag an outcome like any other, so that it leaves no older receipt standing.
// It reads the flags again, past the bad one, to learn where the receipt goes and what it must not replace.
func (a *app) concludeBadFlag(command *cobra.Command, f *verifyFlags, fault error) error {
	lenient := pflag.NewFlagSet("", pflag.ContinueOnError)
	lenient.ParseErrorsAllowlist.UnknownFlags = true
	lenient.AddFlagSet(command.Flags())
	var refused []string
	// The first fault is the one to report, so later ones are passed over.
	_ = lenient.ParseAll(os.Args[1:], func(flag *pflag.Flag, value string) error {
		if lenient.Set(flag.Name, value) != nil && flag.Name != "receipt" {
			refused = append(refused, value) // the second of two files is an input all the same
		}
		return nil
	})
	_ = a.configure(command)
	f.Links = slices.Concat(lenient.Args(), refused)
	_ = a.prepareReceipt(command.Context(), f)
	return a.conclude(f, nil, usageError(command, fault))
}

// conclude writes the receipt and the report, on every outcome.
func (a *app) conclude(f *verifyFlags, r *receipt.Receipt, failure error) error {
	if failure != nil {
		r = a.verifier.Failure(failure)
	}
	if errors.Is(failure, context.Canceled) {
		r.Summary, r.ExitCode = "interrupted", exitInterrupted
	}
	if err := a.saveReceipt(f, r); err != nil {
		failure = errors.Join(failure, err)
		r = a.verifier.Failure(failure)
		// If it was the signature that failed, a receipt can still say so.
		f.key = nil
		_ = a.saveReceipt(f, r)
	}
	if failure != nil {
		a.warn(r.Summary)
	}
	// As text, a failure has just been said.
	if !f.quiet && (failure == nil || f.format != "text") {
		if err := a.printReceipts(f.format, r); err != nil {
			return err
		}
	}
	return exit(r.ExitCode)
}
