package logs

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

func TestGaps(t *testing.T) {
	asked, call, result := claudeUser("go"), claudeCall("get_job", "{}"), claudeResult("done")
	reply := claudeSays("It is done. See https://a.example/job")
	half := func(line string) string { return line[:len(line)/2] }
	cut := func(line string) string { return line[:len(line)-12] }
	for name, test := range map[string]struct{ log, want string }{
		"a torn call": {
			log:  lines(asked, half(call), result, reply),
			want: "completed incomplete torn_line@2 result_without_call@3 It is done. See https://a.example/job",
		},
		"cut in a call":   {log: lines(asked) + cut(call), want: "cancelled incomplete broken_off@2"},
		"cut in a result": {log: lines(asked, call) + result[:9], want: "cancelled incomplete broken_off@3 | get_job pending"},
		"cut too early to tell": {
			log:  lines(asked, call, result) + half(reply),
			want: "completed incomplete torn_line@4 | get_job ok",
		},
		"cut in the reply": {log: lines(asked, call, result) + cut(reply), want: "completed It is done. | get_job ok"},
		"cut in bookkeeping": {
			log:  lines(asked, claudeSays("No.")) + `{"type":"last-prompt","lastPro`,
			want: "completed No.",
		},
		"cut in text that a call may follow": {
			log:  lines(claudeRow("assistant", `[{"type":"text","text":"So."},{"type":"tool_use","id":"1","name":"get_job"}]`), result) + cut(reply),
			want: "completed incomplete torn_line@3 So. | get_job ok",
		},
		"cut after the request": {log: lines(asked, claudeSays("Yes?"), asked), want: "cancelled Yes?"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, parse(t, test.log), "claude-code "+test.want) })
	}
}

