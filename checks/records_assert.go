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
	if assertion.JudgesEachRow {
		j.checkEachRow(assertion, slices.ContainsFunc(fields, j.mayHide))
		return
	}
	plain := make([]rule.Row, len(j.picked))
	for i, row := range j.picked {
		plain[i] = j.plainRow(row, assertion)
	}
	holds, err := assertion.Holds(plain)
	switch {
	case err != nil:
		j.reportFailedRule(assertion, err)
	case !holds:
		j.flawUnlessHidden("rule", phrase.Of("the rule %q is broken", excerpt(assertion.Source)), j.hidden != nil)
	}
}

// checkEachRow names the rows that break a rule. Those settle it, even if it cannot be evaluated for others.
func (j *entryJudge) checkEachRow(assertion *rule.OfRows, mayHideField bool) {
	var culprits rowList
	var fault error
	for _, row := range j.picked {
		holds, err := assertion.Holds([]rule.Row{j.plainRow(row, assertion)})
		if err != nil {
			fault = err
		} else if !holds {
			culprits.add(j.names.storedRow(row))
		}
	}
	switch {
	case culprits.count > 0:
		message := phrase.Of("the rule %q is broken by %s", excerpt(assertion.Source), countOfRows(culprits.count))
		culprits.attachTo(j.flawUnlessHidden("rule", message, mayHideField))
	case fault != nil:
		j.reportFailedRule(assertion, fault)
	}
}

func (j *entryJudge) reportFailedRule(assertion *rule.OfRows, err error) {
	j.r.unknown("rule", phrase.Of("the rule %q could not be evaluated: %s", excerpt(assertion.Source), excerpt(err.Error()))).
		then(receipt.FixSetup, phrase.Of("Correct the rule. Write (.field ?? 0) where a cell may be empty."))
}

// fieldsAskedBy returns the fields that a rule looks at. A misspelt one would read as empty, and could make the rule hold.
func (j *entryJudge) fieldsAskedBy(assertion *rule.OfRows) (fields []records.Field, areThere bool) {
	names := slices.Clone(assertion.Fields)
	for _, name := range assertion.Nested {
		// An object that is null in every row does not show which members it could have.
		if outer, _ := j.finder.Find(name[:strings.LastIndexByte(name, '.')]); outer.IsObject {
			names = append(names, name)
		}
	}
	fields = j.fields(names)
	return fields, len(fields) == len(names)
}

// plainRow returns a row as a rule sees it. A nested field is there both by its dotted name and as an object.
func (j *entryJudge) plainRow(row records.Row, assertion *rule.OfRows) rule.Row {
	plain := rule.Row{}
	// Of a large table, most of the time would go to the fields that the rule never looks at.
	if assertion.MaySeeOtherFields || j.stored.HasNoSchema {
		for name, value := range j.stored.Cells(row) {
			plain[name] = value.Plain(j.comparer.Zone)
		}
	}
	for _, name := range assertion.Fields {
		field, _ := j.finder.Find(name)
		switch {
		case field.IsObject && field.OwnValueIn(row).IsEmpty():
			plain[name] = nested(plain, field.Name+".")
		case field.Type == records.Bool:
			plain[name] = field.IsFilled(field.OwnValueIn(row))
		default:
			plain[name] = field.OwnValueIn(row).Plain(j.comparer.Zone) // the rule may spell it in other letter case
		}
	}
	return plain
}

// nested returns the fields whose names start with a prefix, as an object. With none, it equals nil and may still be asked for members.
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
	if len(object) == 0 {
		return nil
	}
	return object
}
