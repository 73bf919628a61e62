package feishu

import (
	"context"
	"time"

	larkbitable "github.com/larksuite/oapi-sdk-go/v3/service/bitable/v1"
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu/cells"
)

const tablePath = "bitable/v1/apps/:base/tables/:table"

// baseTable reads the fields and the rows of one table.
type baseTable struct {
	client   *client
	base, id string
	readHead func() (baseHead, error)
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
	readSchema := start(func() (tableSchema, error) { return t.schema(ctx) })
	rows := rowReader{baseTable: t, readSchema: readSchema, withCreated: !want.Since.IsZero()}
	if want.All {
		if found.Rows, err = rows.all(ctx); err != nil {
			return found, err
		}
	}
	schema, err := readSchema()
	if err != nil {
		return found, err
	}
	found.Fields = schema.fields
	err = rows.addByID(ctx, &found, idsNotIn(found.Rows, want.IDs))
	return found, err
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
