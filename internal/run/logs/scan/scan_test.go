package scan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
)

// summary has a line for each entry: its line in the log, its list, and its text or its damage.
func summary(log io.Reader) string {
	var lines []string
	for e, err := range Entries(log) {
		text := strings.ReplaceAll(e.Raw, "\n", "")
		switch {
		case err != nil:
			lines = append(lines, "error"+err.Error())
			continue
		case e.Damage != nil && e.Damage.AtEnd:
			text = "cut " + e.Damage.Partial
		case e.Damage != nil:
			text = "torn"
		}
		lines = append(lines, fmt.Sprintf("%d %s %s", e.Line, cmp.Or(e.List, "-"), text))
	}
	return strings.Join(lines, " | ")
}

func TestEntries(t *testing.T) {
	for name, test := range map[string]struct{ log, want string }{
		"lines":               {log: "{\"a\":1}\r\n\n {\"a\":2}{\"a\":3}", want: `1 - {"a":1} | 3 - {"a":2} | 3 - {"a":3}`},
		"indented values":     {log: "{\n \"a\": 1\n}\n{\"a\":2}\n{\n \"a\": 3\n}", want: `1 - {"a":1} | 4 - {"a":2} | 5 - {"a":3}`},
		"a list":              {log: "[\n{\"a\":1},\n{\"a\":2}\n]", want: `2 [] {"a":1} | 3 [] {"a":2}`},
		"lists in a list":     {log: `[[{"a":1}],[{"a":2}]]`, want: `1 [] {"a":1} | 1 [] {"a":2}`},
		"an empty list":       {log: "[ ]", want: "1 - []"},
		"a list in an object": {log: `{"Messages":[{"a":1}],"b":2}`, want: `1 messages {"a":1} | 1 - {"Messages":null,"b":2}`},
		"nested lists": {
			log:  `{"data":[{"spans":[{"a":1}]}]}`,
			want: `1 spans {"a":1} | 1 data {"spans":null} | 1 - {"data":null}`,
		},
		"a list in an entry":  {log: `{"type":"x","input":[{"a":1}]}`, want: `1 - {"type":"x","input":[{"a":1}]}`},
		"a list of numbers":   {log: `{"data":[1, 2],"items":[]}`, want: `1 - {"data":[1,2],"items":[]}`},
		"a string in a list":  {log: `[{"a":1},"b",{"a":2}]`, want: `1 [] {"a":1} | 1 [] torn | 1 [] {"a":2}`},
		"text and prefixes":   {log: "Loading \"x\"...\n[client] {\"a\":1}\n", want: `2 - {"a":1}`},
		"torn in a string":    {log: "{\"a\":1}\n{\"a\":\"b\n{\"a\":3}", want: `1 - {"a":1} | 2 - torn | 3 - {"a":3}`},
		"torn before a value": {log: "{\"a\":1}\n{\"a\":\n\n{\"a\":3}", want: `1 - {"a":1} | 2 - torn | 4 - {"a":3}`},
		"a torn first line":   {log: "{\"a\":1\n{\"a\":2}", want: `1 - torn | 2 - {"a":2}`},
		"a lost beginning":    {log: "b\",\"c\":{\"a\":1}}\n{\"a\":2}", want: `1 - torn | 2 - {"a":2}`},
		"torn after a prefix": {log: "> {\"a\":\n> {\"a\":2}\n>", want: `1 - torn | 2 - {"a":2} | 3 - cut >`},
		"zero bytes":          {log: "\x00\x00\n{\"a\":2}", want: `1 - torn | 2 - {"a":2}`},
		"a cut last line":     {log: "{\"a\":1}\n{\"a\":2,\"b\":[\"c\n", want: `1 - {"a":1} | 2 - cut {"a":2,"b":["c`},
		"a cut list":          {log: "[\n{\"a\":1}", want: `2 [] {"a":1} | 2 - cut `},
		"a malformed list": {
			log:  "[\n{\"a\":1},\n{a},\n{\"a\":3}]",
			want: `2 [] {"a":1} | error:3: invalid character 'a' at start of value; mend the JSON there`,
		},
		"too deep": {
			log:  `{"a":` + strings.Repeat("[", maxDepth) + strings.Repeat("]", maxDepth) + "}",
			want: "error:1: one entry is nested more than 1000 deep; check that it is the right file",
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, log := range []io.Reader{strings.NewReader(test.log), iotest.OneByteReader(strings.NewReader(test.log))} {
				if got := summary(log); got != test.want {
					t.Errorf("\n got %s\nwant %s", got, test.want)
				}
			}
		})
	}
}

