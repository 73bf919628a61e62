package feishu

import (
	"context"
	"slices"
	"strconv"

	larkbitable "github.com/larksuite/oapi-sdk-go/v3/service/bitable/v1"
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

const (
	rowsPerPage = 500
	rowsPerCall = 100
	// callsPerTable is how many calls for rows are made at once. The service works on a table one call at a time, and refuses a crowd.
	callsPerTable = 4
)

// rowReader reads the rows of a table. It leaves their decoding to package cells:
// the SDK would make untyped maps of a whole page before the next could be asked for.
type rowReader struct {
	baseTable
	// readSchema waits for the fields, which are read beside the first rows.
	readSchema func() (tableSchema, error)
	// withCreated asks when each row was made. Its authors come with that, which can make a page three times as long.
	withCreated bool
}

// all lists the table. Each page is decoded while the next one is on its way.
func (r rowReader) all(ctx context.Context) ([]records.Row, error) {
	var decoding []func() ([]records.Row, error)
	total := 0
	_, err := rest.List(records.MaxRows, func(cursor string) (rest.Page[gjson.Result], error) {
		page, newTotal, err := r.page(ctx, cursor)
		if err != nil {
			return page, err
		}
		if newTotal < total {
			return page, errChanging // the rows behind a deleted one move up, so one of them may have been skipped
		}
		total = newTotal
		decoding = append(decoding, start(func() ([]records.Row, error) { return r.decode(page.Items) }))
		return page, r.checkSize(total)
	})
	if err != nil {
		return nil, err
	}
	var rows []records.Row
	for _, decoded := range decoding {
		pageRows, err := decoded()
		if err != nil {
			return nil, err
		}
		rows = append(rows, pageRows...)
	}
	return rows, r.checkWhole(rows, total)
}

// page reads one page of rows, and how many the table has. That is 0 if the answer does not say.
func (r rowReader) page(ctx context.Context, cursor string) (page rest.Page[gjson.Result], total int, err error) {
	parameters := query{"page_size": strconv.Itoa(rowsPerPage), "page_token": cursor}
	request := larkbitable.SearchAppTableRecordReqBody{AutomaticFields: &r.withCreated}
	body, err := r.client.post(ctx, tablePath+"/records/search", []string{r.base, r.id}, parameters, request)
	if err != nil {
		return page, 0, err
	}
	data := gjson.GetBytes(body, "data").Map()
	page = rest.Page[gjson.Result]{Items: data["items"].Array(), Next: data["page_token"].Str}
	if data["has_more"].IsBool() {
		page.More = new(data["has_more"].Bool())
	}
	return page, int(data["total"].Int()), nil
}

func (r rowReader) checkSize(rows int) error {
	schema, err := r.readSchema()
	if err != nil {
		return err
	}
	return checkSize(rows, len(schema.fields))
}

// checkWhole makes sure that a listing gave every row, and each once.
func (r rowReader) checkWhole(rows []records.Row, total int) error {
	if len(rowIDs(rows)) != len(rows) {
		return errChanging
	}
	head, err := r.readHead()
	if err != nil {
		return err
	}
	if len(rows) < total && !head.isAdvanced { // the total may count rows that a role hides
		return errChanging
	}
	return r.checkSize(len(rows))
}

// addByID puts each of the ids among the rows, or among those that are unread.
func (r rowReader) addByID(ctx context.Context, found *evidence.Records, ids []string) error {
	if err := r.checkSize(len(ids)); err != nil {
		return err
	}
	answers, err := readAll(slices.Collect(slices.Chunk(ids, rowsPerCall)), callsPerTable, func(batch []string) (gjson.Result, error) {
		request := larkbitable.BatchGetAppTableRecordReqBody{RecordIds: batch, AutomaticFields: &r.withCreated}
		body, err := r.client.post(ctx, tablePath+"/records/batch_get", []string{r.base, r.id}, nil, request)
		return gjson.GetBytes(body, "data"), err
	})
	if err != nil {
		return err
	}
	found.Unread = map[string]*evidence.Problem{}
	for _, answer := range answers {
		rows, err := r.decode(answer.Get("records").Array())
		if err != nil {
			return err
		}
		found.Rows = append(found.Rows, rows...)
		for _, id := range answer.Get("absent_record_ids").Array() {
			found.Unread[id.Str] = &evidence.Problem{Cause: evidence.NotFound}
		}
		for _, id := range answer.Get("forbidden_record_ids").Array() {
			found.Unread[id.Str] = errAdvanced
		}
	}
	for _, id := range idsNotIn(found.Rows, ids) {
		if found.Unread[id] == nil {
			found.Unread[id] = problemOf(inconsistent("the answer leaves the row out"))
		}
	}
	return nil
}

func (r rowReader) decode(items []gjson.Result) ([]records.Row, error) {
	schema, err := r.readSchema()
	if err != nil {
		return nil, err
	}
	rows := make([]records.Row, len(items))
	for i, item := range items {
		if rows[i], err = schema.decode(item); err != nil {
			return nil, err
		}
	}
	return rows, nil
}
