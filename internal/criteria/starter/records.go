package starter

import (
	"slices"
	"strconv"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/records"
)

// ForTable returns commented YAML that a table passes. address is how the file is to name it.
func ForTable(table records.Table, address string, printer phrase.Printer) string {
	table = table.Headed()
	table.Rows = slices.DeleteFunc(slices.Clone(table.Rows), table.IsBlank)
	filled := slices.DeleteFunc(slices.Clone(table.Fields), func(field records.Field) bool { return !isAlwaysFilled(table, field) })

	w := &writer{printer: printer}
	w.line("# " + printer.Sayf("Check a delivery with: acceptcheck verify -c THIS_FILE"))
	w.line("version: 1")
	w.line("records:")
	w.line("  in: " + w.quoted(address))
	w.commented("  count: {min: 1}", phrase.Of("or an exact number; it now has %d", len(table.Rows)))
	if len(filled) > 0 {
		w.commented("  present: "+w.names(filled), phrase.Of("not empty, in every row"))
	}
	if at := slices.IndexFunc(filled, func(field records.Field) bool { return isKey(table, field) }); at >= 0 {
		w.commented("  unique: "+w.names(filled[at:at+1]), phrase.Of("so that a retry cannot double a row"))
	}
	w.suggestValues(table, filled)
	w.commented("  # rows: expected.csv", phrase.Of("each of its rows must be there, once"))
	return w.out.String()
}

// isAlwaysFilled leaves out what the platform fills in, and a name that would be read as a variable.
func isAlwaysFilled(table records.Table, field records.Field) bool {
	lacksIt := func(row records.Row) bool {
		return !field.IsFilled(field.OwnValueIn(row)) || field.OwnValueIn(row).Kind == records.Unread
	}
	return !field.Automatic && field.Type != records.Bool && !strings.Contains(field.Name, "{{") && !slices.ContainsFunc(table.Rows, lacksIt)
}

func countValues(table records.Table, field records.Field) int {
	seen := map[string]bool{}
	for _, row := range table.Rows {
		seen[field.OwnValueIn(row).Key()] = true
	}
	return len(seen)
}

// isKey takes only the first field for a key. That the amounts of a few rows differ is chance.
func isKey(table records.Table, field records.Field) bool {
	return field.Name == table.Fields[0].Name && countValues(table, field) == len(table.Rows)
}

// suggestValues offers a value that all rows share, which may be a rule and may be chance.
func (w *writer) suggestValues(table records.Table, filled []records.Field) {
	example := "{FIELD: VALUE}"
	if at := slices.IndexFunc(filled, func(field records.Field) bool { return countValues(table, field) == 1 }); at >= 0 {
		example = "{" + w.quoted(filled[at].Name) + ": " + w.quoted(filled[at].OwnValueIn(table.Rows[0]).String()) + "}"
	}
	w.commented("  # equals: "+example, phrase.Of("in every row"))
	w.commented(`  # where: {FIELD: "{{date}}"}`, phrase.Of("judge only these rows"))
}

func (w *writer) quoted(text string) string { return strconv.Quote(w.printer.Hide(text)) }

func (w *writer) names(fields []records.Field) string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = w.quoted(field.Name)
	}
	return "[" + strings.Join(names, ", ") + "]"
}
