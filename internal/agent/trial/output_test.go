package trial

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestClosingObject(t *testing.T) {
	for reply, want := range map[string]string{
		`{"a": 1}`:                          `{"a": 1}`,
		"Done.\n{\n \"a\": {\"b\": 1}\n}\n": "{\n \"a\": {\"b\": 1}\n}",
		`A 5" nail { and {"a": "}\"{\\"}`:   `{"a": "}\"{\\"}`,
		"```json\n{\"a\": 1}\n```\n":        `{"a": 1}`,
		`{"first": 1} {"second": 2}`:        `{"second": 2}`,
		`{"a": 1} and more words`:           "",
		`[{"a": 1}]`:                        "",
		`{"a": 1, "b": {"c": 2}`:            "",
		`use {braces}`:                      "",
		`}`:                                 "",
		``:                                  "",
	} {
		if got := string(closingObject(reply)); got != want {
			t.Errorf("%q: got %q, want %q", reply, got, want)
		}
	}
}

// Whatever words come first, the object after them is found.
func FuzzClosingObject(f *testing.F) {
	f.Add(`He said "{" and`, `}\"`)
	f.Fuzz(func(t *testing.T, words, value string) {
		found := closingObject(words)
		isFromWords := json.Valid(found) && strings.Contains(words, string(found))
		if found != nil && !isFromWords {
			t.Fatalf("found %q in %q", found, words)
		}
		object, _ := json.Marshal(map[string]string{value: value})
		if found := closingObject(words + string(object)); string(found) != string(object) {
			t.Fatalf("found %q after %q, want %q", found, words, object)
		}
	})
}
