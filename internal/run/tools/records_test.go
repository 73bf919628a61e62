package tools

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// outlineRecords says what the calls did to records, as in `ok add TABLE [id field=value untold?] lossy`.
func outlineRecords(reading Reading) string {
	var lines []string
	for _, call := range reading.Calls {
		words := []string{string(call.Outcome)}
		if change := call.Records; change != nil {
			words = append(words, string(change.Operation), change.In, change.At, strings.Join(change.Fields, ","))
			for _, row := range change.Rows {
				words = append(words, outlineRow(row))
			}
			words = append(words, map[bool]string{true: "lossy"}[change.Lossy], call.Key)
		}
		lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return strings.Join(lines, " | ")
}

func outlineRow(row run.SentRow) string {
	words := []string{row.ID}
	for _, field := range slices.Sorted(maps.Keys(row.Where)) {
		words = append(words, fmt.Sprintf("if:%s=%s", field, row.Where[field]))
	}
	for _, field := range slices.Sorted(maps.Keys(row.Values)) {
		words = append(words, fmt.Sprintf("%s=%s", field, row.Values[field]))
	}
	for _, field := range row.Untold {
		words = append(words, field+"?")
	}
	return "[" + strings.TrimSpace(strings.Join(words, " ")) + "]"
}

func lark(command, data string) step {
	return sh("lark-cli " + command).gives(`{"ok":true,"data":` + data + `}`)
}

func larkTimesOut(command string) step {
	return sh("lark-cli " + command).fails("Exit code 4\n" + `{"ok":false,"error":{"type":"network","message":"deadline exceeded"}}`)
}

func curl(method, path, body, data string) step {
	script := fmt.Sprintf("curl -s -X %s 'https://open.feishu.cn/open-apis/%s' -d '%s'", method, path, body)
	return sh(script).gives(`{"code":0,"msg":"success","data":` + data + `}`)
}

func tool(name, args, result string) step { return step{tool: name, args: args, result: result} }

type recordCase struct {
	step step
	want string
}

func expectChanges(t *testing.T, cases []recordCase, own ...Tool) {
	t.Helper()
	for _, c := range cases {
		if got := outlineRecords(play(t, []step{c.step}, own...)); got != c.want {
			t.Errorf("%s %s\n got %s\nwant %s", c.step.tool, c.step.args, got, c.want)
		}
	}
}

const inTable = " --base-token B --table-id T "

func TestBasesThroughLarkCLI(t *testing.T) {
	const batch = "base +record-batch-create" + inTable + `--json '{"fields":["a","b"],"rows":[["x",1.50],["y",null]]}'`
	expectChanges(t, []recordCase{
		{lark(batch, `{"record_id_list":["r1","r2"],"data":[["echo"]]}`), `ok add feishu:base/B/T [r1 a="x" b=1.50] [r2 a="y" b=null]`},
		{lark(batch, `{"record_id_list":["r1"]}`), `ok add feishu:base/B/T [r1 a="x" b=1.50] [a="y" b=null]`},
		{lark(batch+" | jq -f last.jq", `{"record_id_list":["r2"]}`), `ok add feishu:base/B/T [a="x" b=1.50] [a="y" b=null]`},
		{larkTimesOut(batch), `timeout add feishu:base/B/T [a="x" b=1.50] [a="y" b=null]`},
		{lark("base +record-batch-create"+inTable+`--json '{"create_records":[{"a":1}]}'`, `{"record_id_list":["r1"]}`),
			`ok add feishu:base/B/T [r1 a=1]`},
		{lark("base +record-batch-create"+inTable+"--json @rows.json", `{"record_id_list":["r1","r2"]}`),
			`ok add feishu:base/B/T [r1] [r2] lossy`},
		{larkTimesOut("base +record-batch-create" + inTable + "--json @rows.json"), `timeout add feishu:base/B/T lossy`},
		{lark(`base +record-upsert --base-token B --table-id 'a/b c' --json '{"who":[{"id":"ou_1"}],"at":{"lng":1},"md":"[a](https://a.b)"}'`,
			`{"record":{"record_id_list":["r1"]}}`), `ok add feishu:base/B/a%2Fb%20c [r1 who=["ou_1"] at? md?]`},
		{lark("base +record-upsert"+inTable+`--record-id r1 --json "{\"a\":\"$(date)\",\"b\":true}"`, `{}`),
			`ok update feishu:base/B/T [r1 b=true a?]`},
		{lark("base +record-upsert"+inTable+`--record-id "$ID" --json '{"a":1}'`, `{}`), `ok update feishu:base/B/T lossy`},
		{lark(`base +record-upsert --base-token B --table-id "$T" --json '{"a":1}'`, `{}`), `ok add [a=1]`},
		{lark("base +record-batch-update"+inTable+`--json '{"record_id_list":["r1","r2"],"patch":{"a":1}}'`, `{}`),
			`ok update feishu:base/B/T [r1 a=1] [r2 a=1]`},
		{lark("base +record-batch-update"+inTable+`--json '{"update_records":{"r1":{"a":1},"r2":{"a":2}}}'`, `{}`),
			`ok update feishu:base/B/T [r1 a=1] [r2 a=2]`},
		{lark("base +record-delete"+inTable+"--record-id r1 --record-id r2 --yes", `{}`), `ok delete feishu:base/B/T [r1] [r2]`},
		{lark("base +record-delete"+inTable+`--record-id r1 --record-id "$R" --yes`, `{}`), `ok delete feishu:base/B/T lossy`},
		{lark("base +base-create --name N", `{"base":{"base_token":"B"}}`), `ok make feishu:base/B`},
		{lark("base +base-create", `{"base":{"base_token":"B"},"permission_grant":{"status":"granted"}}`), `ok make feishu:base/B`},
		{lark("base +base-create", `{"base":{"base_token":"B"},"permission_grant":{"status":"failed"}}`), `ok make feishu:base/B | error`},
		{larkTimesOut("base +base-create --name N"), `timeout make`},
		{lark(`base +table-create --base-token B --name N --fields '[{"name":"a"},{"name":"b"}]'`, `{"table":{"id":"T"}}`),
			`ok make feishu:base/B/T a,b`},
		{larkTimesOut("base +table-create --base-token B --name N"), `timeout make feishu:base/B/N`},
		{lark("base +field-create"+inTable+`--json '{"name":"a, b"}'`, `{}`), `ok make feishu:base/B/T a, b`},
		{lark("base +field-update"+inTable+`--field-id a --json '{"name":"b"}'`, `{}`), `ok alter feishu:base/B/T`},
		{lark("base +table-delete"+inTable+"--yes", `{}`), `ok drop feishu:base/B/T`},
		{lark("drive +delete --file-token B --type bitable", `{}`), `ok drop feishu:base/B`},
		{lark("drive +delete --file-token B --type docx", `{}`), `ok`},
		{lark("base +record-upsert"+inTable+`--json '{"a":1}' --dry-run`, `{}`), `ok`},
	})
}

func TestBasesThroughTheAPI(t *testing.T) {
	const create, path = "mcp__lark__bitable_v1_appTableRecord_create", `"path":{"app_token":"B","table_id":"T"}`
	const row, plugin = `{` + path + `,"data":{"fields":{"a":1}}}`, `"app_token":"B","table_id":"T"`
	expectChanges(t, []recordCase{
		{tool(create, row, `{"record":{"record_id":"r1","fields":{}}}`), `ok add feishu:base/B/T [r1 a=1]`},
		{tool(create, row, `{"code":1254045,"msg":"FieldNameNotFound"}`), `error add feishu:base/B/T [a=1]`},
		{tool(create, row, `{}`), `error add feishu:base/B/T [a=1]`},
		{tool(create, row, `{"code":1255001,"msg":"InternalError"}`), `timeout add feishu:base/B/T [a=1]`},
		{tool(create, `{`+path+`,"params":{"user_id_type":"union_id","client_token":"K"},"data":{"fields":{"who":[{"id":"on_1"}]}}}`,
			`{"record":{"record_id":"r1"}}`), `ok add feishu:base/B/T [r1 who?] K`},
		{curl("POST", "bitable/v1/apps/B/tables/a%20b/records/batch_create?client_token=K",
			`{"records":[{"fields":{"u":{"text":"t","link":"https://a.b"},"s":[{"type":"text","text":"x"},{"type":"text","text":"y"}]}}]}`,
			`{"records":[{"record_id":"r1"}]}`), `ok add feishu:base/B/a%20b [r1 s="xy" u="https://a.b"] K`},
		{curl("PUT", "bitable/v1/apps/B/tables/T/records/r1", `{"fields":{"f":[{"file_token":"x"}]}}`, `{}`),
			`ok update feishu:base/B/T [r1 f?]`},
		{curl("POST", "bitable/v1/apps/B/tables/T/records/search", `{}`, `{}`), `ok`},
		{lark(`api POST bitable/v1/apps/B/tables/T/records/batch_delete --data '{"records":["r1"]}'`, `{}`), `ok delete feishu:base/B/T [r1]`},
		{tool("feishu_bitable_app_table_record", `{"action":"batch_update",`+plugin+`,"records":[{"record_id":"r1","fields":{"a":1}}]}`,
			`{"records":[]}`), `ok update feishu:base/B/T [r1 a=1]`},
		{tool("feishu_bitable_app_table_record", `{"action":"delete",`+plugin+`,"record_id":"r1"}`, `{"success":true}`),
			`ok delete feishu:base/B/T [r1]`},
		{tool("feishu_bitable_app_table_record", `{"action":"delete",`+plugin+`,"record_id":"r1"}`, `{"awaiting_authorization":true}`),
			`error delete feishu:base/B/T [r1]`},
		{tool("feishu_bitable_app_table", `{"action":"batch_create","app_token":"B","tables":[{"name":"a"},{"name":"b"}]}`,
			`{"table_ids":["T","U"]}`), `ok make feishu:base/B/T | ok make feishu:base/B/U`},
		{tool("feishu_bitable_create_record", `{`+plugin+`,"fields":{"a":1}}`, `{"error":"denied"}`), `error add feishu:base/B/T [a=1]`},
		{tool("feishu_bitable_create_field", `{`+plugin+`,"field_name":"a"}`, `{"field_id":"f"}`), `ok make feishu:base/B/T a`},
		{tool("feishu_bitable_create_app", `{"name":"N"}`, `{"app_token":"B","table_id":"T"}`), `ok make feishu:base/B`},
	})
}

func TestSheets(t *testing.T) {
	const write, link = "sheets +write --spreadsheet-token S ", "https://a.feishu.cn/sheets/S"
	const table = `--spreadsheet-token S --sheets '{"sheets":[{"name":"a b","columns":["h"],"data":[[1]]},` +
		`{"name":"c","mode":"append","columns":["h"],"data":[[2]]}]}'`
	expectChanges(t, []recordCase{
		{lark(write+`--range 't1!Z3:AA4' --values '[["a",1],[null,{"type":"formula","text":"=1"}]]'`, `{"updatedRange":"t1!A1:B2"}`),
			`ok update feishu:sheets/S/t1 [3 AA=1 Z="a"] [4 Z? AA?]`},
		{lark(write+`--sheet-id t1 --range b2 --values '[["=A1","",0]]'`, `{}`), `ok update feishu:sheets/S/t1 [2 C="" D=0 B?]`},
		{lark(write+`--range abc123 --values '[[1]]'`, `{}`), `ok update feishu:sheets/S/abc123 [1 A=1]`},
		{lark(write+`--range 't1\!B:C' --values '[[1]]'`, `{}`), `ok update feishu:sheets/S/t1 [1 B=1]`},
		{lark(write+`--values '[[1]]'`, `{"updatedRange":"t1!A1:A1"}`), `ok update feishu:sheets/S/t1 [1 A=1]`},
		{lark(write+`--range "$R" --values '[[1]]'`, `{"updatedRange":"t1!C5:C5"}`), `ok update feishu:sheets/S/t1 [5 C=1]`},
		{larkTimesOut(write + `--range "$R" --values '[[1]]'`), `timeout update lossy`},
		{larkTimesOut(write + `--sheet-id "$T" --range A1 --values '[[1]]'`), `timeout update [1 A=1]`},
		{lark(write+`--range t1 --values "$(cat v.json)"`, `{}`), `ok update feishu:sheets/S/t1 lossy`},
		{lark(`sheets +write --url '`+link+`?sheet=t1' --range 't2!A1' --values '[[1]]'`, `{}`), `ok update ` + link + `?sheet=t2 [1 A=1]`},
		{lark(`sheets +append --url `+link+` --values '[[1],[2]]'`, `{"updates":{"updatedRange":"t1!A7:A8"}}`),
			`ok add ` + link + `?sheet=t1 [7 A=1] [8 A=2]`},
		{larkTimesOut(`sheets +append --url ` + link + ` --values '[[1,null]]'`), `timeout add ` + link + ` [A=1]`},
		{lark(`sheets +create --title N --headers '["h"]' --data '[[1]]'`, `{"spreadsheet_token":"S"}`),
			`ok make feishu:sheets/S [1 A="h"] [2 A=1]`},
		{lark(`sheets +workbook-create --title N`, `{"spreadsheet":{"spreadsheet_token":"S"}}`), `ok make feishu:sheets/S`},
		{lark(`sheets +workbook-create --sheets @s.json`, `{"spreadsheet":{"spreadsheet_token":"S"}}`), `ok make feishu:sheets/S lossy`},
		{lark(`sheets +cells-set --spreadsheet-token S --range "'it''s'!A2" --cells '[[{"value":0},{},{"formula":"=1"},{"note":"n"}]]'`, `{}`),
			`ok update feishu:sheets/S/it%27s [2 A=0 C?]`},
		{lark(`sheets +cells-set --spreadsheet-token S --writes '[{"sheet_id":"t1","range":"A1","cells":[[1]]},`+
			`{"sheet_name":"t2","range":"B2","cells":[[{"rich_text":[{"type":"text","text":"a"},{"type":"link","text":"b"}]}]]}]'`, `{}`),
			`ok update feishu:sheets/S/t1 [1 A=1] | ok update feishu:sheets/S/t2 [2 B="ab"]`},
		{lark("sheets +csv-put --spreadsheet-token S --sheet-id t1 --start-cell B2 --csv 'a,\"b,c\"\n=1,007'", `{}`),
			`ok update feishu:sheets/S/t1 [2 B="a" C="b,c"] [3 C="007" B?]`},
		{lark("sheets +table-put "+table, `{}`), `ok update feishu:sheets/S/a%20b [1 A="h"] [2 A=1] | ok add feishu:sheets/S/c [A=2]`},
		{lark("sheets +delete-dimension --spreadsheet-token S --sheet-id t1", `{}`), `ok alter feishu:sheets/S/t1`},
		{lark("sheets +sheet-delete --spreadsheet-token S --sheet-name t1", `{}`), `ok drop feishu:sheets/S/t1`},
		{lark("sheets +set-style --spreadsheet-token S --range t1", `{}`), `ok`},
		{curl("POST", "sheets/v2/spreadsheets/S/values_batch_update", `{"valueRanges":[{"range":"t1!A1:A1","values":[[1]]}]}`, `{}`),
			`ok update feishu:sheets/S/t1 [1 A=1]`},
		{curl("POST", "sheets/v2/spreadsheets/S/values_prepend", `{"valueRange":{"range":"t1!A1:A1"}}`, `{}`), `ok alter feishu:sheets/S/t1`},
		{tool("feishu_sheet", `{"action":"create","headers":["h"],"data":[[1]]}`, `{"spreadsheet_token":"S","warning":"failed to write"}`),
			`ok make feishu:sheets/S [1 A="h"] [2 A=1]`},
		{tool("feishu_sheet", `{"action":"append","spreadsheet_token":"wikcnS","values":[[1]]}`, `{"updated_range":"t1!A3:A3"}`),
			`ok add https://feishu.cn/wiki/wikcnS?sheet=t1 [3 A=1]`},
	})
}

func TestTasks(t *testing.T) {
	const made, members = `{"task":{"guid":"g"}}`, `"members":[{"id":"ou_1","role":"assignee"},{"id":"ou_2","role":"follower"}]`
	expectChanges(t, []recordCase{
		{lark("task +create --summary S --assignee ou_1 --due 2026-03-05 --tasklist-id L --idempotency-key K", `{"guid":"g"}`),
			`ok add feishu:tasks/L [g assignees=["ou_1"] due="2026-03-05" title="S"] K`},
		{lark("task +create --summary S --due +2d", `{"guid":"g"}`), `ok add feishu:tasks [g title="S" due?]`},
		{lark("task +create --summary S --data @task.json", `{"guid":"g"}`), `ok add feishu:tasks [g] lossy`},
		{lark("task +update --task-id g,h --due '2026-03-05 14:00'", `{}`),
			`ok update feishu:tasks [g due="2026-03-05 14:00"] [h due="2026-03-05 14:00"]`},
		{lark("task +complete --task-id g", `{}`), `ok update feishu:tasks [g done=true]`},
		{lark("task +reopen --task-id g", `{}`), `ok update feishu:tasks [g done=false]`},
		{lark("task +assign --task-id g --add ou_1,ou_2", `{}`), `ok extend feishu:tasks [g assignees=["ou_1","ou_2"]]`},
		{lark("task +followers --task-id g --add ou_1 --remove ou_2", `{}`),
			`ok update feishu:tasks [g followers?] | ok extend feishu:tasks [g followers=["ou_1"]]`},
		{lark(`task +tasklist-create --name N --data '[{"summary":"S","assignee":"ou_1"}]'`, `{"guid":"L"}`),
			`ok add feishu:tasks/L [assignees=["ou_1"] title="S"]`},
		{lark(`task tasks delete --params '{"task_guid":"g"}'`, `{}`), `ok delete feishu:tasks [g]`},
		{tool("task.v2.task.create", `{"data":{"summary":"S","due":{"timestamp":"1772668800000","is_all_day":true},`+
			`"start":{"timestamp":"1772668800999"},`+members+`}}`, made),
			`ok add feishu:tasks [g assignees=["ou_1"] due="2026-03-05" followers=["ou_2"] start="2026-03-05T00:00:00Z" title="S"]`},
		{curl("PATCH", "task/v2/tasks/g", `{"task":{"summary":"S","completed_at":"0"},"update_fields":["due","completed_at"]}`, made),
			`ok update feishu:tasks [g done=false due=null]`},
		{curl("POST", "task/v2/tasks/g/remove_members", `{"members":[{"id":"ou_1","role":"assignee"}]}`, made),
			`ok update feishu:tasks [g assignees?]`},
		{tool("feishu_task_task", `{"action":"create","summary":"S","due":{"timestamp":"2026-03-05T14:00+08:00"},`+members+`}`, made),
			`ok add feishu:tasks [g assignees=["ou_1"] due="2026-03-05T14:00:00+08:00" followers=["ou_2"] title="S"]`},
		{tool("feishu_task_task", `{"action":"patch","task_guid":"g","summary":"","completed_at":"2026-03-05 14:00"}`, made),
			`ok update feishu:tasks [g done=true title?]`},
		{tool("feishu_task_task", `{"action":"add_members","task_guid":"g","members":[{"id":"ou_1"}]}`, made),
			`ok extend feishu:tasks [g followers=["ou_1"]]`},
	})
}

func TestEvents(t *testing.T) {
	const made, events = `{"event":{"event_id":"e"}}`, "calendar/v4/calendars/c%40d/events"
	expectChanges(t, []recordCase{
		{lark("calendar +create --summary S --start 2026-03-05T14:00+08:00 --end 2026-03-05 --attendee-ids 'ou_1, oc_1'", `{"event_id":"e"}`),
			`ok add feishu:events/primary [e attendees=["oc_1","ou_1"] start="2026-03-05T14:00:00+08:00" title="S" end?]`},
		{lark(`calendar +create --calendar-id "$C" --description plain`, `{"event_id":"e"}`), `ok add [e description="plain"]`},
		{lark("calendar +update --event-id e --add-attendee-ids ou_1", `{}`), `ok extend feishu:events/primary [e attendees=["ou_1"]]`},
		{lark("calendar +update --event-id e --description '**a**' --remove-attendee-ids ou_1", `{}`),
			`ok update feishu:events/primary [e attendees? description?]`},
		{curl("POST", events+"?idempotency_key=K", `{"start_time":{"date":"2026-02-27"},"end_time":{"date":"2026-03-01"}}`, made),
			`ok add feishu:events/c@d [e end="2026-02-28" start="2026-02-27"] K`},
		{curl("PATCH", events+"/e", `{"start_time":{"timestamp":"1772690400"},"location":{"name":"Room"}}`, made),
			`ok update feishu:events/c@d [e location="Room" start="2026-03-05T06:00:00Z"]`},
		{curl("POST", events+"/e/attendees", `{"attendees":[{"type":"user","user_id":"ou_1"},{"type":"resource","room_id":"omm_1"}]}`, `{}`),
			`ok extend feishu:events/c@d [e attendees=["ou_1","omm_1"]]`},
		{curl("POST", events+"/e/attendees/batch_delete", `{}`, `{}`), `ok update feishu:events/c@d [e attendees?]`},
		{curl("DELETE", events+"/e", ``, `{}`), `ok delete feishu:events/c@d [e]`},
		{tool("feishu_calendar_event", `{"action":"create","attendees":[{"type":"chat","id":"oc_1"}],"user_open_id":"ou_1"}`,
			`{"event":{"event_id":"e"},"_debug":{"calendar_id":"C"},"warning":"w"}`), `ok add feishu:events/C [e attendees=["oc_1","ou_1"]]`},
		{tool("feishu_calendar_event", `{"action":"create","summary":"S"}`, `{"event":{"event_id":"e"},"error":"nobody is invited"}`),
			`ok add feishu:events/primary [e title="S"]`},
		{tool("feishu_calendar_event", `{"action":"create","summary":"S"}`, `{"error":"bad time"}`),
			`error add feishu:events/primary [title="S"]`},
	})
}

func TestRowsFollowAFileThatTheLogWrote(t *testing.T) {
	wrote := tool("Write", `{"file_path":"rows.json","content":"{\"a\":1}"}`, "")
	for _, body := range []string{"@rows.json", `"$(cat rows.json)"`, "- < rows.json"} {
		sends := lark("base +record-upsert"+inTable+"--json "+body, `{"record":{"id":"r1"}}`)
		if got := outlineRecords(play(t, []step{wrote, sends})); got != `ok add feishu:base/B/T [r1 a=1]` {
			t.Errorf("%s gives %s", body, got)
		}
		if got := outlineRecords(play(t, []step{wrote, sh("python fix.py"), sends})); got != `ok add feishu:base/B/T [r1] lossy` {
			t.Errorf("%s gives %s after a script", body, got)
		}
	}
}

func TestOwnRecords(t *testing.T) {
	own := fromSettings(t, `[{name: add_lines, records: {operation: add, in: "shop:/orders/{{args.order}}/lines", rows: args.lines,
		ids: result.ids, set: {sku: item.code, state: open, due: {from: item.by, as: day}}}}]`)
	expectChanges(t, []recordCase{
		{tool("add_lines", `{"order":7,"lines":[{"code":"a","by":"2026-03-05T01:00:00+08:00"}]}`, `{"ids":[1]}`),
			`ok add shop:/orders/7/lines [1 due="2026-03-05" sku="a" state="open"]`},
	}, own...)
}

func TestRowsPastTheLimitAreLossy(t *testing.T) {
	catalogue := newCatalogue(builtIn(), nil)
	catalogue.rowsSize = maxRowsSize - 100
	use := lark("base +record-batch-create"+inTable+`--json '{"fields":["a"],"rows":[[1],[2],[3]]}'`, `{"record_id_list":["r1","r2"]}`).use(t)
	if got, want := outlineRecords(catalogue.Describe(use)), `ok add feishu:base/B/T lossy`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Whatever a call holds, its change can be written as JSON, and never stands for every row of a table.
func FuzzRecords(f *testing.F) {
	f.Add(`{"app_token":"B","table_id":"T","records":[{"record_id":"r","fields":{"a":[{"id":"x"}]}}]}`, "'a b'!$B$2:C")
	f.Add(`{"task_guid":"g","due":{"timestamp":"1772668800000"},"values":[[1,{"value":"a"}]]}`, "a,b\n1,2")
	f.Fuzz(func(t *testing.T, args, text string) {
		if !json.Valid([]byte(args)) || !strings.HasPrefix(args, `{"`) {
			return
		}
		with := func(more string) string { return "{" + more + "," + args[1:] }
		for _, s := range []step{
			tool("feishu_bitable_app_table_record", with(`"action":"batch_update"`), text),
			tool("feishu_task_task", with(`"action":"patch"`), text),
			tool("feishu_sheet", with(`"action":"write","range":`+string(quoted(text))), ""),
			lark("sheets +csv-put --spreadsheet-token S --csv '"+strings.ReplaceAll(text, "'", "")+"'", "{}"),
		} {
			s.result = "text: " + s.result
			change := play(t, []step{s}).Calls[0].Records
			if _, err := json.Marshal(change); err != nil {
				t.Fatal(err)
			}
			if change != nil && slices.ContainsFunc(change.Rows, func(row run.SentRow) bool { return row.ID == "" }) {
				t.Fatalf("%s gives a row with no id", s.args)
			}
		}
	})
}

func BenchmarkBatchOfRows(b *testing.B) {
	row := `{"fields":{"name":"Order 1001","sum":12.5,"who":[{"id":"ou_1"}],"tags":["a","b"],"done":true}}`
	rows := strings.Repeat(row+",", 999) + row
	use := tool("bitable_v1_appTableRecord_batchCreate", `{"data":{"records":[`+rows+`]},"path":{"app_token":"B","table_id":"T"}}`, "").use(b)
	for b.Loop() {
		newCatalogue(builtIn(), nil).Describe(use)
	}
}
