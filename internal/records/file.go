package records

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// MaxBytes is the limit on a file of rows, and on all the pages of an API's answer together.
const MaxBytes = 64 * input.MiB

// IsFile reports whether a path is that of a CSV or a JSON file, by its extension.
func IsFile(path string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".json"}, extensionOf(path))
}

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// ReadFile reads a CSV file as a grid, or a JSON file. at says where the rows are in JSON.
// Its error is an [*input.Error].
func ReadFile(path, at string) (Table, error) {
	text, err := input.ReadText(path, MaxBytes)
	if err != nil {
		return Table{}, err
	}
	var table Table
	if extensionOf(path) == ".json" {
		var rows JSONRows
		err = rows.Add(text, at)
		table = rows.Table()
	} else {
		table, err = ParseCSV(text)
	}
	if err != nil {
		return Table{}, &input.Error{File: path, Cause: phrase.OfError(err)}
	}
	table.Title = filepath.Base(path)
	return table, nil
}
