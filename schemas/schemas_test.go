package schemas_test

import (
	"cmp"
	"encoding"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"github.com/xeipuuv/gojsonschema"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/ledger/reverify"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/schemas"
)

func TestEverySchemaCompiles(t *testing.T) {
	for _, name := range schemas.Names() {
		if _, err := gojsonschema.NewSchema(gojsonschema.NewStringLoader(load(t, name).Raw)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestReceiptSchemaDescribesItsTypes(t *testing.T) {
	c := comparison{T: t, root: load(t, "receipt")}
	c.allowed = []string{
		// A step is a call that changes something.
		"steps[].effect lacks the value read",
		"steps[].effect lacks the value local",
		// Only reverify writes these, and it always does.
		"new is always written, but is not required",
		"first_seen is always written, but is not required",
		// Receipts of earlier releases lack it.
		"deliverables is always written, but is not required",
	}
	c.compareAll(reflect.TypeFor[reverify.Drift]()) // a receipt, with the keys that reverify adds
}

func TestRunSchemaDescribesItsTypes(t *testing.T) {
	c := comparison{T: t, root: load(t, "run")}
	c.allowed = []string{
		"$schema is in no field",
		// People write records too, and these have defaults.
		"version is always written, but is not required",
		"stop is always written, but is not required",
		"complete is always written, but is not required",
	}
	c.compareAll(reflect.TypeFor[run.Record]())
}

func TestEvidenceSchemaDescribesItsTypes(t *testing.T) {
	c := comparison{T: t, root: load(t, "evidence"), hasOpenValues: true}
	c.compareAll(reflect.TypeFor[evidence.Evidence]())
}

func load(t *testing.T, name string) gjson.Result {
	t.Helper()
	source, err := schemas.Source(name)
	if err != nil {
		t.Fatal(err)
	}
	return gjson.ParseBytes(source)
}

// comparison holds a schema against the Go type that its files are written from.
type comparison struct {
	*testing.T
	root gjson.Result
	// allowed lists the differences that are meant, and found those that there are.
	allowed, found []string
	// hasOpenValues says that the schema lists no values, since providers may add their own.
	hasOpenValues bool
	// within holds the structs that are being compared, since a block may hold blocks.
	within []reflect.Type
}

func (c *comparison) compareAll(goType reflect.Type) {
	c.compare("", c.root, goType)
	for _, difference := range c.found {
		if !slices.Contains(c.allowed, difference) {
			c.Error(difference)
		}
	}
	for _, difference := range c.allowed {
		if !slices.Contains(c.found, difference) {
			c.Errorf("it is no longer so that %s", difference)
		}
	}
}

func (c *comparison) note(path, difference string) {
	c.found = append(c.found, strings.TrimPrefix(path, ".")+" "+difference)
}

var jsonTypes = map[reflect.Kind]string{reflect.Bool: "boolean", reflect.Int: "integer", reflect.String: "string"}

func (c *comparison) compare(path string, schema gjson.Result, goType reflect.Type) {
	if name, isReference := strings.CutPrefix(schema.Get("$ref").Str, "#/definitions/"); isReference {
		schema = c.root.Get("definitions." + name)
	}
	switch {
	case goType.Kind() == reflect.Pointer:
		c.compare(path, schema, goType.Elem())
	case goType == reflect.TypeFor[json.RawMessage]():
		// It may be anything.
	case goType.Implements(reflect.TypeFor[encoding.TextMarshaler]()) && goType.Kind() == reflect.Uint8, // stored by name
		goType == reflect.TypeFor[time.Time]():
		c.compareType(path, schema, "string")
	case slices.Contains(c.within, goType):
	case strings.HasPrefix(goType.Name(), "Fact["):
		value, _ := goType.FieldByName("Value")
		c.compare(path+".value", schema.Get("properties.value"), value.Type)
	case goType.Kind() == reflect.Struct:
		c.compareType(path, schema, "object")
		c.within = append(c.within, goType)
		c.compareFields(path, schema, goType)
		c.within = c.within[:len(c.within)-1]
	case goType.Kind() == reflect.Map:
		c.compare(path+".*", schema.Get("additionalProperties"), goType.Elem())
	case goType.Kind() == reflect.Slice:
		c.compareType(path, schema, "array")
		c.compare(path+"[]", schema.Get("items"), goType.Elem())
	case goType.PkgPath() != "" && !c.hasOpenValues: // a named type, whose constants are its values
		c.compareValues(path, schema, c.constantsOf(goType))
	default:
		c.compareType(path, schema, jsonTypes[goType.Kind()])
	}
}

func (c *comparison) compareType(path string, schema gjson.Result, want string) {
	isFixedNumber := want == "integer" && schema.Get("enum.0").Type == gjson.Number
	if !isFixedNumber && !slices.Contains(stringsOf(schema.Get("type")), want) {
		c.note(path, "does not allow every "+want)
	}
}

func (c *comparison) compareValues(path string, schema gjson.Result, constants []string) {
	values := stringsOf(schema.Get("enum"))
	for _, constant := range constants {
		if !slices.Contains(values, constant) {
			c.note(path, "lacks the value "+constant)
		}
	}
	for _, value := range values {
		if !slices.Contains(constants, value) {
			c.note(path, "has no constant for "+value)
		}
	}
}

func (c *comparison) compareFields(path string, schema gjson.Result, goType reflect.Type) {
	properties := schema.Get("properties").Map()
	required := stringsOf(schema.Get("required"))
	for _, field := range reflect.VisibleFields(goType) {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "-" || field.Anonymous || !field.IsExported() {
			continue
		}
		property, isDescribed := properties[key]
		if !isDescribed {
			c.note(path+"."+cmp.Or(key, field.Name), "is not in the schema")
			continue
		}
		delete(properties, key)
		c.comparePresence(path+"."+key, slices.Contains(required, key), strings.Contains(options, "omit"))
		c.compare(path+"."+key, property, field.Type)
	}
	for key := range properties {
		c.note(path+"."+key, "is in no field")
	}
}

func (c *comparison) comparePresence(path string, isRequired, mayBeLeftOut bool) {
	if isRequired && mayBeLeftOut {
		c.note(path, "is required, but may be left out")
	}
	if !isRequired && !mayBeLeftOut {
		c.note(path, "is always written, but is not required")
	}
}

// stringsOf reads a list of strings, or a single one.
func stringsOf(value gjson.Result) (all []string) {
	for _, item := range value.Array() {
		all = append(all, item.Str)
	}
	return all
}

// constantsOf finds the constants of a string type in its package's source, since reflection cannot list them.
func (c *comparison) constantsOf(goType reflect.Type) (values []string) {
	folder := ".." + strings.TrimPrefix(goType.PkgPath(), "github.com/acceptcheck/acceptcheck")
	paths, _ := filepath.Glob(folder + "/*.go") // the pattern is well formed
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			c.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if value, ok := constantOfType(node, goType.Name()); ok {
				values = append(values, value)
			}
		}
	}
	return values
}

// constantOfType reads a declaration such as Pass Status = "pass".
func constantOfType(node ast.Node, typeName string) (value string, ok bool) {
	spec, ok := node.(*ast.ValueSpec)
	if !ok || len(spec.Values) != 1 {
		return "", false
	}
	declared, _ := spec.Type.(*ast.Ident)
	literal, isLiteral := spec.Values[0].(*ast.BasicLit)
	if declared.String() != typeName || !isLiteral {
		return "", false
	}
	value, err := strconv.Unquote(literal.Value)
	return value, err == nil
}
