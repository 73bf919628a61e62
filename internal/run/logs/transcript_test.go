package logs

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

func writeLog(t testing.TB, log string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "session.jsonl")
	if err := os.WriteFile(path, []byte(log), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

var (
	lastRequest = Options{LastRequest: true}
	transcripts = []string{"claude.jsonl", "codex-rollout.jsonl", "codex-code-mode.jsonl", "gemini.jsonl", "qwen.jsonl"}
)

func TestReadingFromTheEndGivesTheSameRecord(t *testing.T) {
	for _, name := range transcripts {
		t.Run(name, func(t *testing.T) {
			whole, path := fixture(t, name), writeLog(t, "")
			property.Check(t, func(r *rapid.T) {
				log := whole[:len(whole)-rapid.IntRange(0, len(whole)).Draw(r, "bytes missing")]
				if err := os.WriteFile(path, []byte(log), 0o600); err != nil {
					r.Fatal(err)
				}
				got, err := Load(path, nil, lastRequest)
				want, wantErr := Load("-", strings.NewReader(log), lastRequest)
				diff := gocmp.Diff(want, got, cmpopts.IgnoreFields(run.Record{}, "Path", "Digest", "Modified"))
				if diff != "" || (err == nil) != (wantErr == nil) {
					r.Fatalf("%v, want %v\n%s", err, wantErr, diff)
				}
			})
		})
	}
}

func TestEarlierRequestsAreNotRead(t *testing.T) {
	// A reading of the whole log refuses this line.
	tooDeep := `{"a":` + strings.Repeat("[", 2000) + strings.Repeat("]", 2000) + "}"
	last := lines(claudeUser("again"), claudeCall("get_job", "{}"), claudeResult("done"), claudeSays("Done."))
	record := load(t, writeLog(t, lines(claudeUser("go"), tooDeep)+last), lastRequest)
	expect(t, record, "claude-code completed Done. | get_job ok")
	if want := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(last))); record.Digest != want {
		t.Errorf("the digest is %s, want that of the last request", record.Digest)
	}
}

func TestTheLastRequestLooksBackWhenItMust(t *testing.T) {
	earlier := lines(claudeUser("go"), claudeCall("get_job", "{}"))
	last := lines(claudeUser("hurry"), claudeResult("done"), claudeSays("Done."))
	record := load(t, writeLog(t, earlier+last), lastRequest)
	expect(t, record, "claude-code completed Done.")
	if want := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(last))); record.Digest != want {
		t.Errorf("the digest is %s, want that of the last request", record.Digest)
	}

	torn := lines(claudeUser("again"), `{"type":"assis`, claudeSays("Done."))
	expect(t, load(t, writeLog(t, earlier+torn), lastRequest), "claude-code completed incomplete torn_line@4 Done.")
}

func TestOnlyTheLastRequestsSubagentsCount(t *testing.T) {
	at := func(n int) string { return `"timestamp":"` + second(n).Format(time.RFC3339) + `"` }
	path := writeLog(t, lines(claudeUser("go", at(1)), claudeUser("again", at(10)), claudeSays("Done.", at(20))))
	folder := filepath.Join(filepath.Dir(path), "session", "subagents")
	err := os.MkdirAll(folder, 0o700)
	for tool, n := range map[string]int{"get_old": 2, "get_new": 11} {
		log := lines(claudeUser("help", at(1)), claudeCall(tool, "{}", at(n)), claudeResult("done", at(n+1)))
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, "agent-"+tool+".jsonl"), []byte(log), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	expect(t, load(t, path, lastRequest), "claude-code completed Done. | get_new ok")
}

func TestThePromptTellsAnotherHooksFeedbackFromARequest(t *testing.T) {
	path := writeLog(t, strings.Replace(fixture(t, "gemini.jsonl"), "acceptcheck read", "I read", 1))
	for prompt, want := range map[string]string{
		"Publish the notes.": "0:Starting. 0:run_shell_command 0:Nearly. 0:ring_bell 0:Published.",
		"":                   "0:ring_bell 0:Published.",
		"Never logged.":      "0:ring_bell 0:Published.",
	} {
		if got := story(load(t, path, Options{LastRequest: true, Prompt: prompt})); got != want {
			t.Errorf("with the prompt %q\n got %s\nwant %s", prompt, got, want)
		}
	}
}

