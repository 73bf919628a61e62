package logs

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

const doc = "Qm4RdocAAAAAAAAAAAAAAAAAAA7"

func second(n int) time.Time { return time.Date(2027, 3, 1, 8, 0, n, 0, time.UTC) }

// outline is a record in short: a line for the run and one for each call.
func outline(record *run.Record) string {
	line := func(words ...string) string {
		return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
	}
	when := func(is bool, word string) string { return map[bool]string{true: word}[is] }
	reply, _, _ := strings.Cut(record.Reply, "\n")
	lines := []string{line(record.Format, string(record.Stop), when(!record.Complete, "incomplete"), reply, string(record.Result))}
	for _, c := range record.Calls {
		lines = append(lines, line(when(c.Inner, "+"), c.Tool, string(c.Outcome), when(c.Running, "running"), string(c.Effect), string(c.Mode),
			strings.ReplaceAll(c.Document, doc, "DOC"), c.Title, c.Parent, c.Content, when(c.Lossy, "lossy"), c.Who, c.Chat, c.Message))
	}
	return strings.Join(lines, " | ")
}

func load(t testing.TB, path string, opts Options) *run.Record {
	t.Helper()
	record, err := Load(path, nil, opts)
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func parse(t testing.TB, log string) *run.Record {
	t.Helper()
	record, err := Load("-", strings.NewReader(log), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func expect(t *testing.T, record *run.Record, want string) {
	t.Helper()
	if got := outline(record); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

const openClawCalls = "写好了 | feishu_create_doc ok create DOC 纪要 第一段 | feishu_create_doc ok read | feishu_doc error write append DOC 第二段 | message pending notify " +
	"https://example.feishu.cn/docx/" + doc + " oc_1"

var fixtures = map[string]string{
	"native.json":    `native budget Half done. {"state": "blocked"} | make ok create DOC Notes | feishu_update_doc timeout write append DOC Two`,
	"call-list.json": "call-list completed | mcp__shop__get_stock timeout read | order ok | pay error change | ship pending change",
	"chat.json":      `openai-chat completed It could not be rerouted. {"executed": false} | get_parcel ok read | reroute_parcel error | page_courier timeout`,
	"tau2.json":      "openai-chat budget | reset_line error change",
	"responses.json": "openai-responses budget High tide is at | web_search ok read | plot ok | mcp__sea__book_berth error change | sketch pending",
	"anthropic.json": "anthropic budget The valve | web_search ok read | open_valve error",
	"claude.jsonl":   "claude-code completed Published. | Read ok read | Task ok local | Grep ok read | Glob ok read | WebFetch error read | Bash ok create DOC Notes # Notes",

	"claude-stream.jsonl": `claude-code-stream completed Two sheep. {"sheep": 2} | Task ok local | mcp__farm__list_sheep ok read`,
	"codex-rollout.jsonl": "codex-rollout completed Published. | shell error | exec_command ok create DOC Notes <title>Notes</title><p>One</p>" +
		" | write_stdin ok read | write_stdin ok read | mcp__desk__ring_bell error",
	"codex-exec.jsonl":      "codex-exec error One letter. | command_execution timeout | mcp__desk__get_mail ok read | file_change pending local",
	"openclaw.jsonl":        "openclaw completed " + openClawCalls,
	"openclaw-branch.json":  "openclaw cancelled | feishu_create_doc pending running create 纪要 第一段",
	"openclaw-events.jsonl": "openclaw-trajectory budget | feishu_doc error write append DOC 第二段",
	"otlp.json":             "otlp completed It is cold. | light_stove error | get_weather ok read",
	"jaeger.json":           "otlp completed | feed_cat timeout",
	"open-connector.json": "open-connector completed incomplete | feishu.create_document ok create DOC Notes lossy" +
		" | feishu.update_document timeout write append DOC <p>Two</p> | feishu.add_drive_permission error share ann@example.com",
	"open-flow.json": "open-flow waiting incomplete",
	"mcp.log":        "mcp completed | list_keys ok read | cut_key error",
	"lark-cli.txt": "lark-cli completed incomplete | lark-cli docs +create ok create DOC lossy" +
		" | lark-cli im +messages-send ok notify lossy oc_1 om_1",
}

func TestFormats(t *testing.T) {
	for name, want := range fixtures {
		t.Run(name, func(t *testing.T) {
			record := load(t, filepath.Join("testdata", name), Options{})
			expect(t, record, want)
			roundTrip(t, record)
		})
	}
}

func TestEveryFormatHasAFixture(t *testing.T) {
	covered := map[string]bool{}
	for _, want := range fixtures {
		covered[strings.Fields(want)[0]] = true
	}
	for _, f := range formats {
		if !covered[f.name] {
			t.Errorf("no fixture is read as %s", f.name)
		}
	}
}

// roundTrip checks that a record, written out, is a native record that says the same.
func roundTrip(t *testing.T, record *run.Record) {
	t.Helper()
	written, err := json.MarshalIndent(record, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	again, err := json.MarshalIndent(parse(t, string(written)), "", " ")
	if diff := gocmp.Diff(string(written), string(again)); err != nil || diff != "" {
		t.Errorf("the record changed when read again: %v\n%s", err, diff)
	}
}

func TestLastRequest(t *testing.T) {
	for name, want := range map[string]struct {
		began   time.Time
		outline string
	}{
		"claude.jsonl":        {second(10), strings.Replace(fixtures["claude.jsonl"], " | Read ok read", "", 1)},
		"codex-rollout.jsonl": {second(1), ""},
		"otlp.json":           {second(7).Add(1), "otlp completed It is cold. | get_weather ok read"},
		"native.json":         {second(0), ""},
	} {
		record := load(t, filepath.Join("testdata", name), Options{LastRequest: true})
		expect(t, record, cmp.Or(want.outline, fixtures[name]))
		if !record.StartedAt.Equal(want.began) {
			t.Errorf("%s began at %v, want %v", name, record.StartedAt, want.began)
		}
	}
}

func TestSince(t *testing.T) {
	// The result at second 20 belongs to a call that is left out.
	record := load(t, "testdata/claude.jsonl", Options{Since: second(18)})
	expect(t, record, "claude-code completed Published. | WebFetch error read | Bash ok create DOC Notes # Notes")
	if !record.StartedAt.Equal(second(18)) {
		t.Errorf("it began at %v", record.StartedAt)
	}
	expect(t, load(t, "testdata/claude.jsonl", Options{Since: second(59)}), "claude-code completed incomplete")
	expect(t, load(t, "testdata/native.json", Options{Since: second(2)}), strings.Replace(fixtures["native.json"], " | make ok create DOC Notes", "", 1))
	if _, err := Load("testdata/chat.json", nil, Options{Since: second(0)}); err == nil || !strings.Contains(err.Error(), "no times") {
		t.Errorf("a log without times was narrowed: %v", err)
	}
}

func TestOpenClawStore(t *testing.T) {
	path := filepath.Join(t.TempDir(), "an agent?.sqlite")
	store, err := sql.Open("sqlite", "file:"+strings.ReplaceAll(filepath.ToSlash(path), "?", "%3F"))
	if err != nil {
		t.Fatal(err)
	}
	exec := func(query string, args ...any) {
		if _, err := store.Exec(query, args...); err != nil {
			t.Fatal(err)
		}
	}
	exec("PRAGMA journal_mode = wal; CREATE TABLE other (n)")
	if _, err := Load(path, nil, Options{}); err == nil || !strings.Contains(err.Error(), "OpenClaw's store") {
		t.Errorf("another database gave %v", err)
	}
	exec("CREATE TABLE transcript_events (session_id TEXT, seq INTEGER, event_json TEXT, created_at INTEGER)")
	const insert = "INSERT INTO transcript_events VALUES (?, ?, ?, ?)"
	for seq, line := range slices.Backward(slices.Collect(strings.Lines(fixture(t, "openclaw.jsonl")))) {
		exec(insert, "a", seq, line, 100+seq)
	}
	exec(insert, "b", 0, `{"type":"message","timestamp":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":[{"type":"toolCall","id":"9","name":"older"}]}}`, 1)
	expect(t, load(t, path, Options{LastRequest: true}), "openclaw-sqlite completed "+openClawCalls)

	store.Close()
	expect(t, load(t, path, Options{}), "openclaw-sqlite completed "+strings.Replace(openClawCalls, " | ", " | older pending | ", 1))
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("reading left files behind: %v", files)
	}
}

func TestHowRunsEnd(t *testing.T) {
	const (
		initLine = `{"type":"system","subtype":"init","session_id":"s"}` + "\n"
		asked    = `{"type":"assistant","sessionId":"s","parentUuid":null,"message":{"role":"assistant","content":[{"type":"tool_use","id":"1","name":"Task","input":{}}]}}` + "\n"
		answered = `{"type":"user","message":{"role":"user","content":[{"type":"tool_result","tool_use_id":"1","content":"done"}]}}` + "\n"
	)
	for log, want := range map[string]string{
		initLine: "claude-code-stream cancelled incomplete",
		initLine + `{"type":"result","subtype":"error_max_turns"}`:                              "claude-code-stream budget incomplete",
		initLine + `{"type":"result","subtype":"success","is_error":true,"result":"API Error"}`: "claude-code-stream error incomplete",
		initLine + `{"type":"result","subtype":"success","terminal_reason":"aborted_tools"}`:    "claude-code-stream cancelled incomplete",
		asked:                 "claude-code cancelled | Task pending local",
		asked + answered:      "claude-code cancelled incomplete | Task ok local", // the sub-agent's calls are elsewhere
		asked + `{"type":"us`: "claude-code completed incomplete | Task pending local",
		asked + `{"type":"attachment","attachment":{"type":"max_turns_reached"}}`:                       "claude-code budget | Task pending local",
		asked + `{"type":"assistant","isApiErrorMessage":true,"message":{"content":"API Error: 529"}}`:  "claude-code error | Task pending local",
		`{"type":"event_msg","payload":{"type":"turn_aborted","reason":"interrupted"}}`:                 "codex-rollout cancelled incomplete",
		`{"type":"thread.started"}` + "\n" + `{"type":"turn.started"}`:                                  "codex-exec cancelled incomplete",
		`{"choices":[{"finish_reason":"length","message":{"role":"assistant","content":"So"}}]}`:        "openai-chat budget incomplete So",
		`{"previous_response_id":"r","input":[{"type":"function_call","call_id":"1","name":"f"}]}`:      "openai-responses completed incomplete | f pending",
		`[{"role":"tool","tool_call_id":"0"},{"role":"assistant","function_call":{"name":"f"}}]`:        "openai-chat completed incomplete | f pending",
		`{"runId":"r","flowId":"f","status":"indeterminate"}` + "\n" + `{"items":[],"nextCursor":null}`: "open-connector error incomplete",
		`[]`:           "call-list completed",
		`{"calls":[]}`: "native completed",
	} {
		expect(t, parse(t, log), want)
	}
}

func TestBackgroundShellIsSettledByItsNotification(t *testing.T) {
	log := `{"type":"assistant","sessionId":"s","parentUuid":null,"message":{"content":[{"type":"tool_use","id":"1","name":"Bash","input":{"command":"make"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"1","content":""}]},"toolUseResult":{"backgroundTaskId":"b7"}}
{"type":"assistant","message":{"content":"Started."}}
`
	expect(t, parse(t, log), "claude-code completed Started. | Bash pending running")
	log += `{"type":"user","message":{"content":"<task-notification>\n<task-id>b7</task-id>\n<status>failed</status>\n</task-notification>"}}`
	expect(t, parse(t, log), "claude-code completed Started. | Bash error")
}

func TestValuesAndLinks(t *testing.T) {
	record := parse(t, `[{"role":"user","content":"see https://a.example/u, please"},
{"role":"assistant","tool_calls":[{"id":"1","function":{"name":"f","arguments":"{\"url\":\"https:\\/\\/a.example\\/p?x=1\\u0026y=2\"}"}},{"id":"2","function":{"name":"g","arguments":"{oops"}}]},
{"role":"tool","tool_call_id":"1","content":"{\"body\":\"https://b.example/1\\nhttps://b.example/1 {\\\"u\\\":\\\"https:\\\\/\\\\/b.example\\\\/2\\\"}\"}"},
{"role":"tool","tool_call_id":"2","content":"007"}]`)
	got := [][]string{record.UserLinks, record.Calls[0].ArgLinks, record.Calls[0].ResultLinks, {string(record.Calls[1].Args), string(record.Calls[1].Result)}}
	want := [][]string{{"https://a.example/u"}, {"https://a.example/p?x=1&y=2"}, {"https://b.example/1", "https://b.example/2"}, {`"{oops"`, `"007"`}}
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	spans := load(t, "testdata/otlp.json", Options{})
	if got := string(spans.Calls[0].Args) + string(spans.Calls[1].Args) + spans.UserLinks[0]; got != `{"heat": 1}{"days":2}https://stove.example/manual` {
		t.Errorf("spans gave %s", got)
	}
}
