package logs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

func TestASubagentWhoseCallsAreElsewhere(t *testing.T) {
	for details, wantComplete := range map[string]bool{`{"totalToolUseCount":2}`: false, `{}`: false, `{"totalToolUseCount":0}`: true} {
		log := lines(claudeCall("Task", "{}"), claudeResult("done", `"toolUseResult":`+details), claudeSays("Done."))
		if got := parse(t, log).Complete; got != wantComplete {
			t.Errorf("with %s, complete is %v", details, got)
		}
	}
	for name, tool := range map[string]string{"gemini.jsonl": "invoke_agent", "opencode-stream.jsonl": "task"} {
		if record := parse(t, strings.ReplaceAll(fixture(t, name), "ring_bell", tool)); record.Complete || record.Gaps != nil {
			t.Errorf("%s gave %s", name, outline(record))
		}
	}
}

func TestABackgroundCommandIsSettledByItsNotification(t *testing.T) {
	started := lines(
		claudeCall("Bash", `{"command":"./job"}`),
		claudeResult("", `"toolUseResult":{"backgroundTaskId":"b7"}`),
		claudeSays("Started."),
	)
	notice := func(task, status, summary string) string {
		return fmt.Sprintf("<task-notification>\n<task-id>%s</task-id>\n<status>%s</status>\n<summary>%s</summary>\n</task-notification>",
			task, status, summary)
	}
	for text, want := range map[string]string{
		notice("b7", "completed", `"./job" completed (exit code 0)`):            "ok",
		notice("b7", "completed", `"echo exit code 0" completed (exit code 3)`): "error",
		notice("b7", "failed", ""):    "error",
		notice("b7", "killed", ""):    "timeout",
		notice("b8", "completed", ""): "pending running",
	} {
		for _, row := range []string{
			claudeUser(text, `"origin":{"kind":"task-notification"}`),
			`{"type":"attachment","attachment":{"type":"queued_command","prompt":` + strconv.Quote(text) + "}}",
			`{"type":"queue-operation","content":` + strconv.Quote(text) + "}",
		} {
			expect(t, parse(t, started+row), "claude-code completed Started. | Bash "+want)
		}
	}
}

func TestAScriptWhoseCallsAreNotShown(t *testing.T) {
	const (
		logsItems = `{"type":"event_msg","payload":{"type":"item_completed","item":{"type":"UserMessage"}}}`
		logsNone  = `{"type":"session_meta","payload":{}}`
		item      = `{"type":"event_msg","payload":{"type":"item_completed","item":{"type":"McpToolCall","server":"a","tool":"get_b"}}}`
	)
	for _, test := range []struct {
		start, script, output string
		items                 int
		hides                 bool
	}{
		{start: logsItems, script: "tools.mcp__a__get_b()", items: 1},
		{start: logsItems, script: "for (const n of [1, 2]) tools.mcp__a__get_b()", items: 2},
		{start: logsItems, script: "tools[name]()", items: 1},
		{start: logsItems, script: "text('tools.exec_command()'); tools.view_image()"},
		{start: logsItems, script: "throw 1; tools.exec_command()", output: "Script failed"},
		{start: logsItems, script: "tools.mcp__a__get_b(); tools.mcp__a__get_b()", items: 1, hides: true},
		{start: logsItems, script: "tools.exec_command(); tools.mcp__a__get_b()", items: 1, hides: true},
		{start: logsItems, script: "tools.book_room()", hides: true},
		{start: logsNone, script: "tools.exec_command()", output: "Script failed", hides: true},
		{start: logsNone, script: "tools[name]()", hides: true},
	} {
		log := lines(test.start,
			`{"type":"response_item","payload":{"type":"custom_tool_call","name":"exec","call_id":"s","input":"`+test.script+`"}}`)
		log += strings.Repeat(lines(item), test.items)
		log += `{"type":"response_item","payload":{"type":"custom_tool_call_output","call_id":"s","output":"` + test.output + `"}}`
		record := parse(t, log)
		hides := slices.Equal(record.Gaps, []run.Gap{{Kind: run.HiddenCalls, Line: 2}})
		if hides != test.hides || record.CallCount() != test.items {
			t.Errorf("%s gave %s", test.script, outline(record))
		}
	}
}

