package checks

import (
	"slices"
	"testing"
)

func TestEveryCheckIsDescribed(t *testing.T) {
	for _, check := range Table {
		if check.Doc.IsZero() || len(check.Codes) == 0 {
			t.Errorf("%s lacks a description or codes", check.ID)
		}
		if one(check.IsAboutDocument())+one(check.isAboutTable())+one(check.ofTask.judge != nil) != 1 {
			t.Errorf("%s must be about either a document, a table or the task", check.ID)
		}
		for _, id := range check.Requires {
			if !slices.Contains(IDs(), id) || slices.Contains(byID(id).Requires, check.ID) {
				t.Errorf("%s requires %s, which is no check, or requires it in turn", check.ID, id)
			}
		}
	}
}
