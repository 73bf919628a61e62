package feishu

import (
	"fmt"
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

const (
	baseAt    = "bitable/v1/apps/App"
	tablesAt  = baseAt + "/tables"
	fieldsAt  = tablesAt + "/tbl1/fields"
	searchAt  = tablesAt + "/tbl1/records/search"
	rowsAt    = tablesAt + "/tbl1/records/batch_get"
	nodeAt    = "wiki/v2/spaces/get_node"
	metasAt   = "drive/v1/metas/batch_query"
	ordersURL = "https://acme.feishu.cn/base/App?table=tbl1"
)

func baseWith(isAdvanced bool) answerer {
	return data(fmt.Sprintf(`{"app":{"name":"Sales","is_advanced":%t,"time_zone":"Asia/Tokyo"}}`, isAdvanced))
}

func rowPage(id string, total int, hasMore bool) answerer {
	const page = `{"items":[{"record_id":%q,"created_time":1000,"fields":{"Due":0}}],"total":%d,"has_more":%t,"page_token":"next"}`
	return data(fmt.Sprintf(page, id, total, hasMore))
}

func pageShowing(kind, token string) answerer {
	return data(fmt.Sprintf(`{"node":{"node_token":"Node","obj_type":%q,"obj_token":%q}}`, kind, token))
}

var aBase = stub{
	baseAt:   baseWith(false),
	tablesAt: items(`{"table_id":"tbl1","name":"tblOrders"},{"table_id":"tbl2","name":"Archive"}`),
	fieldsAt: items(`{"field_id":"fld1","field_name":"Due","type":5}`),
	searchAt: byPage(rowPage("r1", 2, true), rowPage("r2", 2, false)),
	rowsAt:   data(`{"records":[{"record_id":"r3"}],"absent_record_ids":["gone"],"forbidden_record_ids":["kept"]}`),
	metasAt:  data(`{"metas":[{"doc_token":"App","owner_id":"ou_owner","url":"https://acme.feishu.cn/base/App"}]}`),
	nodeAt:   refusal(131005),

	"bitable/v1/apps/Node": refusal(1254003),
}

func TestEveryAddressOfATableReadsTheSame(t *testing.T) {
	inWiki := aBase.with(stub{nodeAt: pageShowing("bitable", "App")})
	for _, address := range []string{
		ordersURL, "feishu:base/App", "feishu:base/App/tblOrders", "feishu:base/Node/tbl1",
		"https://acme.feishu.cn/wiki/Node", "https://acme.feishu.cn/wiki/Node?table=tbl1",
	} {
		found, err := inWiki.read(t, address, "", allRows)
		expectCells(t, found, err, map[string]string{"Due": "time 1970-01-01T09:00:00+09:00"})
		got := fmt.Sprintln(found.ID, found.Title, found.URL, found.Zone, found.ReadAs, len(found.Rows), found.Rows[0].Created.Unix())
		if want := "base/App/tbl1 Sales / tblOrders " + ordersURL + " Asia/Tokyo app 2 1\n"; got != want {
			t.Errorf("%s gives %s", address, got)
		}
	}
}

func TestListingOfABase(t *testing.T) {
	first, second := rowPage("r1", 2, true), rowPage("r2", 2, false)
	thenComes := func(answer answerer) stub { return stub{searchAt: byPage(first, answer)} }
	renamed := items(`{"field_name":"Date","type":5}`)
	aBase.run(t, ordersURL, map[string]recordsCase{
		"no rows are wanted":       {changes: stub{searchAt: refusal(1254302)}},
		"an empty table":           {changes: stub{searchAt: data(`{"has_more":false,"total":0}`)}, ask: allRows},
		"an empty answer":          {changes: stub{searchAt: data(`{}`)}, ask: allRows, want: "error:inconsistent"},
		"without its metadata":     {changes: stub{metasAt: refusal(99991672)}, ask: allRows, want: "r1 r2"},
		"a page is refused":        {changes: thenComes(refusal(1254302)), ask: allRows, want: "error:denied+user"},
		"the service is busy":      {changes: thenComes(inTurn(refusal(1254290), refusal(1254607), second)), ask: allRows, want: "r1 r2"},
		"a row is added":           {changes: stub{searchAt: byPage(rowPage("r1", 1, true), second)}, ask: allRows, want: "r1 r2"},
		"rows keep being deleted":  {changes: thenComes(rowPage("r3", 1, false)), ask: allRows, want: "error:changing"},
		"one row was deleted":      {changes: thenComes(inTurn(rowPage("r3", 1, false), second)), ask: allRows, want: "r1 r2"},
		"a row comes twice":        {changes: thenComes(rowPage("r1", 2, false)), ask: allRows, want: "error:changing"},
		"it ends short of a total": {changes: thenComes(rowPage("r2", 3, false)), ask: allRows, want: "error:changing"},
		"a field is renamed":       {changes: stub{fieldsAt: renamed}, ask: allRows, want: "error:changing"},
		"too many rows": {
			changes: stub{searchAt: byPage(rowPage("r1", 100_001, true), refusal(1254302))}, ask: allRows, want: "error:too_large",
		},
	})
}

func TestWhatIsMissingFromABase(t *testing.T) {
	noBase := refusal(1254040)
	aBase.run(t, ordersURL, map[string]recordsCase{
		"the base":                 {changes: stub{baseAt: noBase}, want: "error:not_found"},
		"perhaps only a wiki page": {changes: stub{baseAt: noBase, nodeAt: refusal(131006)}, want: "error:denied+user"},
		"a page with a document":   {changes: stub{baseAt: noBase, nodeAt: pageShowing("docx", docID)}, want: "error:unsupported"},
		"the table":                {address: "feishu:base/App/tbl9", changes: stub{nodeAt: refusal(131006)}, want: "error:not_found"},
		"a table that is too new":  {changes: stub{fieldsAt: refusal(1254041)}, want: "error:inconsistent"},
		"access":                   {changes: stub{baseAt: refusal(91403)}, want: "error:denied+user"},
		"the user's access":        {changes: stub{baseAt: refusal(91403)}, token: userToken, want: "error:denied"},
		"rows, by their ids": {
			ask:  providers.RecordsWant{All: true, IDs: []string{"r1", "r3", "r3", "gone", "kept", "left"}},
			want: "r1 r2 r3 gone:not_found kept:hidden+user left:inconsistent",
		},
	})
}

func TestAdvancedPermissionsMayHideRows(t *testing.T) {
	const grantsAt = "drive/v1/permissions/App/members"
	appIs := func(id string) answerer {
		return func(*http.Request) string { return `{"code":0,"bot":{"open_id":"` + id + `"}}` }
	}
	appCan := func(level string) stub { return stub{grantsAt: items(`{"member_id":"ou_app","perm":"` + level + `"}`)} }
	aBase.with(stub{baseAt: baseWith(true), "bot/v3/info": appIs("ou_app")}).run(t, ordersURL, map[string]recordsCase{
		"nothing else is known": {ask: allRows, want: "r1 r2 others:hidden+user"},
		"the app can edit":      {changes: appCan("edit"), ask: allRows, want: "r1 r2 others:hidden+user"},
		"the app can manage":    {changes: appCan("full_access"), ask: allRows, want: "r1 r2"},
		"the app is the owner":  {changes: stub{"bot/v3/info": appIs("ou_owner")}, ask: allRows, want: "r1 r2"},
		"a table is not listed": {address: "feishu:base/App/tbl9", want: "error:hidden+user"},
	})
}

func TestRowsAreAskedForByTheHundred(t *testing.T) {
	var ids []string
	for i := range 250 {
		ids = append(ids, fmt.Sprint("r", i))
	}
	allAbsent := func(r *http.Request) string {
		body, _ := io.ReadAll(r.Body)
		asked := gjson.GetBytes(body, "record_ids")
		if len(asked.Array()) > 100 {
			return refusal(codeFieldValidation)(r)
		}
		return data(`{"absent_record_ids":` + asked.Raw + `}`)(r)
	}
	found, err := aBase.with(stub{rowsAt: allAbsent}).read(t, ordersURL, "", providers.RecordsWant{IDs: ids})
	for _, id := range ids {
		if err != nil || found.Unread[id].Cause != evidence.NotFound {
			t.Fatalf("%s is %v; %v", id, found.Unread[id], err)
		}
	}
}

func TestTimesOfMakingAreAskedForOnlyAfterARun(t *testing.T) {
	for since, want := range map[time.Time]bool{{}: false, time.Unix(1, 0): true} {
		var body []byte
		recording := func(r *http.Request) string {
			body, _ = io.ReadAll(r.Body)
			return items("")(r)
		}
		_, err := aBase.with(stub{searchAt: recording}).read(t, ordersURL, "", providers.RecordsWant{All: true, Since: since})
		if err != nil || gjson.GetBytes(body, "automatic_fields").Bool() != want {
			t.Errorf("since %v, it sent %s; %v", since, body, err)
		}
	}
}

func TestWikiPageSaysThatItHoldsRecords(t *testing.T) {
	for kind, want := range map[string]bool{"bitable": true, "sheet": true, "mindnote": false} {
		s := &session{client: stub{nodeAt: pageShowing(kind, "App")}.client("")}
		page := s.Read(t.Context(), refTo(evidence.KindPage, "Node"), providers.Want{})
		if page.HoldsRecords != want || page.Content.Why().Cause != evidence.Unsupported {
			t.Errorf("a page with a %s is %+v", kind, page)
		}
	}
}
