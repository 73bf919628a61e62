package tools

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"text/template"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/schemas"
)

const doc = "Qm4RdocAAAAAAAAAAAAAAAAAAA7"

// describe reads a use in which DOC stands for a document's id.
func describe(t testing.TB, use Use, own ...Tool) Reading {
	t.Helper()
	catalogue, err := New(own)
	if err != nil {
		t.Fatal(err)
	}
	expand := strings.NewReplacer("DOC", doc).Replace
	use.Args, use.Result, use.Details = expand(use.Args), expand(use.Result), expand(use.Details)
	return catalogue.Describe(use)
}

func outline(reading Reading) string {
	when := func(is bool, word string) string { return map[bool]string{true: word}[is] }
	var lines []string
	for i, c := range reading.Calls {
		words := []string{
			when(c.Inner != (i > 0), "MISPLACED"), string(c.Outcome), when(c.Running, "running"), string(c.Effect), string(c.Mode), c.Document,
			c.Title, c.Parent,
			c.Content, when(c.Lossy, "lossy"), when(c.Who != "", "who="+c.Who), when(c.Chat != "", "chat="+c.Chat), c.Message, c.Key,
		}
		lines = append(lines, strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " "))
	}
	return strings.ReplaceAll(strings.Join(lines, " | "), doc, "DOC")
}

