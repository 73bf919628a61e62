package verify

import (
	"slices"
	"strconv"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
)

func TestTablesShareOneLimitOfCells(t *testing.T) {
	const width = 100
	row := records.Row{Values: map[string]records.Value{}}
	for column := range width {
		row.Values[strconv.Itoa(column)] = records.TextOf("x")
	}
	half := evidence.Of(evidence.Records{Table: records.Table{Rows: slices.Repeat([]records.Row{row}, records.MaxCells/width/2)}}, nil)
	var limit contentLimit
	first, second, third := limit.admitRows(half), limit.admitRows(half), limit.admitRows(half)
	if !first.Known() || !second.Known() || third.Why().Cause != evidence.TooLarge {
		t.Errorf("the three halves are %s, %s and %s", first.State, second.State, third.State)
	}
}
