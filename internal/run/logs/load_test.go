package logs

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/property"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func TestFileFacts(t *testing.T) {
	path, log := filepath.Join(t.TempDir(), "run"), "\ufeff"+fixture(t, "native.json")
	if err := errors.Join(os.WriteFile(path, []byte(log), 0o600), os.Chtimes(path, second(0), second(30))); err != nil {
		t.Fatal(err)
	}
	record := load(t, path, Options{})
	if record.Digest != fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(log))) || !record.Modified.Equal(second(30)) || record.Version != 1 {
		t.Errorf("digest %s, modified %v, version %d", record.Digest, record.Modified, record.Version)
	}
}

func TestHowAFileWasSavedDoesNotMatter(t *testing.T) {
	for name := range fixtures {
		log := fixture(t, name)
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(log)
		want := outline(parse(t, log))
		for _, variant := range []string{"\ufeff" + log, wide, strings.ReplaceAll(log, "\n", "\r\n"), "\n" + strings.ReplaceAll(log, "\n", " \n\n"), strings.TrimSpace(log)} {
			expect(t, parse(t, variant), want)
		}
	}
}

func TestNativeSpellings(t *testing.T) {
	record := parse(t, `{"Calls": [
		{"Tool": "a", "OUTCOME": " OK", "effect": "Write", "mode": "APPEND", "document": null, "at": "2027/03/01 16:00:05 +08:00"},
		{"tool": "b", "outcome": "ok", "at": 1803888005000}], "Stop": "Waiting", "started_at": 1803888005, "complete": null}`)
	expect(t, record, "native waiting | a ok write append | b ok")
	if !record.Calls[0].At.Equal(second(5)) || !record.Calls[1].At.Equal(second(5)) || !record.StartedAt.Equal(second(5)) {
		t.Errorf("times are %v, %v and %v", record.Calls[0].At, record.Calls[1].At, record.StartedAt)
	}
}

func TestNativeCallsKeepWhatTheySay(t *testing.T) {
	expect(t, parse(t, `{"calls": [
		{"tool": "feishu_doc", "outcome": "ok", "args": {"action": "write", "doc_token": "d", "content": "x"}, "result": {"error": "no"}},
		{"tool": "feishu_doc", "outcome": "ok", "effect": "change", "args": {"action": "write", "doc_token": "d"}},
		{"tool": "get_job", "outcome": "ok", "result": {"error": "the job's own"}}]}`),
		"native completed | feishu_doc error write replace d x | feishu_doc ok change | get_job ok read")
}

func TestErrors(t *testing.T) {
	const good = `{"tool": "a", "outcome": "ok"},` + "\n"
	for log, want := range map[string]string{
		"":                           "not a log in a known format; give one of: anthropic, call-list, claude-code,",
		"all done\n":                 "not a log in a known format",
		`{"name": "a package"}`:      "not a log in a known format",
		"[1, 2]":                     "not a log in a known format",
		sqliteMagic:                  "cannot be read as a stream",
		`{"version": 1, "cals": []}`: `:1: unknown key "cals"; the nearest known key is "calls"`,
		"{\"calls\": [\n" + good + good + `{"tool": "a", "outcome": "ok",` + "\n" + `"efect": "read"}]}`: `:5: unknown key "efect"; the nearest known key is "effect"`,
		"{\"calls\": [\n" + good + good + `{"tool": "a", "outcome": "fine"}]}`:                           `:4: calls.2.outcome cannot be "fine"`,
		"{\"calls\": [{\"args\": {\"a\": 1,\n\"a\": 2}, \"tool\": \"a\",\n\"outcome\": 1}]}":             `:3: calls.0.outcome cannot be "1"`,
		"{\"calls\": [\n" + good + `{"tool": "a"}]}`:                                                     `:3: calls.1 lacks "outcome"`,
		"{\"calls\": [\n" + good + `{"tool": "", "outcome": "ok"}]}`:                                     `:3: calls.1.tool is empty`,
		"{\"calls\": [\n" + good + `{"tool": "a", "outcome": "ok", "at": "soon"}]}`:                      `:3: "soon" is not a time`,
		"{\"calls\": [\n" + good + good + "],\n" + `"stops": "error"}`:                                   `:5: unknown key "stops"; the nearest known key is "stop"`,
		"{\"calls\": [\n" + good + `"b"]}`:                                                               ":3: the list holds something other than an object",
		"{\"calls\": [\n" + good + `{"tool": "a",}]}`:                                                    ":3: invalid character '}'",
		"{\"calls\": [\n" + good: "the file ends in the middle of a list",
		`{"calls": [{"tool": "a", "outcome": "ok", "new": 1}], "version": 2}`: "version 2, and this program reads version 1; upgrade",
		"{\"calls\": []}\n{\"calls\": []}":                                    ":2: a second run record",
		`[{"tol": "a", "result": "ok"}]`:                                      `the nearest known key is "tool"`,
		"[\n{\"role\": \"user\", \"content\": \"\xd6\xd0\xce\xc4\"}]":         ":2: the text is not UTF-8",
		`{"a":` + strings.Repeat("[", 5000):                                   "nested more than",
	} {
		_, err := Load("-", strings.NewReader(log), Options{})
		if fault, ok := errors.AsType[*input.Error](err); !ok || fault.File != "standard input" || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q\n got %v\nwant %s", log, err, want)
		}
	}
	if _, err := Load("testdata/absent", nil, Options{}); err == nil || !strings.Contains(err.Error(), "testdata/absent: no such file") {
		t.Errorf("a missing file gave %v", err)
	}
	if _, err := Load("testdata/chat.json", nil, Options{Tools: []tools.Tool{{}}}); err == nil || !strings.Contains(err.Error(), "entry 1 of tools") {
		t.Errorf("a bad tool gave %v", err)
	}
}

