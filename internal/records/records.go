// Package records is the one shape of rows: those of a table, a sheet, a file or an API, and tasks and events too.
// It says when two values are the same, and knows no platform.
package records

import "time"

// The limits on what is read of one table. Past either, the read is too large, and nothing is judged.
const (
	MaxRows  = 100_000
	MaxCells = 2_000_000
)

// Table is rows of named values.
type Table struct {
	Title string `json:"title,omitempty"`
	// Fields are in the order in which people see them.
	Fields []Field `json:"fields,omitempty"`
	Rows   []Row   `json:"rows,omitempty"`
	// Zone is the IANA name of the zone in which the platform reads a time that has none. It is empty if that is not known.
	Zone string `json:"zone,omitempty"`
	// IsGrid says that the fields are named by their columns' letters, and the rows by their numbers. See [Table.Headed].
	IsGrid bool `json:"is_grid,omitempty"`
	// HasNoSchema says that Fields are only those that some row happens to have, as in JSON.
	HasNoSchema bool `json:"has_no_schema,omitempty"`
	// HasEmptyFormula says that some formula in a grid gives nothing, so an empty cell may have been written to.
	HasEmptyFormula bool `json:"has_empty_formula,omitempty"`
}

// Field is a column.
type Field struct {
	Name string `json:"name"`
	// ID is another name by which a call may know it.
	ID string `json:"id,omitempty"`
	// Column is where a grid's rows hold it, once [Table.Headed] has named it.
	Column string `json:"column,omitempty"`
	// Type is the kind of its values or, if they are lists, of their items. It is empty where each cell has its own.
	Type Kind `json:"type,omitempty"`
	// Automatic says that the platform fills it in, as it does a formula or a serial number. A row with nothing else is blank.
	Automatic bool `json:"automatic,omitempty"`
	// Grows says that the platform may add to a list that a call sent, as it adds an event's organizer to the attendees.
	Grows bool `json:"grows,omitempty"`
	// IsObject says that it stands for the nested fields under its name, as "address" does for "address.city". See [FieldFinder].
	IsObject bool `json:"-"`
}

// Row is one record.
type Row struct {
	// ID is the platform's id. In a grid it is the row's number. It is empty for a row of JSON.
	ID string `json:"id,omitempty"`
	// Values holds the cells by their fields' names or, in a grid, their columns. [Field.ValueIn] finds them. An empty cell may be left out.
	Values map[string]Value `json:"values,omitempty"`
	// Created is zero where the platform does not say.
	Created time.Time `json:"created,omitzero"`
}
