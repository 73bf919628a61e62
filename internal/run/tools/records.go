package tools

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

const (
	// maxCells bounds the rows and values that are kept of one log, all counted together.
	maxCells = 1_000_000
	// maxTables bounds the tables that are told apart in one call.
	maxTables = 500
)

// describeRecords returns a call for each table that a change was about, or the change as it is if no rule applies.
func (c *Catalogue) describeRecords(m match, change run.Call) []run.Call {
	if len(m.entry.Records) == 0 {
		return []run.Call{change}
	}
	m.seen = map[string]gjson.Result{}
	items := listOf(m.first(m.entry.Each))
	if len(items) == 0 || len(items) > maxTables {
		m.doubtful = m.doubtful || len(items) > maxTables
		items = []gjson.Result{m.args}
	}
	var calls []run.Call
	for _, item := range items {
		m.item = item
		at := slices.IndexFunc(m.entry.Records, func(rule RecordRule) bool { return len(rule.When) == 0 || m.holds(rule.When) })
		if at < 0 {
			continue
		}
		rule, call := m.entry.Records[at], change
		call.Records, call.Inner = c.recordChange(m, rule), len(calls) > 0
		call.Repeatable = call.Repeatable || !rule.addsRows() && rule.Operation != run.AlterTable
		calls = append(calls, call)
	}
	if len(calls) == 0 {
		return []run.Call{change}
	}
	return calls
}

func (c *Catalogue) recordChange(m match, rule RecordRule) *run.RecordChange {
	reader := rowReader{valueReader: valueReader{facts: m.facts}, rule: rule, room: maxCells - c.cells}
	if format := c.formats[m.entry.Format]; format != nil {
		reader.format, reader.fieldRules = format.Values, format.Fields
	}
	change := &run.RecordChange{Operation: rule.Operation}
	var tab string
	switch {
	case rule.Grid != nil:
		change.Rows, tab = reader.gridRows()
	case rule.hasRows():
		change.Rows = reader.rows()
	}
	for i, row := range change.Rows {
		if m.entry.section.IDs.UUIDs {
			change.Rows[i].ID = cmp.Or(link.UUID(row.ID), row.ID)
		}
	}
	change.In = m.fillAddress(rule.In, tab)
	change.Fields = slices.DeleteFunc(m.names(rule.Fields), func(name string) bool { return name == "" })
	c.cells = maxCells - reader.room

	isDoubtful := m.doubtful || !m.args.IsObject() || m.holds(m.entry.Lossy)
	if isDoubtful {
		change.Rows = withoutValues(change.Rows)
	}
	change.Lossy = isDoubtful || reader.lossy
	return change
}

// withoutValues keeps only the ids of rows.
func withoutValues(rows []run.SentRow) []run.SentRow {
	var bare []run.SentRow
	for _, row := range rows {
		if row.ID != "" {
			bare = append(bare, run.SentRow{ID: row.ID})
		}
	}
	return bare
}

// rowReader reads the rows of one call by one rule.
type rowReader struct {
	valueReader
	rule       RecordRule
	fieldRules fieldRules
	// room is how many more rows and values may be kept.
	room int
	// lossy says that something which was sent has been left out.
	lossy bool
}

// keeps takes room for one row or value, and reports whether there was any.
func (r *rowReader) keeps() bool {
	if r.room == 0 {
		r.lossy = true
		return false
	}
	r.room--
	return true
}

func (r *rowReader) rows() []run.SentRow {
	ids, columns := r.names(r.rule.IDs), r.names(r.rule.Columns)
	var rows []run.SentRow
	for i, item := range r.items(len(ids)) {
		r.item = r.changedPart(item)
		row := run.SentRow{ID: r.name(r.rule.ID)}
		if row.ID == "" && i < len(ids) {
			row.ID = ids[i]
		}
		// A change to a row with no id would stand for a change to every row.
		if row.ID == "" && !r.rule.addsRows() || !r.keeps() {
			r.lossy = true
			continue
		}
		hasValues := item.Exists() && r.addValues(&row, columns)
		if hasValues {
			r.addSet(&row)
		}
		r.lossy = r.lossy || !hasValues
		if hasValues || row.ID != "" {
			rows = append(rows, row)
		}
	}
	return rows
}

// items returns what stands for each row. For a row that the log does not hold, that is a value which does not exist.
func (r *rowReader) items(ids int) []gjson.Result {
	count := max(ids, 1)
	if len(r.rule.Rows) == 0 {
		return slices.Repeat([]gjson.Result{r.item}, count)
	}
	rows := parsed(r.first(r.rule.Rows))
	if rows.IsArray() {
		return rows.Array()
	}
	if rows.IsObject() {
		return slices.Repeat([]gjson.Result{rows}, count)
	}
	return make([]gjson.Result, count)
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
	if !isName(field) || !r.keeps() {
		r.lossy = true
		return
	}
	value.addTo(row, strings.Clone(field))
}
