package input

import (
	"bytes"
	"encoding/json"
	"strings"

	"go.yaml.in/yaml/v3"
)

// JSON is any value of a user's file, as JSON text. It is nil for a value that is null or left out.
type JSON []byte

// UnmarshalYAML reads any value.
func (j *JSON) UnmarshalYAML(node *yaml.Node) error {
	keepLeadingZeros(node)
	var value any
	if err := node.Decode(&value); err != nil {
		return err
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // people and models read it
	if err := encoder.Encode(value); err != nil {
		return Invalid(node, "this value cannot be written as JSON: %v", err)
	}
	*j = bytes.TrimSpace(text.Bytes())
	return nil
}

// keepLeadingZeros makes text of digits such as the postcode 02134, which YAML would read as another number, in octal.
func keepLeadingZeros(node *yaml.Node) {
	isDigits := strings.Trim(node.Value, "0123456789") == ""
	if node.Kind == yaml.ScalarNode && isDigits && len(node.Value) > 1 && node.Value[0] == '0' {
		node.Tag = "!!str"
	}
	for _, child := range node.Content {
		keepLeadingZeros(child)
	}
}
