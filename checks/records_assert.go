package checks

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/criteria/rule"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/records"
)

func (j *entryJudge) checkAssertion() {
	assertion := j.Want.Assert
	if assertion == nil {
		return
	}
	fields, areThere := j.fieldsAskedBy(assertion)
	if !areThere || slices.ContainsFunc(fields, j.reportUnread) {
		return
	}
	plain := make([]rule.Row, len(j.picked))
	for i, row := range j.picked {
		plain[i] = j.plainRow(row, assertion)
	}
	mayHideField := slices.ContainsFunc(fields, j.mayHide)
	culprits, err := j.culprits(assertion, plain)
	if culprits.count > 0 {
		message := phrase.Of("the rule %q is broken by %s", excerpt(assertion.Source), countOfRows(culprits.count))
		culprits.attachTo(j.flawUnlessHidden("rule", message, mayHideField))
		return
	}
	holds := true
	if !assertion.JudgesEachRow {
		holds, err = assertion.Holds(plain)
	}
	switch {
	case err != nil:
		j.r.unknown("rule", phrase.Of("the rule %q could not be evaluated: %s", excerpt(assertion.Source), excerpt(err.Error()))).
			then(receipt.FixSetup, phrase.Of("Correct the rule. Write (.field ?? 0) where a cell may be empty."))
	case !holds:
		j.flawUnlessHidden("rule", phrase.Of("the rule %q is broken", excerpt(assertion.Source)), j.hidden != nil)
	}
}

// culprits returns the rows that break a rule by themselves, if it is one that a single row can break. The error is that of some other row.
func (j *entryJudge) culprits(assertion *rule.OfRows, plain []rule.Row) (culprits rowList, fault error) {
	for i := 0; assertion.JudgesEachRow && i < len(plain); i++ {
		holds, err := assertion.Holds(plain[i : i+1])
		if err != nil {
			fault = err
		} else if !holds {
			culprits.add(j.names.storedRow(j.picked[i]))
		}
	}
	return culprits, fault
}

// fieldsAskedBy returns the fields that a rule looks at. A misspelt one would read as empty, and could make the rule hold.
func (j *entryJudge) fieldsAskedBy(assertion *rule.OfRows) (fields []records.Field, areThere bool) {
	areThere = true
	for _, name := range assertion.Fields {
		isInside := func(field records.Field) bool { return strings.HasPrefix(field.Name, name+".") }
		if !slices.ContainsFunc(j.stored.Fields, isInside) {
			field, exists := j.field(name)
			fields, areThere = append(fields, field), areThere && exists
		}
	}
	return fields, areThere
}

// plainRow returns a row as a rule sees it. A nested field is there both by its dotted name and as an object.
func (j *entryJudge) plainRow(row records.Row, assertion *rule.OfRows) rule.Row {
	plain := make(rule.Row, len(row.Values))
	for name, value := range row.Values {
		plain[name] = value.Plain(j.comparer.Zone)
	}
	for _, name := range assertion.Fields {
		field, exists := j.stored.Field(name)
		switch {
		case !exists:
			plain[name] = nested(plain, name+".")
		case field.Type == records.Bool:
			plain[name] = field.IsFilled(row.Values[field.Name])
		default:
			plain[name] = plain[field.Name] // the rule may spell it in other letter case
		}
	}
	return plain
}

// nested returns the fields whose names start with a prefix, as an object.
func nested(plain rule.Row, prefix string) rule.Row {
	object := rule.Row{}
	for name, value := range plain {
		rest, isInside := strings.CutPrefix(name, prefix)
		first, _, goesOn := strings.Cut(rest, ".")
		if isInside && !goesOn {
			object[first] = value
		} else if isInside && object[first] == nil {
			object[first] = nested(plain, prefix+first+".")
		}
	}
	return object
}
