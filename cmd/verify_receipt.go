package cmd

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/signing"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// signaturePath returns the file that the receipt's signature goes to, or "" if there is to be none.
func (f *verifyFlags) signaturePath() string {
	if f.sign == "" || f.receipt == "" {
		return ""
	}
	return f.receipt + ".sig"
}

// withKey returns the options with the key's file among their inputs, so that no output replaces it.
func (f *verifyFlags) withKey() verify.Options {
	options := f.Options
	options.Links = slices.Concat(f.Links, []string{f.sign})
	return options
}

// outputs lists the files that are written, the one with the most to lose first.
func (f *verifyFlags) outputs() []output {
	return []output{
		{flag: "--ledger", path: f.ledger},
		{flag: "--save-evidence", path: f.saveEvidence},
		{flag: "--receipt", path: f.receipt},
		{flag: "--receipt with .sig", path: f.signaturePath()},
	}
}

// prepareReceipt removes the old receipt and its signature, so that a crash cannot leave them to be taken for the new ones.
// It also opens the key, so that a bad one is found before anything is read.
func (a *app) prepareReceipt(ctx context.Context, f *verifyFlags) (err error) {
	if err := a.protectInputs(f.withKey(), f.outputs()...); err != nil {
		return err
	}
	if err := errors.Join(removeRegular(f.receipt), removeRegular(f.signaturePath())); err != nil {
		return err
	}
	// What is still there is a device or a folder, beside which no signature belongs.
	_, statErr := os.Stat(f.receipt)
	hasNoReceiptFile := f.receipt == "" || statErr == nil
	if f.sign != "" && hasNoReceiptFile {
		return phrase.Errorf("--sign needs --receipt with the name of a file; the signature is written to that name plus .sig")
	}
	f.key, err = a.openKey(ctx, f.sign)
	return err
}

// removeRegular removes a file, if it is there and is an ordinary one.
func removeRegular(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return os.Remove(path)
	}
	return nil
}

// saveReceipt writes the receipt after its signature, so that whoever sees the receipt finds both.
func (a *app) saveReceipt(f *verifyFlags, r *receipt.Receipt) error {
	if f.receipt == "" {
		return nil
	}
	// That the receipt would replace another file is then the outcome's own error.
	if wouldReplace(f.receipt, slices.Concat(a.inputs(f.withKey()), []string{f.ledger, f.saveEvidence})) {
		return nil
	}
	content, err := compose(func(w io.Writer) error { return receipt.WriteJSON(w, r) })
	if err != nil {
		return err
	}
	if f.key != nil {
		signature, err := f.key.Sign(signing.Receipts, content)
		if err != nil {
			return phrase.Errorf("the receipt could not be signed: %s", err)
		}
		if err := save(f.signaturePath(), public, writing(signature)); err != nil {
			return err
		}
	}
	return save(f.receipt, public, writing(string(content)))
}
