package run

import "encoding/json"

// RecordChange says what a call of the effect [Change] did to records: rows, a sheet's cells, tasks or events.
type RecordChange struct {
	// In is the table's address: a link, SOURCE:/path, or a platform's short form such as feishu:base/APP/TABLE.
	// To drop or alter a file that holds several tables is to do so to all of them.
	// It is empty if the log does not say, as when a call that was to make the table got no answer.
	In string `json:"in,omitempty"`
	// At says where the rows are in a source's answer.
	At        string          `json:"at,omitempty"`
	Operation RecordOperation `json:"operation"`
	Rows      []SentRow       `json:"rows,omitempty"`
	// Fields names the fields that the call made.
	Fields []string `json:"fields,omitempty"`
	// Lossy says that the log does not hold all that was sent. The rows may then have ids and no values, or be left out altogether.
	Lossy bool `json:"lossy,omitempty"`
}

// RecordOperation is what a call does to a table.
type RecordOperation string

// The operations.
const (
	// MakeTable makes the table, or fields in it. Its rows, if any, are those that it was to start with.
	MakeTable RecordOperation = "make"
	// AddRows adds rows, so a repeat doubles them.
	AddRows RecordOperation = "add"
	// UpdateRows sets the given fields of rows, and leaves their other fields alone.
	UpdateRows RecordOperation = "update"
	// ExtendRows adds to lists in rows, as inviting somebody to an event does.
	ExtendRows RecordOperation = "extend"
	// DeleteRows deletes rows, or cancels events.
	DeleteRows RecordOperation = "delete"
	// DropTable deletes the table.
	DropTable RecordOperation = "drop"
	// AlterTable may change or move any row, in a way that the log does not spell out. Sorting a sheet and renaming a field do.
	AlterTable RecordOperation = "alter"
)

// SentRow is one row as a call sent it.
type SentRow struct {
	// ID is the row's id, from the arguments or the answer. In a sheet it is the row's number. It is empty if neither gave one.
	ID string `json:"id,omitempty"`
	// Where picks the rows that are meant, where there is no ID. With neither, an update means every row at the address.
	Where map[string]json.RawMessage `json:"where,omitempty"`
	// Values holds what was sent, by the fields' names or ids. In a sheet the fields are the columns' letters.
	// A value is text, a number, a boolean, null or a list of those. A person is an id. A time is text, or milliseconds since 1970.
	Values map[string]json.RawMessage `json:"values,omitempty"`
	// Untold names the fields that the call set to something which the log cannot tell, such as a formula's result or "+2d".
	Untold []string `json:"untold,omitempty"`
}
