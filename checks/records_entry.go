package checks

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/records"
)

// entryJudge holds the rows of a table against one entry of the criteria.
type entryJudge struct {
	*table
	r *report
	// stored is the table as people read it. picked is those of its rows that the entry is about.
	stored   records.Table
	picked   []records.Row
	finder   records.FieldFinder
	comparer records.Comparer
	names    labeller
	// hidden, if set, says why there may be more rows.
	hidden *evidence.Problem
	// lackedFields holds the names that have been reported as no field's.
	lackedFields map[string]bool
}

func (t *table) judgeEntry(r *report) {
	switch {
	case t.read.State == evidence.Absent && hasFinding(r, "missing"):
		return
	case t.read.State == evidence.Absent:
		t.flaw(r, "missing", phrase.Of("%s does not exist", excerpt(t.Place.Address)))
		return
	case !t.read.Known():
		r.unreadable(excerpt(t.Place.Address), t.read.Why())
		return
	}
	j := &entryJudge{table: t, r: r, stored: t.read.Value.Headed(), hidden: t.read.Value.Hidden, lackedFields: map[string]bool{}}
	j.comparer = t.deliverables.Comparer(t.providerName(), cmp.Or(t.Criteria.Zone(), j.stored.Location()))
	j.finder = j.stored.FieldFinder()
	j.names = labeller{table: j.stored, isNumbered: t.read.Value.IsGrid}
	if !j.pickRows() {
		return
	}
	j.names.key = j.fields(t.Want.Unique)
	j.checkExpectedRows()
	j.checkCount()
	j.checkEquals()
	j.checkPresent()
	j.checkUnique()
	j.checkAssertion()
	r.saw(receipt.FromTarget, phrase.Count(len(j.picked), "%d row was read", "%d rows were read"))
	if j.hidden != nil {
		r.omit("hidden", phrase.Of("there may be other rows, since %s", j.hidden.Phrase()))
	}
}

func (t *table) providerName() string {
	places := append(t.deliverables.MadePlaces(t.Table), t.FirstPlace())
	return places[0].Ref.Provider
}

func hasFinding(r *report, code string) bool {
	return slices.ContainsFunc(r.findings, func(f *Finding) bool { return f.Code == code && f.Status != receipt.Pass })
}

// mostLackedFields bounds the findings about a file of expected rows whose columns are those of some other table.
const mostLackedFields = 20

// field finds a field, and reports once if there is none. Without rows, a sheet or JSON has no fields to tell of.
func (j *entryJudge) field(name string) (records.Field, bool) {
	field, exists := j.finder.Find(name)
	if exists || len(j.stored.Fields) == 0 {
		return field, true
	}
	if !j.lackedFields[name] && len(j.lackedFields) < mostLackedFields {
		j.lackedFields[name] = true
		j.flawUnlessHidden("missing", noSuchField(name, j.stored), j.hidesFields())
	}
	return field, false
}

// fields finds several fields. It returns none unless all are there.
func (j *entryJudge) fields(names []string) (fields []records.Field) {
	for _, name := range names {
		if field, exists := j.field(name); exists {
			fields = append(fields, field)
		}
	}
	if len(fields) < len(names) {
		return nil
	}
	return fields
}

// cells returns the cells whose fields are there. In JSON, a field that should be empty need not be.
func (j *entryJudge) cells(values criteria.Values) (cells []records.Cell) {
	for _, each := range values {
		field, exists := j.finder.Find(each.Field)
		mayBeLeftOut := j.stored.HasNoSchema && each.Value.IsEmpty()
		if !exists && !mayBeLeftOut {
			field, exists = j.field(each.Field)
		}
		if exists || mayBeLeftOut {
			cells = append(cells, records.Cell{Field: field, Value: each.Value})
		}
	}
	return cells
}

func (j *entryJudge) hidesFields() bool { return j.hidden != nil && j.hidden.Cause == evidence.Hidden }

// mayHide reports whether a field could look empty only because its values are kept from the reader.
func (j *entryJudge) mayHide(field records.Field) bool {
	return j.hidesFields() && j.stored.IsEmptyThroughout(field)
}

// flawUnlessHidden reports a failure, or an unknown if what is hidden could explain it.
func (j *entryJudge) flawUnlessHidden(code string, message phrase.Phrase, couldBeHidden bool) *Finding {
	if !couldBeHidden {
		return j.flaw(j.r, code, message)
	}
	message = phrase.Of("%s, as far as could be read: %s", message, j.hidden.Phrase())
	return j.r.unknown("unreadable", message).because(j.hidden).orElse(j.repair())
}

// lacksRows reports that rows are missing. A run that stopped early may have had yet to write them.
func (j *entryJudge) lacksRows(message phrase.Phrase) *Finding {
	finding := j.flawUnlessHidden("missing", message, j.hidden != nil)
	if finding.Status == receipt.Fail && j.Run.StoppedEarly() {
		finding.Unwritten = true
		finding.then(receipt.Resume, phrase.Of("Go on writing the rows of %q. Do not add again those that are there.", j.title()))
	}
	return finding
}

func (j *entryJudge) reportUnclear(list *rowList, field string) {
	if list.count > 0 {
		message := phrase.Of("%q cannot be compared in %s, since %s", shortName(field), countOfRows(list.count), whyIncomparable)
		list.attachTo(j.r.unknown("unreadable", message).orElse(j.repair()))
	}
}

// pickRows picks the rows that the entry is about, and reports whether it is known which they are.
func (j *entryJudge) pickRows() bool {
	where := j.cells(j.Want.Where)
	if len(where) < len(j.Want.Where) {
		return false
	}
	var unclear rowList
	for _, row := range j.stored.Rows {
		answer := j.comparer.Holds(row, where)
		switch {
		case answer == records.Different || j.stored.IsBlank(row):
		case answer == records.Same:
			j.picked = append(j.picked, row)
		default:
			unclear.add(j.names.storedRow(row))
		}
	}
	j.reportUnclear(&unclear, "where")
	return unclear.count == 0
}

func (j *entryJudge) checkCount() {
	want, count := cmp.Or(j.Want.Count, &criteria.Count{Min: 1}), len(j.picked)
	switch {
	case want.Max != nil && count > *want.Max:
		j.flaw(j.r, "extra", phrase.Of("the read-back has %s, and should have at most %d", countOfRows(count), *want.Max))
	case count < want.Min && hasFinding(j.r, "missing"): // that finding says which rows
	case count < want.Min:
		j.lacksRows(phrase.Of("the read-back has %s, and should have at least %d", countOfRows(count), want.Min))
	case j.hidden != nil && len(j.stored.Rows) == 0:
		j.r.unreadable(j.title(), j.hidden)
	}
}
