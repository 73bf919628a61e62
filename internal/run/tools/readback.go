package tools

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// ReadBack says where the result of a change can be read, and what must be found there.
type ReadBack struct {
	// In is a template of the address, as in [Addresses].
	In string `yaml:"in"`
	// At says where the rows are in the answer.
	At string `yaml:"at"`
	// Where picks the rows that the call is about. Without it, all at the address are meant.
	Where  map[string]Term `yaml:"where"`
	Equals map[string]Term `yaml:"equals"`
	// Gone says that the call deletes those rows.
	Gone bool `yaml:"gone"`
}

func (b *ReadBack) validate() error {
	const example = `such as "shop:/orders/{{args.order_id}}"`
	if strings.TrimSpace(b.In) == "" {
		return errors.New("has a read_back without in; give the address to read, " + example)
	}
	if !strings.Contains(b.In, ":") && !strings.HasPrefix(b.In, "{{") {
		return fmt.Errorf("has a read_back in %q, which names no source; write an address %s", b.In, example)
	}
	if err := (Addresses{b.In}).validate(); err != nil {
		return fmt.Errorf("has a read_back with a bad in: %w", err)
	}
	if b.Gone && len(b.Equals) > 0 {
		return errors.New("has a read_back with both gone and equals; use where to say which rows must be gone")
	}
	return cmp.Or(validateTerms("where", b.Where), validateTerms("equals", b.Equals))
}

// validateTerms refuses a path that is written as a variable of the address is. It would be compared as text, and never match.
func validateTerms(key string, terms map[string]Term) error {
	for _, field := range slices.Sorted(maps.Keys(terms)) {
		if containsAny(strings.ReplaceAll(terms[field].Literal, " ", ""), []string{"{{args.", "{{result.", `{"{`, `{"":`}) {
			return fmt.Errorf("has a read_back with braces in %s.%s; write the path bare, such as args.address", key, field)
		}
	}
	return nil
}

// readBack returns what the call must have left at the address, as a change to one row.
func (m match) readBack() *run.RecordChange {
	b := m.entry.ReadBack
	where, row := m.rowOf(b.Where), m.rowOf(b.Equals)
	row.Where = where.Values
	change := &run.RecordChange{In: m.fillAddress(Addresses{b.In}, ""), At: b.At, Operation: run.UpdateRows, Rows: []run.SentRow{row}}
	if b.Gone {
		change.Operation = run.DeleteRows
	}
	if len(where.Untold) > 0 || m.doubtful {
		change.In = "" // there is no telling which rows are meant
	}
	// With no value to compare, a row that was there all along would pass for the call's result.
	change.Lossy = len(row.Untold) > 0 && len(row.Values) == 0
	return change
}

// rowOf returns the values of some terms. One that the call lacks is untold.
func (m match) rowOf(terms map[string]Term) run.SentRow {
	var row run.SentRow
	for _, field := range slices.Sorted(maps.Keys(terms)) {
		term := terms[field]
		value := gjson.Parse(cmp.Or(term.Literal, "null"))
		if term.Path != "" {
			value = m.get(term.Path)
		}
		addNested(&row, field, value, 0)
	}
	return row
}

// addNested gives a row a value. The members of an object are fields of their own, named with dots.
func addNested(row *run.SentRow, field string, value gjson.Result, depth int) {
	const deepest = 16
	switch {
	case !value.Exists(), depth > deepest:
		untold.addTo(row, field)
	case value.IsObject():
		for key, member := range value.ForEach {
			addNested(row, field+"."+key.Str, member, depth+1)
		}
	default:
		valueReader{}.read(value).addTo(row, field)
	}
}