func TestACommandThatOutlivesItsCallCountsOnce(t *testing.T) {
	log := lines(
		`{"type":"response_item","payload":{"type":"function_call","call_id":"1","name":"exec_command","arguments":"{\"cmd\":\"./job\"}"}}`,
		`{"type":"response_item","payload":{"type":"function_call_output","call_id":"1","output":"Process running with session ID 41"}}`,
		`{"type":"event_msg","payload":{"type":"item_completed","item":{"type":"CommandExecution","id":"1","process_id":"41","exit_code":2}}}`,
	)
	expect(t, parse(t, log), "codex-rollout cancelled | exec_command error")
}

func TestWhatOpenClawLeftOut(t *testing.T) {
	rows := slices.Collect(strings.Lines(fixture(t, "openclaw-tool-search.jsonl")))
	result := func(details string) string {
		return `{"type":"message","message":{"role":"toolResult","toolCallId":"3","details":` + details + "}}"
	}
	wrapper := rows[6]
	expect(t, parse(t, wrapper+result("{}")), "openclaw cancelled incomplete hidden_calls@2 | get_lost pending")
	expect(t, parse(t, wrapper+result(`{"result":{"details":"[Truncated]"}}`)), "openclaw cancelled incomplete torn_line@2 | get_lost ok")
	expect(t, parse(t, `{"entries":[`+wrapper+`,"[Truncated]"]}`), "openclaw cancelled incomplete torn_line@2 | get_lost pending")
}

func TestQwensEchoOfACommandIsNoResult(t *testing.T) {
	withoutDisplay := strings.Replace(fixture(t, "qwen.jsonl"), "resultDisplay", "other", 1)
	if call := parse(t, withoutDisplay).Calls[1]; len(call.ArgLinks) != 1 || call.ResultLinks != nil {
		t.Errorf("the links are %v and %v", call.ArgLinks, call.ResultLinks)
	}
}

func TestATIFStepsThatHideWork(t *testing.T) {
	const twoCalls = `"tool_calls":[{"tool_call_id":"1","function_name":"get_a"},{"tool_call_id":"2","function_name":"get_b"}]`
	for step, want := range map[string]string{
		`"observation":{"results":[{"content":"typed at the terminal"}]}`:                   "completed incomplete hidden_calls@1 Done.",
		`"observation":{"results":[{"source_call_id":"9"}]}`:                                "completed incomplete result_without_call@1 Done.",
		`"observation":{"results":[{"subagent_trajectory_ref":[{"trajectory_path":"a"}]}]}`: "completed incomplete Done.",
		twoCalls + `,"observation":{"results":[{"content":"of which?"}]}`:                   "completed Done. | get_a pending | get_b pending",
	} {
		log := `{"schema_version":"ATIF-v1.4","steps":[{"source":"user","message":"go"},{"source":"agent","message":"Done.",` + step + "}]}"
		expect(t, parse(t, log), "atif "+want)
	}
	expectRefusal(t, `{"schema_version":"ATIF-v2.0","steps":[]}`, `this is "ATIF-v2.0"`)
}

