package input

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/xeipuuv/gojsonschema"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/schemas"
)

// Parse reads YAML or JSON text and validates it against the embedded schema
// of that name. Keys and enumerated values come back in the schema's letter case.
func Parse(file, text, schema string) (*yaml.Node, error) {
	root, err := ParseTree(file, text)
	if err != nil {
		return nil, err
	}
	source, err := schemas.Source(schema)
	if err != nil {
		return nil, err
	}
	var outline shape
	if err := json.Unmarshal(source, &outline); err != nil {
		return nil, err
	}
	if err := (speller{file, outline.Definitions}).respell(root, &outline); err != nil {
		return nil, err
	}
	var value any
	if err := Decode(file, root, &value); err != nil {
		return nil, err
	}
	result, err := gojsonschema.Validate(gojsonschema.NewBytesLoader(source), gojsonschema.NewGoLoader(value))
	if err != nil {
		return nil, &Error{File: file, Cause: err.Error()}
	}
	var first *Error
	for _, violation := range result.Errors() {
		if strings.HasPrefix(violation.Type(), "condition_") {
			continue // says only that another violation follows
		}
		path := strings.Split(violation.Context().String("\x00"), "\x00")[1:]
		if line := Line(root, path...); first == nil || line < first.Line {
			cause, remedy := explain(violation)
			first = &Error{file, line, cmp.Or(strings.Join(path, "."), "the file") + " " + cause, remedy}
		}
	}
	if first != nil {
		return nil, first
	}
	return root, nil
}

// Decode stores a parsed tree in the value that out points to.
func Decode(file string, root *yaml.Node, out any) error {
	if err := root.Decode(out); err != nil {
		return libraryError(file, err, "")
	}
	return nil
}

// Invalid is the error that an UnmarshalYAML method returns for [Decode] to report with its line.
func Invalid(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", node.Line, fmt.Sprintf(format, args...))
}

var typeNames = strings.NewReplacer("[", "", "]", "", "string,number", "text", ",", " or ", "string", "text", "boolean", "true or false",
	"integer", "a whole number", "number", "a number", "array", "a list", "object", "a set of keys")

func explain(violation gojsonschema.ResultError) (cause, remedy string) {
	details := violation.Details()
	switch violation.Type() {
	case "invalid_type":
		if violation.Value() == nil {
			return "has no value", "give it one or remove it"
		}
		return "is of the wrong kind", "write " + typeNames.Replace(fmt.Sprint(details["expected"]))
	case "enum":
		return fmt.Sprintf("cannot be %q", fmt.Sprint(violation.Value())), fmt.Sprintf("use one of %v", details["allowed"])
	case "required":
		return fmt.Sprintf("lacks %q", details["property"]), "add it"
	case "string_gte", "array_min_items", "array_min_properties":
		return "is empty", "fill it in or remove it"
	}
	return "is not valid", violation.Description()
}

// Nearest returns the known word that is closest in spelling.
func Nearest(word string, known []string) string {
	word = strings.ToLower(word[:min(len(word), 64)])
	return slices.MinFunc(known, func(a, b string) int {
		return cmp.Or(levenshtein.ComputeDistance(word, a)-levenshtein.ComputeDistance(word, b), cmp.Compare(a, b))
	})
}

// shape is the part of a JSON Schema that says how keys and values are spelt.
// In our schemas a condition only ever tests for a list or a set of keys.
type shape struct {
	Ref                  string `json:"$ref"`
	Definitions          map[string]*shape
	Properties           map[string]*shape
	AdditionalProperties json.RawMessage
	Items                *shape
	Enum                 []any
	If                   struct{ Type string }
	Then, Else           *shape
}

type speller struct {
	file        string
	definitions map[string]*shape
}

var containers = map[yaml.Kind]string{yaml.SequenceNode: "array", yaml.MappingNode: "object"}

func (s speller) resolve(node *yaml.Node, want *shape) *shape {
	switch {
	case want == nil:
		return &shape{}
	case want.Ref != "":
		return s.resolve(node, s.definitions[strings.TrimPrefix(want.Ref, "#/definitions/")])
	case want.If.Type == "":
		return want
	case want.If.Type == containers[node.Kind]:
		return s.resolve(node, want.Then)
	}
	return s.resolve(node, want.Else)
}

// respell undoes what does not matter in how a file was typed, and refuses unknown keys.
func (s speller) respell(node *yaml.Node, want *shape) error {
	want = s.resolve(node, want)
	if node.Kind == yaml.MappingNode {
		return s.respellKeys(node, want)
	}
	if node.Tag == "!!timestamp" {
		node.Tag = "!!str"
	}
	for _, allowed := range want.Enum {
		if word, ok := allowed.(string); ok && strings.EqualFold(word, strings.TrimSpace(node.Value)) {
			node.Value = word
		}
	}
	if node.Style == yaml.FlowStyle && len(node.Content) == 1 && node.Content[0].Style == 0 && strings.Contains(node.Content[0].Value, "，") {
		return &Error{s.file, node.Line, fmt.Sprintf("[%s] is a list of one item, since ， does not separate items", node.Content[0].Value), "use , between items, or put the one item in quotes"}
	}
	for _, item := range node.Content {
		if err := s.respell(item, want.Items); err != nil {
			return err
		}
	}
	return nil
}

func (s speller) respellKeys(node *yaml.Node, want *shape) error {
	for i := 0; i < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		if key.Kind != yaml.ScalarNode {
			return &Error{s.file, key.Line, "text that starts with { reads as a set of keys", `put quotes around it, as in "{{team}} report"`}
		}
		if key.Tag == "!!merge" {
			continue
		}
		key.Tag = "!!str"
		if lower := strings.ToLower(strings.TrimSpace(key.Value)); want.Properties[lower] != nil {
			key.Value = lower
		}
		if want.Properties[key.Value] == nil && string(want.AdditionalProperties) == "false" {
			nearest := Nearest(key.Value, slices.Collect(maps.Keys(want.Properties)))
			return &Error{s.file, key.Line, fmt.Sprintf("unknown key %q", key.Value), fmt.Sprintf("the nearest known key is %q", nearest)}
		}
		if err := s.respell(value, want.Properties[key.Value]); err != nil {
			return err
		}
	}
	return nil
}
