// Package render shows receipts. Every format is a view of the same receipt, and
// none lets a document's or a log's text be anything but text.
package render

import (
	"io"
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// Style is how a report should read. Its methods put the parts of a receipt into words, the same for every format.
// The zero value is plain English text.
type Style struct {
	phrase.Printer
	// Color says that text may hold a terminal's colour codes.
	Color bool
	// Width is the terminal's, at which long lines are folded. Zero folds none.
	Width int
}

// formats lists the formats by name. To add one, add a file and a line.
var formats = map[string]func(io.Writer, Style, ...*receipt.Receipt) error{
	"text":     text,
	"json":     jsonReceipts,
	"markdown": markdown,
	"junit":    junit,
	"html":     page,
}

// Receipts writes receipts one after another, as one report in the named format.
func Receipts(w io.Writer, format string, style Style, receipts ...*receipt.Receipt) error {
	write := formats[format]
	if write == nil {
		return phrase.Errorf("unknown format %q", format)
	}
	return write(w, style, receipts...)
}

// Names lists the formats.
func Names() []string { return slices.Sorted(maps.Keys(formats)) }

func jsonReceipts(w io.Writer, _ Style, receipts ...*receipt.Receipt) error {
	for _, r := range receipts {
		if err := receipt.WriteJSON(w, r); err != nil {
			return err
		}
	}
	return nil
}
