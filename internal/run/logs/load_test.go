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

	"golang.org/x/text/encoding/unicode"

	"github.com/acceptcheck/acceptcheck/internal/input"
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
		windows, spaced := strings.ReplaceAll(log, "\n", "\r\n"), "\n"+strings.ReplaceAll(log, "\n", " \n\n")
		for _, variant := range []string{"\ufeff" + log, wide, windows, spaced, strings.TrimSpace(log)} {
			expect(t, parse(t, variant), want)
		}
	}
}

func TestALogThatCannotBeRead(t *testing.T) {
	for log, want := range map[string]string{
		"":                      "standard input: this is not a log in a known format; give one of: anthropic,",
		"all done\n":            "not a log in a known format",
		`{"name": "a package"}`: "not a log in a known format",
		"[1, 2]":                "not a log in a known format",
		`{"name": "a pack`:      ":1: the file ends in the middle of its JSON",
		sqliteMagic:             "cannot be read as a stream",
	} {
		expectRefusal(t, log, want)
	}
	if _, err := Load("testdata/absent", nil, Options{}); err == nil || !strings.Contains(err.Error(), "testdata/absent: no such file") {
		t.Errorf("a missing file gave %v", err)
	}
	_, err := Load("testdata/chat.json", nil, Options{Tools: []tools.Tool{{}}})
	if err == nil || !strings.Contains(err.Error(), "entry 1 of tools") {
		t.Errorf("a bad tool gave %v", err)
	}
}

// chatLog has a call for each pair of arguments and result.
func chatLog(calls int, tool string, pair func(n int) (args, result string)) string {
	var log strings.Builder
	log.WriteString(`[{"role": "user", "content": "go"}`)
	for n := range calls {
		args, result := pair(n)
		function := fmt.Sprintf(`{"name": %q, "arguments": %q}`, tool, args)
		fmt.Fprintf(&log, `, {"role": "assistant", "tool_calls": [{"id": "c%d", "type": "function", "function": %s}]}`, n, function)
		fmt.Fprintf(&log, `, {"role": "tool", "tool_call_id": "c%d", "content": %q}`, n, result)
	}
	return log.String() + `, {"role": "assistant", "content": "Done."}]`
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
		again := parse(t, string(written))
		if len(again.Calls) != len(record.Calls) || again.Complete != record.Complete || story(again) != story(record) {
			t.Fatalf("%s\nbecame\n%s", outline(record), outline(again))
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	for _, calls := range []int{10, 10_000} {
		chat := chatLog(calls, "tool", func(n int) (string, string) {
			return fmt.Sprintf(`{"id": %d}`, n), fmt.Sprintf(`{"value": %d}`, n)
		})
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
