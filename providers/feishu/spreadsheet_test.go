package feishu

import (
	"testing"
)

const (
	tabsAt   = "sheets/v3/spreadsheets/Book/sheets/query"
	valuesAt = "sheets/v2/spreadsheets/Book/values_batch_get"
)

var aSpreadsheet = stub{tabsAt: tabsOf(200, 20), valuesAt: values(1, `[["a"],[null,""],[null,1]]`), nodeAt: refusal(131005)}

func TestSheetGivesResultsAndDates(t *testing.T) {
	rendered := byParameter("valueRenderOption", map[string]answerer{
		"Formula":          values(1, `[["007",46086,"=C2*12"]]`),
		"UnformattedValue": values(1, `[["007","3月5日",14400]]`),
		"FormattedValue":   values(1, `[["007","3月5日","14,400.00"]]`),
	})
	found, err := aSpreadsheet.with(stub{valuesAt: rendered}).read(t, "feishu:sheets/Book/March", "", allRows)
	expectCells(t, found, err, map[string]string{"A": "typed 007", "B": "day 2026-03-05", "C": "number 14400"})
	if !found.IsGrid || found.ID != "sheets/Book/S" || found.Title != "March" {
		t.Errorf("got %+v", found)
	}
}

func TestReadOfASheet(t *testing.T) {
	one, tooLarge := values(1, `[[1]]`), refusal(90221)
	inRanges := func(rows, columns int, ranges map[string]answerer) stub {
		return stub{tabsAt: tabsOf(rows, columns), valuesAt: byParameter("ranges", ranges)}
	}
	answering := func(valueRange string) stub { return stub{valuesAt: data(`{"valueRanges":[` + valueRange + `]}`)} }
	aSpreadsheet.run(t, "https://acme.feishu.cn/sheets/Book", map[string]recordsCase{
		"blank rows keep their numbers": {want: "1 3"},
		"a wide tab, in ranges": {
			changes: inRanges(300, 200, map[string]answerer{"S!A1:GR250": one, "S!A251:GR300": one}), want: "1 251",
		},
		"long cells, in halves": {
			changes: inRanges(4, 1, map[string]answerer{"S!A1:A4": tooLarge, "S!A1:A2": one, "S!A3:A4": one}), want: "1 3",
		},
		"an edit between ranges": {
			changes: inRanges(300, 200, map[string]answerer{"S!A1:GR250": one, "S!A251:GR300": values(2, `[]`)}), want: "error:changing",
		},
		"one edit during the read":  {changes: stub{valuesAt: inTurn(one, values(2, `[[],[1]]`))}, want: "2"},
		"one row is too large":      {changes: stub{tabsAt: tabsOf(2, 1), valuesAt: tooLarge}, want: "error:too_large"},
		"too many cells":            {changes: stub{tabsAt: tabsOf(50_000, 41)}, want: "error:too_large"},
		"no data":                   {changes: answering(`{"range":""}`)},
		"an answer without values":  {changes: answering(`{"range":"S!A1:T200"}`), want: "error:inconsistent"},
		"another range":             {changes: answering(`{"range":"S!B2:T200","values":[[1]]}`), want: "error:inconsistent"},
		"results that are withheld": {changes: stub{valuesAt: values(1, `[["=IMPORTRANGE(a,b)"]]`)}, want: "1 others:unsupported"},
		"an embedded base":          {address: "feishu:sheets/Book/B", want: "error:unsupported"},
		"no such tab":               {address: "feishu:sheets/Book/April", want: "error:not_found"},
		"deleted":                   {changes: stub{tabsAt: refusal(1310249)}, want: "error:not_found"},
		"denied":                    {changes: stub{tabsAt: refusal(1310213)}, want: "error:denied+user"},
	})
}
