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
)

// formatArguments says which arguments of each function are formats.
var formatArguments = map[string][]int{"Of": {0}, "Sayf": {0}, "Count": {1, 2}}

// formatsInUse finds every format in the project's source, with its place.
func formatsInUse(t *testing.T) map[string]string {
	formats := map[string]string{}
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		isSource := strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go")
		if err == nil && isSource {
			maps.Copy(formats, formatsInFile(t, path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return formats
}

func formatsInFile(t *testing.T, path string) map[string]string {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	isThisPackage := file.Name.Name == "phrase"
	formats := map[string]string{}
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		for _, i := range formatArguments[phraseFunction(call, isThisPackage)] {
			place := positions.Position(call.Pos()).String()
			if literal, ok := call.Args[i].(*ast.BasicLit); ok {
				format, _ := strconv.Unquote(literal.Value) // the parser has accepted it
				formats[format] = place
			} else if !isThisPackage {
				t.Errorf("%s: a format must be a literal", place)
			}
		}
	}
	return formats
}

// phraseFunction returns the name of what is called, if that could be a function of this package.
func phraseFunction(call *ast.CallExpr, isThisPackage bool) string {
	switch function := call.Fun.(type) {
	case *ast.Ident:
		if isThisPackage {
			return function.Name
		}
	case *ast.SelectorExpr:
		qualifier, _ := function.X.(*ast.Ident)
		if qualifier.String() == "phrase" || function.Sel.Name == "Sayf" {
			return function.Sel.Name
		}
	}
	return ""
}

// verb matches a format's verb. Its groups are the argument's index, if it has one, and the letter.
var verb = regexp.MustCompile(`%(?:\[(\d+)\])?[-+\d.]*([a-z%])`)

// argumentsOf returns what a format expects of each argument, by position.
func argumentsOf(format string) map[int]string {
	arguments := map[int]string{}
	next := 1
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		index, letter := match[1], match[2]
		if letter == "%" {
			continue
		}
		if letter == "q" {
			letter = "s" // a translation brings its own quotation marks
		}
		if index != "" {
			next, _ = strconv.Atoi(index) // the pattern admits only digits
		}
		arguments[next] = letter
		next++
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