func TestBuiltInEntriesAreValid(t *testing.T) {
	for name, f := range builtIn().formats {
		for _, r := range f.Rules {
			_, err := template.New("").Parse(r.As)
			if err = errors.Join(err, r.When.validate()); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		if err := f.Values.validate(name); err != nil {
			t.Error(err)
		}
	}
	for _, e := range builtIn().entries {
		if err := e.validate(); err != nil {
			t.Errorf("%v %v %v", e.Name, e.Command, err)
		}
	}
}

func TestTools(t *testing.T) {
	for _, c := range [][4]string{
		// OpenClaw
		{"feishu_doc", `{"action":"create","title":"T","content":"x","folder_token":"F"}`, `{"document_id":"DOC"}`, "ok create DOC T F x"},
		{"feishu_doc", `{"action":"create","title":"T"}`, `{"document_id":"DOC","requester_permission_added":false,"requester_open_id":"ou_1"}`,
			"ok create DOC T | error share DOC who=ou_1"},
		{"feishu_doc", `{"action":"create"}`, `"<<<EXTERNAL>>>\n{\"document_id\":\"DOC\"}\n<<<END>>>"`, "ok create DOC"},
		{"feishu_doc", `{"action":"write","doc_token":"DOC","content":"x"}`, `{"error":"forbidden"}`, "error write replace DOC x"},
		{"feishu_doc", `{"action":"append","doc_token":"DOC","content":"x"}`, `{"error":"timeout of 30000ms exceeded"}`,
			"timeout write append DOC x"},
		{"feishu_doc", `{"action":"append","doc_token":"DOC"}`, `{"error":"Request failed with status code 502"}`,
			"timeout write append DOC lossy"},
		{"feishu_doc", `{"action":"delete_block","doc_token":"DOC"}`, `{"success":true}`, "ok write edit DOC"},
		{"feishu_doc", `{"action":"list_blocks","doc_token":"DOC"}`, `{}`, "ok read DOC"},
		{"feishu_perm", `{"action":"add","token":"DOC","member_id":"a@example.com"}`, `{"success":true}`, "ok share DOC who=a@example.com"},
		{"feishu_perm", `{"action":"list","token":"DOC"}`, `{}`, "ok read"},
		{"message", `{"action":"send","channel":"feishu","target":"user:ou_1","message":"hi"}`, `{"result":{"messageId":"om_1","chatId":"oc_1"}}`,
			"ok notify hi who=ou_1 chat=oc_1 om_1"},
		{"message", `{"action":"send","channel":"telegram","target":"42","message":"hi"}`, `{"result":{"messageId":"7"}}`, "ok notify hi who=42"},
		{"feishu_doc", `{"action":"create"}`,
			`{"document_id":"DOC","requester_permission_added":false,"requester_permission_skipped_reason":"nobody"}`, "ok create DOC"},
		{"feishu_drive", `{"action":"delete","file_token":"DOC"}`, `{"success":true}`, "ok change delete DOC"},
		{"message", `{"action":"delete","messageId":"om_1"}`, `{"ok":true}`, "ok change delete om_1"},
		// openclaw-lark
		{"feishu_update_doc", `{"doc_id":"DOC","mode":"append","markdown":"x","new_title":"T"}`, `{}`, "ok write append DOC T x"},
		{"feishu_task_task", `{"action":"create"}`, `{"awaiting_authorization":true}`, "error change"},
		{"feishu_sheet", `{"action":"info"}`, `{}`, "ok read"},
		{"feishu_create_doc", `{"title":"T","markdown":"x"}`, `{"doc_url":"https://a.feishu.cn/wiki/Other","doc_id":"DOC"}`, "ok create DOC T x"},
		{"feishu_create_doc", `{"markdown":"x"}`, `{"awaiting_authorization":true}`, "error create x"},
		{"feishu_create_doc", `"{\"markdown\": \"cut"`, `{"doc_id":"DOC"}`, "ok create DOC lossy"},
		{"feishu_update_doc", `{"doc_id":"DOC","mode":"overwrite","markdown":"x"}`, `{"task_id":"1"}`, "pending running write replace DOC x"},
		{"feishu_update_doc", `{"task_id":"1"}`, `{"success":true}`, "ok read"},
		{"feishu_im_user_message", `{"action":"send","receive_id":"oc_1","uuid":"k"}`, `{"message_id":"om_1"}`,
			"ok notify lossy chat=oc_1 om_1 k"},
		// lark-openapi-mcp
		{"mcp__lark__docx_builtin_import", `{"data":{"markdown":"x","file_name":"T"}}`, `{"result":{"job_status":0,"token":"DOC"}}`,
			"ok create DOC T x"},
		{"docxBuiltinImport", `{"data":{"markdown":"x"}}`, `{"result":{"job_status":3}}`, "error create x"},
		{"docx.builtin.import", `{"data":{"markdown":"x"}}`, `{"msg":"Document import failed, please try again later"}`, "timeout create x"},
		{"im-v1-message-create", `{"data":{"receive_id":"a@example.com"}}`, `{"code":230013,"msg":"no availability"}`,
			"error notify lossy who=a@example.com"},
		{"drive_v1_permissionMember_create", `{"path":{"token":"DOC"},"data":{"member_id":"ou_1"}}`, `{"code":0,"data":{}}`,
			"ok share DOC who=ou_1"},
		{"docx_v1_documentBlockChildren_create", `{"path":{"document_id":"DOC"}}`, `{}`, "ok write edit DOC lossy"},
		{"docx_v1_documentBlock_list", `{"path":{"document_id":"DOC"}}`, `{}`, "ok read DOC"},
		{"im_v1_message_delete", `{"path":{"message_id":"om_1"}}`, `{}`, "ok change delete om_1"},
		{"bitable_v1_appTableRecord_batchCreate", `{}`, `{"code":1254045,"msg":"no such field"}`, "error change"},
		// OpenConnector
		{"mcp__oc__execute_action", `{"actionId":"feishu_app_bot.create_document","input":{"content":"<title>A &amp; B</title>"}}`,
			`{"ok":true,"data":{"document":{"document_id":"DOC"}}}`, "ok create DOC A & B <title>A &amp; B</title>"},
		{"execute_action", `{"actionId":"feishu.send_rich_message","input":{"receiveId":"oc_1","idempotencyKey":"k"}}`,
			`{"ok":false,"error":{"code":"provider_error"}}`, "timeout notify lossy chat=oc_1 k"},
		{"execute_action", `{"actionId":"github.list_issues","input":{}}`, `{"ok":false,"error":{"code":"action_blocked"}}`, "error read"},
		// Any tool
		{"lookup", `{}`, `{"error":null,"status":"failed"}`, "ok read"},
		{"lookup", `{}`, `{"status":"timeout"}`, "timeout read"},
		{"lookup", `{}`, `"Error: invalid value for timeout"`, "error read"},
		{"lookup", `{}`, `"Errors found: 0"`, "ok read"},
		{"lookup", `{}`, `"Error handling in Go\n` + strings.Repeat("prose ", 30) + `"`, "ok read"},
		{"lookup", `{}`, `{"error":"bad gateway"}`, "error read"},
		{"charge", `{}`, `{"error":"bad gateway"}`, "timeout change"},
		{"charge", `{}`, `{"success":false}`, "error change"},
		{"charge", `{}`, `"[openclaw] missing tool result in session history"`, "pending change"},
	} {
		if got := outline(describe(t, Use{Tool: c[0], Args: c[1], Result: c[2]})); got != c[3] {
			t.Errorf("%s\n got %s\nwant %s", c[:3], got, c[3])
		}
	}
}

func TestAliases(t *testing.T) {
	got := describe(t, Use{Tool: "mcp__shop__order", Args: `{"action":"cancel"}`}).Calls[0].Aliases
	if want := []string{"order", "mcp__shop__order.cancel", "order.cancel"}; !slices.Equal(got, want) {
		t.Errorf("aliases are %q, want %q", got, want)
	}
}

func TestPolls(t *testing.T) {
	catalogue, _ := New(nil)
	create := Use{Tool: "feishu_create_doc", Args: `{"markdown":"x"}`, Result: `{"task_id":"7"}`}
	shell := Use{Tool: "exec", Args: `{"command":"make"}`, Details: `{"status":"running","sessionId":"7"}`}
	for _, c := range []struct {
		task, poll Use
		want       string
	}{
		{create, Use{Tool: "feishu_create_doc", Args: `{"task_id":"7"}`, Result: `{"doc_id":"d"}`}, "ok create d x"},
		{create, Use{Tool: "feishu_create_doc", Args: `{"task_id":"7"}`, Result: `{"status":"running"}`}, "pending running create x"},
		{create, Use{Tool: "feishu_create_doc", Args: `{"task_id":"7"}`, Result: `{"error":"timed out"}`}, "pending running create x"},
		{create, Use{Tool: "feishu_create_doc", Args: `{"task_id":"7"}`, Result: `{"status":"failed"}`}, "error create x"},
		{shell, Use{Tool: "process", Args: `{"action":"poll","sessionId":"7"}`, Details: `{"status":"completed","exitCode":0}`}, "ok"},
		{shell, Use{Tool: "BashOutput", Args: `{"bash_id":"7"}`, Result: `"<status>failed</status>\n\n<exit_code>2</exit_code>"`}, "error"},
		{shell, Use{Tool: "BashOutput", Args: `{"bash_id":"7"}`, Result: `"No shell found"`, Outcome: run.Refused}, "pending running"},
	} {
		if task, polls := catalogue.Describe(c.task).Task, catalogue.Describe(c.poll).Polls; task != "7" || polls != "7" {
			t.Errorf("%v polls %q, and the task is %q", c.poll, polls, task)
		}
		if got := outline(catalogue.Describe(catalogue.Resume(c.task, c.poll))); got != c.want {
			t.Errorf("%v\n got %s\nwant %s", c.poll, got, c.want)
		}
	}
}

func fromSettings(t *testing.T, text string) []Tool {
	t.Helper()
	var own []Tool
	if err := yaml.Unmarshal([]byte(text), &own); err != nil {
		t.Fatal(err)
	}
	return own
}

func TestOwnEntriesComeFirst(t *testing.T) {
	own := fromSettings(t,
		`[{name: [get_*], effect: Write, mode: append, document: args.pageId, content: args.body,
		failed: result.state!=saved},
		{command: git push, effect: change}]`)
	if got := outline(describe(t, Use{Tool: "get_page", Args: `{"pageId":"DOC","body":"x"}`, Result: `{"state":"queued"}`},
		own...)); got != "error write append DOC x" {
		t.Error(got)
	}
	pushed := describe(t, Use{Tool: "Bash", Args: `{"command":"git push origin main"}`}, own...)
	if outline(pushed) != "ok change" || !slices.Contains(pushed.Calls[0].Aliases, "git push") {
		t.Error(pushed)
	}
}

func TestOwnEntriesNameTheirPlatformOrLeaveItToTheIDs(t *testing.T) {
	own := fromSettings(t, `[{name: tell, effect: notify, to: args.to}, {name: page, effect: notify, platform: Pager}]`)
	for _, c := range [][3]string{
		{"tell", `{"to":"oc_1"}`, "feishu"}, {"tell", `{"to":"ann"}`, run.UnknownPlatform}, {"page", `{"to":"oc_1"}`, "pager"},
	} {
		if got := describe(t, Use{Tool: c[0], Args: c[1]}, own...).Calls[0].Platform; got != c[2] {
			t.Errorf("%s goes to %q", c, got)
		}
	}
}

func TestANewPlatformIsOneFile(t *testing.T) {
	files := fstest.MapFS{
		"catalogue/any.yaml": {Data: []byte(`tools: [{name: "*"}]`)},
		"catalogue/zed.yaml": {Data: []byte(`{platform: zed, ids: {chat: ^Z}, tools: [{name: shout, effect: notify, to: args.to}]}`)},
	}
	l, err := readLibrary(files)
	if err != nil {
		t.Fatal(err)
	}
	call := newCatalogue(l, nil).Describe(Use{Tool: "shout", Args: `{"to":"Z1"}`}).Calls[0]
	if call.Effect != run.Notify || call.Platform != "zed" || call.Chat != "Z1" {
		t.Errorf("%+v", call)
	}
}

// The schema refuses unknown keys, also inside an entry, so it must know exactly those that are read.
func TestTheSchemaOfTheSettingsHasEveryKey(t *testing.T) {
	source, err := schemas.Source("settings")
	if err != nil {
		t.Fatal(err)
	}
	entry := gjson.GetBytes(source, "properties.tools.items")
	for path, want := range map[string][]string{
		"properties":                        slices.DeleteFunc(keysOf[Tool](), func(key string) bool { return key == ",inline" }),
		"properties.edits.items.properties": keysOf[EditRule](),
		"properties.saves.properties":       keysOf[Saves](),
		"properties.request.properties":     keysOf[Request](),
		"properties.grant.properties":       keysOf[Grant](),
		"properties.wraps.properties":       keysOf[Wrapped](),
		"properties.read_back.properties":   keysOf[ReadBack](),
	} {
		expectKeys(t, entry, path, want)
	}
	records := gjson.GetBytes(source, "definitions.records")
	expectKeys(t, records, "properties", keysOf[RecordRule]())
	expectKeys(t, records, "properties.grid.properties", keysOf[Grid]())
}

func expectKeys(t *testing.T, schema gjson.Result, path string, want []string) {
	t.Helper()
	got := slices.Sorted(maps.Keys(schema.Get(path).Map()))
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("%s\n got %v\nwant %v", path, got, want)
	}
}

