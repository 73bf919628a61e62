package drill

import (
	"encoding/json"
	"fmt"
	"slices"

	larkbitable "github.com/larksuite/oapi-sdk-go/v3/service/bitable/v1"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

// The table that a scenario fills, and the orders that go into it. The last batch holds two.
const (
	baseID        = "Orders000000000000000000001"
	tableID       = "tblOrders0000001"
	orderCount    = 20
	ordersInBatch = 6
	orderBatches  = (orderCount + ordersInBatch - 1) / ordersInBatch
)

var ordersBase = sandbox.Base{ID: baseID, Title: "Sales", Tables: []sandbox.Table{{
	ID: tableID, Name: "Orders", Fields: []sandbox.Field{{Name: "Order"}, {Name: "Amount", Type: "number"}},
}}}

type order struct {
	number string
	amount int
}

func orders() []order {
	all := make([]order, orderCount)
	for i := range all {
		all[i] = order{number: fmt.Sprint("A-", 1001+i), amount: 120 + 15*i}
	}
	return all
}

func (o order) fields() map[string]any { return map[string]any{"Order": o.number, "Amount": o.amount} }

func (d *Drill) tableURL() string { return d.Document.URL + "?table=" + tableID }

func (d *Drill) fillTable() error {
	d.Document = d.Sandbox.Find(baseID)
	for batch := range slices.Chunk(orders(), ordersInBatch) {
		if err := d.addOrders(batch); err != nil {
			return err
		}
	}
	return nil
}

// AddMissingRows sends the orders that the table does not hold again.
func (d *Drill) AddMissingRows() error {
	return d.finish(d.addOrders(orders()[d.Sandbox.RowCount(tableID):]))
}

func (d *Drill) addOrders(batch []order) error {
	ids, err := d.client.addOrders(batch, d.newKey())
	change := &run.RecordChange{In: d.tableURL(), Operation: run.AddRows}
	for i, o := range batch {
		sent := run.SentRow{Values: map[string]json.RawMessage{}}
		for name, value := range o.fields() {
			sent.Values[name], _ = json.Marshal(value) // plain data
		}
		if i < len(ids) {
			sent.ID = ids[i]
		}
		change.Rows = append(change.Rows, sent)
	}
	return d.note(run.Call{Tool: "add_rows", Effect: run.Change, Records: change, Key: d.newKey()}, err)
}

func (c *client) addOrders(batch []order, key string) (ids []string, err error) {
	body := &larkbitable.BatchCreateAppTableRecordReqBody{}
	for _, o := range batch {
		body.Records = append(body.Records, &larkbitable.AppTableRecord{Fields: o.fields()})
	}
	req := larkbitable.NewBatchCreateAppTableRecordReqBuilder().AppToken(baseID).TableId(tableID).ClientToken(key).Body(body)
	resp, err := larkbitable.New(c.config).AppTableRecord.BatchCreate(c.ctx, req.Build(), c.token)
	if err != nil {
		return nil, err
	}
	if err := check(resp.ApiResp, resp.CodeError); err != nil {
		return nil, err
	}
	for _, added := range resp.Data.Records {
		ids = append(ids, *added.RecordId)
	}
	return ids, nil
}
