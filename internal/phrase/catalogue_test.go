package phrase

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/secret"
)

// formatArguments says which arguments of each function are formats.
var formatArguments = map[string][]int{"Of": {0}, "Sayf": {0}, "Count": {1, 2}}

// formatsInUse finds every format in the project's source, with its place.
func formatsInUse(t *testing.T) map[string]string {
	formats, files := map[string]string{}, token.NewFileSet()
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				continue
			}
			for _, i := range formatArguments[phraseFunction(call, file.Name.Name)] {
				place := files.Position(call.Pos()).String()
				if literal, ok := call.Args[i].(*ast.BasicLit); ok {
					format, _ := strconv.Unquote(literal.Value)
					formats[format] = place
				} else if file.Name.Name != "phrase" {
					t.Errorf("%s: a format must be a literal", place)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return formats
}

func phraseFunction(call *ast.CallExpr, inPackage string) string {
	switch function := call.Fun.(type) {
	case *ast.Ident:
		if inPackage == "phrase" {
			return function.Name
		}
	case *ast.SelectorExpr:
		if qualifier, ok := function.X.(*ast.Ident); ok && qualifier.Name == "phrase" || function.Sel.Name == "Sayf" {
			return function.Sel.Name
		}
	}
	return ""
}

var verb = regexp.MustCompile(`%(?:\[(\d+)\])?[-+\d.]*([a-z%])`)

// argumentsOf returns what a format expects of each argument, by position.
func argumentsOf(format string) map[int]string {
	arguments, next := map[int]string{}, 1
	for _, use := range verb.FindAllStringSubmatch(format, -1) {
		if index, err := strconv.Atoi(use[1]); err == nil {
			next = index
		}
		if use[2] != "%" {
			arguments[next], next = strings.Replace(use[2], "q", "s", 1), next+1
		}
	}
	return arguments
}

func TestCatalogueIsWhole(t *testing.T) {
	chinese, err := chineseTranslations()
	if err != nil {
		t.Fatal(err)
	}
	for format, place := range formatsInUse(t) {
		translation, ok := chinese[format]
		if !ok {
			t.Errorf("%s: the Chinese catalogue lacks %q", place, format)
		} else if !maps.Equal(argumentsOf(format), argumentsOf(translation)) {
			t.Errorf("%q and %q take different arguments", format, translation)
		}
		delete(chinese, format)
	}
	for format := range chinese {
		t.Errorf("nothing says %q", format)
	}
}

var inZh = Printer{Language: Chinese}

func TestPhrasesNest(t *testing.T) {
	p := Of("the document lacks %s of the draft", Count(1200, "%d block", "%d blocks"))
	if english, chinese := p.String(), inZh.Say(p); english != "the document lacks 1,200 blocks of the draft" || chinese != "文档缺少草稿中的 1,200 个块" {
		t.Errorf("got %q and %q", english, chinese)
	}
}

func TestChineseIsSpacedFromLatin(t *testing.T) {
	if got := inZh.Sayf("%s is saved, but %s.", "v2", Plain("kim 无法查看")); got != "v2 已保存，但 kim 无法查看。" {
		t.Errorf("got %q", got)
	}
}

func TestExcerpt(t *testing.T) {
	if got := Excerpt(" 一二\n\n三四五 ", 5).String(); got != "一二 三…" {
		t.Errorf("got %q", got)
	}
}

func TestSecretIsGoneBeforeAnExcerptCutsIt(t *testing.T) {
	printer := Printer{Secrets: new(secret.Set)}
	printer.Secrets.Add("0123456789abcdefghij")
	if got := printer.Sayf("%q", Excerpt("key 0123456789abcdefghij and more", 15)); got != `"key [secret] a…"` {
		t.Errorf("got %s", got)
	}
}

func TestContrastShowsTheDifference(t *testing.T) {
	lead, rest := strings.Repeat("same words ", 30), strings.Repeat(" and so on", 30)
	for _, pair := range [][2]string{{"42 ms", "82 ms"}, {"two words", "twowords"}, {"（a）", "(a)"}, {"a, 42 ms", "a， 82 ms"}} {
		expected, observed := Printer{}.Contrast(lead+pair[0]+rest, lead+pair[1]+rest)
		if !strings.Contains(expected, pair[0]) || !strings.Contains(observed, pair[1]) {
			t.Errorf("%q came out as %q and %q", pair, expected, observed)
		}
	}
}