func TestATornLineLosesOnlyItself(t *testing.T) {
	lines := strings.SplitAfter(strings.TrimSpace(fixture(t, "openclaw.jsonl")), "\n")
	property.Check(t, func(r *rapid.T) {
		n := rapid.IntRange(1, len(lines)-1).Draw(r, "line")
		torn := lines[n][:rapid.IntRange(1, len(lines[n])-2).Draw(r, "cut")]
		before, after := strings.Join(lines[:n], ""), ""
		if rapid.Bool().Draw(r, "resumed") {
			after = "\n" + strings.Join(lines[n+1:], "")
		}
		got, want := parse(t, before+torn+after), parse(t, before+after)
		want.Complete, want.Stop = false, got.Stop
		if outline(got) != outline(want) {
			r.Fatalf("\n got %s\nwant %s", outline(got), outline(want))
		}
	})
}

func TestStringsSurviveTheWindowsEdge(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		reply := strings.Repeat("x", windowSize-rapid.IntRange(25, 60).Draw(r, "gap")) + rapid.StringOf(rapid.RuneFrom([]rune(`\"{]中`+"\n"))).Draw(r, "text")
		if got := parse(t, `[{"role":"assistant","content":`+textAsJSON(reply)+"}]").Reply; got != reply {
			r.Fatalf("the reply ends %q", got[max(0, len(got)-40):])
		}
	})
}

// chatLog has a call for each pair of arguments and result.
func chatLog(calls int, tool string, pair func(n int) (args, result string)) string {
	var log strings.Builder
	log.WriteString(`[{"role": "user", "content": "go"}`)
	for n := range calls {
		args, result := pair(n)
		fmt.Fprintf(&log, `, {"role": "assistant", "tool_calls": [{"id": "c%d", "type": "function", "function": {"name": %q, "arguments": %q}}]}`, n, tool, args)
		fmt.Fprintf(&log, `, {"role": "tool", "tool_call_id": "c%d", "content": %q}`, n, result)
	}
	return log.String() + `, {"role": "assistant", "content": "Done."}]`
}

func TestLongValuesGoButLinksAndContentStay(t *testing.T) {
	body := strings.Repeat("word ", maxValue/5+1)
	record := parse(t, chatLog(1, "feishu_create_doc", func(int) (string, string) {
		return `{"markdown":"` + body + `"}`, body + "https://a.example/end"
	}))
	call := record.Calls[0]
	if !call.ArgsCut || !call.ResultCut || call.Args != nil || call.Result != nil || call.Content != body || call.Lossy || len(call.ResultLinks) != 1 || !record.Complete {
		t.Errorf("cut %v and %v, lossy %v, links %v", call.ArgsCut, call.ResultCut, call.Lossy, call.ResultLinks)
	}
}

func TestAnOverlongTextIsLossyAndNeverWrong(t *testing.T) {
	body := strings.Repeat(`\u4e2d\\`, maxText/8+windowSize) + " https://a.example/unseen"
	record := parse(t, `[{"role":"assistant","content":[{"type":"tool_use","id":"1","name":"feishu_create_doc","input":{"markdown":"`+body+`","title":"T"}}]}]`)
	expect(t, record, "anthropic completed incomplete | feishu_create_doc pending create T lossy")
}

func TestAFullRecordStillKeepsWhatMatters(t *testing.T) {
	catalogue, _ := tools.New(nil)
	r := newRecorder(catalogue, Options{})
	r.record.Calls = make([]run.Call, fullRecord, maxCalls)
	for _, tool := range []string{"look", "look", "feishu_create_doc", "feishu_create_doc", "erase"} {
		r.add(tools.Use{Tool: tool})
	}
	if kept := len(r.record.Calls) - fullRecord; kept != 4 || !r.lacksCalls {
		t.Errorf("kept %d calls, lacks calls: %v", kept, r.lacksCalls)
	}
}

func FuzzLoad(f *testing.F) {
	for name := range fixtures {
		f.Add(fixture(f, name), len(name)%2 == 0)
	}
	f.Fuzz(func(t *testing.T, log string, lastRequest bool) {
		record, err := Load("-", strings.NewReader(log), Options{LastRequest: lastRequest})
		if err != nil {
			if _, ok := errors.AsType[*input.Error](err); !ok {
				t.Fatalf("%T: %v", err, err)
			}
			return
		}
		written, err := json.Marshal(record)
		if err != nil {
			t.Fatal(err)
		}
		if again := parse(t, string(written)); len(again.Calls) != len(record.Calls) {
			t.Fatalf("%d calls became %d", len(record.Calls), len(again.Calls))
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	for _, calls := range []int{10, 10_000} {
		chat := chatLog(calls, "tool", func(n int) (string, string) { return fmt.Sprintf(`{"id": %d}`, n), fmt.Sprintf(`{"value": %d}`, n) })
		native, _ := json.Marshal(parse(b, chat))
		for format, log := range map[string]string{"chat": chat, "native": string(native)} {
			b.Run(fmt.Sprint(format, "/", calls), func(b *testing.B) {
				b.SetBytes(int64(len(log)))
				b.ReportAllocs()
				for b.Loop() {
					parse(b, log)
				}
			})
		}
	}
}
