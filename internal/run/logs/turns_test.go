package logs

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// story lists a record's turns, calls and reply in their order, each after the number of its request.
func story(record *run.Record) string {
	var events []string
	turns := record.Turns
	for i := 0; i <= len(record.Calls); i++ {
		for len(turns) > 0 && turns[0].After == i {
			events = append(events, fmt.Sprintf("%d:%s", turns[0].Request, turns[0].Text))
			turns = turns[1:]
		}
		if i < len(record.Calls) {
			events = append(events, fmt.Sprintf("%d:%s", record.Calls[i].Request, record.Calls[i].Tool))
		}
	}
	return strings.Join(append(events, fmt.Sprintf("%d:%s", record.ReplyRequest, record.Reply)), " ")
}

func expectStory(t *testing.T, log string, opts Options, want string) {
	t.Helper()
	record, err := Load("-", strings.NewReader(log), opts)
	if err != nil {
		t.Fatal(err)
	}
	if got := story(record); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestTurnsAndRequests(t *testing.T) {
	for name, want := range map[string]string{
		"claude.jsonl":          "0:Read 0:A list. 1:Task 1:Grep 1:Glob 1:Bash 1:Nearly. 1:Published.",
		"claude-stream.jsonl":   "0:Counting. 0:Task 0:mcp__farm__list_sheep 0:Two sheep.",
		"codex-code-mode.jsonl": "0:Starting. 0:apply_patch 0:exec_command 0:mcp__desk__ring_bell 0:exec_command 0:Published.",
		"gemini.jsonl":          "0:Yes? 1:Starting. 1:run_shell_command 1:Nearly. 1:ring_bell 1:Published.",
		"gemini-stream.jsonl":   "0:Starting. 0:run_shell_command 0:ring_bell 0:Published.",
		"qwen.jsonl":            "0:Starting. 0:run_shell_command 0:run_shell_command 0:Published.",
		"opencode-export.json":  "0:Starting. 0:bash 0:bash 0:bash 0:ring_bell 0:Published.",
		"atif.json":             "0:Starting. 0:hand_over 0:bash 0:ring_bell 0:Published.",
		"langchain.json":        "0:Starting. 0:bash 0:page_cook 0:ring_bell 0:Published.",
		"otlp.json":             "0:Lighting it. 0:light_stove 1:get_weather 1:It is cold.",
	} {
		expectStory(t, fixture(t, name), Options{}, want)
	}
	expectStory(t, fixture(t, "claude.jsonl"), Options{LastRequest: true}, "0:Task 0:Grep 0:Glob 0:Bash 0:Nearly. 0:Published.")
	expectStory(t, fixture(t, "claude.jsonl"), Options{Since: second(21)}, "0:Bash 0:Nearly. 0:Published.")
}

func TestReasoningIsNoTurn(t *testing.T) {
	const log = `[{"role":"user","content":"go"},
		{"role":"assistant","content":[{"type":"thinking","thinking":"I sent it"},{"type":"text","text":"Looking."},
			{"type":"server_tool_use","id":"1","name":"web_search"},{"type":"web_search_tool_result","tool_use_id":"1"},
			{"type":"reasoning_text","text":"I sent it"},{"type":"text","text":"Found."}]},
		{"role":"user","content":"and?"},
		{"role":"assistant","content":"<think>I sent it</think>\nNo more."}]`
	expectStory(t, log, Options{}, "0:Looking. 0:web_search 0:Found. 1:No more.")
}

func TestWhatAFrameworkWritesStartsNoRequest(t *testing.T) {
	const feedback = "The link https://a.example/invented leads nowhere."
	codex := func(role, text string) string {
		return `{"type":"response_item","payload":{"type":"message","role":"` + role + `","content":[{"text":"` + text + `"}]}}`
	}
	for _, log := range []string{
		lines(claudeUser("go"), claudeSays("one"), claudeUser("Stop hook feedback:\n"+feedback, `"isMeta":true`),
			claudeUser("<task-notification><task-id>b</task-id></task-notification>"), claudeUser("a summary", `"isCompactSummary":true`),
			claudeSays("two"), claudeUser("more"), claudeSays("three")),
		lines(codex("user", "<environment_context>"), codex("user", "go"), codex("assistant", "one"), codex("user", "<hook_prompt>"+feedback),
			codex("assistant", "two"), codex("user", "more"), codex("assistant", "three"),
			`{"type":"event_msg","payload":{"type":"task_complete","last_agent_message":"three"}}`),
	} {
		expectStory(t, log, Options{}, "0:one 0:two 1:three")
		if links := parse(t, log).UserLinks; links != nil {
			t.Errorf("the user is said to have given %v", links)
		}
	}
}
