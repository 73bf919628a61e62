package input

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/xeipuuv/gojsonschema"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/schemas"
)

// Parse reads YAML or JSON text and validates it against the embedded schema of that name.
// Keys and enumerated values come back as the schema spells them. Of several mistakes, one is reported.
func Parse(file, text, schema string) (*yaml.Node, error) {
	source, err := schemas.Source(schema)
	if err != nil {
		return nil, err
	}
	return parse(file, text, source)
}

// Conform does for a part of a tree what [Parse] does for a whole file.
func Conform(file string, part *yaml.Node, schema string) error {
	source, err := schemas.Source(schema)
	if err != nil {
		return err
	}
	return conform(file, part, source)
}

func parse(file, text string, schema []byte) (*yaml.Node, error) {
	root, err := ParseTree(file, text)
	if err != nil {
		return nil, err
	}
	if err := conform(file, root, schema); err != nil {
		return nil, preferTypingMistake(text, err)
	}
	return root, nil
}

// conform respells the tree to suit a schema, and then validates it.
func conform(file string, root *yaml.Node, schema []byte) error {
	if err := respell(file, root, schema); err != nil {
		return err
	}
	var value any
	if err := Decode(file, root, &value); err != nil {
		return err
	}
	result, err := gojsonschema.Validate(gojsonschema.NewBytesLoader(schema), gojsonschema.NewGoLoader(value))
	if err != nil {
		return &Error{File: file, Cause: err.Error()}
	}
	var mistakes []*Error
	for _, violation := range result.Errors() {
		onlyAnnouncesAnother := strings.HasPrefix(violation.Type(), "condition_")
		if !onlyAnnouncesAnother {
			mistakes = append(mistakes, describe(file, root, violation))
		}
	}
	if len(mistakes) == 0 {
		return nil
	}
	return slices.MinFunc(mistakes, func(a, b *Error) int { return cmp.Compare(a.Line, b.Line) })
}

func describe(file string, root *yaml.Node, violation gojsonschema.ResultError) *Error {
	const separator = "\x00" // a key may hold a dot
	path := strings.Split(violation.Context().String(separator), separator)[1:]
	place := cmp.Or(strings.Join(path, "."), "the file")
	cause, remedy := explain(violation)
	return &Error{File: file, Line: Line(root, path...), Cause: place + " " + cause, Remedy: remedy}
}

func explain(violation gojsonschema.ResultError) (cause, remedy string) {
	details := violation.Details()
	switch violation.Type() {
	case "invalid_type":
		return explainType(violation.Value(), fmt.Sprint(details["expected"]))
	case "enum":
		return explainChoice(violation.Value(), fmt.Sprint(details["allowed"]))
	case "required":
		return fmt.Sprintf("lacks %q", details["property"]), "add it"
	case "string_gte", "array_min_items", "array_min_properties":
		return "is empty", "fill it in or remove it"
	}
	return "is not valid", violation.Description()
}

const (
	inQuotes     = "is in quotes, which make it text"
	removeQuotes = "remove them"
)

// explainChoice explains a value that is not among those allowed, which the library gives as JSON with ", " between them.
func explainChoice(value any, allowed string) (cause, remedy string) {
	if value == nil {
		return "has no value", "use one of " + allowed
	}
	text, isText := value.(string)
	if isText && typeWithoutQuotes(text) != "" && slices.Contains(strings.Split(allowed, ", "), text) {
		return inQuotes, removeQuotes
	}
	return fmt.Sprintf("cannot be %q", fmt.Sprint(value)), "use one of " + allowed
}

// typeNames say in a user's words what each of JSON Schema's types is.
var typeNames = map[string]string{
	"string":  "text",
	"boolean": "true or false",
	"integer": "a whole number",
	"number":  "a number",
	"array":   "a list",
	"object":  "a set of keys",
	"null":    "nothing",
}

// explainType explains a value of the wrong type. The library gives the expected ones as "string" or "[string,number]".
func explainType(value any, expected string) (cause, remedy string) {
	if value == nil {
		return "has no value", "give it one or remove it"
	}
	types := strings.Split(strings.Trim(expected, "[]"), ",")
	text, _ := value.(string)
	if typed := typeWithoutQuotes(text); slices.Contains(types, typed) {
		return inQuotes, removeQuotes
	}
	if slices.Contains(types, "string") { // a number is allowed beside text only so that 2027 needs no quotes
		types = slices.DeleteFunc(types, func(name string) bool { return name == "number" })
	}
	for i, name := range types {
		types[i] = typeNames[name]
	}
	return "is of the wrong kind", "write " + strings.Join(types, " or ")
}

// typeWithoutQuotes returns the schema's type for text that would be a number or a truth value without its quotes, or "".
func typeWithoutQuotes(text string) string {
	var value any
	if json.Unmarshal([]byte(text), &value) != nil {
		return ""
	}
	switch value.(type) {
	case bool:
		return "boolean"
	case float64:
		if strings.ContainsAny(text, ".eE") {
			return "number"
		}
		return "integer"
	}
	return ""
}
