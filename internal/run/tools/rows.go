package tools

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// rowReader reads the rows of one call by one rule.
type rowReader struct {
	valueReader
	rule       RecordRule
	fieldRules fieldRules
	// filtered says that the result has been through a pipe.
	filtered bool
	// room is how many more bytes of rows may be kept.
	room int
	// lossy says that something which was sent has been left out.
	lossy bool
}

// keeps takes room for a row, and reports whether there was enough. Once there is not, nothing more is kept.
func (r *rowReader) keeps(row run.SentRow) bool {
	const overhead = 32 // of a row or a value, however short
	size := overhead + len(row.ID)
	for field, value := range row.Values {
		size += overhead + len(field) + len(value)
	}
	for _, field := range row.Untold {
		size += overhead + len(field)
	}
	if size > r.room {
		r.room, r.lossy = 0, true
		return false
	}
	r.room -= size
	return true
}

// rows returns all of the call's rows, or none. A part of them would pass for the whole.
func (r *rowReader) rows() []run.SentRow {
	var rows []run.SentRow
	for row := range r.eachRow() {
		// Only a new row can do without an id. In any other change, it would stand for every row.
		isFoundByValues := r.rule.addsRows() && !r.lossy
		if row.ID == "" && !isFoundByValues {
			r.lossy = true
			return nil
		}
		if !r.keeps(row) {
			return nil
		}
		rows = append(rows, row)
	}
	return rows
}

// eachRow yields the items of the rule's list. Without a list, it yields the same values once for each id.
func (r *rowReader) eachRow() iter.Seq[run.SentRow] {
	ids, columns, source := r.names(r.rule.IDs), r.names(r.rule.Columns), r.item
	if len(r.rule.Rows) > 0 {
		source = parsed(r.first(r.rule.Rows))
		if source.Type != gjson.JSON {
			source = gjson.Result{} // such as JSON that was cut off
		}
	}
	if !source.IsArray() {
		return withEachID(r.row(source, columns), ids)
	}
	items := source.Array()
	if r.filtered && len(ids) != len(items) {
		ids = nil // the filter may have kept any of them
	}
	return func(yield func(run.SentRow) bool) {
		for i, item := range items {
			row := r.row(item, columns)
			if row.ID == "" && i < len(ids) {
				row.ID = ids[i]
			}
			if !yield(row) {
				return
			}
		}
	}
}

func withEachID(row run.SentRow, ids []string) iter.Seq[run.SentRow] {
	if row.ID != "" || len(ids) == 0 {
		ids = []string{row.ID}
	}
	rows := make([]run.SentRow, len(ids))
	for i, id := range ids {
		rows[i] = run.SentRow{ID: id, Values: row.Values, Untold: row.Untold}
	}
	return slices.Values(rows)
}

// row reads one row. If the log does not hold its values, it has at most an id.
func (r *rowReader) row(item gjson.Result, columns []string) run.SentRow {
	r.item = r.changedPart(item)
	row := run.SentRow{ID: r.name(r.rule.ID)}
	if !item.Exists() || !isWhole(item.Str) || !r.addValues(&row, columns) {
		r.lossy = true
		return row
	}
	r.addSet(&row)
	return row
}

// changedPart returns a row with just the keys that the rule's Only lists.
func (r *rowReader) changedPart(row gjson.Result) gjson.Result {
	if len(r.rule.Only) == 0 || !row.IsObject() {
		return row
	}
	all, changed := row.Map(), map[string]json.RawMessage{}
	for _, key := range r.names(r.rule.Only) {
		r.lossy = r.lossy || key == ""
		changed[key] = nil // which is written as null
		if value, isGiven := all[key]; isGiven {
			changed[key] = json.RawMessage(value.Raw)
		}
	}
	return asObject(changed)
}

// addValues gives a row the values that name their own fields. It reports whether the log holds them.
func (r *rowReader) addValues(row *run.SentRow, columns []string) bool {
	if len(r.rule.Values) == 0 {
		return true
	}
	values := parsed(r.first(r.rule.Values))
	switch {
	case values.IsObject():
		for field, value := range values.ForEach {
			if name, isField := r.fieldRules.name(field.Str); isField {
				r.put(row, name, r.read(value))
			}
		}
		return true
	case values.IsArray() && len(columns) > 0:
		cells := values.Array()
		for i := range min(len(cells), len(columns)) {
			r.put(row, columns[i], r.read(cells[i]))
		}
		return true
	}
	return false
}

// addSet gives a row its fixed fields.
func (r *rowReader) addSet(row *run.SentRow) {
	for field, rules := range r.rule.Set {
		value, _ := r.apply(rules)
		// Some tools take an empty argument to clear the field, and others to leave it alone.
		if value.isEmpty() && len(r.rule.Only) == 0 {
			value = sent{untold: r.rule.Operation == run.UpdateRows}
		}
		r.put(row, field, value)
	}
	slices.Sort(row.Untold)
}

func (r *rowReader) put(row *run.SentRow, field string, value sent) {
	if !value.isSent() {
		return
	}
	if !isName(field) {
		r.lossy = true
		return
	}
	value.addTo(row, strings.Clone(field))
}