func TestTheEndingCompletesALogThatLags(t *testing.T) {
	worked := lines(claudeUser("go"), claudeSays("Starting."), claudeCall("get_job", "{}"), claudeResult("done"))
	replied := worked + lines(claudeSays("Done."))
	sentBack := replied + lines(claudeUser("Stop hook feedback:\nno"))
	const begun = "0:Starting. 0:get_job "
	for name, test := range map[string]struct{ log, reply, want string }{
		"up to date":                 {log: replied, reply: "Done.\n", want: begun + "0:Done."},
		"without the reply":          {log: worked, reply: "Done.", want: begun + "0:Done."},
		"no reply is stated":         {log: replied, want: begun + "0:Done."},
		"the same reply once more":   {log: sentBack, reply: "Done.", want: begun + "0:Done. 0:Done."},
		"a reply that ends alike":    {log: replied, reply: "Not Done.", want: begun + "0:Done. 0:Not Done."},
		"all replies, all logged":    {log: sentBack + lines(claudeSays("Fixed.")), reply: "Done.\nFixed.", want: begun + "0:Done. 0:Fixed."},
		"all replies, the last late": {log: sentBack, reply: "Starting.\nDone.\nFixed.", want: begun + "0:Done. 0:Fixed."},
	} {
		record := load(t, writeLog(t, test.log), Options{LastRequest: true, Ending: &Ending{Reply: test.reply}})
		if got := story(record); got != test.want || record.Stop != run.Completed {
			t.Errorf("%s: the run is %s\n got %s\nwant %s", name, record.Stop, got, test.want)
		}
	}
}

func TestRequestID(t *testing.T) {
	asked := lines(claudeUser("go", `"uuid":"a"`), claudeSays("Done."))
	sentBack := asked + lines(claudeUser("Stop hook feedback:\nno"), claudeSays("Done."))
	askedAgain := sentBack + lines(claudeUser("go", `"uuid":"b"`))
	id := load(t, writeLog(t, asked), lastRequest).RequestID
	if id == "" || id != load(t, writeLog(t, sentBack), lastRequest).RequestID || id != parse(t, sentBack).RequestID {
		t.Errorf("the id %q changed within one request", id)
	}
	if id == load(t, writeLog(t, askedAgain), lastRequest).RequestID {
		t.Error("two requests have one id")
	}
	const plain = `{"role":"user","content":"go"}`
	if parse(t, lines(plain)).RequestID == parse(t, lines(plain, plain)).RequestID {
		t.Error("two plain messages have one id")
	}
}

func TestSeenEarlier(t *testing.T) {
	claude := lines(
		claudeUser("see typed"), claudeCall("get_job", `{"id":"sent"}`), claudeResult("returned"), claudeSays("said"),
		claudeUser("Stop hook feedback:\nquoted"), claudeUser("go"), claudeCall("get_job", "{}"), claudeResult("late"),
	)
	const chat = `[{"role":"user","content":"https://a.example/typed"},{"role":"assistant","content":"said",
		"function_call":{"name":"f","arguments":"sent"}},{"role":"function","name":"f","content":"returned"},{"role":"user","content":"go"},
		{"role":"assistant","function_call":{"name":"f"}},{"role":"function","name":"f","content":"late"}]`
	for _, log := range []string{claude, chat} {
		got, err := SeenEarlier(writeLog(t, log), strings.Fields("typed sent returned said quoted late absent"), Options{})
		if err != nil || !maps.Equal(got, map[string]bool{"typed": true, "returned": true}) {
			t.Errorf("%.40s gave %v, %v", log, got, err)
		}
	}
	for _, name := range transcripts {
		log := fixture(t, name)
		rows := strings.Split(log, "\n")
		request := rows[slices.IndexFunc(rows, func(row string) bool { return strings.Contains(row, "Publish the") })]
		got, err := SeenEarlier(writeLog(t, log+request), []string{doc, "lark-cli"}, Options{})
		if err != nil || !maps.Equal(got, map[string]bool{doc: true}) {
			t.Errorf("%s gave %v, %v", name, got, err)
		}
	}
	if _, err := SeenEarlier("testdata/absent", []string{doc}, Options{}); err == nil {
		t.Error("a missing file gave no error")
	}
	if got, err := SeenEarlier("-", []string{doc}, Options{}); len(got) > 0 || err != nil {
		t.Errorf("standard input gave %v, %v", got, err)
	}
}

func BenchmarkLastRequest(b *testing.B) {
	request := lines(claudeUser("go"), claudeCall("get_page", "{}"), claudeResult(strings.Repeat("word ", 2000)), claudeSays("Done."))
	for _, requests := range []int{1, 5000} {
		path := writeLog(b, strings.Repeat(request, requests))
		b.Run(fmt.Sprint("Load/", requests), func(b *testing.B) {
			for b.Loop() {
				load(b, path, lastRequest)
			}
		})
		b.Run(fmt.Sprint("SeenEarlier/", requests), func(b *testing.B) {
			for b.Loop() {
				if _, err := SeenEarlier(path, []string{doc}, Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
