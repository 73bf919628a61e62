package logs

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// batch returns the arguments and the result of a call that adds some rows.
func batch(rows int) (args, result string) {
	sent, made := make([]string, rows), make([]string, rows)
	for i := range rows {
		sent[i] = fmt.Sprintf(`{"fields":{"n":%d,"note":"%s"}}`, i, strings.Repeat("x", 100))
		made[i] = fmt.Sprintf(`{"record_id":"r%d"}`, i)
	}
	args = `{"path":{"app_token":"B","table_id":"T"},"data":{"records":[` + strings.Join(sent, ",") + `]}}`
	return args, `{"records":[` + strings.Join(made, ",") + `]}`
}

func TestRowsComeThroughEveryWayOfLoggingACall(t *testing.T) {
	const rows = 1000
	args, result := batch(rows)
	fill := strings.NewReplacer("TOOL", "bitable_v1_appTableRecord_batchCreate", "ARGS_TEXT", fmt.Sprintf("%q", args),
		"RESULT_TEXT", fmt.Sprintf("%q", result), "ARGS", args, "RESULT", result).Replace
	for format, log := range map[string]string{
		"native": `{"calls":[{"tool":"TOOL","outcome":"ok","args":ARGS,"result":RESULT}]}`,
		"openai-chat": `[{"role":"assistant","tool_calls":[{"id":"1","function":{"name":"TOOL","arguments":ARGS_TEXT}}]},
			{"role":"tool","tool_call_id":"1","content":RESULT_TEXT}]`,
		"anthropic": `[{"role":"assistant","content":[{"type":"tool_use","id":"1","name":"mcp__lark__TOOL","input":ARGS}]},
			{"role":"user","content":[{"type":"tool_result","tool_use_id":"1","content":[{"type":"text","text":RESULT_TEXT}]}]}]`,
		"openai-responses": `[{"type":"function_call","call_id":"1","name":"TOOL","arguments":ARGS_TEXT},
			{"type":"function_call_output","call_id":"1","output":RESULT_TEXT}]`,
		"mcp": `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"TOOL","arguments":ARGS}}
			{"jsonrpc":"2.0","id":1,"result":{"content":[{"type":"text","text":RESULT_TEXT}]}}`,
	} {
		record := parse(t, fill(log))
		change := record.Calls[0].Records
		if change == nil || len(change.Rows) != rows || change.Lossy || change.Rows[rows-1].ID != "r999" {
			t.Fatalf("%s gives %.200s", format, fmt.Sprint(change))
		}

		// What trace wrote gives the same rows, also where the arguments were too long to keep.
		record.Calls[0].Args, record.Calls[0].ArgsCut, record.Format = nil, true, ""
		written, err := json.Marshal(record)
		if err != nil {
			t.Fatal(err)
		}
		if diff := gocmp.Diff(change, parse(t, string(written)).Calls[0].Records); diff != "" {
			t.Errorf("%s: %.500s", format, diff)
		}
	}
}

func TestANativeCallMayStateItsRows(t *testing.T) {
	call := parse(t, `{"calls": [{"tool": "frobnicate", "outcome": "ok", "records": {"in": "shop:/users/1", "operation": "Update",
		"rows": [{"values": {"name": "Kim", "password": "[secret]"}}]}}]}`).Calls[0]
	row := run.SentRow{Values: map[string]json.RawMessage{"name": []byte(`"Kim"`)}, Untold: []string{"password"}}
	want := &run.RecordChange{In: "shop:/users/1", Operation: run.UpdateRows, Rows: []run.SentRow{row}}
	if diff := gocmp.Diff(want, call.Records); diff != "" || call.Effect != run.Change {
		t.Errorf("the effect is %q\n%s", call.Effect, diff)
	}

	_, err := Load("-", strings.NewReader(`{"calls": [{"tool": "a", "outcome": "ok", "records": {"operation": "sort"}}]}`), Options{})
	if err == nil || !strings.Contains(err.Error(), "operation") {
		t.Errorf("an unknown operation gives %v", err)
	}
}
