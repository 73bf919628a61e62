package phrase

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
)

// neverShown lists the files and folders whose errors reach no user, and may be plain ones.
var neverShown = []string{
	// Faults in embedded files, which tests find.
	"checks/claims/tables.go", "internal/run/tools/library.go",
	// Signals that the caller acts on.
	"internal/document/markup/builder.go", "internal/ledger/record.go", "internal/run/tools/shell/",
	// Stand-ins for other people's programs.
	"examples/", "providers/feishu/sandbox/blocks/", "providers/feishu/sandbox/drill/",
	// Details of a failed read, which are stored in English.
	"providers/notion/block.go", "providers/notion/client.go", "providers/web/guard.go",
}

func TestErrorsThatUsersSeeArePhrases(t *testing.T) {
	for _, file := range sourceFiles(t) {
		if slices.ContainsFunc(neverShown, func(prefix string) bool { return strings.HasPrefix(file.path, prefix) }) {
			continue
		}
		for node := range ast.Preorder(file.File) {
			call, ok := node.(*ast.CallExpr)
			if ok && slices.Contains([]string{"errors.New", "fmt.Errorf"}, types.ExprString(call.Fun)) {
				t.Errorf("%s: this error would be English only; use phrase.Errorf, or add the file to neverShown", file.place(call))
			}
		}
	}
}

func TestErrorInBothLanguages(t *testing.T) {
	_, own := ParseLanguage("fr")
	const ownEnglish, ownChinese = `unknown language "fr": use en or zh`, "不支持语言“fr”，请使用 en 或 zh"
	for name, test := range map[string]struct {
		err              error
		english, chinese string
	}{
		"our own":            {err: own, english: ownEnglish, chinese: ownChinese},
		"a library's":        {err: errors.New("100% full"), english: "100% full", chinese: "100% full"},
		"inside our own":     {err: Errorf("%s: %s", "a.yaml", own), english: "a.yaml: " + ownEnglish, chinese: "a.yaml：" + ownChinese},
		"inside a library's": {err: fmt.Errorf("(%w)", own), english: "(" + ownEnglish + ")", chinese: "(" + ownChinese + ")"},
		"joined":             {err: errors.Join(io.EOF, own), english: "EOF\n" + ownEnglish, chinese: "EOF\n" + ownChinese},
	} {
		said := OfError(test.err)
		if test.err.Error() != test.english || said.String() != test.english {
			t.Errorf("%s: got %q and %q, want %q", name, test.err, said, test.english)
		}
		if got := (Printer{Language: Chinese}).Say(said); got != test.chinese {
			t.Errorf("%s: got %q, want %q", name, got, test.chinese)
		}
	}
}

func TestErrorfWraps(t *testing.T) {
	err := Errorf("%s: %s", "a.yaml", Errorf("%s or %s", io.EOF, fs.ErrNotExist))
	if !errors.Is(err, io.EOF) || !errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrExist) {
		t.Errorf("%v does not wrap just its arguments", err)
	}
}
