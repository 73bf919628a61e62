package tools

import (
	"cmp"
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// RecordRule says where a call holds what it did to a table. Of an entry's rules, the first whose When holds describes the call.
//
// A call's rows are the items of Rows. Without Rows there is one row for each of IDs, or else a single row.
// The values of a row are those of Values and of Set together. A rule for a spreadsheet has a Grid in place of all these.
type RecordRule struct {
	When      Conditions          `yaml:"when"`
	Operation run.RecordOperation `yaml:"operation"`
	In        Addresses           `yaml:"in"`
	// Continues says that the call may do more, so that the next rule whose When holds counts too.
	Continues bool `yaml:"continues"`

	// Rows is a list of rows, or an object that is one row. ID, Values and Set call the row "item".
	Rows Paths `yaml:"rows"`
	// Only lists the keys of the row that the call changes. The service ignores the others, and clears one that the row lacks.
	Only Paths `yaml:"only"`
	// ID is the id of the row. IDs are those of all the rows in order, in a list or joined by commas.
	ID  Paths `yaml:"id"`
	IDs Paths `yaml:"ids"`
	// Values is an object of the row's values by field, or a list of them in the order of Columns.
	Values  Paths `yaml:"values"`
	Columns Paths `yaml:"columns"`
	// Set says where to find each field of a row that has fixed fields, as a task has.
	Set map[string]ValueRules `yaml:"set"`

	Grid *Grid `yaml:"grid"`
	// Fields are the names of the fields that the call makes.
	Fields Paths `yaml:"fields"`
}

// RecordRules are the rules of one entry.
type RecordRules = input.List[RecordRule]

var recordOperations = []run.RecordOperation{
	run.MakeTable, run.AddRows, run.UpdateRows, run.ExtendRows, run.DeleteRows, run.DropTable, run.AlterTable,
}

// addsRows reports whether the rule's rows are new ones, which can be looked for even if they have no id.
func (r RecordRule) addsRows() bool {
	return r.Operation == run.AddRows || r.Operation == run.MakeTable
}

// isRepeatable reports whether doing it twice does no more than doing it once.
func (r RecordRule) isRepeatable() bool { return !r.addsRows() && r.Operation != run.AlterTable }

// hasRows reports whether the rule says anything of rows. One that only makes, drops or alters a table does not.
func (r RecordRule) hasRows() bool {
	return len(r.Rows)+len(r.ID)+len(r.IDs)+len(r.Values)+len(r.Set) > 0
}

func (t Tool) validateRecords() error {
	if len(t.Records) == 0 && t.ReadBack == nil {
		return nil
	}
	if t.Effect != "" && fold(t.Effect) != run.Change {
		return phrase.Errorf("has the effect %q, but records and read_back need the effect change", t.Effect)
	}
	if t.ReadBack != nil && len(t.Records) > 0 {
		return phrase.Errorf("has both records and read_back; keep one")
	}
	if t.ReadBack != nil {
		return t.ReadBack.validate()
	}
	for _, rule := range t.Records {
		if err := rule.validate(); err != nil {
			return err
		}
	}
	return nil
}

func (r RecordRule) validate() error {
	if !slices.Contains(recordOperations, r.Operation) {
		return phrase.Errorf("has records with the operation %q; use one of %v", r.Operation, recordOperations)
	}
	if len(r.In) == 0 {
		return phrase.Errorf(`has records without in; give the table's address, such as "feishu:base/{{args.app}}/{{args.table}}"`)
	}
	if r.Grid != nil && r.hasRows() {
		return phrase.Errorf("has records with both a grid and rows; keep one")
	}
	isAboutTable := slices.Contains([]run.RecordOperation{run.MakeTable, run.DropTable, run.AlterTable}, r.Operation)
	namesRows := r.Grid != nil || len(r.ID)+len(r.IDs) > 0
	if !isAboutTable && !r.addsRows() && !namesRows {
		return phrase.Errorf("has records that %s rows, but not which; give id or ids", r.Operation)
	}
	if r.Operation == run.AddRows && r.Grid == nil && !r.hasRows() {
		return phrase.Errorf("has records that add rows, but not which; give values or set")
	}
	var fault error
	for _, field := range slices.Sorted(maps.Keys(r.Set)) {
		fault = cmp.Or(fault, r.Set[field].validate(field))
	}
	return fault
}
