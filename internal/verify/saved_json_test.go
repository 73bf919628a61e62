package verify

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var errNotJSON = errors.New("not JSON")

func readCompactOf(t *testing.T, content string) ([]byte, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "evidence.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return readCompact(path, errNotJSON)
}

func TestLayoutIsAddedAndRemovedWithNoOtherChange(t *testing.T) {
	const compact = `{"a":[],"b":{},"c":[[1.50,null],{"d":"<\u2028\u0001\"周"}]}` + "\n"
	var got, want bytes.Buffer
	err := errors.Join(writeIndented(&got, []byte(compact)), json.Indent(&want, []byte(compact), "", "  "))
	if err != nil || got.String() != want.String() {
		t.Errorf("got %s, %v; want %s", &got, err, &want)
	}
	if read, err := readCompactOf(t, got.String()); err != nil || string(read) != compact {
		t.Errorf("got %s, %v", read, err)
	}
}

func TestEvidenceThatCannotBeHeldIsRefused(t *testing.T) {
	for want, content := range map[string]string{
		"not JSON":                      `{"a":[}`,
		"blocks, messages and the like": `{"blocks":[` + strings.Repeat("0,", maxLargeEntries) + `0]}`,
		"objects and list items":        `{"text":[` + strings.Repeat("0,", maxEntries) + `0]}`,
		"one text is longer":            `"` + strings.Repeat("a", maxTokenSize) + `"`,
	} {
		if _, err := readCompactOf(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzReadCompact(f *testing.F) {
	f.Add(`{"a": [1.50, null, {"b": "\u2028周"}]}`)
	f.Fuzz(func(t *testing.T, content string) {
		compact, err := readCompactOf(t, content)
		if err != nil {
			return
		}
		var indented bytes.Buffer
		if err := writeIndented(&indented, compact); err != nil {
			t.Fatal(err)
		}
		if again, err := readCompactOf(t, indented.String()); err != nil || !bytes.Equal(again, compact) {
			t.Errorf("%s became %s, %v", compact, again, err)
		}
	})
}
