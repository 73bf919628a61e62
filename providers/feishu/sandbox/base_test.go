package sandbox

import (
	"strings"
	"testing"
)

const (
	sales   = "/bitable/v1/apps/Sales0000000000000000000001"
	orders  = sales + "/tables/tblOrders/records"
	allRows = "POST " + orders + "/search {}"
)

func salesBase() Base {
	return Base{
		ID: "Sales0000000000000000000001", Title: "Sales", Owner: "Ana", Collaborators: []Grant{{Who: App, Can: "edit"}},
		Tables: []Table{{
			ID: "tblOrders", Name: "Orders",
			Fields: []Field{{Name: "Order"}, {Name: "Amount", Type: "number"}, {Name: "Owner", Type: "people"}},
			Rows:   []map[string]any{{"Order": "A-1", "Amount": 12.5}},
		}},
	}
}

func withBase(b Base) func(*Tenant) { return func(tenant *Tenant) { tenant.Bases = []Base{b} } }

func TestBaseIsReadAsDocumented(t *testing.T) {
	h := start(t, withBase(salesBase()))
	h.expect("GET "+sales, "data.app.[name,is_advanced]", `["Sales",false]`)
	h.expect("GET "+sales+"/tables", "data.items.#.table_id", `["tblOrders"]`)
	h.expect("GET "+sales+"/tables/tblOrders/fields", "data.items.#.type", `[1,2,11]`)
	h.expect(allRows, "data.items.0.fields", `{"Amount":12.5,"Order":[{"text":"A-1","type":"text"}]}`)
	h.expect("POST "+orders+`/batch_get {"record_ids":["recNone"]}`, "data.absent_record_ids", `["recNone"]`)
	h.expect("POST "+orders+`/search {"filter":{}}`, "code", "1254018")
	h.expect("GET /bitable/v1/apps/"+report, "code", "1254040")
	h.as("u-bo").expect("GET "+sales, "code", "91403")

	missing := h.do("GET " + sales + "/tables/tblNone/fields")
	equal(t, "the code", missing.Get("code").Int(), 1254041)
	equal(t, "the status", missing.status, 200)
}

func TestRowsAreAddedAllOrNone(t *testing.T) {
	h := start(t, withBase(salesBase()))
	const add = "POST " + orders + `/batch_create?client_token=k {"records":[{"fields":{"Order":"A-2"}},{"fields":`
	h.expect(add+`{"Amount":"12"}}]}`, "code", "1254061")
	h.expect(add+`{"Price":12}}]}`, "code", "1254045")
	h.expect(allRows, "data.total", "1")
	for range 2 { // the second has the same key
		h.expect(add+`{"Owner":[{"id":"ou_bo"}]}}]}`, "data.records.#", "2")
	}
	h.expect(allRows, "data.[total,items.2.fields.Owner.0.name]", `[3,"Bo"]`)
}

func TestRowIsUpdatedAndDeleted(t *testing.T) {
	h := start(t, withBase(salesBase()))
	added := orders + "/" + h.do("POST "+orders+` {"fields":{"Order":"A-2","Amount":1}}`).Get("data.record.record_id").Str
	h.do("PUT " + added + ` {"fields":{"Order":null,"Amount":2}}`)
	h.expect(allRows, "data.items.1.fields", `{"Amount":2}`)
	h.expect("DELETE "+added, "data.deleted", "true")
	h.expect("DELETE "+added, "code", "1254043")
	equal(t, "rows", h.RowCount("tblOrders"), 1)
}

func TestAdvancedPermissionsHideRowsWithoutAnError(t *testing.T) {
	advanced := salesBase()
	advanced.Advanced = true
	h := start(t, withBase(advanced))
	id := h.as(h.Find("Ana").Token).do(allRows).Get("data.items.0.record_id").Str
	h.expect(allRows, "[code,data.total]", "[0,0]")
	h.expect("POST "+orders+`/batch_get {"record_ids":["`+id+`"]}`, "data.forbidden_record_ids.0", id)
	h.expect("DELETE "+orders+"/"+id, "code", "1254302")
}

func TestWrongRowInATenantIsNamed(t *testing.T) {
	wrong := salesBase()
	wrong.Owner, wrong.Tables[0].Rows[0]["Amount"] = "", "many"
	_, err := New(Tenant{Bases: []Base{wrong}})
	if err == nil || !strings.Contains(err.Error(), `table "Orders": row 1: the field "Amount" takes a number`) {
		t.Errorf("got %v", err)
	}
}
