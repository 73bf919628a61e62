package records

import (
	"cmp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// FieldFinder finds the fields of one table by what people and calls name them.
type FieldFinder struct {
	// exact holds the fields by their names and ids, and folded by their names without letter case and spacing.
	exact, folded map[string]Field
	isGrid        bool
}

// FieldFinder returns a finder of the table's fields. In JSON, each object that holds nested fields is a field too.
func (t Table) FieldFinder() FieldFinder {
	finder := FieldFinder{exact: map[string]Field{}, folded: map[string]Field{}, isGrid: t.IsGrid}
	for _, field := range slices.Backward(t.Fields) { // so that the first of two with one name counts
		finder.add(field)
	}
	if t.HasNoSchema {
		for _, field := range t.Fields {
			finder.addObjectsAround(field.Name)
		}
	}
	return finder
}

func (f FieldFinder) add(field Field) {
	f.exact[field.Name], f.folded[document.Fold(field.Name)] = field, field
	if field.ID != "" {
		f.exact[field.ID] = field
	}
}

// addObjectsAround adds a and a.b for the name a.b.c.
func (f FieldFinder) addObjectsAround(name string) {
	for range maxDepth {
		dot := strings.LastIndexByte(name, '.')
		if dot < 0 || f.exact[name[:dot]].IsObject {
			return
		}
		name = name[:dot]
		f.add(Field{Name: name, IsObject: true})
	}
}

// Find finds a field by its name or its id. Letter case and spacing count only where two fields differ in nothing else.
// A field that the table lacks has only that name. A grid has every column.
func (f FieldFinder) Find(name string) (field Field, exists bool) {
	if field, exists = f.exact[name]; exists {
		return field, true
	}
	if field, exists = f.folded[document.Fold(name)]; exists {
		return field, true
	}
	return Field{Name: name}, f.isGrid
}

// ValueIn returns what a row holds in the field. That of an object is the text of its members that are not empty.
func (f Field) ValueIn(row Row) Value {
	own := f.OwnValueIn(row)
	if !f.IsObject || !own.IsEmpty() {
		return own
	}
	var members []string
	for name, value := range row.Values {
		if member, isInside := strings.CutPrefix(name, f.Name+"."); isInside && !value.IsEmpty() {
			members = append(members, member+": "+value.String())
		}
	}
	slices.Sort(members)
	return TextOf(strings.Join(members, ", "))
}

// OwnValueIn is [Field.ValueIn] without the members of an object, which are fields of their own.
func (f Field) OwnValueIn(row Row) Value { return row.Values[cmp.Or(f.Column, f.Name)] }
