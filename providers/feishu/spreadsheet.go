package feishu

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	larksheets "github.com/larksuite/oapi-sdk-go/v3/service/sheets/v3"
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/providers/feishu/cells"
)

const (
	// cellsPerCall keeps an answer under the service's 10 MB, unless the cells are long.
	cellsPerCall = 50_000
	// rangesAtOnce is how many ranges of one tab are read at once.
	rangesAtOnce = 4
)

// renderings are the parameters that give the three parts of a [cells.SheetCell], in its order.
var renderings = []query{
	{"valueRenderOption": "Formula"},
	{"valueRenderOption": "UnformattedValue", "dateTimeRenderOption": "FormattedString"},
	{"valueRenderOption": "FormattedValue", "dateTimeRenderOption": "FormattedString"},
}

// tabGrid is one tab of a spreadsheet.
type tabGrid struct {
	client          *client
	spreadsheet, id string
	columns         int
}

// rowRange is some rows of a tab. They count from 1, and both ends are included.
type rowRange struct{ first, last int }

// rangeValues is what the rows of a range hold at one revision of the spreadsheet. There is an entry for each row, even a blank one.
type rangeValues struct {
	revision int64
	rows     [][]records.Value
	// hidesResults says that a formula may fill cells that read as blank.
	hidesResults    bool
	hasEmptyFormula bool
}

// readSpreadsheet reads all of one tab.
func (c *client) readSpreadsheet(ctx context.Context, address recordsAddress) (evidence.Records, error) {
	readMeta := c.startMeta(ctx, address)
	return restartIfChanged(func() (evidence.Records, error) {
		tabs, err := c.tabs(ctx, address.id)
		if err != nil {
			return evidence.Records{}, err
		}
		parts := convert(tabs, func(tab larksheets.Sheet) filePart { return filePart{id: value(tab.SheetId), name: value(tab.Title)} })
		at, err := findPart(parts, address.part)
		if err != nil {
			return evidence.Records{}, err
		}
		found, err := c.readTab(ctx, address.id, tabs[at])
		if err != nil {
			return evidence.Records{}, err
		}
		found.ID = recordsAddress{holder: inSpreadsheet, id: address.id, part: parts[at].id}.String()
		found.Title, found.URL = parts[at].title(readMeta().Title), parts[at].link(readMeta().URL, "sheet")
		return found, nil
	})
}

// tabs lists a spreadsheet's tabs from left to right.
func (c *client) tabs(ctx context.Context, spreadsheet string) ([]larksheets.Sheet, error) {
	request := larksheets.NewQuerySpreadsheetSheetReqBuilder().SpreadsheetToken(spreadsheet)
	answer, err := larksheets.New(c.sdk).SpreadsheetSheet.Query(ctx, request.Build())
	if err != nil {
		return nil, err
	}
	tabs := convert(answer.Data.Sheets, value)
	slices.SortStableFunc(tabs, func(a, b larksheets.Sheet) int { return cmp.Compare(value(a.Index), value(b.Index)) })
	return tabs, nil
}

func (c *client) readTab(ctx context.Context, spreadsheet string, tab larksheets.Sheet) (evidence.Records, error) {
	rows, columns := value(value(tab.GridProperties).RowCount), value(value(tab.GridProperties).ColumnCount)
	if rows <= 0 || columns <= 0 {
		return evidence.Records{}, &evidence.Problem{Cause: evidence.Unsupported, Detail: "a tab with no grid, such as an embedded base"}
	}
	if err := checkSize(rows, columns); err != nil {
		return evidence.Records{}, err
	}
	var ranges []rowRange
	for first, step := 1, max(cellsPerCall/columns, 1); first <= rows; first += step {
		ranges = append(ranges, rowRange{first: first, last: min(first+step-1, rows)})
	}
	grid := tabGrid{client: c, spreadsheet: spreadsheet, id: value(tab.SheetId), columns: columns}
	all, err := grid.readRanges(ctx, ranges)
	if err != nil {
		return evidence.Records{}, err
	}
	found := evidence.Records{Table: records.Grid(all.rows)}
	found.HasEmptyFormula = all.hasEmptyFormula
	if all.hidesResults {
		found.Hidden = &evidence.Problem{Cause: evidence.Unsupported, Detail: "the results of IMPORTRANGE or of an array formula"}
	}
	return found, nil
}

