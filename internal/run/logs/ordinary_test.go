package logs

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
)

// refusal returns the error with which a log is refused.
func refusal(t *testing.T, log string) string {
	t.Helper()
	record, err := Load("-", strings.NewReader(log), Options{})
	if err == nil {
		t.Fatalf("%.200q was read as %s", log, outline(record))
	}
	return err.Error()
}

func expectRefusal(t *testing.T, log, want string) {
	t.Helper()
	if got := refusal(t, log); !strings.Contains(got, want) {
		t.Errorf("%.200q\n got %s\nwant %s", log, got, want)
	}
}

func TestInvalidBytesInAResultAreReplaced(t *testing.T) {
	for output, want := range map[string]string{
		"检索\xe6\x9c":         "\"检索\ufffd\"",
		"\x9c\x8d务":          "\"\ufffd\ufffd务\"",
		"\xff\xfe\xfd\xfc!?": "\"\ufffd\ufffd\ufffd\ufffd!?\"",
	} {
		record := parse(t, `[{"role":"assistant","tool_calls":[{"id":"1","function":{"name":"f"}}]},
			{"role":"tool","tool_call_id":"1","content":"`+output+`"}]`)
		if got := string(record.Calls[0].Result); got != want || !record.Complete {
			t.Errorf("%q became %q, complete: %v", output, got, record.Complete)
		}
	}
}

func TestALogInAnotherEncodingIsRefused(t *testing.T) {
	for _, log := range []string{
		`[{"role":"user","content":"请把周报整理成文档。"}]`,
		`[{"role":"assistant","content":"文档已经创建好了。"}]`,
		`[{"role":"assistant","tool_calls":[{"id":"1","function":{"name":"f","arguments":"{\"body\":\"本周的进展\"}"}}]}]`,
	} {
		gbk, err := simplifiedchinese.GBK.NewEncoder().String("\n" + log)
		if err != nil {
			t.Fatal(err)
		}
		expectRefusal(t, gbk, ":2: the text is not UTF-8; save the file as UTF-8")
	}
	expect(t, parse(t, "[{\"role\":\"user\",\"content\":\"Read \xe6\x9c\"},{\"role\":\"assistant\",\"content\":\"Yes.\"}]"),
		"openai-chat completed Yes.")
}

func TestAConversationWithoutCalls(t *testing.T) {
	const (
		asked    = `{"role":"user","content":"Change my address."}`
		answered = `{"role":"assistant","content":"Which order?"}`
	)
	wrapped := func(keys, message string) string { return "{" + keys + `,"message":` + message + "}\n" }
	for _, test := range []struct{ log, want string }{
		{log: "[" + asked + "," + answered + "]", want: "openai-chat completed Which order?"},
		{log: "[" + asked + "]", want: "openai-chat completed incomplete"},
		{log: "[" + answered + "]", want: "openai-chat completed incomplete Which order?"},
		{
			log:  wrapped(`"type":"user"`, asked) + wrapped(`"type":"assistant"`, answered),
			want: "claude-code completed Which order?",
		},
		{
			log:  wrapped(`"type":"message"`, asked) + wrapped(`"type":"message"`, answered),
			want: "openclaw completed incomplete Which order?",
		},
	} {
		expect(t, parse(t, test.log), test.want)
	}
}

func TestAFileOfManyRunsIsRefused(t *testing.T) {
	const messages = `[{"role":"user","content":"Hi"},{"role":"assistant","content":"Hello"}]`
	twice := func(before, one, between, after string) string { return before + one + between + one + after }
	for _, log := range []string{
		twice("[", `{"task_id":1,"reward":1,"traj":`+messages+"}", ",\n", "]"),
		twice(`{"simulations":[`, `{"messages":`+messages+"}", ",\n", "]}"),
		twice(`{"results":[`, `{"messages":`+messages+"}", ",\n", "]}"),
		twice("", `{"messages":`+messages+"}", "\n", ""),
		twice("", messages, "\n", ""),
		twice("[", messages, ",\n", "]"),
		twice("", `{"input":`+messages+"}", "\n", ""),
		twice("", `[{"tool":"a"}]`, "\n", ""),
		twice("[", `{"schema_version":"ATIF-v1.7","steps":[]}`, ",\n", "]"),
		twice("", `{"values":{"messages":[{"type":"human","content":"Hi"}]}}`, "\n", ""),
		lines(`{"type":"thread.started","thread_id":"a"}`, `{"type":"thread.started","thread_id":"b"}`),
	} {
		expectRefusal(t, log, ":2: the file holds many runs")
	}
	request := `{"messages":[{"role":"user","content":"Hi"}]}`
	response := `{"choices":[{"finish_reason":"stop","message":{"role":"assistant","content":"Hello"}}]}`
	expect(t, parse(t, request+"\n"+response), "openai-chat completed Hello")
}
