package tools

import (
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

func TestOutcomesOfAnyTool(t *testing.T) {
	for want, results := range map[run.Outcome][]string{
		run.Refused: {
			`{"ok":false}`, `{"isError":true}`, `{"code":403,"msg":"no"}`, `{"code":"1470403","msg":"no"}`, `{"errcode":40001,"errmsg":"no"}`,
			`{"code":404,"message":"Not Found"}`, `{"object":"error"}`, `{"status":"failed"}`, `{"data":{"close":null},"errors":[{"message":"no"}]}`,
			`"Error: the list is closed"`, `"Failed to create the ticket"`, `"创建失败：没有权限"`, `"The API said:\n{\"ok\":false}"`,
			`{"status_code":200,"response_body":{"ok":false,"error":"not_a_member"}}`, `{"status":200,"body":"{\"code\":9,\"msg\":\"no\"}"}`,
			`{"content":[{"type":"text","text":"{\"code\":9,\"msg\":\"no\"}"}]}`, `{"result":"Error: no"}`, `{"statusCode":422,"body":""}`,
			`{"code":"NOT_ALLOWED","msg":"no"}`, `{"jsonrpc":"2.0","id":1,"result":{"ok":false}}`, `{"stdout":"{\"ok\":false}","stderr":""}`,
			`{"stdout":"","exit_code":2}`, `"{'ok': False}"`, `"{'error': 'closed'}"`, `"404 Not Found"`, `"fatal: no"`,
			`"Failed to create it: ` + strings.Repeat("the list is closed. ", 9) + `"`,
		},
		run.TimedOut: {`"Request timed out"`, `{"status_code":503}`, `"502 Bad Gateway"`, `{"result":{"error":"connection reset"}}`},
		run.OK: {
			`{"code":0,"msg":"success"}`, `{"code":201,"msg":"made"}`, `{"code":4417,"title":"a"}`, `{"code":"SAVE10","msg":"made"}`,
			`{"ok":true,"error":null}`, `{"errors":[]}`, `{"data":{"close":{"id":1}},"errors":[{"message":"slow"}]}`, `"Created: Error budget"`,
			`"Created: Login timed out"`, `{"id":7,"body":"Error: the login page is blank"}`, `{"status_code":200,"body":{"ok":true}}`,
			`{"code":"SUCCESS","msg":"made"}`, `{"ok":true,"text":"Error: disk full"}`, `"{'ok': True, 'error': ''}"`, `"404 tickets were moved"`,
		},
	} {
		for _, result := range results {
			for _, flag := range []run.Outcome{"", run.OK} {
				if got := describe(t, Use{Tool: "ticket_create", Result: result, Outcome: flag}).Calls[0].Outcome; got != want {
					t.Errorf("%s with the flag %q is %s, want %s", result, flag, got, want)
				}
			}
		}
	}
}

func TestWhatWasReadIsNoFailure(t *testing.T) {
	for _, c := range [][2]string{
		{"Read", `"Error: disk full\nError: disk full"`},
		{"get_job", `{"ok":true,"data":{"error":"disk full"}}`},
		{"get_page", `{"content":"Error: disk full"}`},
	} {
		if got := outline(describe(t, Use{Tool: c[0], Result: c[1], Outcome: run.OK})); got != "ok read" {
			t.Errorf("%s is %s", c, got)
		}
	}
}

func TestOutcomesOfCommands(t *testing.T) {
	const (
		send     = "lark-cli im +messages-send --chat-id oc_1 --text hi"
		end      = "\n  }\n}"
		pushed   = "To a.example:r.git\n   35cb04c..c27c351  main -> main\n"
		rejected = " ! [rejected]  main -> main (fetch first)\nerror: failed to push some refs\n"
		tail     = " 2>&1 | tail -3"
	)
	for _, c := range [][3]string{
		{send + tail, `    "message": "HTTP 400: the bot is not in the chat"` + end, "error"},
		{send + tail, `    "message": "context deadline exceeded"` + end, "timeout"},
		{send + tail, `    "message_id": "om_1"` + end, "ok"},
		{send + tail, `    "hint": "sign in again"` + end, "pending"},
		{send + " 2>&1 | tail -5", "  \"error\": {\n    \"type\": \"api\",\n    \"message\": \"no\"" + end, "error"},
		{send + " 2>&1 | head -2", "{\n  \"ok\": false,", "error"},
		{send + " 2>&1 | head -2", "{\n  \"ok\": true,", "ok"},
		{send + " 2>&1 | tail -1", "}", "pending"},
		{send + " 2>&1 | jq -r .data.message_id", "null", "pending"},
		{send + " >/dev/null 2>&1; echo sent", "sent", "pending"},
		{send + " >/dev/null 2>&1 && echo sent", "sent", "ok"},
		{send + "; " + send + tail, updated + `    "message": "HTTP 400: no"` + end, "pending pending"},
		{send + " && git push", updated + pushed, "ok ok"},
		{"git push", "Exit code 1\n" + rejected, "error"},
		{"git push" + tail, rejected, "error"},
		{"git push" + tail, pushed, "ok"},
		{"git push -q 2>/dev/null || true", "", "pending"},
		{"git push || git push --force", rejected + pushed, "pending pending"},
		{"go test ./... && git push", "Exit code 1\nFAIL", "error error"},
		{"git push && gh pr create", "Exit code 1\n" + pushed + "pull request create failed: no", "ok error"},
		{"npm publish && ./announce", "Exit code 1\n", "pending error"},
		{"npm publish" + tail, "npm error code E403", "error"},
		{"go vet ./...; npm publish" + tail, "error: a warning of some kind", "pending ok"},
		{"curl -s https://a.example/orders -d a=b", `{"code":403,"msg":"no"}`, "error"},
		{"curl -s https://a.example/orders -d a=b", "Exit code 28\n", "timeout"},
		{"python3 publish.py | tail", `{"ok":false}`, "error"},
		{"python3 publish.py", "Error: busy, trying again\nDone", "ok"},
		{"grep -h Error log", "Error: disk full", "ok"},
		{"./publish", "<untrusted_context>\nOutput: no\nExit Code: 1\nProcess Group PGID: 7\n</untrusted_context>", "error"},
		{send, "Command: x '{\"ok\":false}'\nDirectory: (root)\nOutput: " + updated + "Error: (none)\nExit Code: 0\nSignal: (none)", "ok"},
	} {
		var got []string
		for _, call := range bash(t, c[0], c[1]).Calls {
			got = append(got, string(call.Outcome))
		}
		if strings.Join(got, " ") != c[2] {
			t.Errorf("%s\n%s\n got %s\nwant %s", c[0], c[1], got, c[2])
		}
	}
}
