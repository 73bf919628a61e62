package markup

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark/text"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

func TestSmallDraftsThatWouldTakeMuchMemoryAreRefused(t *testing.T) {
	repeat := strings.Repeat
	address := "https://example.org/" + repeat("a", 1<<20)
	tests := map[string]struct {
		source string
		want   error
	}{
		"lines":                      {source: repeat("\n", maxLines+1), want: errTooManyLines},
		"blank lines in a deep list": {source: repeat("- ", 90) + "a" + repeat("\n", 50_000) + "b", want: errTooManyNestedLines},
		"lists around each item":     {source: repeat(repeat("- ", 40)+"a\n", 10_000), want: errTooLong},
		"quotes after a false fence": {source: "    ```\n\n" + repeat(">", 5000), want: errTooDeep},
		"a header without end":       {source: repeat("|", 1<<20) + "\n-|-", want: errTooLong},
		"rows without cells":         {source: "<table>" + repeat("<tr>", document.MaxBlocks+1) + "</table>", want: errTooLong},
		"marks in one paragraph":     {source: repeat("a~", maxMarks+1), want: errTooManyMarks},
		"marks that nothing closes":  {source: repeat("_a ", 6000) + repeat("a* ", 6000), want: errTooManyUnpaired},
		"one address, used often":    {source: "[a]: " + address + "\n\n" + repeat("[a] ", 200), want: document.ErrTooMuchText},
		"one link around many spans": {source: `<p><a href="` + address + `">` + repeat("<s>a</s>b", 20), want: document.ErrTooMuchText},
		"spans":                      {source: "<p>" + repeat("<s>a</s>b", document.MaxSpans/2+1), want: document.ErrTooManySpans},
	}
	for name, test := range tests {
		if _, err := Parse(test.source); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

func TestOnlyPlainWordsAreJoined(t *testing.T) {
	parsed, err := Parse("**a** *b* `c` d **e** [1](u)[2](u)")
	want := document.Text{
		{Text: "a b "}, {Kind: document.InlineCode, Text: "c"}, {Text: " d e "}, {Text: "1", Link: "u"}, {Text: "2", Link: "u"},
	}
	if diff := cmp.Diff(want, parsed.Blocks[0].Text); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestTheParsersTreeKeepsNoNodeForEachWord(t *testing.T) {
	source := []byte(strings.Repeat(strings.Repeat("**a** b ", 50)+"\n\n", 1000))
	inUse := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	converter, _ := newConverter()
	before := inUse()
	tree := converter.Parser().Parse(text.NewReader(source))
	if perByte := (inUse() - before) / len(source); perByte > 10 {
		t.Errorf("the tree takes %d bytes for each byte of the draft", perByte)
	}
	runtime.KeepAlive(tree)
}
