package tools

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

const (
	// maxRowsSize bounds the bytes of the rows that are kept of one log.
	maxRowsSize = 32 * input.MiB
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
	if len(items) > maxTables {
		items, m.doubtful = nil, true
	}
	if len(items) == 0 {
		items = []gjson.Result{m.args}
	}
	var calls []run.Call
	for _, item := range items {
		m.item = item
		for _, rule := range m.recordRules() {
			call := change
			call.Records, call.Inner = c.recordChange(m, rule), len(calls) > 0
			call.Repeatable = call.Repeatable || rule.isRepeatable()
			calls = append(calls, call)
		}
	}
	if len(calls) == 0 {
		return []run.Call{change}
	}
	return calls
}

// recordRules returns those of the entry's rules that describe the call.
func (m match) recordRules() []RecordRule {
	var rules []RecordRule
	for _, rule := range m.entry.Records {
		if len(rule.When) > 0 && !m.holds(rule.When) {
			continue
		}
		rules = append(rules, rule)
		if !rule.Continues {
			break
		}
	}
	return rules
}

func (c *Catalogue) recordChange(m match, rule RecordRule) *run.RecordChange {
	reader := rowReader{valueReader: valueReader{facts: m.facts}, rule: rule, filtered: m.filtered, room: maxRowsSize - c.rowsSize}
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
	c.rowsSize = maxRowsSize - reader.room

	isDoubtful := m.doubtful || !m.args.IsObject() || m.holds(m.entry.Lossy)
	if isDoubtful {
		change.Rows = withoutValues(change.Rows)
	}
	change.Lossy = isDoubtful || reader.lossy
	return change
}

// withoutValues keeps only the ids of rows, or nothing if one of them has none.
func withoutValues(rows []run.SentRow) []run.SentRow {
	var bare []run.SentRow
	for _, row := range rows {
		if row.ID == "" {
			return nil
		}
		bare = append(bare, run.SentRow{ID: row.ID})
	}
	return bare
}