func TestAMemberKeepsItsLine(t *testing.T) {
	var last Entry
	for e, err := range Entries(strings.NewReader("\n{\"a\": [\n1],\n\"calls\": [\n{},\n{}],\n\n\"b\": 2}")) {
		if err != nil {
			t.Fatal(err)
		}
		last = e
	}
	if got := last.LineOf(last.Get("b")); got != 8 {
		t.Errorf("b is on line %d", got)
	}
}

func TestStringsSurviveTheEdgeOfTheBuffer(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		text := strings.Repeat("x", bufferSize-rapid.IntRange(0, 30).Draw(r, "room"))
		text += rapid.StringOf(rapid.RuneFrom([]rune(`\"{]中`+"\n"))).Draw(r, "end")
		line, _ := json.Marshal(map[string]string{"a": text})
		var got []string
		for e, err := range Entries(bytes.NewReader(slices.Concat(line, line))) {
			if err != nil {
				r.Fatal(err)
			}
			got = append(got, e.Get("a").Str)
		}
		if !slices.Equal(got, []string{text, text}) {
			r.Fatalf("%d entries, which differ from the text", len(got))
		}
	})
}

// endless repeats a byte for ever.
type endless byte

func (b endless) Read(p []byte) (int, error) {
	return copy(p, bytes.Repeat([]byte{byte(b)}, len(p))), nil
}

func TestAnEndlessEntryIsRefused(t *testing.T) {
	for _, start := range []string{`{"a":"`, "text"} {
		got := summary(io.MultiReader(strings.NewReader(start), endless('x')))
		if !strings.Contains(got, "larger than the limit of 64 MiB") {
			t.Errorf("%s... gave %.100s", start, got)
		}
	}
}

func TestAFailedReadIsNoDamage(t *testing.T) {
	log := io.MultiReader(strings.NewReader(`{"a":1}`+"\n"+`{"a":`), iotest.ErrReader(errors.New(": no disk")))
	if got, want := summary(log), `1 - {"a":1} | error: no disk`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMended(t *testing.T) {
	for partial, want := range map[string]string{
		`{"a":1,"b`:                          `{"a":1}`,
		`{"a":`:                              `{"a":null}`,
		`{"a":[{"b":tr`:                      `{"a":[{"b":null}]}`,
		`{"a":["b","c`:                       `{"a":["b"]}`,
		`{"a":"Sent. See https://a.exam`:     `{"a":"Sent. "}`,
		`{"a":"好了。\n见\u6`:                    `{"a":"好了。\n"}`,
		`{"a":"I have sent the report to no`: `{"a":""}`,
		`> {"a":1`:                           ``,
	} {
		if got := (&Damage{Partial: partial}).Mend().Raw; got != want {
			t.Errorf("%s became %s, want %s", partial, got, want)
		}
	}
}

func TestBackwardGivesTheWantedLinesInReverse(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		var log string
		for _, length := range rapid.SliceOfN(rapid.SampledFrom([]int{0, 1, 99, bufferSize - 2, 3 * bufferSize}), 0, 8).Draw(r, "lengths") {
			log += strings.Repeat("x", length) + rapid.SampledFrom([]string{"\n", "y\n", "y"}).Draw(r, "end")
		}
		var got []string
		hasY := func(text []byte) bool { return bytes.ContainsRune(text, 'y') }
		for line, err := range Backward(strings.NewReader(log), int64(len(log)), hasY) {
			if err != nil || !strings.HasPrefix(log[line.Offset:], string(line.Text)) {
				r.Fatalf("the line at %d is not there: %v", line.Offset, err)
			}
			got = slices.Insert(got, 0, string(line.Text))
		}
		want := slices.DeleteFunc(strings.SplitAfter(log, "\n"), func(line string) bool { return !strings.Contains(line, "y") })
		if !slices.Equal(got, want) {
			r.Fatalf("%d lines, want %d", len(got), len(want))
		}
	})
}
