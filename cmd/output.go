package cmd

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/mattn/go-colorable"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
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
	if err != nil {
		return err
	}
	_, err = colorable.NewColorableStdout().Write(output)
	return err
}

func (a *app) printText(text string) error {
	return a.print(writing(text))
}

// writing returns a function that writes a text.
func writing(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

// warn writes a line to standard error.
func (a *app) warn(text string) {
	for line := range strings.Lines(a.secrets.Hide(text)) {
		fmt.Fprintln(os.Stderr, "acceptcheck:", strings.TrimSpace(receipt.Inert(line)))
	}
}

// warnOf writes an error to standard error, in the user's language.
func (a *app) warnOf(err error) {
	a.warn(a.verifier.Printer.Say(phrase.OfError(err)))
}

// style gives colour and folded lines only to a terminal.
func (a *app) style() render.Style {
	style := render.Style{Printer: a.verifier.Printer}
	width, _, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil {
		return style
	}
	style.Width = width
	style.Color = os.Getenv("NO_COLOR") == "" && !isDumbTerminal()
	return style
}

func isDumbTerminal() bool { return os.Getenv("TERM") == "dumb" }

// progress returns a function that shows news on one line of a terminal, and clears it for the zero phrase.
func (a *app) progress() func(phrase.Phrase) {
	if !term.IsTerminal(int(os.Stderr.Fd())) || isDumbTerminal() {
		return func(phrase.Phrase) {}
	}
	const clearLine = "\r\x1b[K"
	stderr := colorable.NewColorableStderr()
	return func(news phrase.Phrase) { fmt.Fprint(stderr, clearLine, receipt.Inert(a.verifier.Printer.Say(news))) }
}

// choice is a flag that takes one of a few names, in any letter case.
type choice struct {
	value *string
	names []string
}

func (c choice) String() string { return *c.value }
func (choice) Type() string     { return "format" }

func (c choice) Set(name string) error {
	name = strings.ToLower(name)
	if !slices.Contains(c.names, name) {
		return phrase.Errorf("use one of %s", strings.Join(c.names, ", "))
	}
	*c.value = name
	return nil
}

// formatFlag adds --format, which defaults to text.
func formatFlag(command *cobra.Command, value *string, names ...string) {
	*value = "text"
	command.Flags().Var(choice{value: value, names: names}, "format", "output format: "+strings.Join(names, ", "))
	completions := cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)
	_ = command.RegisterFlagCompletionFunc("format", completions) // the flag exists
}

// printJSON writes a value without the secrets that its strings may hold.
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
