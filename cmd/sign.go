package cmd

import (
	"context"
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/signing"
)

// openKey opens the key that --sign names. Without one it returns nil.
func (a *app) openKey(ctx context.Context, path string) (*signing.Key, error) {
	if path == "" {
		return nil, nil
	}
	options := signing.Options{Agent: signing.Agent(os.Getenv("SSH_AUTH_SOCK"))}
	if term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stderr.Fd())) {
		options.AskPassphrase = func(path string) ([]byte, error) { return a.askPassphrase(ctx, path) }
	}
	key, err := signing.Open(path, options)
	if err != nil {
		return nil, phrase.Errorf("--sign: %s", err)
	}
	return key, nil
}

func (a *app) askPassphrase(ctx context.Context, path string) ([]byte, error) {
	terminal := int(os.Stdin.Fd())
	state, err := term.GetState(terminal)
	if err != nil {
		return nil, err
	}
	// Ctrl-C ends the program in the middle of the read, which would leave the terminal's echo off.
	stop := context.AfterFunc(ctx, func() { _ = term.Restore(terminal, state) })
	defer stop()
	fmt.Fprint(os.Stderr, a.verifier.Printer.Sayf("Passphrase for %s: ", receipt.Inert(path)))
	defer fmt.Fprintln(os.Stderr)
	return term.ReadPassword(terminal)
}
