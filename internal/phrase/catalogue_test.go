package phrase

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// formatArguments says which arguments of each function are formats.
var formatArguments = map[string][]int{"Of": {0}, "Errorf": {0}, "Sayf": {0}, "Count": {1, 2}}

// sourceFile is a Go file of the product.
type sourceFile struct {
	*ast.File
	// path starts at the module's root.
	path      string
	positions *token.FileSet
}

func (f sourceFile) place(node ast.Node) string { return f.positions.Position(node.Pos()).String() }

func sourceFiles(t *testing.T) (files []sourceFile) {
	const root = "../.."
	positions := token.NewFileSet()
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, _ fs.DirEntry, err error) error {
		isSource := strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go")
		if err != nil || !isSource {
			return err
		}
		file, err := parser.ParseFile(positions, filepath.Join(root, path), nil, 0)
		files = append(files, sourceFile{File: file, path: path, positions: positions})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// keysInUse finds every key that the catalogue must have, with its place: formats, and the details of problems.
func keysInUse(t *testing.T) map[string]string {
	keys := map[string]string{}
	for _, file := range sourceFiles(t) {
		for node := range ast.Preorder(file.File) {
			for _, key := range append(formatsOf(t, file, node), detailsOf(node)...) {
				keys[key] = file.place(node)
			}
		}
	}
	delete(keys, "%s")
	return keys
}

// formatsOf returns the formats that a node passes to this package, if it is such a call.
func formatsOf(t *testing.T, file sourceFile, node ast.Node) (formats []string) {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil
	}
	isThisPackage := file.Name.Name == "phrase"
	for _, i := range formatArguments[phraseFunction(call, isThisPackage)] {
		if format, ok := literalText(call.Args[i]); ok {
			formats = append(formats, format)
		} else if !isThisPackage {
			t.Errorf("%s: a format must be a literal", file.place(call))
		}
	}
	return formats
}

// detailsOf returns the detail of a node that is written as Problem{Detail: "..."}. It is shown through [Remark].
func detailsOf(node ast.Node) (details []string) {
	value, ok := node.(*ast.CompositeLit)
	if !ok || value.Type == nil || !strings.HasSuffix(types.ExprString(value.Type), "Problem") {
		return nil
	}
	for _, element := range value.Elts {
		field, ok := element.(*ast.KeyValueExpr)
		if !ok || types.ExprString(field.Key) != "Detail" {
			continue
		}
		if detail, ok := literalText(field.Value); ok {
			details = append(details, detail)
		}
	}
	return details
}

// literalText returns the text of a string literal, or of several that + joins.
func literalText(expression ast.Expr) (text string, ok bool) {
	switch expression := expression.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(expression.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, isLeftLiteral := literalText(expression.X)
		right, isRightLiteral := literalText(expression.Y)
		return left + right, isLeftLiteral && isRightLiteral
	}
	return "", false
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
	for format, place := range keysInUse(t) {
		translation, ok := chinese[format]
		if !ok {
			t.Errorf("%s: the Chinese catalogue lacks %q", place, format)
		} else if !maps.Equal(argumentsOf(format), argumentsOf(translation)) {
			t.Errorf("%q and %q take different arguments", format, translation)
		}
		delete(chinese, format)
	}
	// Other tests hold these two files against the commands and the checks.
	help, names := translationsIn(t, "zh/help.yaml"), translationsIn(t, "zh/names.yaml")
	for format := range chinese {
		if help[format] == "" && names[format] == "" {
			t.Errorf("nothing says %q", format)
		}
	}
}

func translationsIn(t *testing.T, file string) (translations map[string]string) {
	source, err := chineseFiles.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if err := yaml.Unmarshal(source, &translations); err != nil {
		t.Fatal(err)
	}
	return translations
}

func TestCatalogueKeepsOneStyle(t *testing.T) {
	const text, chineseMark = `%[\[\]\d.]*[sv]`, `[\p{Han}，。；：、（）“”]`
	rules := map[string]string{
		`write “%s” for %q`: `%[\[\]\d.]*q`,
		"leave out the space beside a text argument, which the printer adds": chineseMark + " " + text + "|" + text + " " + chineseMark,
		"put a space between Chinese and a number or a Latin word":           `\p{Han}(\w|%[\[\]\d]*d)|(^|[^%\]\w])\w+\p{Han}|%[\[\]\d]*d\p{Han}`,
		"use Chinese punctuation after Chinese":                              `\p{Han}[,;:?!(]`,
	}
	for rule, pattern := range rules {
		breach := regexp.MustCompile(pattern)
		for _, translation := range chinese() {
			if found := breach.FindString(translation); found != "" {
				t.Errorf("%q has %q: %s", translation, found, rule)
			}
		}
	}
}
