package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// maxDepth is how deep the objects and lists of a row are opened. What lies deeper stands as its text.
const maxDepth = 16

// maxNameBytes bounds the names of all nested cells together. Each repeats the names of the objects around it.
const maxNameBytes = 4 * MaxBytes

// FromJSON returns the value that some JSON holds. An object stands as its own text. A list of over [MaxCells] items is unread.
func FromJSON(value gjson.Result) Value { return new(JSONRows).valueOf(value, 0) }

// valueOf reads a value, and counts it and each of its items as a cell.
func (j *JSONRows) valueOf(value gjson.Result, depth int) Value {
	j.cells++
	switch {
	case value.IsArray() && depth < maxDepth:
		var items []Value
		for _, item := range value.ForEach {
			if j.cells > MaxCells {
				return Value{Kind: Unread}
			}
			items = append(items, j.valueOf(item, depth+1))
		}
		return ListOf(items...)
	case value.Type == gjson.JSON:
		return TextOf(value.Get("@ugly").Raw)
	case value.IsBool():
		return BoolOf(value.Bool())
	case value.Type == gjson.Number:
		return NumberOf(value.Raw)
	}
	return TextOf(value.Str)
}

// JSONRows collects the rows of JSON texts, such as the pages of one listing. Its zero value is ready to use.
type JSONRows struct {
	table   Table
	isField map[string]bool
	// cells and nameBytes count towards the limits.
	cells, nameBytes int
}

// Table returns the rows that were added.
func (j *JSONRows) Table() Table {
	j.table.HasNoSchema = true
	return j.table
}

// Add adds the rows of a text. An object is one row, and a list is several.
// at says where they are, as "data.items" does. It is empty if they are the whole text.
func (j *JSONRows) Add(text, at string) error {
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return fmt.Errorf("it is not JSON: %w", err)
	}
	found := gjson.Parse(text)
	for key := range strings.FieldsFuncSeq(at, func(r rune) bool { return r == '.' }) {
		found = found.Get(gjson.Escape(key))
	}
	switch {
	case !found.Exists():
		return fmt.Errorf("it has nothing at %q", at)
	case found.Type != gjson.JSON && found.Type != gjson.Null:
		return errors.New("it holds neither an object nor a list")
	case found.IsObject():
		j.addRow(found)
	case found.IsArray():
		found.ForEach(func(_, row gjson.Result) bool {
			j.addRow(row)
			return !j.isTooLarge()
		})
	}
	if j.isTooLarge() {
		return ErrTooLarge
	}
	return nil
}

func (j *JSONRows) isTooLarge() bool {
	return len(j.table.Rows) > MaxRows || j.cells > MaxCells || j.nameBytes > maxNameBytes
}

func (j *JSONRows) addRow(source gjson.Result) {
	row := Row{Values: map[string]Value{}}
	if source.IsObject() {
		j.addFields(row, "", source, 0)
	} else {
		j.set(row, "value", j.valueOf(source, 0))
	}
	j.table.Rows = append(j.table.Rows, row)
}

// addFields names nested fields with dots. In a list of objects, such a field holds the values of them all.
func (j *JSONRows) addFields(row Row, prefix string, object gjson.Result, depth int) {
	object.ForEach(func(key, value gjson.Result) bool {
		name := prefix + key.Str
		j.nameBytes += len(prefix)
		switch {
		case depth >= maxDepth:
			j.set(row, name, j.valueOf(value, depth))
		case value.IsObject():
			j.addFields(row, name+".", value, depth+1)
		case value.IsArray() && value.Get("0").IsObject():
			j.addObjects(row, name+".", value, depth+1)
		default:
			j.set(row, name, j.valueOf(value, depth))
		}
		return !j.isTooLarge()
	})
}

func (j *JSONRows) addObjects(row Row, prefix string, list gjson.Result, depth int) {
	list.ForEach(func(_, object gjson.Result) bool {
		each := Row{Values: map[string]Value{}}
		j.addFields(each, prefix, object, depth)
		for name, value := range each.Values {
			if !value.IsEmpty() {
				row.Values[name] = Value{Kind: List, Items: append(row.Values[name].Items, value.AsList()...)}
			}
		}
		return !j.isTooLarge()
	})
}

func (j *JSONRows) set(row Row, name string, value Value) {
	if j.isField == nil {
		j.isField = map[string]bool{}
	}
	if !j.isField[name] {
		j.isField[name], j.table.Fields = true, append(j.table.Fields, Field{Name: name})
	}
	row.Values[name] = value
}
