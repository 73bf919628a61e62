package feishu

import (
	"context"
	"slices"
	"strconv"
	"time"

	larkbitable "github.com/larksuite/oapi-sdk-go/v3/service/bitable/v1"
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu/cells"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

const (
	tablePath   = "bitable/v1/apps/:base/tables/:table"
	rowsPerPage = 500
	rowsPerCall = 100
	// callsPerTable is how many calls for rows are made at once. The service works on a table one call at a time, and refuses a crowd.
	callsPerTable = 4
)

// baseTable reads the fields and the rows of one table.
//
// Rows are not decoded by the SDK, which would make untyped maps of them before the next page could be asked for.
type baseTable struct {
	client   *client
	base, id string
	readHead func() (baseHead, error)
	// readSchema waits for the fields, which are read beside the first rows.
	readSchema func() (tableSchema, error)
}

// tableSchema is all that it takes to decode a table's rows.
type tableSchema struct {
	fields []records.Field
	// types is by the fields' names, as the cells of a row are.
	types map[string]cells.FieldType
	zone  *time.Location
}

func (t baseTable) read(ctx context.Context, want providers.RecordsWant) (evidence.Records, error) {
	found, err := restartIfChanged(func() (evidence.Records, error) { return t.readOnce(ctx, want) })
	if evidence.CauseOf(err) == evidence.NotFound {
		// Only the base's list of tables says that one is gone. A new table can be "not found" for some seconds.
		return evidence.Records{}, inconsistent("the base lists the table, but " + problemOf(err).Detail)
	}
	return found, err
}

func (t baseTable) readOnce(ctx context.Context, want providers.RecordsWant) (found evidence.Records, err error) {
	withoutSchema := t
	t.readSchema = start(func() (tableSchema, error) { return withoutSchema.schema(ctx) })
	if want.All {
		if found.Rows, err = t.allRows(ctx); err != nil {
			return found, err
		}
	}
	schema, err := t.readSchema()
	if err != nil {
		return found, err
	}
	found.Fields = schema.fields
	return found, t.addRowsByID(ctx, &found, idsNotIn(found.Rows, want.IDs))
}

func (t baseTable) schema(ctx context.Context) (tableSchema, error) {
	fields, err := list[larkbitable.AppTableFieldForList](ctx, t.client, listing{
		path: tablePath + "/fields", ids: []string{t.base, t.id}, pageSize: partsPerPage,
	})
	if err != nil {
		return tableSchema{}, err
	}
	head, err := t.readHead()
	if err != nil {
		return tableSchema{}, err
	}
	schema := tableSchema{types: map[string]cells.FieldType{}, zone: zoneNamed(head.zone)}
	for _, field := range fields {
		name, fieldType := value(field.FieldName), cells.FieldType(value(field.Type))
		schema.fields = append(schema.fields, fieldType.Field(name, value(field.FieldId)))
		schema.types[name] = fieldType
	}
	return schema, nil
}

// allRows lists the table. Each page is decoded while the next one is on its way.
func (t baseTable) allRows(ctx context.Context) ([]records.Row, error) {
	var decoding []func() ([]records.Row, error)
	total := 0
	_, err := rest.List(records.MaxRows, func(cursor string) (rest.Page[gjson.Result], error) {
		page, newTotal, err := t.page(ctx, cursor)
		if err != nil {
			return page, err
		}
		if newTotal < total {
			return page, errChanging // the rows behind a deleted one move up, so one of them may have been skipped
		}
		total = newTotal
		decoding = append(decoding, start(func() ([]records.Row, error) { return t.decode(page.Items) }))
		return page, t.checkSize(total)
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
	return rows, t.checkWhole(rows, total)
}

// page reads one page of rows, and how many the table has. That is 0 if the answer does not say.
func (t baseTable) page(ctx context.Context, cursor string) (page rest.Page[gjson.Result], total int, err error) {
	parameters := query{"page_size": strconv.Itoa(rowsPerPage), "page_token": cursor}
	request := larkbitable.SearchAppTableRecordReqBody{AutomaticFields: new(true)}
	body, err := t.client.post(ctx, tablePath+"/records/search", []string{t.base, t.id}, parameters, request)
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

func (t baseTable) checkSize(rows int) error {
	schema, err := t.readSchema()
	if err != nil {
		return err
	}
	return checkSize(rows, len(schema.fields))
}

// checkWhole makes sure that a listing gave every row, and each once.
func (t baseTable) checkWhole(rows []records.Row, total int) error {
	if len(rowIDs(rows)) != len(rows) {
		return errChanging
	}
	head, err := t.readHead()
	if err != nil {
		return err
	}
	if len(rows) < total && !head.isAdvanced { // the total may count rows that a role hides
		return errChanging
	}
	return t.checkSize(len(rows))
}

// addRowsByID puts each of the ids among the rows, or among those that are unread.
func (t baseTable) addRowsByID(ctx context.Context, found *evidence.Records, ids []string) error {
	if err := t.checkSize(len(ids)); err != nil {
		return err
	}
	answers, err := readAll(slices.Collect(slices.Chunk(ids, rowsPerCall)), callsPerTable, func(batch []string) (gjson.Result, error) {
		request := larkbitable.BatchGetAppTableRecordReqBody{RecordIds: batch, AutomaticFields: new(true)}
		body, err := t.client.post(ctx, tablePath+"/records/batch_get", []string{t.base, t.id}, nil, request)
		return gjson.GetBytes(body, "data"), err
	})
	if err != nil {
		return err
	}
	found.Unread = map[string]*evidence.Problem{}
	for _, answer := range answers {
		rows, err := t.decode(answer.Get("records").Array())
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

func (t baseTable) decode(items []gjson.Result) ([]records.Row, error) {
	schema, err := t.readSchema()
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

func (s tableSchema) decode(item gjson.Result) (records.Row, error) {
	row := records.Row{
		ID: item.Get("record_id").Str, Values: map[string]records.Value{},
		Created: epoch(new(item.Get("created_time").Raw), time.Millisecond),
	}
	if row.ID == "" {
		return row, inconsistent("a row has no id")
	}
	for name, cell := range item.Get("fields").Map() {
		fieldType, isListed := s.types[name]
		if !isListed {
			return row, errChanging // it was added or renamed after the fields were read
		}
		if read := fieldType.Read(cell, s.zone); !read.IsEmpty() {
			row.Values[name] = read
		}
	}
	return row, nil
}

func rowIDs(rows []records.Row) map[string]bool {
	ids := make(map[string]bool, len(rows))
	for _, row := range rows {
		ids[row.ID] = true
	}
	return ids
}

// idsNotIn returns those of the ids that no row has, each once.
func idsNotIn(rows []records.Row, ids []string) (missing []string) {
	seen := rowIDs(rows)
	for _, id := range ids {
		if !seen[id] {
			missing, seen[id] = append(missing, id), true
		}
	}
	return missing
}
