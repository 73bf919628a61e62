package sandbox

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// Base is a base with its tables. Its place and its access are as for a [Document].
type Base struct {
	ID, Title, Owner, Under, Page string
	Collaborators                 input.List[Grant]
	// Advanced turns advanced permissions on, with no roles: only those who can manage the base see its rows.
	Advanced bool
	Tables   []Table
}

// Table is one table of a base.
type Table struct {
	ID, Name string
	Fields   []Field
	// Rows hold their values by the fields' names, as the API takes them. The key record_id gives a row its id.
	Rows []map[string]any
}

// Field is a column of a table. Its Type is text (the default), number, choice, choices, date, checkbox or people.
type Field struct{ Name, Type string }

type table struct {
	id, name string
	revision int
	fields   []field
	rows     []*row
}

type field struct {
	id, name string
	fieldType
}

type row struct {
	id      string
	created time.Time
	// cells are by their fields' names, as a search gives them. An empty cell has no entry.
	cells object
}

// sentCells is the fields of a row as a write sends them.
type sentCells map[string]json.RawMessage

// The styles of the ids within a base.
var (
	tableStyle = hexStyle("tbl", 13)
	fieldStyle = hexStyle("fld", 7)
	rowStyle   = hexStyle("rec", 11)
)

func (s *Server) addBase(b *Base) error {
	it := s.newItem(base, s.itemID(b.ID, Token, b.Title), b.Title)
	it.advanced = b.Advanced
	if err := s.place(it, b.Owner, b.Under); err != nil {
		return err
	}
	if err := s.setTokens(it, b.Page); err != nil {
		return err
	}
	if err := s.addGrants(it, b.Collaborators...); err != nil {
		return err
	}
	for _, described := range b.Tables {
		t, err := s.newTable(it, described)
		if err != nil {
			return fmt.Errorf("table %q: %w", described.Name, err)
		}
		it.tables = append(it.tables, t)
	}
	return s.items.add(it, it.title, it.id, it.page)
}

func (s *Server) newTable(in *item, described Table) (*table, error) {
	t := &table{id: s.ids.orFrom(described.ID, tableStyle, in.id+described.Name), name: described.Name, revision: 1}
	for _, f := range described.Fields {
		kind, isKnown := fieldTypes[cmp.Or(f.Type, "text")]
		if !isKnown {
			return nil, fmt.Errorf("a field cannot be of the type %q", f.Type)
		}
		t.fields = append(t.fields, field{id: s.ids.from(fieldStyle, t.id+f.Name), name: f.Name, fieldType: kind})
	}
	for i, values := range described.Rows {
		sent := sentCells{}
		for name, value := range values {
			sent[name], _ = json.Marshal(value) // what cannot be written stays empty, which no type takes
		}
		delete(sent, "record_id")
		id, _ := values["record_id"].(string) // it is made up unless it is given as text
		r, refused := s.newRow(t, id, sent)
		if refused != nil {
			return nil, fmt.Errorf("row %d: %s", i+1, refused.msg)
		}
		t.rows = append(t.rows, r)
	}
	return t, nil
}

// newRow returns a row that is not yet in the table. An empty id is made up.
func (s *Server) newRow(t *table, id string, sent sentCells) (*row, *refusal) {
	if id == "" {
		id = s.ids.next(rowStyle)
	}
	s.ids.reserve(id)
	r := &row{id: id, created: time.Now(), cells: object{}}
	return r, s.setCells(t, r.cells, sent)
}

// setCells stores what was sent. Null empties a cell.
func (s *Server) setCells(t *table, cells object, sent sentCells) *refusal {
	for name, value := range sent {
		at := slices.IndexFunc(t.fields, func(f field) bool { return f.name == name })
		if at < 0 {
			return refuseInBase(codeNoField, fmt.Sprintf("no field is called %q", name))
		}
		if slices.Contains([]string{"null", `""`, "[]"}, string(value)) {
			delete(cells, name)
			continue
		}
		f := t.fields[at]
		stored, err := f.store(s, value)
		if err != nil {
			return refuseInBase(f.wrongValue, fmt.Sprintf("the field %q takes %s", name, f.takes))
		}
		cells[name] = stored
	}
	return nil
}

// fieldType is what the API says of a type of field, and how it stores a value.
type fieldType struct {
	number int
	uiType string
	// takes describes a valid value, and wrongValue is the code that refuses any other.
	takes      string
	wrongValue int
	store      func(*Server, json.RawMessage) (any, error)
}

var fieldTypes = map[string]fieldType{
	"text":     {number: 1, uiType: "Text", takes: "a string", wrongValue: 1254060, store: storeText},
	"number":   {number: 2, uiType: "Number", takes: "a number", wrongValue: 1254061, store: storeAs[float64]},
	"choice":   {number: 3, uiType: "SingleSelect", takes: "a string", wrongValue: 1254062, store: storeAs[string]},
	"choices":  {number: 4, uiType: "MultiSelect", takes: "a list of strings", wrongValue: 1254063, store: storeAs[[]string]},
	"date":     {number: 5, uiType: "DateTime", takes: "milliseconds since 1970", wrongValue: 1254064, store: storeAs[int64]},
	"checkbox": {number: 7, uiType: "Checkbox", takes: "true or false", wrongValue: 1254065, store: storeAs[bool]},
	"people":   {number: 11, uiType: "User", takes: "a list of {id} of people in the tenant", wrongValue: 1254066, store: storePeople},
}

// storeAs is for the types that are read as they were written.
func storeAs[T any](_ *Server, sent json.RawMessage) (any, error) {
	var value T
	err := json.Unmarshal(sent, &value)
	return value, err
}

func storeText(s *Server, sent json.RawMessage) (any, error) {
	text, err := storeAs[string](s, sent)
	return []object{{"type": "text", "text": text}}, err
}

func storePeople(s *Server, sent json.RawMessage) (any, error) {
	var named []struct{ ID string }
	if err := json.Unmarshal(sent, &named); err != nil {
		return nil, err
	}
	var people []object
	for _, name := range named {
		person, err := s.findParty(name.ID, user)
		if err != nil {
			return nil, err
		}
		people = append(people, object{"id": person.id, "name": person.name, "en_name": person.name, "email": person.email})
	}
	return people, nil
}
