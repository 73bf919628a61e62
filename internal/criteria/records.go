package criteria

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/criteria/rule"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/records"
)

// Records says what the rows of one table must be like.
type Records struct {
	// Name is what a receipt calls the rows.
	Name string
	// At says where the rows are in JSON.
	At string
	// Where picks the rows that the other rules are about.
	Where           Values
	Count           *Count
	Equals          Values
	Present, Unique input.List[string]
	RowsFile        string `yaml:"rows"`
	Assert          *rule.OfRows
	// Watch is false for rows that are meant to change, and that a ledger must not watch.
	Watch *bool

	Found `yaml:",inline"`
}

// Found is the part of [Records] that depends on files and on the run. A ledger keeps it beside the criteria's text.
type Found struct {
	// In is a link, a path, SOURCE:/path, "tasks" or "events".
	In string `json:"in"`
	// Rows is what RowsFile holds, once [Criteria.LoadRows] has read it.
	Rows *records.Table `yaml:"-" json:"rows,omitempty"`
	// Made holds the ids of the tasks or the events that an earlier run made, by their addresses. It stands in for that run.
	Made map[string][]string `yaml:"-" json:"made,omitempty"`
}

// MadeByRun returns the kind of the records that the entry is about, if those are the tasks or the events that the run made.
func (r *Records) MadeByRun() (evidence.Kind, bool) {
	kind := evidence.Kind(strings.ToLower(r.In))
	return kind, kind == evidence.KindTasks || kind == evidence.KindEvents
}

// HasRules reports whether the entry asks for more than that there be a row.
func (r *Records) HasRules() bool {
	return r.Count != nil || r.Assert != nil || r.Rows != nil || len(r.Where)+len(r.Equals)+len(r.Present)+len(r.Unique) > 0
}

// PeopleIn returns every value that the entry asks of one of the table's fields of people.
func (r *Records) PeopleIn(table records.Table) (cells []records.Cell) {
	fields := table.FieldFinder()
	add := func(name string, value records.Value) {
		if field, exists := fields.Find(name); exists && field.Type == records.Person {
			cells = append(cells, records.Cell{Field: field, Value: value})
		}
	}
	for _, each := range slices.Concat(r.Where, r.Equals) {
		add(each.Field, each.Value)
	}
	for _, row := range cmp.Or(r.Rows, &records.Table{}).Rows {
		for name, value := range r.Rows.Cells(row) {
			add(name, value)
		}
	}
	return cells
}

// IsWatched reports whether a ledger should watch the rows.
func (r *Records) IsWatched() bool { return r.Watch == nil || *r.Watch }

// Count is how many rows there must be. Without a Max, any number above Min will do.
type Count struct {
	Min int
	Max *int
}

// UnmarshalYAML reads a number, or its bounds.
func (c *Count) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		count, err := strconv.Atoi(strings.TrimSpace(node.Value)) // a variable's value is text
		if err != nil || count < 0 {
			return input.Invalid(node, "%q is not a number of rows; write one such as 20, or {min: 1, max: 50}", node.Value)
		}
		c.Min, c.Max = count, &count
		return nil
	}
	var bounds struct{ Min, Max *Count }
	if err := node.Decode(&bounds); err != nil {
		return err
	}
	if bounds.Max != nil {
		c.Min, c.Max = min(1, bounds.Max.Min), bounds.Max.Max
	}
	if bounds.Min != nil {
		c.Min = bounds.Min.Min
	}
	if c.Max != nil && *c.Max < c.Min {
		return input.Invalid(node, "no number is at least %d and at most %d; swap them", c.Min, *c.Max)
	}
	return nil
}

// Values holds the values that some fields must have, in the order of the file.
type Values []FieldValue

// FieldValue is the value that one field must have.
type FieldValue struct {
	Field string
	Value records.Value
}

// UnmarshalYAML keeps each value as it was typed, so that 00123 and 2026-03-05 lose nothing.
func (v *Values) UnmarshalYAML(node *yaml.Node) error {
	for i := 0; i+1 < len(node.Content); i += 2 {
		*v = append(*v, FieldValue{Field: node.Content[i].Value, Value: typedValue(node.Content[i+1])})
	}
	return nil
}

func typedValue(node *yaml.Node) records.Value {
	switch {
	case node.Kind == yaml.AliasNode:
		return typedValue(node.Alias)
	case node.Kind == yaml.SequenceNode:
		items := make([]records.Value, len(node.Content))
		for i, item := range node.Content {
			items[i] = typedValue(item)
		}
		return records.ListOf(items...)
	case node.ShortTag() == "!!null":
		return records.Value{}
	case isPlainNumber(node):
		return records.NumberOf(node.Value)
	}
	return records.TypedOf(node.Value)
}

// isPlainNumber reports whether a number was written without quotes, and as JSON would write it.
func isPlainNumber(node *yaml.Node) bool {
	isNumber := node.ShortTag() == "!!int" || node.ShortTag() == "!!float"
	return isNumber && json.Valid([]byte(node.Value))
}

// checkRecords insists that each entry names something that can be read, and that no two have one name.
func (c *Criteria) checkRecords(path string, root *yaml.Node, parse evidence.Parser) error {
	names := map[string]bool{}
	for _, d := range c.Documents {
		names[d.Name] = true
	}
	for i, entry := range c.Records {
		line := input.Line(root, "records", strconv.Itoa(i), "in")
		_, isMadeByRun := entry.MadeByRun()
		if _, ok := parse(entry.In); !ok && !isMadeByRun {
			return &input.Error{
				File: path, Line: line, Cause: fmt.Sprintf("%q names no records that can be read", entry.In),
				Remedy: "give a table's link, a .csv or .json file, SOURCE:/path for a source in the settings, tasks or events",
			}
		}
		if entry.Name != "" && names[entry.Name] {
			return &input.Error{File: path, Line: line, Cause: fmt.Sprintf("two deliverables are named %q", entry.Name), Remedy: "rename one"}
		}
		names[entry.Name] = true
	}
	return nil
}

// LoadRows reads the files of expected rows that the criteria name. They need not exist until a delivery is judged.
func (c *Criteria) LoadRows() error {
	cells := 0
	for i, entry := range c.Records {
		if entry.RowsFile == "" {
			continue
		}
		table, err := records.ReadFile(entry.RowsFile, "")
		if err != nil {
			return err
		}
		table, cells = table.Headed(), cells+table.CountCells()
		if cells > records.MaxCells {
			return &input.Error{File: entry.RowsFile, Cause: "the files of rows have over 2,000,000 cells together", Remedy: "verify fewer at a time"}
		}
		if len(table.Rows) == 0 {
			return &input.Error{File: entry.RowsFile, Cause: "it holds no rows", Remedy: "give a header, and the rows that must be there"}
		}
		c.Records[i].Rows = &table
	}
	return nil
}