func TestGapsInOtherFormats(t *testing.T) {
	const (
		asked  = `{"role":"user","content":"go"}`
		call   = `{"role":"assistant","tool_calls":[{"id":"1","function":{"name":"get_job"}}]}`
		result = `{"role":"tool","tool_call_id":"1","content":"done"}`
		rpc    = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_job"}}`
	)
	for _, test := range []struct{ log, want string }{
		{log: "[" + asked + "," + call + "," + result + "]", want: "openai-chat completed | get_job ok"},
		{log: "[" + asked + "," + call + "," + result, want: "openai-chat completed incomplete torn_line@1 | get_job ok"},
		{log: "[" + asked + "," + call, want: "openai-chat cancelled incomplete broken_off@1 | get_job pending"},
		{log: lines(asked, call, result), want: "openai-chat cancelled | get_job ok"},
		{log: rpc, want: "mcp cancelled | get_job pending"},
		{
			log:  lines(rpc, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`),
			want: "mcp completed | get_job pending",
		},
		{log: `{"jsonrpc":"2.0","id":1,"result":{"content":[]}}`, want: "mcp completed incomplete result_without_call@1"},
		{log: `[{"tool":"get_job","result":"ok"},{"tool":"pa`, want: "call-list cancelled incomplete broken_off@1 | get_job ok"},
	} {
		expect(t, parse(t, test.log), test.want)
	}
}

func TestALogThatLacksOnlyTheEndOfItsReply(t *testing.T) {
	reasonFirst := `{"type":"message","message":{"role":"assistant","stopReason":"stop","content":"Published. See https://a.exam`
	for name, log := range map[string]string{
		"claude.jsonl":               cutAfter(t, "claude.jsonl", `"Publishe`),
		"claude-stream.jsonl":        cutAfter(t, "claude-stream.jsonl", `"Two she`),
		"codex-rollout.jsonl":        cutAfter(t, "codex-rollout.jsonl", `"Publishe`),
		"codex-code-mode.jsonl":      cutAfter(t, "codex-code-mode.jsonl", `"Publishe`),
		"gemini.jsonl":               cutAfter(t, "gemini.jsonl", `"Publishe`),
		"gemini-stream.jsonl":        cutAfter(t, "gemini-stream.jsonl", `"success"`),
		"opencode-stream.jsonl":      cutAfter(t, "opencode-stream.jsonl", `"stop"`),
		"openclaw-tool-search.jsonl": cutAfter(t, "openclaw-tool-search.jsonl", "true}}\n") + reasonFirst,
	} {
		record := parse(t, log)
		if !record.Complete || record.StoppedEarly() || !slices.Equal(work(record), work(parse(t, fixture(t, name)))) {
			t.Errorf("%s gave %s", name, outline(record))
		}
		if strings.Contains(record.Reply, "https") {
			t.Errorf("%s kept half a link: %s", name, record.Reply)
		}
	}
}

// cutAfter returns a fixture up to the last occurrence of a text.
func cutAfter(t *testing.T, name, text string) string {
	t.Helper()
	log := fixture(t, name)
	return log[:strings.LastIndex(log, text)+len(text)]
}

func TestAGapCountsOnlyInTheWantedPart(t *testing.T) {
	at := func(n int) string { return `"timestamp":"` + second(n).Format(time.RFC3339) + `"` }
	log := lines(claudeUser("one", at(1)), `{"type":"assis`, claudeSays("Yes.", at(3)), claudeUser("two", at(4)), claudeSays("No.", at(5)))
	for _, test := range []struct {
		opts Options
		gaps int
	}{
		{opts: Options{Since: second(2)}, gaps: 1},
		{opts: Options{Since: second(4)}},
		{opts: Options{LastRequest: true}},
	} {
		record, err := Load("-", strings.NewReader(log), test.opts)
		if err != nil || len(record.Gaps) != test.gaps || record.Complete != (test.gaps == 0) {
			t.Errorf("%+v gave %+v, %v", test.opts, record, err)
		}
	}
}

// work lists what a record shows of each call and its result.
func work(record *run.Record) []string {
	var calls []string
	for _, call := range record.Calls {
		calls = append(calls, fmt.Sprint(call.Tool, call.Outcome, string(call.Args), string(call.Result)))
	}
	return calls
}

// placesInCalls returns the places at which a fixture can be torn inside a call or a result: anywhere within a line
// without which the record shows other work.
func placesInCalls(t *testing.T, log string) []int {
	t.Helper()
	whole := work(parse(t, log))
	var places []int
	start := 0
	for line := range strings.Lines(log) {
		without, err := Load("-", strings.NewReader(log[:start]+log[start+len(line):]), Options{})
		if err != nil || !slices.Equal(work(without), whole) {
			indent := len(line) - len(strings.TrimLeft(line, " "))
			for at := indent + 1; at < len(strings.TrimRight(line, "\n")); at++ {
				places = append(places, start+at)
			}
		}
		start += len(line)
	}
	return places
}

// hidesWork reports whether a damaged log passes for a whole run that completed, although it lacks a call or a result.
func hidesWork(damaged string, whole []string) bool {
	record, err := Load("-", strings.NewReader(damaged), Options{})
	if err != nil || !record.Complete || len(record.Gaps) > 0 || record.StoppedEarly() {
		return false
	}
	return !slices.Equal(work(record), whole)
}

func TestDamageNeverHelps(t *testing.T) {
	for name := range fixtures {
		t.Run(name, func(t *testing.T) {
			log := fixture(t, name)
			whole, places := work(parse(t, log)), placesInCalls(t, log)
			property.Check(t, func(r *rapid.T) {
				at := rapid.SampledFrom(places).Draw(r, "place")
				_, laterLines, _ := strings.Cut(log[at:], "\n")
				for _, damaged := range []string{log[:at], log[:at] + "\n" + laterLines, log[:at] + laterLines} {
					if hidesWork(damaged, whole) {
						r.Fatalf("this passes for a whole run:\n%s", damaged)
					}
				}
			})
		})
	}
}

func TestATornLineLosesOnlyItself(t *testing.T) {
	rows := slices.Collect(strings.Lines(fixture(t, "openclaw.jsonl")))
	property.Check(t, func(r *rapid.T) {
		n := rapid.IntRange(1, len(rows)-2).Draw(r, "line")
		torn := rows[n][:rapid.IntRange(1, len(rows[n])-2).Draw(r, "cut")]
		before, after := strings.Join(rows[:n], ""), "\n"+strings.Join(rows[n+1:], "")
		got, want := parse(t, before+torn+after), parse(t, before+after)
		if !slices.Equal(work(got), work(want)) || got.Reply != want.Reply {
			r.Fatalf("\n got %s\nwant %s", outline(got), outline(want))
		}
		if !slices.Contains(got.Gaps, run.Gap{Kind: run.TornLine, Line: n + 1}) {
			r.Fatalf("the gaps are %v", got.Gaps)
		}
	})
}
