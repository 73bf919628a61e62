package cmd

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/receipt"

	"github.com/mattn/go-colorable"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

// compose returns all that write produces, so that a failure leaves no half of an output.
func compose(write func(io.Writer) error) ([]byte, error) {
	var buffer bytes.Buffer
	err := write(&buffer)
	return buffer.Bytes(), err
}

// print writes to standard output.
func (a *app) print(write func(io.Writer) error) error {
	output, err := compose(write)
	if err == nil {
		_, err = colorable.NewColorableStdout().Write(output)
	}
	return err
}

func (a *app) printText(text string) error {
	return a.print(func(w io.Writer) error { _, err := io.WriteString(w, text); return err })
}

// warn writes a line to standard error.
func (a *app) warn(text string) {
	for line := range strings.Lines(a.secrets.Hide(text)) {
		fmt.Fprintln(os.Stderr, "acceptcheck:", strings.TrimSpace(receipt.Inert(line)))
	}
}

// style gives colour and folded lines only to a terminal.
func (a *app) style() render.Style {
	style := render.Style{Printer: a.verifier.Printer}
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil {
		style.Width, style.Color = width, os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	return style
}

// progress returns a function that shows news on one line of a terminal, and clears it for the zero phrase.
func (a *app) progress() func(phrase.Phrase) {
	if !term.IsTerminal(int(os.Stderr.Fd())) || os.Getenv("TERM") == "dumb" {
		return func(phrase.Phrase) {}
	}
	stderr := colorable.NewColorableStderr()
	return func(news phrase.Phrase) { fmt.Fprint(stderr, "\r\x1b[K", receipt.Inert(a.verifier.Printer.Say(news))) }
}

// choice is a flag that takes one of a few names, in any letter case.
type choice struct {
	value *string
	names []string
}

func (c choice) String() string { return *c.value }
func (choice) Type() string     { return "format" }

func (c choice) Set(name string) error {
	if name = strings.ToLower(name); !slices.Contains(c.names, name) {
		return fmt.Errorf("use one of %s", strings.Join(c.names, ", "))
	}
	*c.value = name
	return nil
}

// formatFlag adds --format, which defaults to text.
func formatFlag(command *cobra.Command, value *string, names ...string) {
	*value = "text"
	command.Flags().Var(choice{value, names}, "format", "output format: "+strings.Join(names, ", "))
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

func (a *app) printJSON(value any) error {
	encoded, err := compose(func(w io.Writer) error { return receipt.WriteJSON(w, value) })
	if err != nil {
		return err
	}
	return a.printText(string(a.secrets.HideJSON(encoded)))
}

// printReceipts writes receipts in a format of [render.Names].
func (a *app) printReceipts(format string, receipts ...*receipt.Receipt) error {
	return a.print(func(w io.Writer) error { return render.Receipts(w, format, a.style(), receipts...) })
}
