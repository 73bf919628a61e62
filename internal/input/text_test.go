package input

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func readBytes(t *testing.T, content string) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "f")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return ReadText(path, MiB)
}

func TestTextIsTheSameHoweverItWasSaved(t *testing.T) {
	tests := map[string]string{
		"UTF-8":           "周\nb",
		"byte order mark": "\xef\xbb\xbf周\nb",
		"Windows":         "周\r\nb",
		"old Mac":         "周\rb",
		"UTF-16LE":        "\xff\xfe\x68\x54\r\x00\n\x00b\x00",
		"UTF-16BE":        "\xfe\xff\x54\x68\x00\n\x00b",
	}
	for name, content := range tests {
		if got, err := readBytes(t, content); err != nil || got != "周\nb" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestFileThatCannotBeRead(t *testing.T) {
	errorOf := func(_ string, err error) error { return err }
	folder := t.TempDir()
	tests := map[string]error{
		"f:3: the text is not UTF-8; save the file as UTF-8": errorOf(readBytes(t, "a\nb\n\xb1\xa8")),
		"f: the file is larger than the limit of 1 MiB":      errorOf(readBytes(t, strings.Repeat("x", MiB+1))),
		"none: no such file; check the path":                 errorOf(ReadText(filepath.Join(folder, "none"), MiB)),
		folder + ": ":                                        errorOf(ReadText(folder, MiB)),
	}
	for want, err := range tests {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if text, err := readBytes(t, strings.Repeat("x", MiB)); err != nil || len(text) != MiB {
		t.Errorf("a file just at the limit: %d bytes, %v", len(text), err)
	}
}

func TestBeside(t *testing.T) {
	absolute := t.TempDir()
	for path, want := range map[string]string{"": "", absolute: absolute, "draft.md": filepath.Join("tasks", "draft.md"), "../a": "a"} {
		if got := Beside(filepath.Join("tasks", "criteria.yaml"), path); got != want {
			t.Errorf("%q is %q, want %q", path, got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	known := []string{"title", "sections", "URL", "bat", "bar"}
	for word, want := range map[string]string{"sectoins": "sections", "TITEL": "title", "url": "URL", "baz": "bar"} {
		if got := Nearest(word, known); got != want {
			t.Errorf("%s: got %s, want %s", word, got, want)
		}
	}
	if got := Nearest("any", nil); got != "" {
		t.Errorf("with no known word: %q", got)
	}
}
