package logs

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/formats"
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
	var gaps []string
	for _, gap := range record.Gaps {
		gaps = append(gaps, fmt.Sprintf("%s@%d", gap.Kind, gap.Line))
	}
	state := line(string(record.Stop), when(!record.Complete, "incomplete"), strings.Join(gaps, " "))
	parts := []string{line(record.Format, state, strings.TrimSpace(reply), string(record.Result))}
	for _, c := range record.Calls {
		// What else the catalogue finds is a matter for its own tests.
		if !c.WritesDocument() {
			c.Content, c.Lossy, c.Mode = "", false, ""
		}
		if !c.WritesDocument() && c.Effect != run.Share && c.Effect != run.Notify {
			c.Effect = ""
		}
		parts = append(parts, line(when(c.Inner, "+"), c.Tool, string(c.Outcome), when(c.Running, "running"), string(c.Effect), string(c.Mode),
			strings.ReplaceAll(c.Document, doc, "DOC"), c.Title, c.Parent, c.Content, when(c.Lossy, "lossy"), c.Who, c.Chat, c.Message))
	}
	return strings.Join(parts, " | ")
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

const openClawCalls = "写好了 | feishu_create_doc ok create DOC 纪要 第一段 | feishu_create_doc ok" +
	" | feishu_doc error write append DOC 第二段 | message pending notify oc_1"

const (
	createdNotes  = "ok create DOC Notes One"
	opencodeCalls = "Published. | bash " + createdNotes + " | bash error | bash timeout | ring_bell error"
)