func TestBadEntries(t *testing.T) {
	for entry, want := range map[string]string{
		`{name: a, efect: read}`:                           `entry 2 of tools has the unknown key "efect"; the nearest known key is "effect"`,
		`{effect: read}`:                                   "give it a name or a command",
		`{name: a, effect: delete}`:                        `has the effect "delete"; use one of [create write share`,
		`{name: a, mode: insert}`:                          `has the mode "insert"`,
		`{name: a, mode: delete}`:                          "needs the effect change",
		`{name: a, json: args.b, format: c}`:               `has json in the format "c"; use one of [feishu-`,
		`{name: a, request: {url: address}}`:               `has a bad url: "address"`,
		`{name: a, edits: [{operation: move}]}`:            `has an edit with the operation "move"`,
		`{name: a, edits: [{operation: delete, text: b}]}`: `has a bad text: "b"`,
		`{name: a, touches: some}`:                         `has the touches "some"`,
		`{name: "a["}`:                                     "bad pattern",
		`{name: a, document: id}`:                          `has a bad document: "id" is not a place in a call`,
		`{name: a, failed: result & err}`:                  `has a bad failed: "err" is not a place in a call`,
	} {
		if err := Validate(fromSettings(t, "[{name: fine}, "+entry+"]")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", entry, err, want)
		}
	}
}

func BenchmarkParseCatalogue(b *testing.B) {
	for b.Loop() {
		if _, err := readLibrary(builtInFiles); err != nil {
			b.Fatal(err)
		}
	}
}