func TestEveryWrappingOfLangChainsMessages(t *testing.T) {
	messages := []struct{ kind, class, members string }{
		{kind: "human", class: "HumanMessage", members: `"content":"go"`},
		{kind: "ai", class: "AIMessage", members: `"content":"","tool_calls":[{"name":"get_job","args":{},"id":"1"}]`},
		{kind: "tool", class: "ToolMessage", members: `"content":"done","tool_call_id":"1"`},
		{kind: "ai", class: "AIMessage", members: `"content":"Done."`},
	}
	var flat, stored, serialized, updates []string
	for _, m := range messages {
		flat = append(flat, fmt.Sprintf(`{%s,"type":%q}`, m.members, m.kind))
		stored = append(stored, fmt.Sprintf(`{"type":%q,"data":{%s}}`, m.kind, m.members))
		serialized = append(serialized, fmt.Sprintf(`{"lc":1,"type":"constructor","id":["langchain",%q],"kwargs":{%s}}`, m.class, m.members))
		updates = append(updates, `{"node":{"messages":[`+flat[len(flat)-1]+"]}}")
	}
	list := func(items []string) string { return "[" + strings.Join(items, ",") + "]" }
	for _, log := range []string{
		lines(flat...), list(stored), list(serialized), lines(updates[1:]...), `{"values":{"messages":` + list(flat) + `},"next":[]}`,
	} {
		expect(t, parse(t, log), "langchain completed Done. | get_job ok")
	}
	expect(t, parse(t, `{"messages":`+list(flat[:2])+`,"__interrupt__":[{"value":"may I?"}]}`), "langchain waiting | get_job pending")
	expect(t, parse(t, lines(updates[1:3]...)), "langchain cancelled | get_job ok")
}

func TestAnUnknownShapeIsRefusedByName(t *testing.T) {
	const asked = `{"role":"user","content":"go"}`
	between := func(message string) string {
		return "[" + asked + "," + message + `,{"role":"assistant","content":"Done."}]`
	}
	for _, test := range []struct{ log, want string }{
		{log: `{"name":"a package","private":true}`, want: `its first entry has the keys "name", "private"`},
		{log: `{"items":[{"id":1}]}`, want: `its first entry has the keys "id"`},
		{log: `{"hook_event_name":"Stop","session_id":"s"}`, want: "it holds a stop hook's event"},
		{log: `[{"role":"model","parts":[{"functionCall":{"name":"f"}}]}]`, want: "it holds contents of the Gemini API"},
		{log: between(`{"role":"assistant","content":[{"type":"tool-call","toolCallId":"1"}]}`), want: "messages of the Vercel AI SDK"},
		{log: between(`{"role":"assistant","content":[{"toolUse":{"name":"f"}}]}`), want: "Amazon Bedrock"},
		{log: between(`{"role":"assistant","content":"","toolCalls":[{"name":"f"}]}`), want: `holds calls as "toolCalls"`},
		{log: between(`{"role":"assistant","content":"","extra":{"tool_calls":[{"name":"f"}]}}`), want: `holds calls as "tool_calls"`},
		{log: between(`{"role":"assistant","content":"<tool_call>f</tool_call>"}`), want: `holds calls as "<tool_call>"`},
		{log: between(`{"role":"observation","content":"done"}`), want: `holds calls as "role: observation"`},
		{log: between(`{"type":"tool_use","name":"f"}`), want: `holds calls as "tool_use"`},
		{log: lines(`{"type":"system","subtype":"init"}`, `{"type":"tool_call"}`), want: `:2: the log holds calls as "tool_call"`},
		{log: `{"type":"message","message":{"role":"assistant","content":[{"type":"tool_use"}]}}`, want: `holds calls as "tool_use"`},
	} {
		expectRefusal(t, test.log, test.want)
	}

	const definesTools = `"tools":[{"type":"function","function":{"name":"f"}}],"tool_choice":{"type":"tool"},"parallel_tool_calls":true`
	plain := `{"role":"assistant","content":"Which?","tool_calls":[],"function_call":null}`
	expect(t, parse(t, `{"messages":[`+asked+","+plain+"],"+definesTools+"}"), "openai-chat completed Which?")

	partlyKnown := between(`{"role":"assistant","function_call":{"name":"get_a"},"content":[{"type":"tool-call"}]}`)
	expect(t, parse(t, partlyKnown), "openai-chat completed incomplete hidden_calls@1 Done. | get_a pending")
}
