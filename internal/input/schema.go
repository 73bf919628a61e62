package input

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/xeipuuv/gojsonschema"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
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
		return &Error{File: file, Cause: phrase.OfError(err)}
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
	place := phrase.Of("the file")
	if keys := strings.Join(path, "."); keys != "" {
		place = phrase.Plain(keys)
	}
	cause, remedy := explain(violation)
	return &Error{File: file, Line: Line(root, path...), Cause: phrase.Of("%[1]s %[2]s", place, cause), Remedy: remedy}
}

func explain(violation gojsonschema.ResultError) (cause, remedy phrase.Phrase) {
	details := violation.Details()
	switch violation.Type() {
	case "invalid_type":
		return explainType(violation.Value(), fmt.Sprint(details["expected"]))
	case "enum":
		return explainChoice(violation.Value(), fmt.Sprint(details["allowed"]))
	case "required":
		return phrase.Of("lacks %q", details["property"]), phrase.Of("add it")
	case "string_gte", "array_min_items", "array_min_properties":
		return phrase.Of("is empty"), phrase.Of("fill it in or remove it")
	}
	return phrase.Of("is not valid"), explainRule(violation)
}

// explainRule says which rule a value breaks. It leaves the rare ones to the library, which has them only in English.
func explainRule(violation gojsonschema.ResultError) phrase.Phrase {
	details := violation.Details()
	switch violation.Type() {
	case "number_gte":
		return phrase.Of("Must be greater than or equal to %s", fmt.Sprint(details["min"]))
	case "number_lte":
		return phrase.Of("Must be less than or equal to %s", fmt.Sprint(details["max"]))
	case "pattern":
		return phrase.Of("Does not match pattern '%s'", fmt.Sprint(details["pattern"]))
	case "missing_dependency":
		return phrase.Of("Has a dependency on %s", fmt.Sprint(details["dependency"]))
	}
	return phrase.Plain(violation.Description())
}

var (
	inQuotes     = phrase.Of("is in quotes, which make it text")
	removeQuotes = phrase.Of("remove them")
)

// explainChoice explains a value that is not among those allowed, which the library gives as JSON with ", " between them.
func explainChoice(value any, allowed string) (cause, remedy phrase.Phrase) {
	if value == nil {
		return phrase.Of("has no value"), phrase.Of("use one of %s", allowed)
	}
	text, isText := value.(string)
	if isText && typeWithoutQuotes(text) != "" && slices.Contains(strings.Split(allowed, ", "), text) {
		return inQuotes, removeQuotes
	}
	return phrase.Of("cannot be %q", fmt.Sprint(value)), phrase.Of("use one of %s", allowed)
}

// typeNames say in a user's words what each of JSON Schema's types is.
var typeNames = map[string]phrase.Phrase{
	"string":  phrase.Of("text"),
	"boolean": phrase.Of("true or false"),
	"integer": phrase.Of("a whole number"),
	"number":  phrase.Of("a number"),
	"array":   phrase.Of("a list"),
	"object":  phrase.Of("a set of keys"),
	"null":    phrase.Of("nothing"),
}

// explainType explains a value of the wrong type. The library gives the expected ones as "string" or "[string,number]".
func explainType(value any, expected string) (cause, remedy phrase.Phrase) {
	if value == nil {
		return phrase.Of("has no value"), phrase.Of("give it one or remove it")
	}
	types := strings.Split(strings.Trim(expected, "[]"), ",")
	text, _ := value.(string)
	if typed := typeWithoutQuotes(text); slices.Contains(types, typed) {
		return inQuotes, removeQuotes
	}
	if slices.Contains(types, "string") { // a number is allowed beside text only so that 2027 needs no quotes
		types = slices.DeleteFunc(types, func(name string) bool { return name == "number" })
	}
	wanted := typeNames[types[0]]
	for _, name := range types[1:] {
		wanted = phrase.Of("%s or %s", wanted, typeNames[name])
	}
	return phrase.Of("is of the wrong kind"), phrase.Of("write %s", wanted)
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