var fixtures = map[string]string{
	"native.json": `native budget Half done. {"state": "blocked"} | make ok create DOC Notes` +
		` | feishu_update_doc timeout write append DOC Two`,
	"call-list.json": "call-list completed | mcp__shop__get_stock timeout | order ok | pay error | ship pending",
	"chat.json": `openai-chat completed It could not be rerouted. {"executed": false}` +
		` | get_parcel ok | reroute_parcel error | page_courier timeout`,
	"tau2.json": "openai-chat budget | reset_line error",
	"responses.json": "openai-responses budget High tide is at" +
		" | web_search ok | plot ok | mcp__sea__book_berth error | sketch pending",
	"anthropic.json": "anthropic budget The valve | web_search ok | open_valve error",
	"claude.jsonl": "claude-code completed Published. | Read ok | Task ok | Grep ok | Glob ok" +
		" | WebFetch error | Bash ok create DOC Notes # Notes",

	"claude-stream.jsonl": `claude-code-stream completed Two sheep. {"sheep": 2} | Task ok | mcp__farm__list_sheep ok`,
	"codex-rollout.jsonl": "codex-rollout completed Published. | shell error" +
		" | exec_command ok create DOC Notes <title>Notes</title><p>One</p>" +
		" | write_stdin ok | write_stdin ok | mcp__desk__ring_bell error",
	"codex-exec.jsonl":      "codex-exec error One letter. | command_execution timeout | mcp__desk__get_mail ok | file_change pending",
	"openclaw.jsonl":        "openclaw completed " + openClawCalls,
	"openclaw-branch.json":  "openclaw cancelled | feishu_create_doc pending running create 纪要 第一段",
	"openclaw-events.jsonl": "openclaw-trajectory budget | feishu_doc error write append DOC 第二段",
	"otlp.json":             "otlp completed It is cold. | light_stove error | get_weather ok",
	"jaeger.json":           "otlp completed | feed_cat timeout",
	"open-connector.json": "open-connector completed incomplete | feishu.create_document ok create DOC Notes lossy" +
		" | feishu.update_document timeout write append DOC <p>Two</p> | feishu.add_drive_permission error share ann@example.com",
	"open-flow.json": "open-flow waiting incomplete",

	"codex-code-mode.jsonl": "codex-rollout completed Published. | apply_patch ok | exec_command " + createdNotes +
		" | mcp__desk__ring_bell error | exec_command error",
	"openclaw-tool-search.jsonl": "openclaw completed Published. | feishu_doc ok create DOC Notes | ring_bell error | get_lost error",

	"gemini.jsonl":          "gemini-cli completed Published. | run_shell_command " + createdNotes + " | ring_bell error",
	"gemini-stream.jsonl":   "gemini-cli-stream completed Published. | run_shell_command " + createdNotes + " | ring_bell error",
	"qwen.jsonl":            "qwen-code completed Published. | run_shell_command " + createdNotes + " | run_shell_command error",
	"qwen-stream.jsonl":     "qwen-code-stream completed Published. | run_shell_command " + createdNotes,
	"opencode-stream.jsonl": "opencode-stream completed " + opencodeCalls,
	"opencode-export.json":  "opencode-export completed " + opencodeCalls,
	"atif.json":             "atif completed Published. | hand_over ok | bash " + createdNotes + " | ring_bell error",
	"langchain.json":        `langchain completed Published. {"pages": 1} | bash ` + createdNotes + " | page_cook error | ring_bell error",

	"mcp.log": "mcp completed | list_keys ok | cut_key error",
	"lark-cli.txt": "lark-cli completed incomplete | lark-cli docs +create ok create DOC lossy | + lark-cli docs +create error share DOC" +
		" | lark-cli im +messages-send ok notify oc_1 om_1",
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
	for _, name := range formats.Names() {
		if !covered[name] && name != formats.OpenClawStore {
			t.Errorf("no fixture is read as %s", name)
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
		"claude.jsonl":        {second(10), strings.Replace(fixtures["claude.jsonl"], " | Read ok", "", 1)},
		"codex-rollout.jsonl": {second(1), ""},
		"otlp.json":           {second(7).Add(1), "otlp completed It is cold. | get_weather ok"},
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
	expect(t, record, "claude-code completed Published. | WebFetch error | Bash ok create DOC Notes # Notes")
	if !record.StartedAt.Equal(second(18)) {
		t.Errorf("it began at %v", record.StartedAt)
	}
	expect(t, load(t, "testdata/claude.jsonl", Options{Since: second(59)}), "claude-code completed incomplete")
	withoutFirst := strings.Replace(fixtures["native.json"], " | make ok create DOC Notes", "", 1)
	expect(t, load(t, "testdata/native.json", Options{Since: second(2)}), withoutFirst)
	if _, err := Load("testdata/chat.json", nil, Options{Since: second(0)}); err == nil || !strings.Contains(err.Error(), "no times") {
		t.Errorf("a log without times was narrowed: %v", err)
	}
}

// lines joins the entries of a log.
func lines(entries ...string) string { return strings.Join(entries, "\n") + "\n" }

// claudeRow returns a row of Claude Code's transcript, given the content of its message and any further members.
func claudeRow(role, content string, more ...string) string {
	message := `"message":{"role":"` + role + `","content":` + content + "}"
	return `{"type":"` + role + `","sessionId":"s","parentUuid":null,` + strings.Join(append(more, message), ",") + "}"
}

// claudeCall and claudeResult belong to each other.
func claudeCall(tool, args string, more ...string) string {
	return claudeRow("assistant", `[{"type":"tool_use","id":"1","name":"`+tool+`","input":`+args+"}]", more...)
}

func claudeResult(text string, more ...string) string {
	return claudeRow("user", `[{"type":"tool_result","tool_use_id":"1","content":`+strconv.Quote(text)+"}]", more...)
}

func claudeSays(text string, more ...string) string {
	return claudeRow("assistant", `[{"type":"text","text":`+strconv.Quote(text)+"}]", more...)
}

func claudeUser(text string, more ...string) string {
	return claudeRow("user", strconv.Quote(text), more...)
}

func TestHowRunsEnd(t *testing.T) {
	const initLine = `{"type":"system","subtype":"init","session_id":"s"}`
	ends := func(members string) string { return lines(initLine, `{"type":"result",`+members+"}") }
	asked := claudeCall("get_job", "{}")
	for _, test := range []struct{ log, want string }{
		{log: initLine, want: "claude-code-stream cancelled"},
		{log: ends(`"subtype":"error_max_turns"`), want: "claude-code-stream budget"},
		{log: ends(`"subtype":"success","is_error":true,"result":"API Error"`), want: "claude-code-stream error"},
		{log: ends(`"subtype":"success","terminal_reason":"aborted_tools"`), want: "claude-code-stream cancelled"},
		{log: asked, want: "claude-code cancelled | get_job pending"},
		{log: lines(asked, claudeResult("done")), want: "claude-code cancelled | get_job ok"},
		{log: lines(asked, `{"type":"attachment","attachment":{"type":"max_turns_reached"}}`), want: "claude-code budget | get_job pending"},
		{log: lines(asked, claudeSays("API Error: 529", `"isApiErrorMessage":true`)), want: "claude-code error | get_job pending"},
		{log: `{"type":"event_msg","payload":{"type":"turn_aborted","reason":"interrupted"}}`, want: "codex-rollout cancelled incomplete"},
		{log: lines(`{"type":"thread.started"}`, `{"type":"turn.started"}`), want: "codex-exec cancelled"},
		{log: `{"choices":[{"finish_reason":"length","message":{"role":"assistant","content":"So"}}]}`, want: "openai-chat budget incomplete So"},
		{
			log:  `{"previous_response_id":"r","input":[{"type":"function_call","call_id":"1","name":"f"}]}`,
			want: "openai-responses completed incomplete | f pending",
		},
		{
			log:  lines(`{"runId":"r","flowId":"f","status":"indeterminate"}`, `{"items":[],"nextCursor":null}`),
			want: "open-connector error incomplete",
		},
		{log: `[]`, want: "call-list completed"},
		{log: `{"calls":[]}`, want: "native completed"},
	} {
		expect(t, parse(t, test.log), test.want)
	}
}

func TestValuesAndLinks(t *testing.T) {
	record := parse(t, `[{"role":"user","content":"see https://a.example/u, please"},
{"role":"assistant","tool_calls":[
{"id":"1","function":{"name":"f","arguments":"{\"url\":\"https:\\/\\/a.example\\/p?x=1\\u0026y=2\"}"}},
{"id":"2","function":{"name":"g","arguments":"{oops"}}]},
{"role":"tool","tool_call_id":"1",
"content":"{\"body\":\"https://b.example/1\\nhttps://b.example/1 {\\\"u\\\":\\\"https:\\\\/\\\\/b.example\\\\/2\\\"}\"}"},
{"role":"tool","tool_call_id":"2","content":"007"}]`)
	f, g := record.Calls[0], record.Calls[1]
	got := [][]string{record.UserLinks, f.ArgLinks, f.ResultLinks, {string(g.Args), string(g.Result)}}
	want := [][]string{
		{"https://a.example/u"}, {"https://a.example/p?x=1&y=2"}, {"https://b.example/1", "https://b.example/2"}, {`"{oops"`, `"007"`},
	}
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	spans := load(t, "testdata/otlp.json", Options{})
	found := string(spans.Calls[0].Args) + string(spans.Calls[1].Args) + spans.UserLinks[0]
	if found != `{"heat": 1}{"days":2}https://stove.example/manual` {
		t.Errorf("spans gave %s", found)
	}
}