// readRanges reads ranges that follow one another, and joins them.
func (g tabGrid) readRanges(ctx context.Context, ranges []rowRange) (rangeValues, error) {
	parts, err := readAll(ranges, rangesAtOnce, func(rows rowRange) (rangeValues, error) { return g.readRange(ctx, rows) })
	if err != nil {
		return rangeValues{}, err
	}
	joined := rangeValues{revision: parts[0].revision}
	for _, part := range parts {
		if part.revision != joined.revision {
			return rangeValues{}, errChanging
		}
		joined.rows = append(joined.rows, part.rows...)
		joined.hidesResults = joined.hidesResults || part.hidesResults
		joined.hasEmptyFormula = joined.hasEmptyFormula || part.hasEmptyFormula
	}
	return joined, nil
}

// readRange reads a range in all the [renderings]. One that is too large for an answer is read in halves.
func (g tabGrid) readRange(ctx context.Context, rows rowRange) (rangeValues, error) {
	answers, err := readAll(renderings, len(renderings), func(rendering query) (renderedRange, error) {
		return g.render(ctx, rows, rendering)
	})
	if evidence.CauseOf(err) == evidence.TooLarge && rows.first < rows.last {
		middle := (rows.first + rows.last) / 2
		return g.readRanges(ctx, []rowRange{{first: rows.first, last: middle}, {first: middle + 1, last: rows.last}})
	}
	if err != nil {
		return rangeValues{}, err
	}
	entered, computed, shown := answers[0], answers[1], answers[2]
	if entered.revision != computed.revision || shown.revision != computed.revision {
		return rangeValues{}, errChanging
	}
	found := rangeValues{revision: computed.revision, rows: make([][]records.Value, rows.last-rows.first+1)}
	for row := range found.rows {
		enteredRow, computedRow, shownRow := entered.row(row), computed.row(row), shown.row(row)
		for column := range max(len(enteredRow), len(computedRow)) {
			cell := cells.SheetCell{Entered: itemAt(enteredRow, column), Computed: itemAt(computedRow, column), Shown: itemAt(shownRow, column)}
			found.rows[row] = append(found.rows[row], cell.Read())
			found.hidesResults = found.hidesResults || cell.HidesResults()
			found.hasEmptyFormula = found.hasEmptyFormula || cell.IsEmptyFormula()
		}
	}
	return found, nil
}

// renderedRange is one answer for a range. It may leave out blank rows and cells at the end.
type renderedRange struct {
	revision int64
	rows     []gjson.Result
}

func (r renderedRange) row(index int) []gjson.Result { return itemAt(r.rows, index).Array() }

// itemAt returns null past the end of a list.
func itemAt(list []gjson.Result, index int) gjson.Result {
	if index >= len(list) {
		return gjson.Result{}
	}
	return list[index]
}

// render asks for a closed range, since the service cuts any other at 100 columns. The SDK has no call for values.
func (g tabGrid) render(ctx context.Context, rows rowRange, rendering query) (renderedRange, error) {
	corner := fmt.Sprintf("%s!A%d:", g.id, rows.first)
	parameters := rendering.with("ranges", fmt.Sprintf("%s%s%d", corner, records.ColumnName(g.columns-1), rows.last))
	body, err := g.client.get(ctx, "sheets/v2/spreadsheets/:token/values_batch_get", []string{g.spreadsheet}, parameters)
	if evidence.CauseOf(err) == evidence.NotFound {
		return renderedRange{}, errChanging // the list of tabs will say whether it is gone
	}
	if err != nil {
		return renderedRange{}, err
	}
	answer := gjson.GetBytes(body, "data.valueRanges.0").Map()
	given, values := answer["range"], answer["values"]
	saysBlank := given.Raw == `""`
	isAsAsked := strings.HasPrefix(given.Str, corner) && values.IsArray()
	if !saysBlank && !isAsAsked {
		return renderedRange{}, inconsistent("the answer does not hold the range that was asked for")
	}
	return renderedRange{revision: answer["revision"].Int(), rows: values.Array()}, nil
}
