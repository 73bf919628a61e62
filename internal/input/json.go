package input

import (
	"bytes"
	"encoding/json"

	"go.yaml.in/yaml/v3"
)

// JSON is any value of a user's file, as JSON text. It is nil for a value that is null or left out.
type JSON []byte

// UnmarshalYAML reads any value.
func (j *JSON) UnmarshalYAML(node *yaml.Node) error {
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
